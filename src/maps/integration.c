/* Least squares: with K the kernel's two slope operators, solves (K'K + 1e-4 L^2) h = K' slopes, where the
 * Laplacian L settles the finest patterns, to which K is blind. A transform makes the left side a division.
 */
#include "maps/integration.h"

#include "image/sample_kernels.h"
#include "maps/blend_kernels.h"
#include "maps/normals.h"
#include "maps/transform.h"

#include <math.h>

enum { BAND = 32 }; /* Rows, or columns, for each step. */

typedef struct integration {
    const nb_map *normals;
    float side, middle; /* The kernel's weights, summing to one. */
    nb_edge edges[2];
    nb_plane *heights;
    nb_transform transforms[2];
    float
        *responses[2]; /* For each coefficient: of the difference, of the smoothing, and of the Laplacian. */
    double (*moments)[4]; /* For each band: the sums of each slope, and of their squares. */
    float (*ranges)[2];   /* For each row. */
    float range[2];
} integration;

/* Row `y` of the slopes, mirrored or wrapped one texel past each border. */
static void load_slopes(const integration *work, const nb_map_reader *reader, int64_t y)
{
    const nb_map *map = work->normals;
    const int64_t last = map->width - 1;
    const int64_t inside = nb_resolve_line(y, (nb_cell){ 0, map->height - 1 },
                                           work->edges[1] == NB_EDGE_WRAP ? NB_EDGE_WRAP : NB_EDGE_CLAMP);
    map->give_row(map, reader->scratch, (nb_edges){ 0 }, (uint32_t)inside, &reader->row);
    NB_FOR_ISA(nb_to_slopes, map->isa)(&reader->row, 0.004f, map->width);
    float *across = reader->row.of[NB_X];
    float *down = reader->row.of[NB_Y];
    /* A mirror halves the slope at the border, which an open edge had in full. */
    const bool is_border = inside == 0 || inside + 1 == map->height;
    const float scale = (is_border && work->edges[1] == NB_EDGE_OPEN ? 0.5f : 1) *
                        (inside != y && work->edges[1] != NB_EDGE_WRAP ? -1.0f : 1);
    for (int64_t x = 0; scale != 1 && x <= last; x++)
        down[x] *= scale;
    const bool wraps = work->edges[0] == NB_EDGE_WRAP;
    across[0] *= work->edges[0] == NB_EDGE_OPEN ? 0.5f : 1;
    across[last] *= work->edges[0] == NB_EDGE_OPEN ? 0.5f : 1;
    across[-1] = wraps ? across[last] : -across[0];
    across[last + 1] = wraps ? across[0] : -across[last];
    down[-1] = down[wraps ? last : 0];
    down[last + 1] = down[wraps ? 0 : last];
}

static bool add_moments(void *context, uint32_t band, unsigned thread, nb_error *error)
{
    (void)thread;
    const integration *work = context;
    nb_map_reader reader;
    const bool ok = nb_map_reader_open(&reader, work->normals, error);
    for (uint32_t y = band * BAND; ok && y < NB_MIN((band + 1) * BAND, work->normals->height); y++) {
        load_slopes(work, &reader, y);
        for (int axis = 0; axis < 2; axis++) {
            float sums[2] = { 0 };
            for (uint32_t x = 0; x < work->normals->width; x++) {
                sums[0] += reader.row.of[axis][x];
                sums[1] += reader.row.of[axis][x] * reader.row.of[axis][x];
            }
            work->moments[band][axis] += (double)sums[0];
            work->moments[band][2 + axis] += (double)sums[1];
        }
    }
    free(reader.arena.block);
    return ok;
}

