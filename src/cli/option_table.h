/* Every option, once: its spelling, its parser and its help. */
#ifndef NB_CLI_OPTION_TABLE_H
#define NB_CLI_OPTION_TABLE_H

#include "cli/values.h"

/* The commands that take an option. */
enum { NB_FOR_BAKE = 1 << 0, NB_FOR_ALL = ~0 };

typedef struct nb_option {
    const char *name;
    char letter;
    int commands;
    const char *argument; /* As the help shows it; NULL for a switch. */
    const nb_value_kind *kind;
    size_t offset;  /* Into nb_settings. */
    bool is_common; /* Shown on the first screen of help. */
    const char *help;
} nb_option;

/* Ends with a row that has no name. */
extern const nb_option nb_option_table[];

/* `text` is NULL for a switch. The message names the option. */
bool nb_set_option(nb_settings *settings, const nb_option *option, const char *text, nb_error *error);

#endif
