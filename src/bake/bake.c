#include "bake/bake.h"

#include "bake/chain.h"
#include "bake/filters.h"
#include "bake/findings.h"
#include "bake/neighbours.h"
#include "maps/padding.h"
#include "maps/resample.h"
#include "maps/seams.h"
#include "maps/valued.h"

#include <math.h>

typedef struct baking {
    const nb_bake_task *task;
    nb_worker *worker;
    nb_input input;
    nb_rectangle own; /* The part of the field that is baked. */
    nb_seam_forecast forecast;

    /* The product in hand: its maps, each wrapping the last, and its chain. */
    nb_normal_map normals;
    nb_padded_map padded;
    nb_cropped_map cropped;
    nb_valued_map valued;
    nb_resampled_map resampled;
    nb_chain chain;
} baking;

nb_target nb_target_for(const nb_plan *plan, unsigned product, nb_put_function *put, void *context)
{
    const nb_product *wanted = &plan->products[product];
    const nb_container *container = wanted->container;
    return (nb_target){ .texture = wanted->texture,
                        .put = put,
                        .context = context,
                        .strip_multiple = container ? container->strip_multiple : 0,
                        .dithers = wanted->dithers,
                        .biases =
                            container && container->is_picture && wanted->texture.codec->number == NB_FLOAT,
                        .measures = plan->options.measure && wanted->kind == NB_MAP_NORMAL };
}

uint64_t nb_estimate_memory(const nb_plan *plan, const nb_layout *layout)
{
    const nb_options *options = &plan->options;
    const bool may_widen = layout->has_nodata || options->mask != NB_MASK_NONE || !isnan(options->nodata);
    const uint64_t per_texel =
        nb_pixel_size(layout) + (nb_filter_reach(options) ? 3 : may_widen) * sizeof(float);
    uint64_t bytes = per_texel * layout->width * layout->height;
    for (const nb_product *product = plan->products; product < plan->products + plan->product_count;
         product++)
        if (!product->container->holds_mips || product->texture.zstd)
            bytes += nb_image_bytes(product->texture.codec, product->texture.width, product->texture.height);
    return bytes;
}

static bool is_resized(const baking *bake)
{
    const nb_texture *texture = &bake->task->plan->products->texture;
    return texture->width != bake->own.width || texture->height != bake->own.height;
}

static const nb_map *add_value(baking *bake, const nb_map *map, nb_map_kind kind)
{
    const nb_options *options = &bake->task->plan->options;
    if (kind == NB_MAP_ROUGHNESS)
        bake->valued = nb_make_valued_map(map, nb_side_plane(bake->task->sides, NB_SIDE_ROUGHNESS),
                                          (float)options->roughness, true);
    else if (options->alpha == NB_ALPHA_SOURCE && nb_input_alpha(&bake->input))
        bake->valued = nb_make_valued_map(map, nb_input_alpha(&bake->input), 0, false);
    else
        return map;
    return &bake->valued.map;
}

static bool begin_product(baking *bake, unsigned product, nb_error *error)
{
    const nb_plan *plan = bake->task->plan;
    const nb_target *target = &bake->task->targets[product];
    const nb_field *field = &bake->input.field;
    bake->normals = nb_make_normal_map(field, &plan->recipe);
    const nb_map *map = &bake->normals.map;
    if (field->has_missing && plan->options.pad) {
        if (!nb_padded_map_create(&bake->padded, map, field, plan->options.pad, bake->worker, error))
            return false;
        map = &bake->padded.map;
    }
    if (bake->task->tiles) {
        bake->cropped = nb_make_cropped_map(map, bake->own);
        map = &bake->cropped.map;
    }
    map = add_value(bake, map, plan->products[product].kind);
    if (is_resized(bake)) {
        if (!nb_resampled_map_create(&bake->resampled, map, target->texture.width, target->texture.height,
                                     error))
            return false;
        map = &bake->resampled.map;
    }
    return nb_chain_create(&bake->chain, map, target, 1.0 / plan->product_count, bake->worker, error);
}

static void end_product(baking *bake)
{
    nb_chain_destroy(&bake->chain);
    nb_resampled_map_destroy(&bake->resampled);
    nb_padded_map_destroy(&bake->padded);
}

/* Decoding is serial, so the other threads bake the first product behind it, until a texel turns out to be
 * missing. */
static bool bake_behind(void *owner, uint32_t rows, nb_error *error)
{
    baking *bake = owner;
    const nb_field *field = &bake->input.field;
    nb_edge edge = field->edges.x;
    if (bake->input.raster.has_missing)
        return true;
    if (edge == NB_EDGE_AUTO &&
        !nb_forecast_edge(&bake->forecast, &field->plane, rows, field->isa, &edge, error))
        return false;
    nb_chain_offer(&bake->chain, rows, edge);
    return true;
}

static bool read_heights(baking *bake, nb_error *error)
{
    const nb_bake_task *task = bake->task;
    const nb_options *options = &task->plan->options;
    nb_input *input = &bake->input;
    if (!nb_input_begin(input, options, task->decoder, task->sides, task->view, task->plan->isa, bake->worker,
                        error))
        return false;
    bake->own = (nb_rectangle){ 0, 0, input->field.plane.width, input->field.plane.height };
    if (!task->tiles && !options->cell_width && !nb_filter_reach(options) && !nb_input_is_masked(input) &&
        !is_resized(bake)) {
        input->raster.rows_arrived = bake_behind;
        input->raster.owner = bake;
        if (!begin_product(bake, 0, error))
            return false;
    }
    if (!nb_input_decode(input, error))
        return false;
    if (input->raster.has_missing)
        end_product(bake);
    return nb_input_mark_missing(input, error);
}

static bool run(baking *bake, nb_report *report, nb_error *error)
{
    const nb_bake_task *task = bake->task;
    const nb_plan *plan = task->plan;
    nb_field *field = &bake->input.field;
    if (!read_heights(bake, error))
        return false;
    nb_report_input(report, plan, &bake->input);
    nb_edges outer;
    if (task->tiles ? !nb_add_margins(task->tiles, task->job, field, &bake->own, &outer, bake->worker, error)
                    : !nb_settle_edges(field, bake->forecast.steepest_column, bake->worker, error))
        return false;
    report->edge_x = task->tiles ? outer.x : field->edges.x;
    report->edge_y = task->tiles ? outer.y : field->edges.y;
    if (!nb_apply_filters(&bake->input, bake->worker, error))
        return false;

    for (unsigned p = 0; p < plan->product_count; p++) {
        nb_tally tally;
        if ((!bake->chain.worker && !begin_product(bake, p, error)) ||
            !nb_chain_finish(&bake->chain, field->edges, &tally, error))
            return false;
        end_product(bake);
        if (plan->products[p].kind == NB_MAP_NORMAL)
            nb_report_normals(report, plan, &bake->input, &tally);
    }
    return true;
}

bool nb_bake(const nb_bake_task *task, nb_worker *worker, nb_report *report, nb_error *error)
{
    baking bake = { .task = task, .worker = worker };
    const bool ok = run(&bake, report, error);
    end_product(&bake);
    nb_forecast_destroy(&bake.forecast);
    nb_input_destroy(&bake.input);
    return ok;
}
