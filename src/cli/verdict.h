/* Telling what a check found, as lines or as JSON. */
#ifndef NB_CLI_VERDICT_H
#define NB_CLI_VERDICT_H

#include "cli/settings.h"

void nb_tell_verdict(const nb_settings *settings, const nb_job *job, const nb_report *report);

#endif
