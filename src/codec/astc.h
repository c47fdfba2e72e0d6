/* ASTC, through libastcenc in its normal-map mode: X in red, green and blue, and Y in alpha. */
#ifndef NB_CODEC_ASTC_H
#define NB_CODEC_ASTC_H

#include "codec/codec.h"

/* Fails, naming the library, in a build without it. */
bool nb_open_astc(nb_coder *coder, uint32_t width, nb_error *error);
void nb_close_astc(nb_coder *coder);

nb_encode_kernel nb_encode_astc;
nb_decode_function nb_decode_astc;

#endif
