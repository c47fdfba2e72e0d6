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
    double seam; /* The mean step across it. */
    atomic_bool tiles;
} survey;

static bool excuses_seam(double seam, double sum, double count)
{
    return count > 0 && seam <= 2 * sum / count;
}

static double mean_step_between_rows(const survey *work, uint32_t upper, uint32_t lower)
{
    float first[PADDED_RUN] = { 0 };
    float second[PADDED_RUN] = { 0 };
    double sum = 0;
    double count = 0;
    for (uint32_t x = 0; x < work->plane->width; x += RUN) {
        const size_t length = NB_MIN(RUN, work->plane->width - x);
        nb_plane_load(work->plane, work->isa, x, upper, length, first);
        nb_plane_load(work->plane, work->isa, x, lower, length, second);
        NB_FOR_ISA(nb_total_steps, work->isa)(&sum, &count, first, second, length);
    }
    return count > 0 ? sum / count : 0;
}

static double mean_step_between_sides(const survey *work)
{
    double sum = 0;
    double count = 0;
    for (uint32_t y = 0; y < work->plane->height; y++) {
        float left;
        float right;
        nb_plane_load(work->plane, NB_ISA_BASELINE, 0, y, 1, &left);
        nb_plane_load(work->plane, NB_ISA_BASELINE, work->plane->width - 1, y, 1, &right);
        if (isfinite(left - right)) {
            sum += (double)fabsf(left - right);
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

/* Each looks at the steps from lines first, first + 1... to the line after. */
static void survey_rows(survey *work, uint32_t first, uint32_t count)
{
    for (uint32_t y = first; y < first + count && y + 1 < work->plane->height && !work->tiles; y++)
        if (excuses_seam(work->seam, mean_step_between_rows(work, y, y + 1), 1))
            work->tiles = true;
}

static void survey_columns(survey *work, uint32_t first, uint32_t count)
{
    float row[PADDED_RUN] = { 0 };
    float sums[PADDED_RUN] = { 0 };
    float counts[PADDED_RUN] = { 0 };
    count = NB_MIN(count, work->plane->width - 1 - first);
    for (uint32_t y = 0; y < work->plane->height && !work->tiles; y++) {
        nb_plane_load(work->plane, work->isa, first, y, count + 1, row);
        NB_FOR_ISA(nb_add_steps, work->isa)(sums, counts, row, count);
    }
    for (uint32_t x = 0; x < count; x++)
        if (excuses_seam(work->seam, (double)sums[x], (double)counts[x]))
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

static bool settle(nb_edge *edge, bool along_x, uint32_t likely_line, const nb_plane *plane, nb_isa isa,
                   nb_worker *worker, nb_error *error)
{
    if (*edge != NB_EDGE_AUTO)
        return true;
    survey work = { .plane = plane, .isa = isa };
    work.seam =
        along_x ? mean_step_between_sides(&work) : mean_step_between_rows(&work, plane->height - 1, 0);
    work.tiles = work.seam == 0;
    (along_x ? survey_columns : survey_rows)(&work, likely_line, FIRST_LINES);

    const uint32_t steps =
        along_x ? nb_divide_up(plane->width - 1, RUN) : nb_divide_up(plane->height, ROWS_A_STEP);
    if (!work.tiles &&
        !nb_parallel_for(worker, steps, along_x ? survey_column_step : survey_row_step, &work, error))
        return false;
    *edge = work.tiles ? NB_EDGE_WRAP : NB_EDGE_OPEN;
    return true;
}

bool nb_settle_edges(nb_edges *edges, uint32_t likely_column, const nb_plane *plane, nb_isa isa,
                     nb_worker *worker, nb_error *error)
{
    return settle(&edges->x, true, likely_column, plane, isa, worker, error) &&
           settle(&edges->y, false, 0, plane, isa, worker, error);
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
         x < last && !excuses_seam(seam, (double)sums[steepest], (double)forecast->counts[steepest]); x++)
        steepest = sums[x] > sums[steepest] ? x : steepest;
    forecast->steepest_column = steepest;
    const bool tiles =
        seam == 0 || excuses_seam(seam, (double)sums[steepest], (double)forecast->counts[steepest]);
    *edge = tiles ? NB_EDGE_WRAP : NB_EDGE_OPEN;
    return true;
}

void nb_forecast_destroy(nb_seam_forecast *forecast)
{
    free(forecast->arena.block);
    *forecast = (nb_seam_forecast){ 0 };
}
