#include "maps/mip_kernels.h"

#include "simd/vector.h"

void NB_PER_ISA(nb_average_squares)(float *means, const float *upper, const float *lower, size_t count)
{
    for (size_t x = 0; x < count; x += NB_LANES) {
        const nb_vf first = nb_load(upper + 2 * x) + nb_load(lower + 2 * x);
        const nb_vf second = nb_load(upper + 2 * x + NB_LANES) + nb_load(lower + 2 * x + NB_LANES);
        nb_store(means + x, nb_pair_sums(first, second) * 0.25f);
    }
}

void NB_PER_ISA(nb_blend_lines)(float *blend, const float *const lines[3], const float weights[3],
                                size_t width)
{
    const float *const in[3] = { lines[0], lines[1], lines[2] };
    const float weight[3] = { weights[0], weights[1], weights[2] };
    for (size_t x = 0; x < width; x += NB_LANES)
        nb_store(blend + x, nb_load(in[0] + x) * weight[0] + nb_load(in[1] + x) * weight[1] +
                                nb_load(in[2] + x) * weight[2]);
}

void NB_PER_ISA(nb_halve_line)(float *halved, const float *line, size_t width)
{
    const size_t count = width / 2;
    const float half = (float)count;
    const float per_texel = 1.0f / (float)width;
    halved[0] = line[0];
    for (size_t x = 0; x < count; x += NB_LANES) {
        const nb_vf first = nb_load(line + 2 * x);
        const nb_vf second = nb_load(line + 2 * x + NB_LANES);
        const nb_vf left = nb_evens(first, second);
        const nb_vf middle = nb_odds(first, second);
        if (width % 2 == 0) {
            nb_store(halved + x, (left + middle) * 0.5f);
            continue;
        }
        /* A new texel spans 2 + 1/half old ones, so the shares at its two ends slide along the row. */
        const nb_vf right = nb_odds(nb_load(line + 2 * x + 1), nb_load(line + 2 * x + 1 + NB_LANES));
        const nb_vf i = nb_lane_numbers() + (float)x;
        nb_store(halved + x, (left * (half - i) + middle * half + right * (i + 1.0f)) * per_texel);
    }
}

void NB_PER_ISA(nb_resample_line)(float *restrict resampled, const float *line, const int32_t *first_columns,
                                  const float *weights, size_t taps, size_t width)
{
    memset(resampled, 0, width * sizeof(float));
    for (size_t t = 0; t < taps; t++, line++, weights += width)
        for (size_t x = 0; x < width; x++)
            resampled[x] += line[first_columns[x]] * weights[x];
}
