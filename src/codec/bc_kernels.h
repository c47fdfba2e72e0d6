/* Encoders of the BC formats. BC5 is signed or not as its codec says. */
#ifndef NB_CODEC_BC_KERNELS_H
#define NB_CODEC_BC_KERNELS_H

#include "codec/codec.h"

nb_encode_kernel NB_EACH_ISA(nb_encode_bc5), NB_EACH_ISA(nb_encode_bc4);
nb_encode_kernel NB_EACH_ISA(nb_encode_bc3), NB_EACH_ISA(nb_encode_bc3n);

#endif
