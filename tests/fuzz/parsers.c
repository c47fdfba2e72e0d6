#include "parsers.h"

#include "bake/file_job.h"
#include "cli/recipe.h"
#include "cli/texconv_arguments.h"
#include "cli/text_file.h"
#include "mesh/model_checks.h"

#include <string.h>
#include <zlib.h>

/* A mutant would otherwise rarely get past its first chunk. */
static void mend_png_checksums(uint8_t *file, size_t size)
{
    for (size_t at = 8; at + 12 <= size && nb_get_be32(file + at) <= size - at - 12;) {
        const uint32_t length = nb_get_be32(file + at);
        nb_put_be32(file + at + 8 + length, (uint32_t)crc32(0, file + at + 4, length + 4));
        at += 12 + (size_t)length;
    }
}

/* The file's size picks what is done with it, so that a mutant is still a plain file. */
static nb_options options_for(const nb_source *source)
{
    nb_options options = nb_default_options();
    options.max_texels = 1 << 13;
    options.type = NB_TYPE_DDS;
    options.operation = source->size % 4 == 1 ? NB_CHECK : NB_BAKE;
    if (source->size % 4 == 2) {
        options.channel = NB_CHANNEL_LUMA;
        options.alpha = NB_ALPHA_SOURCE;
    }
    if (strcmp(source->name, "a.raw") == 0 && source->size % 3 == 1)
        options.raw = (nb_raw){ source->memory[0] % 4U, source->memory[0] / 4U + 1,
                                (nb_raw_type)(source->memory[source->size - 1] % 11) };
    return options;
}

static bool feed_image(void *source, nb_worker *worker, nb_error *error)
{
    const nb_options options = options_for(source);
    nb_buffer buffer = { 0 };
    nb_report report;
    const bool ok = nb_run_file_job(&(nb_job){ .options = &options },
                                    &(nb_job_setting){ source, &(nb_input_set){ 0 }, .buffer = &buffer },
                                    worker, &report, error);
    free(buffer.bytes);
    return ok;
}

static bool feed_recipe(const nb_strings *lines, nb_error *error)
{
    nb_recipe recipe;
    bool ok = nb_parse_recipe(&recipe, lines, "recipe", error);
    for (size_t i = 0; ok && i < recipe.count; i++) {
        nb_job job = { .input = recipe.sections[i].pattern, .options = &recipe.sections[i].settings.options };
        char *output = nb_output_path(&job, recipe.sections[i].settings.output, &job.replaces, error);
        job.output = output;
        ok = output && nb_check_job(&job, error) == NB_OK;
        free(output);
    }
    free(recipe.sections);
    return ok;
}

/* One argument a line. */
static bool feed_texconv(const nb_strings *lines, nb_error *error)
{
    nb_texconv texconv;
    const bool ok = nb_parse_texconv(&texconv, lines->items, lines->count, error);
    free(texconv.inputs);
    return ok;
}

nb_status feed_parser(const char *parser, const uint8_t *bytes, size_t size)
{
    nb_error error = { 0 };
    nb_strings lines = { 0 };
    uint8_t *copy = nb_allocate(size, 1, &error);
    if (!copy)
        abort();
    memcpy(copy, bytes, size);
    if (strcmp(parser, "a.png") == 0)
        mend_png_checksums(copy, size);
    nb_source source = nb_source_of_memory(parser, copy, size);
    if (strcmp(parser, "model") == 0 && size % 2)
        source.name = "a.obj";
    const bool ok = strcmp(parser, "model") == 0 ? nb_vet_model(&source, &error)
                    : strchr(parser, '.')
                        ? nb_pool_run_one(&(nb_control){ .threads = 1 }, feed_image, &source, &error)
                        : nb_split_lines(&source, &lines, &error) &&
                              (strcmp(parser, "recipe") == 0 ? feed_recipe : feed_texconv)(&lines, &error);
    nb_strings_destroy(&lines);
    nb_source_close(&source);
    free(copy);
    if (!ok && (error.status == NB_OK || !*error.message))
        abort();
    return ok ? NB_OK : error.status;
}
