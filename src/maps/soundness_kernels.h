/* The sums that tell whether normals are sound. Rows come from nb_take_floats(). */
#ifndef NB_MAPS_SOUNDNESS_KERNELS_H
#define NB_MAPS_SOUNDNESS_KERNELS_H

#include "image/row.h"

typedef enum nb_symptom {
    NB_MEAN_X,
    NB_MEAN_Y,
    NB_LENGTH,
    NB_FAR_FROM_UNIT, /* The length is off by over 0.1. */
    NB_BELOW_ZERO,    /* Z is under `-slack`. */
    NB_FLAT,          /* X and Y are at 128; */
    NB_FLAT_AT_127,   /* or at 127, or one at each. */
    NB_GRAIN,         /* The squared distance to the next texel across. */
    NB_SYMPTOM_COUNT
} nb_symptom;

/* Adds each texel's part to `sums`. It writes one texel past the row's end. */
typedef void nb_add_symptoms_kernel(double sums[NB_SYMPTOM_COUNT], const nb_row *vectors, float slack,
                                    size_t width);
NB_DECLARE_PER_ISA(nb_add_symptoms);

#endif
