/* Heights move toward ever finer blurs, but only where a blur differs from them by no more than rounding
 * would explain. Real detail differs by more, and so is kept. */
#include "maps/terraces.h"

#include "maps/convolve.h"

#include <math.h>

/* The coarse rounds work round cliffs, which would otherwise forbid them far and wide. */
static const struct {
    double sigma;
    unsigned spacing;
} rounds[] = { { 18, 7 }, { 9, 3 }, { 5, 2 }, { 2.6, 1 }, { 1, 1 } };
enum { COARSE_ROUNDS = 3, CLIFF_MARGIN = 3, CLIFF_BEND = 3 };

static nb_taps blur_taps(size_t round)
{
    nb_taps taps = nb_gaussian_taps(rounds[round].sigma, rounds[round].spacing, 3);
    nb_keep_curvature(&taps);
    return taps;
}

static nb_taps judging_taps(size_t round)
{
    nb_taps taps = nb_gaussian_taps(NB_MAX(0.7 * rounds[round].sigma, 2), rounds[round].spacing, 2.5);
    taps.squares = true;
    return taps;
}

uint32_t nb_deterrace_reach(void)
{
    uint32_t reach = 1 + CLIFF_MARGIN;
    for (size_t round = 0; round < NB_COUNT(rounds); round++)
        reach += (blur_taps(round).count + judging_taps(round).count) * rounds[round].spacing;
    return reach;
}

typedef struct repair {
    const nb_field *given;
    nb_field heights, gaps; /* The gaps are from the given heights to their blur, in steps. */
    float step;
    bool restores;
} repair;

static const float *load_given(const repair *work, uint32_t y, float *row)
{
    nb_plane_load(&work->given->plane, work->given->isa, 0, y, work->given->plane.width, row);
    return row;
}

static void keep_gaps(void *context, uint32_t y, float *blurred, float *spare)
{
    const repair *work = context;
    NB_FOR_ISA(nb_find_gaps, work->gaps.isa)
    (nb_plane_row(&work->gaps.plane, y), blurred, load_given(work, y, spare), 1 / work->step,
     work->gaps.plane.width);
}

static void keep_cliffs(void *context, uint32_t y, float *blurred, float *spare)
{
    const repair *work = context;
    float *cliffs = nb_plane_row(&work->gaps.plane, y);
    keep_gaps(context, y, blurred, spare);
    for (uint32_t x = 0, width = work->gaps.plane.width; x < width; x++)
        cliffs[x] = fabsf(cliffs[x]) > CLIFF_BEND ? -1 : 0;
}

static void set_cliffs_aside(void *context, uint32_t y, float *nearness, float *spare)
{
    (void)spare;
    const repair *work = context;
    NB_FOR_ISA(nb_drop_masked, work->gaps.isa)
    (nb_plane_row(&work->heights.plane, y), nearness, -1e-3f, work->gaps.plane.width);
}

static void ease(void *context, uint32_t y, float *mean_squares, float *spare)
{
    const repair *work = context;
    NB_FOR_ISA(nb_ease, work->gaps.isa)
    (nb_plane_row(&work->heights.plane, y), load_given(work, y, spare), nb_plane_row(&work->gaps.plane, y),
     mean_squares, work->step, work->restores, work->gaps.plane.width);
}

static bool run_rounds(repair *work, nb_worker *worker, nb_error *error)
{
    const nb_taps bend = { .count = 1, .spacing = 1, .weights = { 0.25f } };
    const nb_taps margin = { .count = CLIFF_MARGIN, .spacing = 1, .weights = { 0.125f, 0.125f, 0.125f } };
    bool ok = nb_convolve(&work->heights, &bend, keep_cliffs, work, worker, error) &&
              nb_convolve(&work->gaps, &margin, set_cliffs_aside, work, worker, error);
    for (size_t round = 0; ok && round < NB_COUNT(rounds); round++) {
        const nb_taps blur = blur_taps(round);
        const nb_taps judging = judging_taps(round);
        work->heights.has_missing = round < COARSE_ROUNDS || work->given->has_missing;
        work->restores = round + 1 == COARSE_ROUNDS;
        ok = nb_convolve(&work->heights, &blur, keep_gaps, work, worker, error) &&
             nb_convolve(&work->gaps, &judging, ease, work, worker, error);
    }
    return ok;
}

