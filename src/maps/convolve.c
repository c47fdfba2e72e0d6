#include "maps/convolve.h"

#include <math.h>

/* e to the power of a negative number, by squaring a series: the C library's would differ between systems. */
static double decay(double exponent)
{
    const double x = exponent / 1024;
    double power = exponent < -60 ? 0 : 1 + x * (1 + x * (1 / 2.0 + x * (1 / 6.0 + x / 24)));
    for (int i = 0; i < 10; i++)
        power *= power;
    return power;
}

nb_taps nb_gaussian_taps(double sigma, unsigned spacing, double reach)
{
    const double spread = sigma / spacing;
    nb_taps taps = { .count = (unsigned)NB_MIN(NB_MAX(ceil(reach * spread), 1), NB_MOST_TAPS),
                     .spacing = spacing };
    double total = 1;
    for (unsigned i = 1; i <= taps.count; i++)
        total += 2 * decay(-0.5 * i * i / (spread * spread));
    for (unsigned i = 1; i <= taps.count; i++)
        taps.weights[i - 1] = (float)(decay(-0.5 * i * i / (spread * spread)) / total);
    return taps;
}

void nb_keep_curvature(nb_taps *taps)
{
    double second = 0;
    double fourth = 0;
    for (unsigned i = 1; i <= taps->count; i++) {
        second += 2.0 * (double)taps->weights[i - 1] * i * i;
        fourth += 2.0 * (double)taps->weights[i - 1] * i * i * i * i;
    }
    for (unsigned i = 1; i <= taps->count; i++)
        taps->weights[i - 1] *= (float)((fourth - second * i * i) / (fourth - second * second));
}

typedef struct convolution {
    const nb_field *field;
    const nb_taps *taps;
    nb_filtered_function *take;
    void *context;
} convolution;

static void filter_down(const convolution *work, uint32_t y, float *out)
{
    const nb_field *field = work->field;
    const nb_cell cell = nb_cell_at(y, field->cell_height, field->plane.height);
    nb_taps taps = *work->taps;
    const float *pairs[NB_MOST_TAPS][2];
    for (unsigned i = 0; i < taps.count; i++) {
        const int64_t distance = (int64_t)(i + 1) * taps.spacing;
        const int64_t above = nb_resolve_line(y - distance, cell, field->edges.y);
        const int64_t below = nb_resolve_line(y + distance, cell, field->edges.y);
        if (above < 0 || below < 0) {
            taps.count = i;
            break;
        }
        pairs[i][0] = nb_plane_row(&field->plane, (uint32_t)above);
        pairs[i][1] = nb_plane_row(&field->plane, (uint32_t)below);
    }
    NB_FOR_ISA(nb_sum_pairs, field->isa)
    (out, nb_plane_row(&field->plane, y), &pairs[0][0], &taps, field->has_missing, field->plane.width);
}

static void filter_across(const convolution *work, const float *row, float *padded, float *out)
{
    const nb_field *field = work->field;
    nb_taps taps = *work->taps;
    taps.squares = false;
    const int64_t reach = nb_taps_reach(&taps);
    float *centre = padded + reach;
    const float *pairs[NB_MOST_TAPS][2];
    for (size_t i = 0; i < taps.count; i++) {
        pairs[i][0] = centre - (i + 1) * taps.spacing;
        pairs[i][1] = centre + (i + 1) * taps.spacing;
    }
    for (nb_cell cell = { 0, -1 }; cell.last + 1 < field->plane.width;) {
        cell = nb_cell_at((uint32_t)cell.last + 1, field->cell_width, field->plane.width);
        const int64_t count = cell.last + 1 - cell.first;
        nb_pad_cell(centre, row, cell, reach, field->edges.x);
        NB_FOR_ISA(nb_sum_pairs, field->isa)
        (out + cell.first, centre, &pairs[0][0], &taps, field->has_missing || field->edges.x == NB_EDGE_OPEN,
         (size_t)count);
    }
}

/* Rows are taken a spacing apart, so that each shares all but one of its source rows with the last. */
static void filter_row(void *context, uint32_t turn, float *const spare[NB_SPARE_ROWS])
{
    const convolution *work = context;
    const uint32_t run = nb_divide_up(work->field->plane.height, work->taps->spacing);
    const uint32_t y = turn / run + turn % run * work->taps->spacing;
    if (y >= work->field->plane.height)
        return;
    filter_down(work, y, spare[0]);
    filter_across(work, spare[0], spare[1], spare[2]);
    work->take(work->context, y, spare[2], spare[0]);
}

bool nb_convolve(const nb_field *field, const nb_taps *taps, nb_filtered_function *take, void *context,
                 nb_worker *worker, nb_error *error)
{
    convolution work = { field, taps, take, context };
    return nb_for_each_row(worker, (uint32_t)nb_round_up(field->plane.height, taps->spacing),
                           field->plane.width + 2 * (size_t)nb_taps_reach(taps), filter_row, &work, error);
}
