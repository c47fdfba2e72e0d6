#include "maps/seam_kernels.h"

#include "simd/vector.h"

#include <float.h>

void NB_PER_ISA(nb_add_steps)(float *sums, float *counts, const float *row, size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf step = nb_abs(nb_load(row + x + 1) - nb_load(row + x));
        const nb_vi counted = step <= FLT_MAX;
        nb_store(sums + x, nb_load(sums + x) + nb_keep(counted, step));
        nb_store(counts + x, nb_load(counts + x) + nb_keep(counted, nb_splat(1)));
    }
}

void NB_PER_ISA(nb_total_steps)(double *sum, double *count, const float *upper, const float *lower,
                                size_t width)
{
    nb_total steps = { 0 };
    nb_total counts = { 0 };
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf step = nb_abs(nb_load(lower + x) - nb_load(upper + x));
        const nb_vi counted = (step <= FLT_MAX) & nb_within(x, width);
        nb_total_add(&steps, x, nb_keep(counted, step));
        nb_total_add(&counts, x, nb_keep(counted, nb_splat(1)));
    }
    *sum += nb_total_value(&steps);
    *count += nb_total_value(&counts);
}
