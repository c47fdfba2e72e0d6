#include "maps/normal_kernels.h"

#include "simd/vector.h"

/* Keeps a slope's square finite. */
NB_INLINE nb_vf limit_slope(nb_vf slope)
{
    return nb_clamp(slope, -1e18f, 1e18f);
}

void NB_PER_ISA(nb_normal_row)(const nb_row *normals, const nb_neighbourhood *around,
                               const nb_slope_rule *rule, size_t width)
{
    /* Copies, which the stores cannot alias. */
    const nb_row out = *normals;
    const nb_neighbourhood in = *around;
    const nb_slope_rule slope = *rule;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf falling = nb_load(in.at[0][0] + x) - nb_load(in.at[2][2] + x);
        const nb_vf rising = nb_load(in.at[2][0] + x) - nb_load(in.at[0][2] + x);
        const nb_vf across = nb_load(in.at[1][0] + x) - nb_load(in.at[1][2] + x);
        const nb_vf down = nb_load(in.at[0][1] + x) - nb_load(in.at[2][1] + x);
        const nb_vf nx =
            limit_slope(((falling + rising) * slope.side + across * slope.middle) * slope.gain_x);
        const nb_vf ny = limit_slope(((falling - rising) * slope.side + down * slope.middle) * slope.gain_y);
        /* Not rsqrt: its estimate differs between processors. */
        const nb_vf nz = slope.sign / nb_sqrt(nx * nx + ny * ny + 1.0f);
        nb_store(out.of[NB_X] + x, nx * nz);
        nb_store(out.of[NB_Y] + x, ny * nz);
        nb_store(out.of[NB_Z] + x, nz);
    }
}

void NB_PER_ISA(nb_occlusion_row)(float *occlusion, const nb_neighbourhood *around, float gain, size_t width)
{
    const nb_neighbourhood in = *around;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf centre = nb_load(in.at[1][1] + x);
        nb_vf rise = { 0 };
        for (int i = 0; i < 9; i++)
            rise += nb_max((nb_load(in.at[i / 3][i % 3] + x) - centre) * gain, nb_splat(0));
        rise = limit_slope(rise);
        nb_store(occlusion + x, 1.0f - rise / nb_sqrt(1.0f + rise * rise));
    }
}

void NB_PER_ISA(nb_scale_row)(float *scaled, const float *values, float divisor, float offset, size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES)
        nb_store(scaled + x, nb_load(values + x) / divisor + offset);
}

void NB_PER_ISA(nb_fourth_power)(float *values, size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf value = nb_clamp(nb_load(values + x), 0, 1);
        nb_store(values + x, (value * value) * (value * value));
    }
}
