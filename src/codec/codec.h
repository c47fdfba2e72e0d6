/* The texel formats, one table row each. */
#ifndef NB_CODEC_CODEC_H
#define NB_CODEC_CODEC_H

#include "image/row.h"

#include <normbake/image.h>

/* Encodes one row of blocks, from `block_side` rows of unit vectors and alpha. Absent alpha is opaque.
 * The rows are filled out to whole blocks; no byte is written past the last one. */
typedef void nb_encode_kernel(uint8_t *restrict out, const nb_row *rows, size_t width, nb_effort effort);

typedef struct nb_codec {
    nb_format format;
    const char *name;
    unsigned block_side; /* 1 for uncompressed texels. */
    unsigned block_bytes;
    unsigned channels;
    unsigned bits; /* Of one channel. */
    bool is_float;
    nb_encode_kernel *encode[NB_ISA_COUNT];
} nb_codec;

/* NULL for the default, and for what is no format. */
const nb_codec *nb_codec_of(nb_format format);

static inline size_t nb_row_bytes(const nb_codec *codec, uint32_t width)
{
    return (size_t)nb_divide_up(width, codec->block_side) * codec->block_bytes;
}

#endif
