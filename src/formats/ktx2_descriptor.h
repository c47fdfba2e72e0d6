/* The Khronos data format descriptor of a texel format. */
#ifndef NB_FORMATS_KTX2_DESCRIPTOR_H
#define NB_FORMATS_KTX2_DESCRIPTOR_H

#include "codec/codec.h"

enum { NB_LARGEST_DESCRIPTOR = 28 + 4 * 16 };

/* Returns its size. */
size_t nb_describe_format(uint8_t descriptor[NB_LARGEST_DESCRIPTOR], const nb_codec *codec);

#endif
