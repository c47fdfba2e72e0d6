/* Telling how one job went, as a line or as JSON. */
#ifndef NB_CLI_OUTCOME_H
#define NB_CLI_OUTCOME_H

#include "cli/settings.h"

void nb_tell_outcome(const nb_settings *settings, const nb_job *job, const nb_report *report,
                     const nb_error *error);

#endif
