/* Heights to normals, and to the maps that go with them. */
#include "bake/operations.h"

#include "bake/filters.h"
#include "bake/findings.h"
#include "bake/neighbours.h"
#include "maps/blend.h"
#include "maps/occlusion.h"
#include "maps/padding.h"
#include "maps/seams.h"

typedef struct baking {
    const nb_task *task;
    nb_worker *worker;
    nb_input input;
    nb_rectangle own; /* The part of the field that is baked. */
    nb_seam_forecast forecast;

    /* The product in hand: its maps, each wrapping the last. */
    nb_normal_map normals;
    nb_occlusion_map occlusion;
    nb_padded_map padded;
    nb_cropped_map cropped;
    nb_blended_map blended;
    nb_assembly assembly;
} baking;

static bool begin_product(baking *bake, unsigned product, nb_error *error)
{
    const nb_plan *plan = bake->task->plan;
    const nb_field *field = &bake->input.field;
    const nb_side_input *base = &bake->task->sides->of[NB_SIDE_BASE];
    bake->normals = nb_make_normal_map(field, &plan->recipe, plan->products[product].value);
    const nb_map *map = &bake->normals.map;
    if (plan->products[product].value == NB_ALPHA_AO) {
        if (!nb_occlusion_map_create(&bake->occlusion, &bake->normals, &plan->recipe, plan->ao_radius,
                                     bake->worker, error))
            return false;
        map = &bake->occlusion.map;
    }
    if (field->has_missing && plan->options.pad) {
        if (!nb_padded_map_create(&bake->padded, map, field, plan->options.pad, bake->worker, error))
            return false;
        map = &bake->padded.map;
    }
    if (bake->task->tiles) {
        bake->cropped = nb_make_cropped_map(map, bake->own);
        map = &bake->cropped.map;
    }
    if (base->path) {
        bake->blended = nb_make_blended_map(map, &base->normals.map);
        map = &bake->blended.map;
    }
    return nb_assembly_begin(&bake->assembly, bake->task, product, map, nb_input_alpha(&bake->input),
                             bake->worker, error);
}

static void end_product(baking *bake)
{
    nb_assembly_end(&bake->assembly);
    nb_padded_map_destroy(&bake->padded);
    nb_occlusion_map_destroy(&bake->occlusion);
}

/* A base whose direction cannot be told is taken to have the output's. */
static bool turn_base(const nb_task *task, nb_error *error)
{
    nb_side_input *base = &task->sides->of[NB_SIDE_BASE];
    nb_y from = task->plan->options.from_y;
    if (base->path && !nb_settle_direction(&from, &base->source, &base->normals, error))
        return false;
    base->normals.flips_y = from && from != task->plan->options.y;
    return true;
}

/* Whether a row of the first product needs only the three rows of heights round it, as they are read. */
static bool can_follow_decoder(const baking *bake)
{
    const nb_plan *plan = bake->task->plan;
    const nb_product *first = plan->products;
    return !bake->task->tiles && !plan->options.cell_width && !nb_filter_reach(&plan->options) &&
           !nb_input_is_masked(&bake->input) && first->value != NB_ALPHA_AO &&
           first->texture.width == bake->own.width && first->texture.height == bake->own.height;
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
    nb_chain_offer(&bake->assembly.chain, rows, edge);
    return true;
}

static bool read_heights(baking *bake, nb_error *error)
{
    const nb_task *task = bake->task;
    const nb_options *options = &task->plan->options;
    nb_input *input = &bake->input;
    if (!nb_input_begin(input, options, task->decoder, task->sides, task->view, task->plan->isa, bake->worker,
                        error))
        return false;
    bake->own = (nb_rectangle){ 0, 0, input->field.plane.width, input->field.plane.height };
    if (!turn_base(task, error))
        return false;
    if (can_follow_decoder(bake)) {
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
    const nb_task *task = bake->task;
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
        if ((!nb_is_assembling(&bake->assembly) && !begin_product(bake, p, error)) ||
            !nb_assembly_finish(&bake->assembly, field->edges, report, error))
            return false;
        end_product(bake);
    }
    if (plan->products->kind == NB_MAP_NORMAL)
        nb_add_hints(report, plan, &bake->input);
    return true;
}

bool nb_bake(const nb_task *task, nb_worker *worker, nb_report *report, nb_error *error)
{
    baking bake = { .task = task, .worker = worker };
    const bool ok = run(&bake, report, error);
    end_product(&bake);
    nb_forecast_destroy(&bake.forecast);
    nb_input_destroy(&bake.input);
    return ok;
}
