#include "bake/bake.h"

#include "bake/chain.h"
#include "maps/resample.h"
#include "maps/seams.h"
#include "maps/valued.h"

enum { HEIGHT_PLANE, ALPHA_PLANE };

typedef struct baking {
    const nb_bake_task *task;
    nb_worker *worker;
    nb_raster raster;
    nb_seam_forecast forecast;
    double share; /* Of the progress, for each product. */

    /* The product in hand: its maps, each wrapping the last, and its chain. */
    nb_normal_map normals;
    nb_valued_map valued;
    nb_resampled_map resampled;
    nb_chain chain;
} baking;

nb_target nb_target_for(const nb_plan *plan, unsigned product, nb_put_function *put, void *context)
{
    const nb_product *wanted = &plan->products[product];
    return (nb_target){ .texture = wanted->texture,
                        .put = put,
                        .context = context,
                        .dithers = wanted->dithers,
                        .measures = plan->options.measure && wanted->kind == NB_MAP_NORMAL };
}

static bool is_resized(const baking *bake)
{
    const nb_texture *texture = &bake->task->plan->products->texture;
    return texture->width != bake->raster.planes->width || texture->height != bake->raster.planes->height;
}

static bool begin_product(baking *bake, unsigned product, nb_error *error)
{
    const nb_plan *plan = bake->task->plan;
    const nb_target *target = &bake->task->targets[product];
    bake->normals = nb_make_normal_map(&bake->raster.planes[HEIGHT_PLANE], &plan->recipe, plan->isa);
    const nb_map *map = &bake->normals.map;
    if (plan->products[product].kind == NB_MAP_ROUGHNESS) {
        bake->valued = nb_make_valued_map(map, nb_side_plane(bake->task->sides, NB_SIDE_ROUGHNESS),
                                          (float)plan->options.roughness, true);
        map = &bake->valued.map;
    } else if (bake->raster.plane_count > ALPHA_PLANE) {
        bake->valued = nb_make_valued_map(map, &bake->raster.planes[ALPHA_PLANE], 0, false);
        map = &bake->valued.map;
    }
    if (is_resized(bake)) {
        if (!nb_resampled_map_create(&bake->resampled, map, target->texture.width, target->texture.height,
                                     error))
            return false;
        map = &bake->resampled.map;
    }
    return nb_chain_create(&bake->chain, map, target, bake->share, bake->worker, error);
}

static void end_product(baking *bake)
{
    nb_chain_destroy(&bake->chain);
    nb_resampled_map_destroy(&bake->resampled);
}

/* Decoding is serial, so the other threads bake the first product behind it. */
static bool bake_behind(void *owner, uint32_t rows, nb_error *error)
{
    baking *bake = owner;
    nb_edge edge = bake->task->plan->options.edge_x;
    if (edge == NB_EDGE_AUTO && !nb_forecast_edge(&bake->forecast, &bake->raster.planes[HEIGHT_PLANE], rows,
                                                  bake->raster.isa, &edge, error))
        return false;
    nb_chain_offer(&bake->chain, rows, edge);
    return true;
}

static bool read_heights(baking *bake, nb_error *error)
{
    const nb_bake_task *task = bake->task;
    const nb_options *options = &task->plan->options;
    const nb_layout *layout = &task->decoder->layout;
    const bool keeps_alpha =
        options->alpha == NB_ALPHA_SOURCE && layout->channels > 1 && nb_has_channel(layout, 'a');
    nb_raster *raster = &bake->raster;
    *raster = (nb_raster){ .layout = *layout,
                           .isa = task->plan->isa,
                           .worker = bake->worker,
                           .plane_count = 1 + keeps_alpha,
                           .channels = { [HEIGHT_PLANE] = options->channel, [ALPHA_PLANE] = NB_CHANNEL_A },
                           .owner = bake };
    if (!nb_raster_prepare(raster, task->view, error))
        return false;
    if (task->view && layout->sample != NB_SAMPLE_F32)
        return true; /* There is nothing to copy, and no range to find. */
    if (!is_resized(bake)) {
        raster->rows_arrived = bake_behind;
        if (!begin_product(bake, 0, error))
            return false;
    }
    return task->decoder->reader->decode(task->decoder, raster, error);
}

static void report_heights(nb_report *report, const baking *bake, nb_edges edges)
{
    const nb_raster *raster = &bake->raster;
    const nb_plan *plan = bake->task->plan;
    report->edge_x = edges.x;
    report->edge_y = edges.y;
    report->has_range = raster->range[0] <= raster->range[1];
    if (report->has_range) {
        report->lowest = (double)raster->range[0];
        report->highest = (double)raster->range[1];
    }
    if (nb_raster_is_coloured(raster))
        report->notes |= NB_NOTE_NOT_GREY;
    if (plan->options.alpha == NB_ALPHA_HEIGHT && plan->products->texture.codec->number != NB_FLOAT &&
        (report->lowest < 0 || report->highest > 1))
        report->notes |= NB_NOTE_ALPHA_CLIPPED;
}

static double mean_degrees(const nb_angles *angles)
{
    return angles->count > 0 ? angles->sum / angles->count * NB_DEGREES_PER_RADIAN : 0;
}

static bool run(baking *bake, nb_report *report, nb_error *error)
{
    const nb_bake_task *task = bake->task;
    const nb_plan *plan = task->plan;
    if (!nb_decode_side_inputs(task->sides, plan->isa, bake->worker, error))
        return false;
    if (!read_heights(bake, error))
        return task->decoder->source ? nb_blame(error, task->decoder->source->name) : false;
    nb_edges edges = { plan->options.edge_x, plan->options.edge_y };
    if (!nb_settle_edges(&edges, bake->forecast.steepest_column, &bake->raster.planes[HEIGHT_PLANE],
                         plan->isa, bake->worker, error))
        return false;
    report_heights(report, bake, edges);

    for (unsigned p = 0; p < plan->product_count; p++) {
        nb_tally tally;
        if ((!bake->chain.worker && !begin_product(bake, p, error)) ||
            !nb_chain_finish(&bake->chain, edges, &tally, error))
            return false;
        end_product(bake);
        if (plan->products[p].kind == NB_MAP_NORMAL) {
            report->mean_tilt = mean_degrees(&tally.tilt);
            report->mean_error = mean_degrees(&tally.error);
            report->largest_error = tally.error.largest * NB_DEGREES_PER_RADIAN;
        }
    }
    return true;
}

bool nb_bake(const nb_bake_task *task, nb_worker *worker, nb_report *report, nb_error *error)
{
    baking bake = { .task = task, .worker = worker, .share = 1.0 / task->plan->product_count };
    const bool ok = run(&bake, report, error);
    end_product(&bake);
    nb_forecast_destroy(&bake.forecast);
    nb_raster_destroy(&bake.raster);
    return ok;
}
