/* The search for horizons, and the sky above them. */
#ifndef NB_MAPS_OCCLUSION_KERNELS_H
#define NB_MAPS_OCCLUSION_KERNELS_H

#include "image/row.h"

enum { NB_DIRECTIONS = 16, NB_MOST_STEPS = 112 };

typedef struct nb_horizon_direction {
    float x, y; /* A unit vector on the ground, with y down. */
    float weight;
    size_t count;
    float slope_of_code[NB_MOST_STEPS]; /* At each step. */
} nb_horizon_direction;

typedef struct nb_horizon_rule {
    nb_horizon_direction directions[NB_DIRECTIONS]; /* In order round the circle. */
    float sign, sign_y;                             /* What makes a normal point out, with green down. */
} nb_horizon_rule;

/* `count` texels, from column `x` of the row and column `padded_x` of the heights. */
typedef struct nb_horizon_run {
    size_t x, padded_x, count;
} nb_horizon_run;

/* Sets the row's value from its normals. `samples` has, for each direction and step, two rows of heights
 * whose mean is the height there; NaN hides nothing. */
typedef void nb_open_sky_kernel(const nb_row *row, const float *centre, const float *const *samples,
                                const nb_horizon_rule *rule, nb_horizon_run run);
NB_DECLARE_PER_ISA(nb_open_sky);

#endif
