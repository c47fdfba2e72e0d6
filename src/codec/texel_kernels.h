/* Encoders of the uncompressed formats. */
#ifndef NB_CODEC_TEXEL_KERNELS_H
#define NB_CODEC_TEXEL_KERNELS_H

#include "codec/codec.h"

nb_encode_kernel NB_EACH_ISA(nb_encode_rgba8), NB_EACH_ISA(nb_encode_bgra8), NB_EACH_ISA(nb_encode_rgb8),
    NB_EACH_ISA(nb_encode_rg8);
nb_encode_kernel NB_EACH_ISA(nb_encode_rgba16), NB_EACH_ISA(nb_encode_rgb16), NB_EACH_ISA(nb_encode_rg16);
nb_encode_kernel NB_EACH_ISA(nb_encode_rgba16f), NB_EACH_ISA(nb_encode_rgba32f);
nb_encode_kernel NB_EACH_ISA(nb_encode_r8), NB_EACH_ISA(nb_encode_r16), NB_EACH_ISA(nb_encode_r32f);

/* Vectors, as stored * scale + offset. Z is rebuilt if its row is NULL. The rows may be the same. */
typedef void nb_unbias_kernel(const nb_row *vectors, const float *const stored[3], float scale, float offset,
                              size_t width);
NB_DECLARE_PER_ISA(nb_unbias);

#endif
