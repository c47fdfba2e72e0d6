#include "bake/task.h"

static unsigned strip_multiple(const nb_container *container, const nb_texture *texture)
{
    if (texture->effort != NB_EFFORT_BEST || !container->best_strip_size)
        return container->strip_multiple;
    return (unsigned)NB_MIN(1 + container->best_strip_size / nb_row_bytes(texture->codec, texture->width),
                            texture->height);
}

nb_target nb_target_for(const nb_plan *plan, unsigned product, nb_put_function *put, void *context)
{
    const nb_product *wanted = &plan->products[product];
    const nb_container *container = wanted->container;
    return (nb_target){ .texture = wanted->texture,
                        .put = put,
                        .context = context,
                        .strip_multiple = container ? strip_multiple(container, &wanted->texture) : 0,
                        .dithers = wanted->dithers,
                        .biases =
                            container && container->is_picture && wanted->texture.codec->number == NB_FLOAT,
                        .measures = plan->options.measure && wanted->kind == NB_MAP_NORMAL };
}

bool nb_assembly_begin(nb_assembly *assembly, const nb_task *task, unsigned product, const nb_map *map,
                       const nb_plane *source_alpha, nb_worker *worker, nb_error *error)
{
    const nb_plan *plan = task->plan;
    const nb_target *target = &task->targets[product];
    const nb_alpha value = plan->products[product].value;
    if (value == NB_ALPHA_ROUGHNESS || (value == NB_ALPHA_SOURCE && source_alpha)) {
        const nb_plane *plane =
            value == NB_ALPHA_SOURCE ? source_alpha : nb_side_plane(task->sides, NB_SIDE_ROUGHNESS);
        assembly->valued =
            nb_make_valued_map(map, plane, (float)plan->options.roughness, value == NB_ALPHA_ROUGHNESS);
        map = &assembly->valued.map;
    }
    if (target->texture.width != map->width || target->texture.height != map->height) {
        if (!nb_resampled_map_create(&assembly->resampled, map, target->texture.width, target->texture.height,
                                     error))
            return false;
        map = &assembly->resampled.map;
    }
    return nb_chain_create(&assembly->chain, map, target, 1.0 / plan->product_count, worker, error);
}

bool nb_assembly_finish(nb_assembly *assembly, nb_edges edges, nb_report *report, nb_error *error)
{
    nb_tally tally;
    const bool has_normals = nb_channel_count(assembly->chain.pass.target->texture.codec) > 1;
    if (!nb_chain_finish(&assembly->chain, edges, &tally, error))
        return false;
    if (has_normals) {
        report->mean_tilt = nb_mean_degrees(&tally.tilt);
        report->mean_error = nb_mean_degrees(&tally.error);
        report->largest_error = tally.error.largest * NB_DEGREES_PER_RADIAN;
    }
    return true;
}

void nb_assembly_end(nb_assembly *assembly)
{
    nb_chain_destroy(&assembly->chain);
    nb_resampled_map_destroy(&assembly->resampled);
}
