/* The commands, and how their arguments are read. */
#ifndef NB_CLI_COMMAND_H
#define NB_CLI_COMMAND_H

#include "cli/option_table.h"

typedef struct nb_given_option {
    const nb_option *option;
    const char *text;
} nb_given_option;

typedef struct nb_invocation {
    nb_settings settings;
    char **operands;
    size_t operand_count;
    nb_given_option *given; /* What made the settings, in order. The caller frees it. */
    size_t given_count;
} nb_invocation;

typedef struct nb_command {
    const char *name;
    int options; /* Its bit among NB_FOR_*; 0 if it reads its own arguments, which are then all operands. */
    nb_operation operation;
    bool needs_operand;
    const char *usage, *summary, *examples;
    int (*run)(const nb_invocation *invocation); /* Returns the exit status. */
} nb_command;

/* Ends with NULL. The first is the default. */
extern const nb_command *const nb_commands[];
extern const nb_command nb_bake_command, nb_convert_command, nb_height_command, nb_check_command,
    nb_preview_command, nb_mesh_command, nb_build_command, nb_texconv_command;

/* Reads `arguments`, whose first is ignored and whose order changes. */
bool nb_parse_arguments(nb_invocation *invocation, const nb_command *command, int count, char **arguments,
                        nb_error *error);

void nb_print_help(const nb_command *command, bool in_full);

#endif
