/* A symmetric, separable filter over a float plane.
 *
 * Taps are taken in mirrored pairs, and a line's pairs stop at the first that meets a missing texel or an
 * open edge. So flat stays exactly flat, a ramp stays a ramp up to any rim, and nothing leaks across a gap.
 */
#ifndef NB_MAPS_CONVOLVE_H
#define NB_MAPS_CONVOLVE_H

#include "maps/field.h"
#include "maps/filter_kernels.h"

/* A Gaussian that reaches `reach` times its sigma, with taps `spacing` texels apart. */
nb_taps nb_gaussian_taps(double sigma, unsigned spacing, double reach);

/* Bends a Gaussian so that it keeps parabolas too, and so does not flatten a dome. */
void nb_keep_curvature(nb_taps *taps);

static inline uint32_t nb_taps_reach(const nb_taps *taps)
{
    return taps->count * taps->spacing;
}

/* Given each filtered row, which it may change, and a row to work in. */
typedef void nb_filtered_function(void *context, uint32_t y, float *filtered, float *spare);

/* The field must be of floats, and `take` must not write to its plane. */
bool nb_convolve(const nb_field *field, const nb_taps *taps, nb_filtered_function *take, void *context,
                 nb_worker *worker, nb_error *error);

#endif
