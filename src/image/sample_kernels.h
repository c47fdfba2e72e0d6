/* Samples from one arrangement to another. Addresses need no alignment, and no spare room is touched. */
#ifndef NB_IMAGE_SAMPLE_KERNELS_H
#define NB_IMAGE_SAMPLE_KERNELS_H

#include "image/plane.h"

/* Packed samples to floats, as plane.h describes. */
typedef void nb_widen_kernel(float *restrict values, const void *restrict samples, nb_sample sample,
                             size_t count);
NB_DECLARE_PER_ISA(nb_widen);

/* Copies every `channels`th sample, reversing its bytes if `swap` is set. */
typedef void nb_pick_kernel(void *restrict picked, const void *restrict samples, nb_sample sample,
                            unsigned channels, bool swap, size_t count);
NB_DECLARE_PER_ISA(nb_pick);

typedef void nb_luma_kernel(float *restrict luma, const float *red, const float *green, const float *blue,
                            size_t count);
NB_DECLARE_PER_ISA(nb_luma);

/* Widens `range`, the lowest and the highest so far, to take in the finite values. Returns whether all are.
 */
typedef bool nb_extend_range_kernel(float range[2], const void *values, size_t count);
NB_DECLARE_PER_ISA(nb_extend_range);

/* Samples of 16, 32 or 64 bits that a plane cannot hold as they are. Unsigned ones come to span 0 to 1. */
typedef void nb_words_to_floats_kernel(void *restrict floats, const void *restrict words, size_t count,
                                       nb_number number, unsigned bits, bool swap);
NB_DECLARE_PER_ISA(nb_words_to_floats);

#endif
