#include "maps/soundness.h"

#include <math.h>

enum { BAND = 64 };

typedef struct measuring {
    const nb_map *maps[2];
    float slack;
    struct band_result {
        nb_soundness sums;
        nb_angles angles;
    } * bands;
} measuring;

static void add_soundness(nb_soundness *sums, const nb_row *row, uint32_t width, float slack)
{
    const float *const v[3] = { row->of[NB_X], row->of[NB_Y], row->of[NB_Z] };
    for (uint32_t x = 0; x < width; x++) {
        const float length = sqrtf(v[0][x] * v[0][x] + v[1][x] * v[1][x] + v[2][x] * v[2][x]);
        const uint32_t next = NB_MIN(x + 1, width - 1);
        const bool is_flat = v[0][x] == 0 && v[1][x] == 0;
        sums->x += (double)v[0][x];
        sums->y += (double)v[1][x];
        sums->length += (double)length;
        sums->far_from_unit += fabsf(length - 1) > 0.1f;
        sums->below_zero += v[2][x] < -slack;
        sums->flat += is_flat;
        sums->flat_at_127 += !is_flat && v[0][x] * (v[0][x] + 0.004f) <= 0 &&
                             v[1][x] * (v[1][x] + 0.004f) <= 0 && NB_MIN(v[0][x], v[1][x]) < -0.0039f;
        sums->grain += (double)((v[0][next] - v[0][x]) * (v[0][next] - v[0][x]) +
                                (v[1][next] - v[1][x]) * (v[1][next] - v[1][x]));
    }
}

static bool measure_band(void *context, uint32_t band, unsigned thread, nb_error *error)
{
    (void)thread;
    const measuring *work = context;
    const nb_map *first = work->maps[0];
    struct band_result result = { 0 };
    nb_map_reader readers[2] = { 0 };
    const bool ok = nb_map_reader_open(&readers[0], first, error) &&
                    (!work->maps[1] || nb_map_reader_open(&readers[1], work->maps[1], error));
    for (uint32_t y = band * BAND; ok && y < NB_MIN((band + 1) * BAND, first->height); y++) {
        for (int i = 0; i < 2 && work->maps[i]; i++)
            work->maps[i]->give_row(work->maps[i], readers[i].scratch, (nb_edges){ 0 }, y, &readers[i].row);
        if (work->maps[1]) {
            NB_FOR_ISA(nb_add_angles, first->isa)
            (&result.angles, &readers[0].row, &readers[1].row, first->width);
        } else {
            add_soundness(&result.sums, &readers[0].row, first->width, work->slack);
        }
    }
    work->bands[band] = result;
    free(readers[0].arena.block);
    free(readers[1].arena.block);
    return ok;
}

static bool measure(measuring *work, nb_soundness *means, nb_angles *angles, nb_worker *worker,
                    nb_error *error)
{
    const uint32_t count = nb_divide_up(work->maps[0]->height, BAND);
    const double share = 1.0 / work->maps[0]->width / work->maps[0]->height;
    work->bands = nb_allocate(count, sizeof *work->bands, error);
    const bool ok = work->bands && nb_parallel_for(worker, count, measure_band, work, error);
    *means = (nb_soundness){ 0 };
    *angles = (nb_angles){ 0 };
    for (uint32_t band = 0; ok && band < count; band++) {
        const nb_soundness *sums = &work->bands[band].sums;
        *means = (nb_soundness){ means->x + sums->x * share,
                                 means->y + sums->y * share,
                                 means->length + sums->length * share,
                                 means->far_from_unit + sums->far_from_unit * share,
                                 means->below_zero + sums->below_zero * share,
                                 means->flat + sums->flat * share,
                                 means->flat_at_127 + sums->flat_at_127 * share,
                                 means->grain + sums->grain * share };
        nb_join_angles(angles, &work->bands[band].angles);
    }
    free(work->bands);
    return ok;
}

bool nb_measure_soundness(const nb_map *map, float slack, nb_soundness *soundness, nb_worker *worker,
                          nb_error *error)
{
    nb_angles unwanted;
    return measure(&(measuring){ .maps = { map }, .slack = slack }, soundness, &unwanted, worker, error);
}

bool nb_measure_difference(const nb_map *first, const nb_map *second, nb_angles *angles, nb_worker *worker,
                           nb_error *error)
{
    nb_soundness unwanted;
    return measure(&(measuring){ .maps = { first, second } }, &unwanted, angles, worker, error);
}
