/* One interior line that is steep enough settles the matter, and a tiling map nearly always has one beside
 * its seam. So only a map that does not tile is read in full. */
#include "maps/seams.h"

#include "maps/seam_kernels.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    FIRST_LINES = 15, /* Tried before the other threads are woken. */
    RUN = 1024,       /* Columns at a time. */
    ROWS_A_STEP = 64,
    PADDED_RUN = RUN + 2 * NB_MAX_LANES,
    FORECAST_ROW_STEP = 7
};

typedef struct survey {
    const nb_plane *plane;
    nb_isa isa;
    uint32_t side, cell_side; /* Along the axis in question. */
    double seam;              /* The mean step across it. */
    atomic_bool tiles;
} survey;

static void add_steps_between_rows(const survey *work, uint32_t upper, uint32_t lower, double *sum,
                                   double *count)
{
    float first[PADDED_RUN] = { 0 };
    float second[PADDED_RUN] = { 0 };
    for (uint32_t x = 0; x < work->plane->width; x += RUN) {
        const size_t length = NB_MIN(RUN, work->plane->width - x);
        nb_plane_load(work->plane, work->isa, x, upper, length, first);
        nb_plane_load(work->plane, work->isa, x, lower, length, second);
        NB_FOR_ISA(nb_total_steps, work->isa)(sum, count, first, second, length);
    }
}

static void add_steps_between_columns(const survey *work, uint32_t left, uint32_t right, double *sum,
                                      double *count)
{
    for (uint32_t y = 0; y < work->plane->height; y++) {
        float ends[2];
        nb_plane_load(work->plane, NB_ISA_BASELINE, left, y, 1, &ends[0]);
        nb_plane_load(work->plane, NB_ISA_BASELINE, right, y, 1, &ends[1]);
        if (isfinite(ends[0] - ends[1])) {
            *sum += (double)fabsf(ends[0] - ends[1]);
            ++*count;
        }
    }
}

/* Whether the step from `line` to the next lies inside a cell. */
static bool is_interior(const survey *work, uint32_t line)
{
    return line < nb_cell_at(line, work->cell_side, work->side).last;
}

/* Each looks at the steps from lines first, first + 1... to the line after. */
static void survey_rows(survey *work, uint32_t first, uint32_t count)
{
    for (uint32_t y = first; y < first + count && y + 1 < work->side && !work->tiles; y++) {
        double tally[2] = { 0 };
        add_steps_between_rows(work, y, y + 1, &tally[0], &tally[1]);
        if (is_interior(work, y) && nb_excuses_seam(work->seam, tally[0], tally[1]))
            work->tiles = true;
    }
}

static void survey_columns(survey *work, uint32_t first, uint32_t count)
{
    float row[PADDED_RUN] = { 0 };
    float sums[PADDED_RUN] = { 0 };
    float counts[PADDED_RUN] = { 0 };
    count = NB_MIN(count, work->side - 1 - first);
    for (uint32_t y = 0; y < work->plane->height && !work->tiles; y++) {
        nb_plane_load(work->plane, work->isa, first, y, count + 1, row);
        NB_FOR_ISA(nb_add_steps, work->isa)(sums, counts, row, count);
    }
    for (uint32_t x = 0; x < count; x++)
        if (is_interior(work, first + x) && nb_excuses_seam(work->seam, (double)sums[x], (double)counts[x]))
            work->tiles = true;
}

static bool survey_row_step(void *context, uint32_t step, unsigned thread, nb_error *error)
{
    (void)thread;
    (void)error;
    survey_rows(context, step * ROWS_A_STEP, ROWS_A_STEP);
    return true;
}

static bool survey_column_step(void *context, uint32_t step, unsigned thread, nb_error *error)
{
    (void)thread;
    (void)error;
    survey_columns(context, step * RUN, RUN);
    return true;
}

static bool settle(nb_field *field, bool along_x, uint32_t likely_line, nb_worker *worker, nb_error *error)
{
    nb_edge *edge = along_x ? &field->edges.x : &field->edges.y;
    if (*edge != NB_EDGE_AUTO)
        return true;
    survey work = { .plane = &field->plane,
                    .isa = field->isa,
                    .side = along_x ? field->plane.width : field->plane.height,
                    .cell_side = along_x ? field->cell_width : field->cell_height };
    double sum = 0;
    double count = 0;
    for (nb_cell cell = { 0, -1 }; cell.last + 1 < work.side;) {
        cell = nb_cell_at((uint32_t)cell.last + 1, work.cell_side, work.side);
        (along_x ? add_steps_between_columns : add_steps_between_rows)(&work, (uint32_t)cell.last,
                                                                       (uint32_t)cell.first, &sum, &count);
    }
    work.seam = sum / NB_MAX(count, 1);
    work.tiles = work.seam == 0;
    (along_x ? survey_columns : survey_rows)(&work, likely_line, FIRST_LINES);

    const uint32_t steps = nb_divide_up(work.side - 1, along_x ? RUN : ROWS_A_STEP);
    if (!work.tiles &&
        !nb_parallel_for(worker, steps, along_x ? survey_column_step : survey_row_step, &work, error))
        return false;
    *edge = work.tiles ? NB_EDGE_WRAP : NB_EDGE_OPEN;
    return true;
}

bool nb_settle_edges(nb_field *field, uint32_t likely_column, nb_worker *worker, nb_error *error)
{
    return settle(field, true, likely_column, worker, error) && settle(field, false, 0, worker, error);
}

static void take_forecast_rows(nb_seam_forecast *forecast, uint32_t width)
{
    forecast->row = nb_take_floats(&forecast->arena, width);
    forecast->sums = nb_take_floats(&forecast->arena, width);
    forecast->counts = nb_take_floats(&forecast->arena, width);
}

bool nb_forecast_edge(nb_seam_forecast *forecast, const nb_plane *plane, uint32_t row_count, nb_isa isa,
                      nb_edge *edge, nb_error *error)
{
    const uint32_t last = plane->width - 1;
    if (!forecast->arena.block) {
        take_forecast_rows(forecast, plane->width);
        if (!nb_arena_open(&forecast->arena, error))
            return false;
        take_forecast_rows(forecast, plane->width);
    }
    /* Fewer rows are needed as the evidence mounts. */
    for (; forecast->next_row < row_count;
         forecast->next_row += FORECAST_ROW_STEP + forecast->next_row / 64) {
        nb_plane_load(plane, isa, 0, forecast->next_row, plane->width, forecast->row);
        forecast->row[last + 1] = forecast->row[0];
        NB_FOR_ISA(nb_add_steps, isa)(forecast->sums, forecast->counts, forecast->row, plane->width);
    }

    const double seam = (double)(forecast->sums[last] / NB_MAX(forecast->counts[last], 1));
    uint32_t steepest = forecast->steepest_column;
    const float *sums = forecast->sums;
    for (uint32_t x = 0;
         x < last && !nb_excuses_seam(seam, (double)sums[steepest], (double)forecast->counts[steepest]); x++)
        steepest = sums[x] > sums[steepest] ? x : steepest;
    forecast->steepest_column = steepest;
    const bool tiles =
        seam == 0 || nb_excuses_seam(seam, (double)sums[steepest], (double)forecast->counts[steepest]);
    *edge = tiles ? NB_EDGE_WRAP : NB_EDGE_OPEN;
    return true;
}

void nb_forecast_destroy(nb_seam_forecast *forecast)
{
    free(forecast->arena.block);
    *forecast = (nb_seam_forecast){ 0 };
}
