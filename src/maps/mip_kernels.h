/* The arithmetic of mips and of resizing. Rows come from nb_take_floats(). */
#ifndef NB_MAPS_MIP_KERNELS_H
#define NB_MAPS_MIP_KERNELS_H

#include "image/row.h"

/* `count` means of 2x2 texels: the common case, in one step. */
typedef void nb_average_squares_kernel(float *means, const float *upper, const float *lower, size_t count);
NB_DECLARE_PER_ISA(nb_average_squares);

typedef void nb_blend_lines_kernel(float *blend, const float *const lines[3], const float weights[3],
                                   size_t width);
NB_DECLARE_PER_ISA(nb_blend_lines);

/* From `width` texels to max(1, width / 2). */
typedef void nb_halve_line_kernel(float *halved, const float *line, size_t width);
NB_DECLARE_PER_ISA(nb_halve_line);

/* Texel x is the sum over t of line[first_columns[x] + t] * weights[t * width + x]. */
typedef void nb_resample_line_kernel(float *restrict resampled, const float *line,
                                     const int32_t *first_columns, const float *weights, size_t taps,
                                     size_t width);
NB_DECLARE_PER_ISA(nb_resample_line);

#endif
