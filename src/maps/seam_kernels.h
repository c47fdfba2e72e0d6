/* Sums of the sizes of steps between texels, and how many there were; those that are not finite are left out.
 * Rows are padded by a vector and one float. */
#ifndef NB_MAPS_SEAM_KERNELS_H
#define NB_MAPS_SEAM_KERNELS_H

#include "simd/isa.h"

#include <stddef.h>

/* Adds the step from each texel to the next to that column's tally. */
typedef void nb_add_steps_kernel(float *sums, float *counts, const float *row, size_t width);
NB_DECLARE_PER_ISA(nb_add_steps);

/* Adds the steps between two rows to one tally. */
typedef void nb_total_steps_kernel(double *sum, double *count, const float *upper, const float *lower,
                                   size_t width);
NB_DECLARE_PER_ISA(nb_total_steps);

#endif
