/* The arithmetic of the filters on heights. Rows may be read for NB_PLANE_SLACK bytes past their ends. */
#ifndef NB_MAPS_FILTER_KERNELS_H
#define NB_MAPS_FILTER_KERNELS_H

#include "simd/isa.h"

#include <stddef.h>

enum { NB_MOST_TAPS = 32 };

/* One side of a filter. The centre has whatever weight makes the sum one. */
typedef struct nb_taps {
    unsigned count, spacing;
    float weights[NB_MOST_TAPS];
    bool squares; /* Filters the squares of the samples. */
} nb_taps;

/* `pairs` has two rows for each tap. With `has_gaps`, a texel's pairs stop at the first that holds a NaN.
 * `out` comes from nb_take_floats(); the rest may be rows of planes. */
typedef void nb_sum_pairs_kernel(float *out, const float *centre, const float *const *pairs,
                                 const nb_taps *taps, bool has_gaps, size_t width);
NB_DECLARE_PER_ISA(nb_sum_pairs);

/* sums += gain * (finer - coarser). */
typedef void nb_add_octave_kernel(float *restrict sums, const float *finer, const float *coarser, float gain,
                                  size_t width);
NB_DECLARE_PER_ISA(nb_add_octave);

/* Each makes some heights NaN: those that equal `value` or are infinite; those whose mask is under `least`.
 */
typedef void nb_drop_value_kernel(float *heights, float value, size_t width);
NB_DECLARE_PER_ISA(nb_drop_value);
typedef void nb_drop_masked_kernel(float *restrict heights, const float *mask, float least, size_t width);
NB_DECLARE_PER_ISA(nb_drop_masked);

/* (blurred - given) * scale, or 0 where that is NaN. */
typedef void nb_find_gaps_kernel(float *restrict gaps, const float *blurred, const float *given, float scale,
                                 size_t width);
NB_DECLARE_PER_ISA(nb_find_gaps);

/* Moves heights toward given + gaps * step, by as much as `mean_squares` of the gaps look like rounding, and
 * never over half a step from what was given. With `restores`, a height that is NaN becomes the given one. */
typedef void nb_ease_kernel(float *restrict heights, const float *given, const float *gaps,
                            const float *mean_squares, float step, bool restores, size_t width);
NB_DECLARE_PER_ISA(nb_ease);

/* The least difference above zero between two rows, or `least` if that is less. */
typedef float nb_least_step_kernel(const float *first, const float *second, float least, size_t width);
NB_DECLARE_PER_ISA(nb_least_step);

#endif
