#include "maps/soundness_kernels.h"

#include "simd/vector.h"

void NB_PER_ISA(nb_add_symptoms)(double sums[NB_SYMPTOM_COUNT], const nb_row *vectors, float slack,
                                 size_t width)
{
    const nb_row row = *vectors;
    const nb_vf one = nb_splat(1);
    nb_total totals[NB_SYMPTOM_COUNT] = { 0 };
    for (int axis = NB_X; axis <= NB_Y; axis++)
        row.of[axis][width] = row.of[axis][width - 1];
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf vx = nb_load(row.of[NB_X] + x);
        const nb_vf vy = nb_load(row.of[NB_Y] + x);
        const nb_vf vz = nb_load(row.of[NB_Z] + x);
        const nb_vf steps[2] = { nb_load(row.of[NB_X] + x + 1) - vx, nb_load(row.of[NB_Y] + x + 1) - vy };
        const nb_vf length = nb_sqrt(vx * vx + vy * vy + vz * vz);
        const nb_vf lower = nb_min(vx, vy);
        const nb_vf parts[NB_SYMPTOM_COUNT] = {
            [NB_MEAN_X] = vx,
            [NB_MEAN_Y] = vy,
            [NB_LENGTH] = length,
            [NB_FAR_FROM_UNIT] = nb_keep(nb_abs(length - 1.0f) > 0.1f, one),
            [NB_BELOW_ZERO] = nb_keep(vz < -slack, one),
            [NB_FLAT] = nb_keep((vx == 0.0f) & (vy == 0.0f), one),
            [NB_FLAT_AT_127] =
                nb_keep((nb_max(vx, vy) <= 0.0f) & (lower >= -0.004f) & (lower < -0.0039f), one),
            [NB_GRAIN] = steps[0] * steps[0] + steps[1] * steps[1]
        };
        for (int i = 0; i < NB_SYMPTOM_COUNT; i++)
            nb_total_add(&totals[i], x, nb_keep(nb_within(x, width), parts[i]));
    }
    for (int i = 0; i < NB_SYMPTOM_COUNT; i++)
        sums[i] += nb_total_value(&totals[i]);
}
