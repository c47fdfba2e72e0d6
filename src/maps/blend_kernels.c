#include "maps/blend_kernels.h"

#include "simd/vector.h"

void NB_PER_ISA(nb_decode_axis)(float *codes, float scale, float offset, float flat, size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf code = nb_load(codes + x);
        nb_store(codes + x, nb_keep((code != flat) & (nb_abs(code) < 1e9f), code * scale + offset));
    }
}

void NB_PER_ISA(nb_rebuild_z)(const nb_row *vectors, size_t width)
{
    const nb_row row = *vectors;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf vx = nb_load(row.of[NB_X] + x);
        const nb_vf vy = nb_load(row.of[NB_Y] + x);
        nb_store(row.of[NB_Z] + x, nb_sqrt(nb_max(1.0f - vx * vx - vy * vy, nb_splat(0))));
    }
}

void NB_PER_ISA(nb_reorient)(const nb_row *detail, const nb_row *base, size_t width)
{
    const nb_row out = *detail;
    const nb_row under = *base;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf t[3] = { nb_load(under.of[NB_X] + x), nb_load(under.of[NB_Y] + x),
                             nb_max(nb_load(under.of[NB_Z] + x) + 1.0f, nb_splat(1e-6f)) };
        const nb_vf u[3] = { -nb_load(out.of[NB_X] + x), -nb_load(out.of[NB_Y] + x),
                             nb_load(out.of[NB_Z] + x) };
        const nb_vf scale = (t[0] * u[0] + t[1] * u[1] + t[2] * u[2]) / t[2];
        for (int axis = NB_X; axis <= NB_Z; axis++)
            nb_store(out.of[axis] + x, t[axis] * scale - u[axis]);
    }
}

void NB_PER_ISA(nb_to_slopes)(const nb_row *normals, float least_z, size_t width)
{
    const nb_row row = *normals;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf scale = -1.0f / nb_max(nb_load(row.of[NB_Z] + x), nb_splat(least_z));
        nb_store(row.of[NB_X] + x, nb_load(row.of[NB_X] + x) * scale);
        nb_store(row.of[NB_Y] + x, nb_load(row.of[NB_Y] + x) * scale);
    }
}

void NB_PER_ISA(nb_converge)(float *restrict out, const nb_row slopes[3], float side, float middle,
                             size_t width)
{
    const float *const p[3] = { slopes[0].of[NB_X] - 1, slopes[1].of[NB_X] - 1, slopes[2].of[NB_X] - 1 };
    const float *const q[2] = { slopes[0].of[NB_Y] - 1, slopes[2].of[NB_Y] - 1 };
    for (size_t x = 0; x < width; x++) {
        const float sides = (p[0][x] - p[0][x + 2]) + (p[2][x] - p[2][x + 2]) + (q[0][x] - q[1][x]) +
                            (q[0][x + 2] - q[1][x + 2]);
        out[x] = 0.5f * (side * sides + middle * ((p[1][x] - p[1][x + 2]) + (q[0][x + 1] - q[1][x + 1])));
    }
}
