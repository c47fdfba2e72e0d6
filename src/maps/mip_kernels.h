/* The arithmetic of mips. Rows come from nb_take_floats(). */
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

/* Unit vectors; a zero vector gives flat. */
typedef void nb_normalise_kernel(const nb_row *unit, const nb_row *vectors, size_t width);
NB_DECLARE_PER_ISA(nb_normalise);

#endif
