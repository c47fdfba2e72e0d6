/* The operations that start from normals and write something. */
#include "bake/operations.h"

#include "bake/normal_input.h"
#include "maps/integration.h"

#include <string.h>

typedef struct conversion {
    const nb_task *task;
    nb_worker *worker;
    nb_raster raster;
    nb_decoded_map early, normals;
    nb_assembly assembly;
    nb_y from;
    bool has_guessed;
} conversion;

static bool fail_undecided(const nb_task *task, nb_error *error)
{
    nb_set_error(
        error, NB_ERROR_UNSUPPORTED,
        "neither its name nor its texels tell which way its green points; say so with --from-y up or down");
    return task->decoder->source ? nb_blame(error, task->decoder->source->name) : false;
}

static bool flips(const conversion *work)
{
    return work->task->plan->options.y && work->task->plan->options.y != work->from;
}

/* Converts behind the decoder, on a guess at the packing from the first rows. */
static bool convert_behind(void *owner, uint32_t rows, nb_error *error)
{
    conversion *work = owner;
    nb_error ignored;
    if (!work->has_guessed && rows > 32) {
        work->has_guessed = true;
        if (!nb_make_decoded_map(&work->early, &work->raster, rows, &ignored))
            return true;
        work->early.flips_y = flips(work);
        if (!nb_assembly_begin(&work->assembly, work->task, 0, &work->early.map, work->early.alpha,
                               work->worker, error))
            return false;
    }
    if (nb_is_assembling(&work->assembly))
        nb_chain_offer(&work->assembly.chain, rows, NB_EDGE_WRAP);
    return true;
}

static bool convert(conversion *work, nb_report *report, nb_error *error)
{
    const nb_task *task = work->task;
    const nb_options *options = &task->plan->options;
    nb_decoded_map *normals = &work->normals;
    const bool is_resized = report->output_width != report->width || report->output_height != report->height;
    work->from = options->from_y ? options->from_y : nb_labelled_direction(task->decoder->source);
    const bool can_follow = !is_resized && (work->from || !options->y);
    if (!nb_decode_side_inputs(task->sides, task->plan->isa, work->worker, error) ||
        !nb_read_normals(normals, &work->raster, task->decoder, task->plan->isa, work->worker,
                         can_follow ? convert_behind : NULL, work, error) ||
        !nb_settle_direction(&work->from, NULL, normals, error))
        return false;
    if (options->y && !work->from)
        return fail_undecided(task, error);
    normals->flips_y = flips(work);
    report->from_y = work->from;
    report->y = options->y ? options->y : work->from;
    if (nb_is_assembling(&work->assembly) &&
        (strcmp(work->early.packing, normals->packing) != 0 || work->early.is_biased != normals->is_biased))
        nb_assembly_end(&work->assembly);

    /* Only enlarging looks past the border. */
    bool has_seam[2] = { false, false };
    if (is_resized && !nb_find_seams(normals, has_seam, work->worker, error))
        return false;
    const nb_edges edges = { has_seam[0] ? NB_EDGE_CLAMP : NB_EDGE_WRAP,
                             has_seam[1] ? NB_EDGE_CLAMP : NB_EDGE_WRAP };
    for (unsigned p = 0; p < task->plan->product_count; p++) {
        if ((!nb_is_assembling(&work->assembly) && !nb_assembly_begin(&work->assembly, task, p, &normals->map,
                                                                      normals->alpha, work->worker, error)) ||
            !nb_assembly_finish(&work->assembly, edges, report, error))
            return false;
        nb_assembly_end(&work->assembly);
    }
    return true;
}

bool nb_convert(const nb_task *task, nb_worker *worker, nb_report *report, nb_error *error)
{
    conversion work = { .task = task, .worker = worker };
    const bool ok = convert(&work, report, error);
    nb_assembly_end(&work.assembly);
    nb_raster_destroy(&work.raster);
    return ok;
}

static bool recover_height(conversion *work, nb_stored_map *heights, nb_report *report, nb_error *error)
{
    const nb_task *task = work->task;
    const nb_options *options = &task->plan->options;
    nb_decoded_map *normals = &work->normals;
    nb_edges edges = { options->edge_x, options->edge_y };
    bool has_seam[2];
    work->from = options->from_y;
    if (!nb_read_normals(normals, &work->raster, task->decoder, task->plan->isa, work->worker, NULL, NULL,
                         error) ||
        !nb_settle_direction(&work->from, task->decoder->source, normals, error) ||
        !nb_find_seams(normals, has_seam, work->worker, error))
        return false;
    if (!work->from)
        return fail_undecided(task, error);
    normals->flips_y = work->from == NB_Y_UP;
    const nb_map like = { .isa = task->plan->isa };
    if (!nb_stored_map_create(heights, &like, normals->map.width, normals->map.height, error) ||
        !nb_integrate(&heights->planes[NB_VALUE], &report->strength_x, &normals->map, options->kernel, &edges,
                      has_seam, work->worker, error))
        return false;
    heights->map.components = 1U << NB_VALUE;
    report->y = report->from_y = work->from;
    report->strength_y = report->strength_x;
    report->edge_x = edges.x;
    report->edge_y = edges.y;
    return nb_assembly_begin(&work->assembly, task, 0, &heights->map, NULL, work->worker, error) &&
           nb_assembly_finish(&work->assembly, edges, report, error);
}

bool nb_recover_height(const nb_task *task, nb_worker *worker, nb_report *report, nb_error *error)
{
    conversion work = { .task = task, .worker = worker };
    nb_stored_map heights = { 0 };
    const bool ok = recover_height(&work, &heights, report, error);
    nb_assembly_end(&work.assembly);
    nb_stored_map_destroy(&heights);
    nb_raster_destroy(&work.raster);
    return ok;
}
