/* Recipe files: an INI file whose sections are inputs and whose keys are options. See docs/batches.md. */
#ifndef NB_CLI_RECIPE_H
#define NB_CLI_RECIPE_H

#include "base/string_list.h"
#include "cli/option_table.h"

typedef struct nb_section {
    char *pattern;
    size_t line;
    nb_settings settings;
} nb_section;

typedef struct nb_recipe {
    nb_section *sections;
    size_t count, capacity;
} nb_recipe;

/* Parses the lines in place, so they must outlive the recipe. The caller frees its sections either way.
 * Messages give `name` and the line. */
bool nb_parse_recipe(nb_recipe *recipe, const nb_strings *lines, const char *name, nb_error *error);

bool nb_blame_line(nb_error *error, const char *name, size_t line);

#endif
