#include "cli/recipe.h"

#include "base/memory.h"
#include "cli/text_file.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

bool nb_blame_line(nb_error *error, const char *name, size_t line)
{
    char place[sizeof error->message];
    (void)snprintf(place, sizeof place, "%s:%zu", name, line);
    return nb_blame(error, place);
}

/* A comment starts a line, or follows a space outside quotes and brackets. */
static char *strip_comment(char *line)
{
    char closer = '\0';
    for (char *at = line; *at; at++) {
        const bool may_start = at == line || strchr(" \t=", at[-1]);
        if (closer)
            closer = (char)(*at == closer ? '\0' : closer);
        else if (may_start && (*at == '"' || *at == '\'' || *at == '['))
            closer = (char)(*at == '[' ? ']' : *at);
        else if (may_start && (*at == '#' || *at == ';'))
            at[0] = at[at[1] != '\0'] = '\0';
    }
    return nb_trim(line);
}

static const nb_option *find_option(char *key)
{
    key += strspn(key, "-");
    for (char *at = key; *at; at++)
        *at = (char)(*at == '_' || *at == ' ' ? '-' : tolower((unsigned char)*at));
    const nb_option *option = nb_option_table;
    while (option->name && strcmp(option->name, key) != 0)
        option++;
    return option;
}

static bool parse_setting(nb_settings *settings, char *line, nb_error *error)
{
    char *sign = line + strcspn(line, "=:");
    const char *value = *sign ? nb_unquote(nb_trim(sign + 1)) : NULL;
    *sign = '\0';
    const nb_option *option = find_option(nb_trim(line));
    if (!option->name)
        return nb_fail(error, NB_ERROR_ARGUMENT, "there is no option '%s'", line);
    if (!(option->commands & NB_FOR_RECIPE))
        return nb_fail(error, NB_ERROR_ARGUMENT, "%s does not go in a recipe; give it on the command line",
                       option->name);
    if (option->argument && !value)
        return nb_fail(error, NB_ERROR_ARGUMENT, "%s needs a value, after =", option->name);
    return nb_override_option(settings, option, value, error);
}

static bool begin_section(nb_recipe *recipe, char *line, size_t number, const nb_settings *defaults,
                          nb_error *error)
{
    char *end = line + strlen(line) - 1;
    if (*end != ']')
        return nb_fail(error, NB_ERROR_ARGUMENT, "a section's name must end with ]");
    *end = '\0';
    char *pattern = nb_unquote(nb_trim(line + 1));
    if (!*pattern)
        return nb_fail(error, NB_ERROR_ARGUMENT, "a section must name a file, a folder or a pattern");
    if (!nb_reserve(&recipe->sections, &recipe->capacity, recipe->count + 1, sizeof *recipe->sections, error))
        return false;
    recipe->sections[recipe->count++] = (nb_section){ pattern, number, *defaults };
    return true;
}

bool nb_parse_recipe(nb_recipe *recipe, const nb_strings *lines, const char *name, nb_error *error)
{
    nb_settings defaults = { .options = nb_default_options() };
    *recipe = (nb_recipe){ 0 };
    for (size_t i = 0; i < lines->count; i++) {
        char *line = strip_comment(lines->items[i]);
        nb_settings *settings = recipe->count ? &recipe->sections[recipe->count - 1].settings : &defaults;
        if (*line && !(*line == '[' ? begin_section(recipe, line, i + 1, &defaults, error)
                                    : parse_setting(settings, line, error)))
            return nb_blame_line(error, name, i + 1);
    }
    return recipe->count > 0 ||
           nb_fail(error, NB_ERROR_ARGUMENT, "%s: it has no section, such as [textures/*_height.png]", name);
}
