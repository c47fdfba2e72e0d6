/* All that a command line can say. */
#ifndef NB_CLI_SETTINGS_H
#define NB_CLI_SETTINGS_H

#include <normbake/normbake.h>

enum { NB_EXIT_DONE, NB_EXIT_FAILED, NB_EXIT_USAGE };

/* Strings are borrowed from the command line. */
typedef struct nb_settings {
    nb_options options;
    const char *output;
    const char *tiles;
    nb_y tiles_y;
    bool quiet, json, help, help_all, version;
} nb_settings;

typedef struct nb_invocation {
    nb_settings settings;
    char **operands;
    size_t operand_count;
} nb_invocation;

#endif
