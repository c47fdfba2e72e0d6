/* Every option, once: its spelling, its parser and its help. */
#ifndef NB_CLI_OPTION_TABLE_H
#define NB_CLI_OPTION_TABLE_H

#include "cli/values.h"

/* The commands that take an option. */
enum {
    NB_FOR_BAKE = 1 << 0,
    NB_FOR_BUILD = 1 << 1,
    NB_FOR_RECIPE = 1 << 2,
    NB_FOR_CONVERT = 1 << 3,
    NB_FOR_HEIGHT = 1 << 4,
    NB_FOR_CHECK = 1 << 5,
    NB_FOR_PREVIEW = 1 << 6,
    NB_FOR_MESH = 1 << 7,
    NB_FOR_ALL = ~NB_FOR_RECIPE
};

typedef struct nb_option {
    const char *name;
    char letter;
    int commands;
    const char *argument; /* As the help shows it; NULL for a switch. */
    const nb_value_kind *kind;
    size_t offset; /* Into nb_settings. */
    int common;    /* The commands whose first screen of help shows it. */
    const char *help;
} nb_option;

/* Ends with a row that has no name. */
extern const nb_option nb_option_table[];

/* `text` may be NULL for a switch. The message names the option. */
bool nb_set_option(nb_settings *settings, const nb_option *option, const char *text, nb_error *error);

/* The same, over settings that came from elsewhere: one way to give the rise displaces the others. */
bool nb_override_option(nb_settings *settings, const nb_option *option, const char *text, nb_error *error);

#endif
