#include "maps/normal_kernels.h"

#include "simd/vector.h"

/* Keeps a slope's square finite. */
NB_INLINE nb_vf limit_slope(nb_vf slope)
{
    return nb_clamp(slope, -1e18f, 1e18f);
}

/* The weighted sum of the three differences along an axis, from the heights that are there. A difference with
 * one end missing is taken from its middle, and one with no two heights is left out. */
NB_INLINE nb_vf sum_what_there_is(const nb_neighbourhood *in, const nb_slope_rule *slope, size_t x,
                                  bool is_down)
{
    nb_vf sum = { 0 };
    nb_vf weight = { 0 };
    for (int i = 0; i < 3; i++) {
        const nb_vf before = nb_load((is_down ? in->at[0][i] : in->at[i][0]) + x);
        const nb_vf middle = nb_load((is_down ? in->at[1][i] : in->at[i][1]) + x);
        const nb_vf after = nb_load((is_down ? in->at[2][i] : in->at[i][2]) + x);
        const nb_vf one_sided = 2.0f * nb_select(nb_is_number(before), before - middle, middle - after);
        const nb_vf difference = nb_select(nb_is_number(before - after), before - after, one_sided);
        const nb_vi is_there = nb_is_number(difference);
        sum += nb_keep(is_there, difference) * (i == 1 ? slope->middle : slope->side);
        weight += nb_keep(is_there, nb_splat(i == 1 ? slope->middle : slope->side));
    }
    return sum * (2 * slope->side + slope->middle) / nb_max(weight, nb_splat(1));
}

NB_INLINE void normal_row(const nb_row *normals, const nb_neighbourhood *around, const nb_slope_rule *rule,
                          size_t width, bool has_missing)
{
    /* Copies, which the stores cannot alias. */
    const nb_row out = *normals;
    const nb_neighbourhood in = *around;
    const nb_slope_rule slope = *rule;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf falling = nb_load(in.at[0][0] + x) - nb_load(in.at[2][2] + x);
        const nb_vf rising = nb_load(in.at[2][0] + x) - nb_load(in.at[0][2] + x);
        nb_vf across = (falling + rising) * slope.side +
                       (nb_load(in.at[1][0] + x) - nb_load(in.at[1][2] + x)) * slope.middle;
        nb_vf down = (falling - rising) * slope.side +
                     (nb_load(in.at[0][1] + x) - nb_load(in.at[2][1] + x)) * slope.middle;
        nb_vf length = nb_splat(slope.sign);
        if (has_missing) {
            const nb_vi is_there = nb_is_number(nb_load(in.at[1][1] + x));
            const nb_vf coverage = nb_select(is_there, nb_splat(1), nb_splat(NB_MISSING_WEIGHT));
            across = nb_keep(
                is_there, nb_select(nb_is_number(across), across, sum_what_there_is(&in, &slope, x, false)));
            down = nb_keep(is_there,
                           nb_select(nb_is_number(down), down, sum_what_there_is(&in, &slope, x, true)));
            length *= coverage;
            nb_store(out.of[NB_COVERAGE] + x, coverage);
        }
        const nb_vf nx = limit_slope(across * slope.gain_x);
        const nb_vf ny = limit_slope(down * slope.gain_y);
        /* Not rsqrt: its estimate differs between processors. */
        const nb_vf nz = length / nb_sqrt(nx * nx + ny * ny + 1.0f);
        nb_store(out.of[NB_X] + x, nx * nz);
        nb_store(out.of[NB_Y] + x, ny * nz);
        nb_store(out.of[NB_Z] + x, nz);
    }
}

void NB_PER_ISA(nb_normal_row)(const nb_row *normals, const nb_neighbourhood *around,
                               const nb_slope_rule *rule, size_t width)
{
    if (normals->of[NB_COVERAGE])
        normal_row(normals, around, rule, width, true);
    else
        normal_row(normals, around, rule, width, false);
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

/* The sine of a slope's angle; NaN stays NaN. */
NB_INLINE nb_vf sine_of(nb_vf slope)
{
    return slope / nb_sqrt(1.0f + slope * slope);
}

void NB_PER_ISA(nb_curvature_row)(float *curvature, const nb_neighbourhood *around, const nb_bend_rule *rule,
                                  size_t width)
{
    const nb_neighbourhood in = *around;
    const nb_bend_rule bend = *rule;
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf centre = nb_load(in.at[1][1] + x);
        const nb_vf across = sine_of((centre - nb_load(in.at[1][0] + x)) * bend.gain_x) +
                             sine_of((centre - nb_load(in.at[1][2] + x)) * bend.gain_x);
        const nb_vf down = sine_of((centre - nb_load(in.at[0][1] + x)) * bend.gain_y) +
                           sine_of((centre - nb_load(in.at[2][1] + x)) * bend.gain_y);
        const nb_vf turn = nb_keep(nb_is_number(across), across) + nb_keep(nb_is_number(down), down);
        nb_store(curvature + x, 0.5f + 0.5f * sine_of(turn * bend.gain));
    }
}

void NB_PER_ISA(nb_scale_row)(float *scaled, const float *values, float divisor, float offset, size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES)
        nb_store(scaled + x, nb_load(values + x) / divisor + offset);
}

void NB_PER_ISA(nb_weigh)(float *values, const float *coverage, size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf value = nb_load(values + x) * nb_load(coverage + x);
        nb_store(values + x, nb_keep(nb_is_number(value), value));
    }
}

void NB_PER_ISA(nb_fourth_power)(float *values, size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf value = nb_clamp(nb_load(values + x), 0, 1);
        nb_store(values + x, (value * value) * (value * value));
    }
}
