/* Encoders of the uncompressed formats. */
#ifndef NB_CODEC_TEXEL_KERNELS_H
#define NB_CODEC_TEXEL_KERNELS_H

#include "codec/codec.h"

nb_encode_kernel NB_EACH_ISA(nb_encode_rgba8), NB_EACH_ISA(nb_encode_rgb8), NB_EACH_ISA(nb_encode_rg8);
nb_encode_kernel NB_EACH_ISA(nb_encode_rgba16), NB_EACH_ISA(nb_encode_rgb16), NB_EACH_ISA(nb_encode_rg16);
nb_encode_kernel NB_EACH_ISA(nb_encode_rgba16f), NB_EACH_ISA(nb_encode_rgba32f);

#endif
