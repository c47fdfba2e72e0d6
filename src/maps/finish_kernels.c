#include "maps/finish_kernels.h"

#include "simd/vector.h"

void NB_PER_ISA(nb_normalise)(const nb_row *unit, const nb_row *vectors, size_t width)
{
    const nb_row out = *unit;
    const nb_row in = *vectors;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf vx = nb_load(in.of[NB_X] + x);
        const nb_vf vy = nb_load(in.of[NB_Y] + x);
        const nb_vf vz = nb_load(in.of[NB_Z] + x);
        const nb_vf square = vx * vx + vy * vy + vz * vz;
        const nb_vi has_length = square > 1e-36f;
        const nb_vf scale = nb_keep(has_length, 1.0f / nb_sqrt(square));
        nb_store(out.of[NB_X] + x, vx * scale);
        nb_store(out.of[NB_Y] + x, vy * scale);
        nb_store(out.of[NB_Z] + x, nb_select(has_length, vz * scale, nb_splat(1)));
    }
}

void NB_PER_ISA(nb_unweigh)(float *values, const float *weighted, const float *coverage, size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES)
        nb_store(values + x, nb_load(weighted + x) / nb_max(nb_load(coverage + x), nb_splat(1e-30f)));
}

/* Of the mean of the normals that count. */
NB_INLINE nb_vf square_length(const nb_row *row, size_t x)
{
    const nb_vf vx = nb_load(row->of[NB_X] + x);
    const nb_vf vy = nb_load(row->of[NB_Y] + x);
    const nb_vf vz = nb_load(row->of[NB_Z] + x);
    const nb_vf coverage = row->of[NB_COVERAGE] ? nb_load(row->of[NB_COVERAGE] + x) : nb_splat(1);
    return (vx * vx + vy * vy + vz * vz) / (coverage * coverage);
}

/* The normals under a texel are taken as a von Mises-Fisher lobe, whose variance adds to that of GGX. */
void NB_PER_ISA(nb_roughen)(float *roughness, const float *powers, const nb_row *means, size_t width)
{
    const nb_row in = *means;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf square = square_length(&in, x);
        const nb_vf lost = nb_keep(1.0f - square >= 1e-6f, 1.0f - square);
        const nb_vf added =
            2.0f * lost / (nb_sqrt(square) * (3.0f - square)); /* Infinite for a zero vector. */
        nb_store(roughness + x, nb_sqrt(nb_sqrt(nb_min(nb_load(powers + x) + added, nb_splat(1)))));
    }
}

void NB_PER_ISA(nb_dither)(float *dithered, const float *values, nb_component component, uint32_t y,
                           size_t width)
{
    /* Roberts's R2 sequence, in 32-bit fractions: as even as an ordered dither, without its grid. */
    const uint32_t start = y * 0x91E10DA5U + (uint32_t)component * 0x9E3779B9U;
    const float least = component == NB_VALUE ? 0 : -1;
    const float scale = 0.99f * (1 - least) / 255 * 0x1p-32f;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vu fractions = nb_whole(nb_lane_numbers() + (float)x) * 0xC13FA9A9U + start;
        const nb_vf value = nb_load(values + x);
        const nb_vf noise = __builtin_convertvector((nb_vi)fractions, nb_vf) * scale;
        nb_store(dithered + x, value + nb_keep(nb_abs(value) > 1e-6f, noise));
    }
}

void NB_PER_ISA(nb_add_angles)(nb_angles *angles, const nb_row *normals, const nb_row *others, size_t width)
{
    const nb_row plain = { { normals->of[NB_X], normals->of[NB_Y], normals->of[NB_Z] } };
    nb_total total = { 0 };
    nb_total count = { 0 };
    nb_vf largest = { 0 };
    for (size_t x = 0; x < width; x += NB_LANES) {
        /* One less the cosine, from the chord where small angles must keep their precision. */
        nb_vf gap = others
                        ? nb_splat(0)
                        : 1.0f - nb_abs(nb_load(normals->of[NB_Z] + x)) / nb_sqrt(square_length(&plain, x));
        for (int axis = NB_X; others && axis <= NB_Z; axis++) {
            const nb_vf difference = nb_load(normals->of[axis] + x) - nb_load(others->of[axis] + x);
            gap += 0.5f * difference * difference;
        }
        nb_vi counts = nb_within(x, width);
        if (normals->of[NB_COVERAGE])
            counts &= nb_load(normals->of[NB_COVERAGE] + x) > 1e-6f;
        nb_total_add(&count, x, nb_keep(counts, nb_splat(1)));
        const nb_vf angle = nb_keep(counts, nb_angle_of_versine(nb_clamp(gap, 0, 2)));
        nb_total_add(&total, x, angle);
        largest = nb_max(largest, angle);
    }
    angles->sum += nb_total_value(&total);
    angles->count += nb_total_value(&count);
    for (int lane = 0; lane < NB_LANES; lane++)
        angles->largest = NB_MAX(angles->largest, (double)largest[lane]);
}
