/* Running a command's jobs: lines, a progress bar, a summary, a depfile; once, or whenever they change. */
#ifndef NB_CLI_RUN_H
#define NB_CLI_RUN_H

#include "cli/work.h"

typedef bool nb_gather_function(nb_work *work, const void *context, nb_error *error);

/* Returns the exit status. */
int nb_run_command(const nb_settings *settings, nb_gather_function *gather, const void *context);

#endif
