#include "maps/direction.h"

#include "maps/blend_kernels.h"

#include <math.h>

enum { MOST_TEXELS = 1 << 20 };

static void load_slopes(const nb_map *map, const nb_map_reader *reader, uint32_t y)
{
    map->give_row(map, reader->scratch, (nb_edges){ NB_EDGE_CLAMP, NB_EDGE_CLAMP }, y, &reader->row);
    NB_FOR_ISA(nb_to_slopes, map->isa)
    (&reader->row, 0.25f, map->width); /* Or a few walls would outvote the rest. */
}

bool nb_correlate_slopes(const nb_map *map, double *correlation, nb_error *error)
{
    nb_map_reader rows[2] = { 0 };
    const bool ok = nb_map_reader_open(&rows[0], map, error) && nb_map_reader_open(&rows[1], map, error);
    const uint32_t step = 1 + (uint32_t)((uint64_t)map->width * map->height / (MOST_TEXELS + 1));
    double sums[3] = { 0 }; /* Of the products, and of each one's squares. */
    double evidence = 0;
    for (uint32_t run = 0; ok && (run + 1) * step < map->height; run++) {
        const uint32_t y = run * step + (run * 0x9E3779B1U >> 16) % step;
        load_slopes(map, &rows[0], y);
        load_slopes(map, &rows[1], y + 1);
        const float *const p[2] = { rows[0].row.of[NB_X], rows[1].row.of[NB_X] };
        const float *const q[2] = { rows[0].row.of[NB_Y], rows[1].row.of[NB_Y] };
        for (uint32_t x = 0; x + 1 < map->width; x++) {
            const double down = (double)(p[1][x] - p[0][x] + p[1][x + 1] - p[0][x + 1]);
            const double across = (double)(q[0][x + 1] - q[0][x] + q[1][x + 1] - q[1][x]);
            sums[0] += down * across;
            sums[1] += down * down;
            sums[2] += across * across;
            evidence += fabs(down * across) > 1e-10;
        }
    }
    *correlation = evidence >= 8 ? sums[0] / sqrt(sums[1] * sums[2]) : 0;
    free(rows[0].arena.block);
    free(rows[1].arena.block);
    return ok;
}

nb_y nb_direction_of(double correlation)
{
    return fabs(correlation) < 0.3 ? NB_Y_DEFAULT : correlation > 0 ? NB_Y_DOWN : NB_Y_UP;
}
