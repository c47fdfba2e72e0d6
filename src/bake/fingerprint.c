#include "bake/fingerprint.h"

#include "bake/hash_kernels.h"

#include <string.h>

bool nb_fingerprint(nb_stamp *stamp, const nb_plan *plan, const nb_source *input, nb_error *error)
{
    const nb_options *options = &plan->options;
    /* Settled values, so that two ways to ask for one result agree. */
    const double settings[] = {
        plan->recipe.strength_x,
        plan->recipe.strength_y,
        options->y,
        options->kernel,
        options->edge_x,
        options->edge_y,
        options->channel ? options->channel : NB_CHANNEL_R,
        options->invert,
        options->invert_sign,
        options->alpha,
        options->format,
        plan->container->type,
        plan->texture.levels,
        options->effort,
    };
    const nb_source parts[] = { nb_source_of_memory("", NB_VERSION, sizeof NB_VERSION),
                                nb_source_of_memory("", settings, sizeof settings), *input };
    stamp->y = options->y;
    return NB_FOR_ISA(nb_hash, plan->texture.isa)(stamp->hash, parts, NB_COUNT(parts), error);
}
