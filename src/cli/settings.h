/* All that a command line, or a section of a recipe, can say. */
#ifndef NB_CLI_SETTINGS_H
#define NB_CLI_SETTINGS_H

#include <normbake/normbake.h>
#include <normbake/preview.h>

enum { NB_EXIT_DONE, NB_EXIT_FAILED, NB_EXIT_USAGE };

enum { NB_MOST_PATTERNS = 32 };

typedef struct nb_patterns {
    const char *items[NB_MOST_PATTERNS];
    unsigned count;
} nb_patterns;

/* Strings are borrowed. */
typedef struct nb_settings {
    nb_options options;
    nb_view view;
    const char *output;
    const char *tiles;
    nb_y tiles_y;
    bool recursive;
    nb_patterns include, exclude;

    /* Of the whole run. */
    nb_shard shard;
    const char *depfile;
    bool quiet, json, watch, help, help_all, version;
} nb_settings;

#endif
