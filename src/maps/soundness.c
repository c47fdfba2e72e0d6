#include "maps/soundness.h"

enum { BAND = 64 };

typedef struct measuring {
    const nb_map *maps[2];
    float slack;
    struct band_result {
        nb_soundness sums;
        nb_angles angles;
    } * bands;
} measuring;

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
            NB_FOR_ISA(nb_add_symptoms, first->isa)
            (result.sums.of, &readers[0].row, work->slack, first->width);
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
        for (int i = 0; i < NB_SYMPTOM_COUNT; i++)
            means->of[i] += work->bands[band].sums.of[i] * share;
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
