/* Real transforms that make any even filter a multiplication: Hartley's for a line that wraps, the cosine
 * transform for one that is mirrored. Both run on KISS FFT, two lines at a time. */
#ifndef NB_MAPS_TRANSFORM_H
#define NB_MAPS_TRANSFORM_H

#include "base/error.h"

#include <kiss_fft.h>
#include <stdint.h>

typedef struct nb_transform {
    uint32_t length,
        fft_length; /* They differ where Bluestein's method stands in for a length with a large factor. */
    bool wraps;
    kiss_fft_cfg fft;
    kiss_fft_cpx *chirp, *chirp_spectrum, *quarter_turns;
} nb_transform;

/* Destroy it whether or not this succeeds. */
bool nb_transform_create(nb_transform *transform, uint32_t length, bool wraps, nb_error *error);
void nb_transform_destroy(nb_transform *transform);

/* The angular frequency of a coefficient. */
double nb_frequency(const nb_transform *transform, uint32_t index);

/* In place. Going there and back multiplies by the length. `work` has room for twice `fft_length`. */
void nb_transform_pair(const nb_transform *transform, float *const lines[2], bool is_inverse,
                       kiss_fft_cpx *work);

#endif
