#include "bake/bake.h"

#include "bake/chain.h"
#include "maps/seams.h"

enum { HEIGHT_PLANE, ALPHA_PLANE };

typedef struct baking {
    const nb_plan *plan;
    nb_worker *worker;
    nb_raster raster;
    nb_normal_map normals;
    nb_seam_forecast forecast;
    nb_chain chain;
} baking;

/* Decoding is serial, so the other threads bake behind it. */
static bool bake_behind(void *owner, uint32_t rows, nb_error *error)
{
    baking *bake = owner;
    const nb_plane *heights = &bake->raster.planes[HEIGHT_PLANE];
    nb_edge edge = bake->plan->options.edge_x;
    if (heights->is_borrowed && heights->sample != NB_SAMPLE_F32)
        return true; /* There is nothing to wait for. */
    if (edge == NB_EDGE_AUTO &&
        !nb_forecast_edge(&bake->forecast, heights, rows, bake->raster.isa, &edge, error))
        return false;
    nb_chain_offer(&bake->chain, rows, edge);
    return nb_keep_going(bake->worker, error);
}

static void add_findings(nb_report *report, const baking *bake, nb_edges edges, const nb_tally *tally)
{
    const nb_raster *raster = &bake->raster;
    report->edge_x = edges.x;
    report->edge_y = edges.y;
    report->mean_tilt = tally->tilt / tally->tilt_count * NB_DEGREES_PER_RADIAN;
    report->has_range = raster->range[0] <= raster->range[1];
    if (report->has_range) {
        report->lowest = (double)raster->range[0];
        report->highest = (double)raster->range[1];
    }
    if (nb_raster_is_coloured(raster))
        report->notes |= NB_NOTE_NOT_GREY;
    if (bake->plan->options.alpha == NB_ALPHA_HEIGHT && !bake->plan->texture.codec->is_float &&
        (report->lowest < 0 || report->highest > 1))
        report->notes |= NB_NOTE_ALPHA_CLIPPED;
}

static bool blame_input(const nb_decoder *decoder, nb_error *error)
{
    return decoder->source ? nb_blame(error, decoder->source->name) : false;
}

static bool run(baking *bake, nb_decoder *decoder, const nb_image *view, const nb_target *target,
                nb_report *report, nb_error *error)
{
    const nb_options *options = &bake->plan->options;
    const nb_isa isa = target->texture.isa;
    const bool keeps_alpha = options->alpha == NB_ALPHA_SOURCE && nb_has_alpha(&decoder->layout);
    nb_raster *raster = &bake->raster;
    *raster = (nb_raster){ .layout = decoder->layout,
                           .isa = isa,
                           .worker = bake->worker,
                           .plane_count = 1 + keeps_alpha,
                           .channels = { [HEIGHT_PLANE] = options->channel, [ALPHA_PLANE] = NB_CHANNEL_A },
                           .rows_arrived = bake_behind,
                           .owner = bake };
    if (!nb_raster_prepare(raster, view, error))
        return blame_input(decoder, error);
    const nb_plane *heights = &raster->planes[HEIGHT_PLANE];
    bake->normals = nb_make_normal_map(heights, keeps_alpha ? &raster->planes[ALPHA_PLANE] : NULL,
                                       &bake->plan->recipe, isa);
    if (!nb_chain_create(&bake->chain, &bake->normals.map, target, 1, bake->worker, error) ||
        !decoder->reader->decode(decoder, raster, error))
        return blame_input(decoder, error);

    nb_edges edges = { options->edge_x, options->edge_y };
    nb_tally tally;
    if (!nb_settle_edges(&edges, bake->forecast.steepest_column, heights, isa, bake->worker, error) ||
        !nb_chain_finish(&bake->chain, edges, &tally, error))
        return false;
    add_findings(report, bake, edges, &tally);
    return true;
}

bool nb_bake(const nb_plan *plan, nb_decoder *decoder, const nb_image *view, const nb_target *target,
             nb_worker *worker, nb_report *report, nb_error *error)
{
    baking bake = { .plan = plan, .worker = worker };
    const bool ok = run(&bake, decoder, view, target, report, error);
    nb_chain_destroy(&bake.chain);
    nb_forecast_destroy(&bake.forecast);
    nb_raster_destroy(&bake.raster);
    return ok;
}
