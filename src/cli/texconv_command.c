/* normbake texconv */
#include "cli/command.h"

#include "base/folder.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/path.h"
#include "cli/messages.h"
#include "cli/run.h"
#include "cli/texconv_arguments.h"
#include "cli/text_file.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { LARGEST_SIDE = 16384 };

/* The long side rounds down; the other comes nearest to the input's shape. */
static void fit_pow2(uint32_t sides[2], const nb_file_facts *input)
{
    const int longer = input->width > input->height ? 0 : 1;
    const double shape = (double)input->width / input->height;
    uint32_t side = LARGEST_SIDE;
    while (side > 1 && side > sides[longer])
        side /= 2;
    sides[longer] = side;
    double least = INFINITY;
    for (uint32_t other = LARGEST_SIDE; other > 0; other /= 2) {
        const double gap = fabs((longer == 0 ? (double)side / other : (double)other / side) - shape);
        sides[!longer] = gap < least ? other : sides[!longer];
        least = NB_MIN(gap, least);
    }
}

/* What depends on the input: texconv resizes before it bakes, and keeps the source's depth. */
static void fit_options(nb_options *options, const nb_texconv *texconv, const nb_file_facts *input)
{
    uint32_t sides[2] = { texconv->width ? texconv->width : NB_MIN(input->width, LARGEST_SIDE),
                          texconv->height ? texconv->height : NB_MIN(input->height, LARGEST_SIDE) };
    if (texconv->fits_pow2)
        fit_pow2(sides, input);
    options->resize = (nb_resize){ .rule = NB_RESIZE_EXACT, .width = sides[0], .height = sides[1] };
    options->size_x = sides[0];
    options->size_y = sides[1];
    /* It takes a lone channel for red, so amplitudes were tuned to red's share of luminance. */
    options->depth_metres =
        options->strength * (input->channels == 1 && options->channel == NB_CHANNEL_LUMA ? 0.2125 : 1);
    options->strength = NAN;

    const bool holds_floats =
        options->type == NB_TYPE_DDS || options->type == NB_TYPE_TIFF || options->type == NB_TYPE_EXR;
    if (!options->format && holds_floats && (input->is_float || options->type == NB_TYPE_EXR))
        options->format = input->bits == 32 ? NB_FORMAT_RGBA32F : NB_FORMAT_RGBA16F;
    else if (!options->format)
        options->format = input->bits > 8 && (holds_floats || options->type == NB_TYPE_PNG) ? NB_FORMAT_RGBA16
                                                                                            : NB_FORMAT_RGBA8;
    if (options->format == NB_FORMAT_BGRA8 && options->type != NB_TYPE_DDS)
        options->format = NB_FORMAT_RGBA8;
    if (nb_format_channels(options->format) < 4 || options->format == NB_FORMAT_BC3N)
        options->alpha = NB_ALPHA_NONE;
    options->mips = options->type == NB_TYPE_DDS ? options->mips : 1;
}

static char *name_output(const nb_texconv *texconv, const char *input, size_t root, nb_error *error)
{
    const char *name = nb_file_name(input);
    const int subfolder = (int)(name - input) - (int)NB_MIN(root, (size_t)(name - input));
    char *path =
        nb_print(error, "%s%s%.*s%s%.*s%s.%s", texconv->folder, *nb_file_name(texconv->folder) ? "/" : "",
                 subfolder, name - subfolder, texconv->prefix, (int)(nb_extension(input) - name), name,
                 texconv->suffix, texconv->extension);
    if (!path)
        return NULL;
    for (char *at = texconv->lowers_case ? path : strrchr(path, '.'); at && *at; at++)
        *at = (char)tolower((unsigned char)*at);
    nb_mend_separators(path);
    return path;
}

/* The part of `input` past `root` and before its name is kept in the output's. */
static bool add_file(nb_work *work, const nb_texconv *texconv, const char *input, size_t root,
                     nb_error *error)
{
    nb_file_facts facts;
    if (nb_probe_file(input, NULL, &facts, error) != NB_OK)
        return nb_carry_on(work, error);
    nb_options *options = nb_keep_options(work, &texconv->settings.options, error);
    if (!options)
        return false;
    fit_options(options, texconv, &facts);
    const nb_job job = { .input = nb_keep(work, nb_print(error, "%s", input), error),
                         .output = nb_keep(work, name_output(texconv, input, root, error), error),
                         .replaces = texconv->overwrites ? NB_REPLACE_ANY : NB_REPLACE_NONE,
                         .options = options };
    return job.input && job.output && nb_add_job(work, &job, error);
}

