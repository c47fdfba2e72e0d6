/* The texel formats, one table row each. */
#ifndef NB_CODEC_CODEC_H
#define NB_CODEC_CODEC_H

#include "image/plane.h"
#include "image/row.h"

#include <normbake/image.h>

enum { NB_MAX_BLOCK_SIDE = 6 };

typedef struct nb_codec nb_codec;

/* One thread's use of a codec. */
typedef struct nb_coder {
    const nb_codec *codec;
    nb_effort effort;
    void *state;
} nb_coder;

/* Encodes one row of blocks, from `block_side` rows of unit vectors and a value. The value goes to alpha,
 * which is opaque without one, or to the only channel. The rows are filled out to whole blocks. */
typedef void nb_encode_kernel(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder);

/* Decodes one row of blocks to red, green, blue and alpha, as a GPU would sample them. Only the channels that
 * the format has are filled in. */
typedef void nb_decode_function(const nb_row *rows, const uint8_t *in, size_t width, const nb_coder *coder);

struct nb_codec {
    const char *name;
    nb_format format;    /* The default, for one that is only read. */
    unsigned block_side; /* 1 for uncompressed texels. */
    unsigned block_bytes;
    const char *order;  /* The channels that it stores, such as "bgra"; x is unused. */
    const char *normal; /* The channels that hold X, Y and, if it is stored, Z. */
    nb_number number;
    unsigned bits; /* Of one channel. */
    nb_decode_function *decode;
    nb_encode_kernel *encode[NB_ISA_COUNT];
    /* NULL for a codec with no state. `width` is that of the widest row. */
    bool (*open)(nb_coder *coder, uint32_t width, nb_error *error);
    void (*close)(nb_coder *coder);
    uint32_t masks[4]; /* Of red, green, blue and alpha, for channels that are not whole bytes. */
};

/* Each gives NULL if there is none. */
const nb_codec *nb_codec_of(nb_format format);
const nb_codec *nb_codec_named(const char *name);

unsigned nb_channel_count(const nb_codec *codec);

/* Whether it can carry a value beside a normal. */
bool nb_has_spare_alpha(const nb_codec *codec);

/* The component in which a decoder gives the channel named r, g, b or a. */
nb_component nb_component_of(char channel);

static inline size_t nb_row_bytes(const nb_codec *codec, uint32_t width)
{
    return (size_t)nb_divide_up(width, codec->block_side) * codec->block_bytes;
}

static inline size_t nb_image_bytes(const nb_codec *codec, uint32_t width, uint32_t height)
{
    return nb_row_bytes(codec, width) * nb_divide_up(height, codec->block_side);
}

/* Close the coder whether or not this succeeds. */
bool nb_coder_open(nb_coder *coder, const nb_codec *codec, nb_effort effort, uint32_t width, nb_error *error);
void nb_coder_close(nb_coder *coder);

/* Turns a decoded row into vectors, in X, Y and Z. Z is rebuilt if it is not stored; nothing is normalised.
 */
void nb_unpack_normals(const nb_codec *codec, bool is_biased, const nb_row *row, size_t width, nb_isa isa);

#endif
