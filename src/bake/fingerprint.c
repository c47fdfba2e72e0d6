#include "bake/fingerprint.h"

#include "bake/hash_kernels.h"

#include <math.h>
#include <string.h>

bool nb_hash_files(uint8_t hash[NB_HASH_SIZE], const nb_source *input, const nb_side_inputs *sides,
                   nb_isa isa, nb_error *error)
{
    uint8_t hashes[1 + NB_SIDE_KIND_COUNT][NB_HASH_SIZE] = { { 0 } };
    for (int i = 0; i <= NB_SIDE_KIND_COUNT; i++) {
        const nb_source *source = i == 0 ? input : &sides->of[i - 1].source;
        if (source->name && !NB_FOR_ISA(nb_hash, isa)(hashes[i], source, 1, error))
            return nb_blame(error, source->name);
    }
    /* A name can say which way green points. */
    const uint8_t labels[] = { (uint8_t)nb_labelled_direction(input),
                               (uint8_t)nb_labelled_direction(
                                   sides->of[NB_SIDE_BASE].path ? &sides->of[NB_SIDE_BASE].source : NULL) };
    const nb_source parts[] = { nb_source_of_memory("", hashes, sizeof hashes),
                                nb_source_of_memory("", labels, sizeof labels) };
    return NB_FOR_ISA(nb_hash, isa)(hash, parts, NB_COUNT(parts), error);
}

/* NaN has many spellings. */
static double or_unset(double value)
{
    return isnan(value) ? (double)INFINITY : value;
}

static bool stamp_product(nb_stamp *stamp, const nb_plan *plan, const nb_product *product,
                          const nb_layout *layout, const uint8_t contents[NB_HASH_SIZE], nb_error *error)
{
    const nb_options *options = &plan->options;
    const nb_texture *texture = &product->texture;
    const char *channel_name = options->channel_name ? options->channel_name : "";
    /* Settled values, so that two ways to ask for one result agree. */
    // clang-format off
    const double settings[] = {
        options->operation, options->from_y, plan->ao_radius,
        layout->width, layout->raw_type, options->channel ? options->channel : NB_CHANNEL_R,
        or_unset(options->nodata), options->mask, options->pad, options->cell_width, options->cell_height,
        options->overlap, options->udim, options->deterrace, options->blur, options->detail_count,
        plan->recipe.strength_x, plan->recipe.strength_y, options->y, options->kernel, options->edge_x,
        options->edge_y, options->invert, options->invert_sign, options->alpha, or_unset(options->roughness),
        product->kind, product->container->type, product->dithers, texture->codec->format, texture->width,
        texture->height, texture->levels, texture->effort, texture->zstd, texture->dx10, options->flip_x,
        options->flip_y,
    };
    // clang-format on
    const nb_source parts[] = { nb_source_of_memory("", NB_VERSION, sizeof NB_VERSION),
                                nb_source_of_memory("", settings, sizeof settings),
                                nb_source_of_memory("", options->detail,
                                                    options->detail_count * sizeof(double)),
                                nb_source_of_memory("", channel_name, strlen(channel_name)),
                                nb_source_of_memory("", contents, NB_HASH_SIZE) };
    stamp->kind = product->kind;
    stamp->operation = options->operation;
    return NB_FOR_ISA(nb_hash, plan->isa)(stamp->hash, parts, NB_COUNT(parts), error);
}

bool nb_fingerprint(nb_stamp *stamps, const nb_plan *plan, const nb_layout *layout,
                    const uint8_t contents[NB_HASH_SIZE], nb_error *error)
{
    bool ok = true;
    for (unsigned p = 0; ok && p < plan->product_count; p++)
        ok = stamp_product(&stamps[p], plan, &plan->products[p], layout, contents, error);
    return ok;
}
