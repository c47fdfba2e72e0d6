/* The commands, and how their arguments are read. */
#ifndef NB_CLI_COMMAND_H
#define NB_CLI_COMMAND_H

#include "cli/settings.h"

typedef struct nb_command {
    const char *name;
    int options; /* Its bit among NB_FOR_*. */
    const char *usage, *summary, *examples;
    int (*run)(const nb_invocation *invocation); /* Returns the exit status. */
} nb_command;

extern const nb_command nb_bake_command;

/* Reads `arguments`, whose first is ignored and whose order changes. */
bool nb_parse_arguments(nb_invocation *invocation, const nb_command *command, int count, char **arguments,
                        nb_error *error);

void nb_print_help(const nb_command *command, bool in_full);

#endif