static bool add_pattern(nb_work *work, const nb_texconv *texconv, char *pattern, nb_texconv_descent descent,
                        nb_error *error)
{
    nb_mend_separators(pattern);
    if (!nb_has_wildcard(pattern))
        return add_file(work, texconv, pattern, SIZE_MAX, error);
    const char *name = nb_file_name(pattern);
    char *deep = nb_print(error, "%.*s%s%s", (int)(name - pattern), pattern, descent ? "**/" : "", name);
    nb_strings paths = { 0 };
    bool ok = deep && nb_expand_wildcard(deep, &paths, error);
    if (ok && paths.count == 0)
        ok = nb_fail(error, NB_ERROR_IO, "%s: no file matches it", pattern) || nb_carry_on(work, error);
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = add_file(work, texconv, paths.items[i],
                      descent == NB_TEXCONV_KEEP ? (size_t)(name - pattern) : SIZE_MAX, error);
    nb_strings_destroy(&paths);
    free(deep);
    return ok;
}

static bool add_list(nb_work *work, const nb_texconv *texconv, const char *path, nb_error *error)
{
    nb_strings lines = { 0 };
    const size_t first = work->job_count;
    bool ok = nb_read_lines(path, &lines, error);
    for (size_t i = 0; ok && i < lines.count; i++)
        ok = strchr("#-", *lines.items[i]) ||
             add_pattern(work, texconv, nb_unquote(lines.items[i]), NB_TEXCONV_FLAT, error);
    for (size_t i = 0; ok && i < lines.count; i++) {
        if (*lines.items[i] != '-')
            continue;
        nb_mend_separators(lines.items[i]);
        size_t kept = first;
        for (size_t j = first; j < work->job_count; j++)
            if (!nb_matches_wildcard(nb_skip_dots(lines.items[i] + 1), nb_skip_dots(work->jobs[j].input)))
                work->jobs[kept++] = work->jobs[j];
        work->job_count = kept;
    }
    nb_strings_destroy(&lines);
    return ok;
}

static bool gather(nb_work *work, const void *context, nb_error *error)
{
    const nb_texconv *texconv = context;
    bool ok =
        texconv->bakes || nb_fail(error, NB_ERROR_ARGUMENT,
                                  "-nmap is missing: normbake runs only texconv's normal-map command lines");
    for (const nb_texconv_input *input = texconv->inputs;
         ok && input < texconv->inputs + texconv->input_count; input++) {
        char *text = nb_keep(work, nb_print(error, "%s", input->text), error);
        ok = text && (input->is_list ? add_list(work, texconv, text, error)
                                     : add_pattern(work, texconv, text, input->descent, error));
    }
    return ok;
}

static int run(const nb_invocation *invocation)
{
    nb_texconv texconv;
    nb_error error;
    int status = NB_EXIT_DONE;
    if (!nb_parse_texconv(&texconv, invocation->operands, invocation->operand_count, &error))
        status = nb_exit_for(&error);
    else if (texconv.settings.version)
        nb_print_version();
    else if (texconv.settings.help || texconv.input_count == 0)
        nb_print_help(&nb_texconv_command, false);
    else
        status = nb_run_command(&texconv.settings, gather, &texconv);
    free(texconv.inputs);
    return status == NB_EXIT_DONE ? NB_EXIT_DONE : NB_EXIT_FAILED; /* It has one status for every failure. */
}

const nb_command nb_texconv_command = {
    .name = "texconv",
    .usage = "normbake texconv -nmap LETTERS [FLAG...] FILE...",
    .summary = "Runs texconv's normal-map command lines, as does a link named texconv.\n"
               "Flags: -nmap -nmapamp -f -m -ft -o -y -px -sx -l -r -flist -w -h -pow2 -inverty\n"
               "-hflip -vflip -dx10, and their long forms; --quiet, --json and --threads.",
    .examples = "  normbake texconv -nmap l -nmapamp 8 -f BC5_UNORM -y -o out rock.png\n",
    .run = run,
};
