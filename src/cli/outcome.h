/* Telling how one job went, as a line or as JSON. */
#ifndef NB_CLI_OUTCOME_H
#define NB_CLI_OUTCOME_H

#include "cli/settings.h"

void nb_tell_outcome(const nb_settings *settings, const nb_job *job, const nb_report *report,
                     const nb_error *error);

/* For a failure that belongs to no job. */
void nb_tell_failure(const nb_settings *settings, const char *message);

#endif
