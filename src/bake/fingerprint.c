#include "bake/fingerprint.h"

#include "bake/hash_kernels.h"

#include <math.h>
#include <string.h>

typedef struct contents {
    uint8_t input[NB_HASH_SIZE], sides[NB_SIDE_KIND_COUNT][NB_HASH_SIZE];
} contents;

static bool hash_file(uint8_t hash[NB_HASH_SIZE], const nb_source *source, nb_isa isa, nb_error *error)
{
    return NB_FOR_ISA(nb_hash, isa)(hash, source, 1, error) || nb_blame(error, source->name);
}

static bool stamp_product(nb_stamp *stamp, const nb_plan *plan, const nb_product *product, contents files,
                          nb_error *error)
{
    const nb_options *options = &plan->options;
    const nb_texture *texture = &product->texture;
    const bool is_rough = product->kind == NB_MAP_ROUGHNESS;
    if (!is_rough)
        memset(files.sides[NB_SIDE_ROUGHNESS], 0, NB_HASH_SIZE);
    /* Settled values, so that two ways to ask for one result agree. */
    // clang-format off
    const double settings[] = {
        plan->recipe.strength_x, plan->recipe.strength_y, options->y, options->kernel, options->edge_x,
        options->edge_y, options->channel ? options->channel : NB_CHANNEL_R, options->invert, options->invert_sign,
        options->alpha, is_rough && !isnan(options->roughness) ? options->roughness : -1,
        product->kind, product->container->type, product->dithers, texture->codec->format, texture->width,
        texture->height, texture->levels, texture->effort, texture->zstd,
    };
    // clang-format on
    const nb_source parts[] = { nb_source_of_memory("", NB_VERSION, sizeof NB_VERSION),
                                nb_source_of_memory("", settings, sizeof settings),
                                nb_source_of_memory("", &files, sizeof files) };
    stamp->y = product->kind == NB_MAP_NORMAL ? options->y : NB_Y_DEFAULT;
    return NB_FOR_ISA(nb_hash, plan->isa)(stamp->hash, parts, NB_COUNT(parts), error);
}

bool nb_fingerprint(nb_stamp *stamps, const nb_plan *plan, const nb_source *input,
                    const nb_side_inputs *sides, nb_error *error)
{
    contents files = { 0 };
    bool ok = hash_file(files.input, input, plan->isa, error);
    for (int kind = 0; ok && kind < NB_SIDE_KIND_COUNT; kind++)
        ok = !sides->of[kind].path || hash_file(files.sides[kind], &sides->of[kind].source, plan->isa, error);
    for (unsigned p = 0; ok && p < plan->product_count; p++)
        ok = stamp_product(&stamps[p], plan, &plan->products[p], files, error);
    return ok;
}
