#include "maps/filter_kernels.h"

#include "simd/vector.h"

#include <float.h>
#include <math.h>

enum { AT_ONCE = 4 }; /* Vectors, so that their sums do not wait on each other. */

NB_INLINE nb_vf load_sample(const float *from, bool squares)
{
    const nb_vf value = nb_load(from);
    return squares ? value * value : value;
}

NB_INLINE void sum_pairs(float *out, const float *centre, const float *const *pairs, const nb_taps *taps,
                         bool has_gaps, bool squares, size_t width)
{
    const size_t count = taps->count;
    for (size_t x = 0; x < width; x += AT_ONCE * NB_LANES) {
        nb_vf twice[AT_ONCE];
        nb_vf sums[AT_ONCE];
        for (size_t v = 0; v < AT_ONCE; v++) {
            twice[v] = 2.0f * load_sample(centre + x + v * NB_LANES, squares);
            sums[v] = nb_splat(0);
        }
        nb_vf poisoned[AT_ONCE] = { { 0 } };
        for (size_t i = 0; i < count; i++) {
            for (size_t v = 0; v < AT_ONCE; v++) {
                const size_t at = x + v * NB_LANES;
                const nb_vf bend = load_sample(pairs[2 * i] + at, squares) +
                                   load_sample(pairs[2 * i + 1] + at, squares) - twice[v];
                /* Once a NaN is in this sum it stays, and the last sound sum stands. */
                poisoned[v] += bend * taps->weights[i];
                sums[v] = has_gaps ? nb_select(nb_is_number(poisoned[v]), poisoned[v], sums[v]) : poisoned[v];
            }
        }
        for (size_t v = 0; v < AT_ONCE; v++)
            nb_store(out + x + v * NB_LANES, 0.5f * twice[v] + sums[v]);
    }
}

void NB_PER_ISA(nb_sum_pairs)(float *out, const float *centre, const float *const *pairs, const nb_taps *taps,
                              bool has_gaps, size_t width)
{
    if (taps->squares)
        sum_pairs(out, centre, pairs, taps, false, true, width);
    else if (has_gaps)
        sum_pairs(out, centre, pairs, taps, true, false, width);
    else
        sum_pairs(out, centre, pairs, taps, false, false, width);
}

void NB_PER_ISA(nb_add_octave)(float *restrict sums, const float *finer, const float *coarser, float gain,
                               size_t width)
{
    for (size_t x = 0; x < width; x++)
        sums[x] += gain * (finer[x] - coarser[x]);
}

void NB_PER_ISA(nb_drop_value)(float *heights, float value, size_t width)
{
    /* The largest floats are often written with too few digits to match. */
    const float largest = fabsf(value) > 1e38f ? 1e38f : FLT_MAX;
    for (size_t x = 0; x < width; x++)
        heights[x] = heights[x] == value || fabsf(heights[x]) > largest ? NAN : heights[x];
}

void NB_PER_ISA(nb_drop_masked)(float *restrict heights, const float *mask, float least, size_t width)
{
    for (size_t x = 0; x < width; x++)
        heights[x] = mask[x] >= least ? heights[x] : NAN;
}

void NB_PER_ISA(nb_find_gaps)(float *restrict gaps, const float *blurred, const float *given, float scale,
                              size_t width)
{
    for (size_t x = 0; x < width; x++) {
        const float gap = (blurred[x] - given[x]) * scale;
        gaps[x] = fabsf(gap) < 1e9f ? gap : 0;
    }
}

void NB_PER_ISA(nb_ease)(float *restrict heights, const float *given, const float *gaps,
                         const float *mean_squares, float step, bool restores, size_t width)
{
    for (size_t x = 0; x < width; x++) {
        /* Rounding alone leaves a mean square of 1/12. The cap keeps the powers out of the slow denormals. */
        float ratio = mean_squares[x] * 11;
        ratio = ratio < 1 ? 1 : ratio > 1e4f ? 1e4f : ratio;
        const float trust = 1 / ((ratio * ratio) * (ratio * ratio));
        float shift = heights[x] - given[x];
        shift += trust * (gaps[x] * step - shift);
        shift = shift > step / 2 ? step / 2 : shift < -step / 2 ? -step / 2 : shift;
        heights[x] = given[x] + (restores && isnan(shift) ? 0 : shift);
    }
}

float NB_PER_ISA(nb_least_step)(const float *first, const float *second, float least, size_t width)
{
    nb_vf lowest = nb_splat(least);
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf step = nb_abs(nb_load(first + x) - nb_load(second + x));
        lowest = nb_min(nb_select((step > 0.0f) & nb_within(x, width), step, lowest), lowest);
    }
    for (int lane = 0; lane < NB_LANES; lane++)
        least = NB_MIN(least, lowest[lane]);
    return least;
}
