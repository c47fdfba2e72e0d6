/* Per-texel arithmetic of a normal map. Rows come from nb_take_floats(). */
#ifndef NB_MAPS_NORMAL_KERNELS_H
#define NB_MAPS_NORMAL_KERNELS_H

#include "maps/window.h"

typedef struct nb_slope_rule {
    float side, middle;   /* Weights of the three differences across a texel. */
    float gain_x, gain_y; /* From their sum to a slope. */
    float sign;           /* Of the whole normal. */
} nb_slope_rule;

/* If the row has coverage, heights may be missing. */
typedef void nb_normal_row_kernel(const nb_row *normals, const nb_neighbourhood *around,
                                  const nb_slope_rule *rule, size_t width);
NB_DECLARE_PER_ISA(nb_normal_row);

/* D3DX's occlusion term. `gain` turns the sum of the eight rises into their mean slope. */
typedef void nb_occlusion_row_kernel(float *occlusion, const nb_neighbourhood *around, float gain,
                                     size_t width);
NB_DECLARE_PER_ISA(nb_occlusion_row);

typedef struct nb_bend_rule {
    float gain_x, gain_y; /* From a difference to a slope. */
    float gain;           /* From how far the surface turns to how bright it is. */
} nb_bend_rule;

/* A half where the surface is flat, rising toward 1 as it is more convex. */
typedef void nb_curvature_row_kernel(float *curvature, const nb_neighbourhood *around,
                                     const nb_bend_rule *rule, size_t width);
NB_DECLARE_PER_ISA(nb_curvature_row);

/* values / divisor + offset. The rows may be the same. */
typedef void nb_scale_row_kernel(float *scaled, const float *values, float divisor, float offset,
                                 size_t width);
NB_DECLARE_PER_ISA(nb_scale_row);

/* values *= coverage, or 0 for a value that is missing. */
typedef void nb_weigh_kernel(float *values, const float *coverage, size_t width);
NB_DECLARE_PER_ISA(nb_weigh);

/* Squares each value twice, after clamping it to 0..1. */
typedef void nb_fourth_power_kernel(float *values, size_t width);
NB_DECLARE_PER_ISA(nb_fourth_power);

#endif