bool nb_deterrace(nb_field *field, float step, nb_worker *worker, nb_error *error)
{
    repair work = { .given = field, .heights = *field, .gaps = *field, .step = step };
    work.heights.plane.block = NULL;
    work.gaps.has_missing = false;
    work.gaps.edges.x = field->edges.x == NB_EDGE_WRAP ? NB_EDGE_WRAP : NB_EDGE_CLAMP;
    work.gaps.edges.y = field->edges.y == NB_EDGE_WRAP ? NB_EDGE_WRAP : NB_EDGE_CLAMP;
    const bool ok = nb_field_spare_plane(field, &work.gaps.plane, error) &&
                    nb_field_to_floats(&work.heights, worker, error) && run_rounds(&work, worker, error);
    if (ok)
        nb_field_replace(field, &work.heights.plane);
    nb_plane_destroy(&work.heights.plane);
    nb_plane_destroy(&work.gaps.plane);
    return ok;
}

typedef struct step_search {
    const nb_field *field;
    float *least; /* For each row. */
} step_search;

static void search_row(void *context, uint32_t y, float *const spare[NB_SPARE_ROWS])
{
    const step_search *search = context;
    const nb_plane *plane = &search->field->plane;
    const nb_isa isa = search->field->isa;
    nb_plane_load(plane, isa, 0, y, plane->width, spare[0]);
    nb_plane_load(plane, isa, 0, NB_MIN(y + 1, plane->height - 1), plane->width, spare[1]);
    const float down = NB_FOR_ISA(nb_least_step, isa)(spare[0], spare[1], INFINITY, plane->width);
    search->least[y] = NB_FOR_ISA(nb_least_step, isa)(spare[0], spare[0] + 1, down, plane->width - 1);
}

bool nb_find_step(const nb_field *field, float most, float otherwise, float *step, nb_worker *worker,
                  nb_error *error)
{
    const nb_plane *plane = &field->plane;
    step_search search = { field, nb_allocate(plane->height, sizeof(float), error) };
    const bool ok =
        search.least && nb_for_each_row(worker, plane->height, plane->width, search_row, &search, error);
    *step = INFINITY;
    for (uint32_t y = 0; ok && y < plane->height; y++)
        *step = NB_MIN(*step, search.least[y]);
    *step = *step <= most ? *step : otherwise;
    free(search.least);
    return ok;
}

float nb_terrace_step(const nb_field *field)
{
    enum { RUNS = 32, RUN = 128, PADDED = RUN + 2 * NB_MAX_LANES };
    const nb_plane *plane = &field->plane;
    if (plane->width < 16 || plane->height < 16)
        return 0;
    const uint32_t length = NB_MIN(RUN, plane->width);
    float rows[RUNS][2][PADDED] = { { { 0 } } };
    float step = INFINITY;
    for (uint32_t run = 0; run < RUNS; run++) {
        const uint32_t x = (plane->width - length) * (run * 13 % RUNS) / (RUNS - 1);
        for (uint32_t i = 0; i < 2; i++)
            nb_plane_load(plane, field->isa, x, (plane->height - 2) * run / (RUNS - 1) + i, length,
                          rows[run][i]);
        step = NB_FOR_ISA(nb_least_step, field->isa)(rows[run][0], rows[run][1], step, length);
        step = NB_FOR_ISA(nb_least_step, field->isa)(rows[run][0], rows[run][0] + 1, step, length - 1);
    }
    unsigned level = 0;
    unsigned single = 0;
    unsigned steep = 0;
    for (uint32_t i = 0; i < RUNS * (length - 1); i++) {
        const float *at = &rows[i / (length - 1)][0][i % (length - 1)];
        const float rise = NB_MAX(fabsf(at[1] - at[0]), fabsf(at[PADDED] - at[0]));
        level += rise == 0;
        single += rise > 0 && rise < 1.5f * step;
        steep += rise >= 1.5f * step;
    }
    return single * 25 > level + single + steep && level > single && single > 2 * steep && step <= plane->unit
               ? step
               : 0;
}
