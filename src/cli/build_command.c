/* normbake build */
#include "cli/command.h"

#include "base/folder.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"
#include "cli/gather.h"
#include "cli/recipe.h"
#include "cli/run.h"
#include "cli/text_file.h"
#include "cli/tiles.h"

#include <string.h>

/* Makes a path start from the recipe's folder. */
static bool rebase(nb_work *work, const char **path, const char *recipe, nb_error *error)
{
    if (!*path)
        return true;
    const bool is_list = **path == '@';
    const bool is_anchored = nb_is_absolute(*path + is_list) || strncmp(*path, "{dir}", 5) == 0;
    char *whole =
        nb_keep(work,
                nb_print(error, "%s%.*s%s", is_list ? "@" : "",
                         is_anchored ? 0 : (int)(nb_file_name(recipe) - recipe), recipe, *path + is_list),
                error);
    if (whole)
        nb_mend_separators(whole);
    *path = whole;
    return whole != NULL;
}

static bool gather_section(nb_work *work, nb_section *section, const char *recipe,
                           const nb_invocation *invocation, nb_error *error)
{
    nb_settings *settings = &section->settings;
    nb_options *options = &settings->options;
    const char *pattern = section->pattern;
    const char **const paths[] = { &pattern, &settings->output, &options->roughness_file, &options->mask_file,
                                   &options->base_file };
    bool ok = true;
    for (size_t i = 0; ok && i < sizeof paths / sizeof *paths; i++)
        ok = rebase(work, paths[i], recipe, error);
    for (int kind = 0; ok && kind < NB_MAP_KIND_COUNT; kind++)
        ok = rebase(work, &options->companions[kind], recipe, error);
    for (size_t i = 0; ok && i < invocation->given_count; i++)
        ok = nb_override_option(settings, invocation->given[i].option, invocation->given[i].text, error);
    options->touch = invocation->settings.options.touch;

    settings->tiles = ok && nb_is_tile_pattern(pattern) ? pattern : NULL;
    char *operand = ok ? nb_keep(work, nb_print(error, "%s", pattern), error) : NULL;
    const size_t first = work->job_count;
    return operand && nb_gather(work, settings, &operand, settings->tiles ? 0 : 1, error) &&
           (work->job_count == first || nb_check_job(&work->jobs[first], error) == NB_OK);
}

static bool gather_recipe(nb_work *work, const char *operand, const nb_invocation *invocation,
                          nb_error *error)
{
    nb_file_info info;
    const bool is_folder = !*operand || (nb_os_path_info(operand, &info) && info.is_folder);
    if (!nb_strings_add(&work->sources,
                        is_folder ? nb_join(operand, "normbake.ini", error) : nb_print(error, "%s", operand),
                        error))
        return false;
    const char *path = work->sources.items[work->sources.count - 1];
    nb_strings lines = { 0 };
    nb_recipe recipe = { 0 };
    bool ok = nb_read_lines(path, &lines, error) && nb_parse_recipe(&recipe, &lines, path, error);
    for (size_t i = 0; ok && i < recipe.count; i++)
        ok = gather_section(work, &recipe.sections[i], path, invocation, error) ||
             nb_blame_line(error, path, recipe.sections[i].line);
    free(recipe.sections);
    for (size_t i = 0; ok && i < lines.count; i++) { /* The options point into the lines. */
        ok = nb_keep(work, lines.items[i], error) != NULL;
        lines.items[i] = NULL;
    }
    nb_strings_destroy(&lines);
    return ok;
}

static bool gather(nb_work *work, const void *context, nb_error *error)
{
    const nb_invocation *invocation = context;
    bool ok = invocation->operand_count > 0 || gather_recipe(work, "", invocation, error);
    for (size_t i = 0; ok && i < invocation->operand_count; i++)
        ok = gather_recipe(work, invocation->operands[i], invocation, error);
    return ok && nb_drop_repeated_jobs(work, error);
}

static int build(const nb_invocation *invocation)
{
    return nb_run_command(&invocation->settings, gather, invocation);
}

const nb_command nb_build_command = {
    .name = "build",
    .options = NB_FOR_BUILD,
    .usage = "normbake build [RECIPE] [OPTION...]",
    .summary = "Bakes what normbake.ini lists and is not current. Options here override its own.",
    .examples = "  format = bc5                  for every section\n"
                "  [textures/*_height.png]       inputs, then their options\n"
                "  output = baked/\n",
    .run = build,
};