/* Heights that tile have no mean slope, so a ramp does not, however seamless its normals are. */
static bool settle_edges(integration *work, const bool has_seam[2], nb_worker *worker, nb_error *error)
{
    const uint32_t bands = nb_divide_up(work->normals->height, BAND);
    if (work->edges[0] != NB_EDGE_AUTO && work->edges[1] != NB_EDGE_AUTO)
        return true;
    work->moments = nb_allocate(bands, sizeof *work->moments, error);
    if (!work->moments || !nb_parallel_for(worker, bands, add_moments, work, error))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        double mean = 0;
        double square = 0;
        for (uint32_t band = 0; band < bands; band++) {
            mean += work->moments[band][axis] / work->normals->width / work->normals->height;
            square += work->moments[band][2 + axis] / work->normals->width / work->normals->height;
        }
        if (work->edges[axis] == NB_EDGE_AUTO)
            work->edges[axis] =
                has_seam[axis] || fabs(mean) > 0.004 + 0.1 * sqrt(square) ? NB_EDGE_OPEN : NB_EDGE_WRAP;
    }
    return true;
}

/* Lines that are `stride` bytes apart. A line with no partner is paired with a spare one. */
static bool transform_lines(const nb_transform *transform, uint8_t *lines, size_t stride, uint32_t count,
                            bool is_inverse, nb_error *error)
{
    kiss_fft_cpx *work = nb_allocate(3 * (size_t)transform->fft_length, sizeof *work, error);
    for (uint32_t i = 0; work && i < count; i += 2) {
        void *second =
            i + 1 < count ? (void *)(lines + (i + 1) * stride) : work + 2 * (size_t)transform->fft_length;
        nb_transform_pair(transform, (float *const[]){ (void *)(lines + i * stride), second }, is_inverse,
                          work);
    }
    free(work);
    return work != NULL;
}

static bool transform_divergence(void *context, uint32_t band, unsigned thread, nb_error *error)
{
    (void)thread;
    const integration *work = context;
    const uint32_t first = band * BAND;
    const uint32_t count = NB_MIN(BAND, work->heights->height - first);
    nb_map_reader readers[3] = { 0 };
    bool ok = true;
    for (int i = 0; i < 3; i++)
        ok = ok && nb_map_reader_open(&readers[i], work->normals, error);
    for (int64_t i = 0; ok && i < count + 2; i++) {
        load_slopes(work, &readers[i % 3], first + i - 1);
        if (i < 2)
            continue;
        const nb_row rows[3] = { readers[(i + 1) % 3].row, readers[(i + 2) % 3].row, readers[i % 3].row };
        NB_FOR_ISA(nb_converge, work->normals->isa)
        (nb_plane_row(work->heights, first + (uint32_t)i - 2), rows, work->side, work->middle,
         work->heights->width);
    }
    for (int i = 0; i < 3; i++)
        free(readers[i].arena.block);
    return ok && transform_lines(&work->transforms[0], nb_plane_row(work->heights, first),
                                 work->heights->stride, count, false, error);
}

static void divide_column(const integration *work, float *column, uint32_t x)
{
    const float *across = work->responses[0] + 3 * (size_t)x;
    const float scale = (float)work->heights->width * (float)work->heights->height;
    for (size_t y = 0; y < work->heights->height; y++) {
        const float *down = work->responses[1] + 3 * y;
        const float response =
            across[0] * down[1] + down[0] * across[1] + 1e-4f * (across[2] + down[2]) * (across[2] + down[2]);
        column[y] = response > 0 ? column[y] / (response * scale) : 0;
    }
}

static bool solve_columns(void *context, uint32_t band, unsigned thread, nb_error *error)
{
    (void)thread;
    const integration *work = context;
    const uint32_t first = band * BAND;
    const uint32_t count = NB_MIN(BAND, work->heights->width - first);
    const size_t length = (size_t)work->heights->height + NB_MAX_LANES;
    float *columns = nb_allocate(count, length * sizeof(float), error);
    for (uint32_t y = 0; columns && y < work->heights->height; y++)
        for (uint32_t i = 0; i < count; i++)
            columns[i * length + y] = ((const float *)nb_plane_row(work->heights, y))[first + i];
    bool ok = columns && transform_lines(&work->transforms[1], (uint8_t *)columns, length * sizeof(float),
                                         count, false, error);
    for (uint32_t i = 0; ok && i < count; i++)
        divide_column(work, columns + i * length, first + i);
    ok = ok && transform_lines(&work->transforms[1], (uint8_t *)columns, length * sizeof(float), count, true,
                               error);
    for (uint32_t y = 0; ok && y < work->heights->height; y++)
        for (uint32_t i = 0; i < count; i++)
            ((float *)nb_plane_row(work->heights, y))[first + i] = columns[i * length + y];
    free(columns);
    return ok;
}

