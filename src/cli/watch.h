/* Rebaking what is saved. It polls, which works alike on every system and on network folders. */
#ifndef NB_CLI_WATCH_H
#define NB_CLI_WATCH_H

#include "cli/run.h"

/* Returns when interrupted. Fails only if the work cannot be gathered, or is wrong, the first time. */
bool nb_watch(const nb_settings *settings, nb_gather_function *gather, const void *context, nb_error *error);

#endif
