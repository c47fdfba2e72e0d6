/* Decoders of the uncompressed and the BC formats. Palettes are real-valued, as the specifications define
 * them. */
#ifndef NB_CODEC_DECODERS_H
#define NB_CODEC_DECODERS_H

#include "codec/codec.h"

nb_decode_function nb_decode_texels, nb_decode_masked, nb_decode_bc1, nb_decode_bc2, nb_decode_bc3,
    nb_decode_bc4_bc5;

#endif