static bool restore_rows(void *context, uint32_t band, unsigned thread, nb_error *error)
{
    (void)thread;
    const integration *work = context;
    const uint32_t first = band * BAND;
    const uint32_t count = NB_MIN(BAND, work->heights->height - first);
    if (!transform_lines(&work->transforms[0], nb_plane_row(work->heights, first), work->heights->stride,
                         count, true, error))
        return false;
    for (uint32_t y = first; y < first + count; y++)
        NB_FOR_ISA(nb_extend_range, work->normals->isa)
    (work->ranges[y], nb_plane_row(work->heights, y), work->heights->width);
    return true;
}

static void rescale_row(void *context, uint32_t y, float *const spare[NB_SPARE_ROWS])
{
    (void)spare;
    const integration *work = context;
    float *row = nb_plane_row(work->heights, y);
    const float lowest = work->range[0];
    const float span = NB_MAX(work->range[1] - lowest, 1e-20f);
    for (uint32_t x = 0, width = work->heights->width; x < width; x++)
        row[x] = (row[x] - lowest) / span;
}

static bool prepare_axis(integration *work, int axis, uint32_t length, nb_error *error)
{
    float *responses = work->responses[axis] = nb_allocate(length, 3 * sizeof(float), error);
    if (!responses ||
        !nb_transform_create(&work->transforms[axis], length, work->edges[axis] == NB_EDGE_WRAP, error))
        return false;
    for (uint32_t i = 0; i < length; i++, responses += 3) {
        const double frequency = nb_frequency(&work->transforms[axis], i);
        const double smoothing = (double)work->middle + 2 * (double)work->side * cos(frequency);
        responses[0] = (float)(sin(frequency) * sin(frequency));
        responses[1] = (float)(smoothing * smoothing);
        responses[2] = (float)(2 - 2 * cos(frequency));
    }
    return true;
}

bool nb_integrate(nb_plane *heights, double *strength, const nb_map *normals, nb_kernel kernel,
                  nb_edges *edges, const bool has_seam[2], nb_worker *worker, nb_error *error)
{
    const nb_slope_rule weights = nb_kernel_weights(kernel);
    const float total = 2 * weights.side + weights.middle;
    const uint32_t width = normals->width;
    const uint32_t height = normals->height;
    integration work = { .normals = normals,
                         .side = weights.side / total,
                         .middle = weights.middle / total,
                         .edges = { edges->x, edges->y },
                         .heights = heights,
                         .ranges = nb_allocate(height, sizeof *work.ranges, error) };
    /* The mean is zero, so every range may start from there. */
    const nb_field shape = { .plane = { .width = width, .height = height, .unit = 1 } };
    bool ok = work.ranges && nb_field_spare_plane(&shape, heights, error) &&
              settle_edges(&work, has_seam, worker, error) && prepare_axis(&work, 0, width, error) &&
              prepare_axis(&work, 1, height, error) &&
              nb_parallel_for(worker, nb_divide_up(height, BAND), transform_divergence, &work, error) &&
              nb_parallel_for(worker, nb_divide_up(width, BAND), solve_columns, &work, error) &&
              nb_parallel_for(worker, nb_divide_up(height, BAND), restore_rows, &work, error);
    for (uint32_t y = 0; ok && y < height; y++) {
        work.range[0] = NB_MIN(work.range[0], work.ranges[y][0]);
        work.range[1] = NB_MAX(work.range[1], work.ranges[y][1]);
    }
    ok = ok && nb_for_each_row(worker, height, width, rescale_row, &work, error);
    *strength = (double)(work.range[1] - work.range[0]);
    *edges = (nb_edges){ work.edges[0], work.edges[1] };
    for (int axis = 0; axis < 2; axis++) {
        nb_transform_destroy(&work.transforms[axis]);
        free(work.responses[axis]);
    }
    free(work.moments);
    free(work.ranges);
    return ok;
}
