#include "formats/ktx2_descriptor.h"

#include "image/half.h"

enum { MODEL_RGBA = 1, MODEL_BC3 = 130, MODEL_BC4 = 131, MODEL_BC5 = 132, MODEL_ASTC = 162 };
enum { PRIMARIES_BT709 = 1, TRANSFER_LINEAR = 1, CHANNEL_ALPHA = 15, IS_SIGNED = 0x40, IS_FLOAT = 0x80 };

static uint32_t model_of(const nb_codec *codec)
{
    switch (codec->format) {
    case NB_FORMAT_BC3:
    case NB_FORMAT_BC3N:
        return MODEL_BC3;
    case NB_FORMAT_BC4:
        return MODEL_BC4;
    case NB_FORMAT_BC5:
    case NB_FORMAT_BC5S:
        return MODEL_BC5;
    default:
        return codec->block_side > 1 ? MODEL_ASTC : MODEL_RGBA;
    }
}

/* A sample is a channel, or a part of a block. */
static void describe_sample(uint32_t words[4], const nb_codec *codec, uint32_t index, uint32_t bits)
{
    const uint32_t channel = model_of(codec) == MODEL_BC3 ? (index == 0 ? CHANNEL_ALPHA : 0)
                             : index == 3                 ? CHANNEL_ALPHA
                                                          : (uint32_t)nb_component_of(codec->order[index]);
    const uint32_t kind = codec->number == NB_FLOAT   ? IS_FLOAT | IS_SIGNED
                          : codec->number == NB_SNORM ? IS_SIGNED
                                                      : 0;
    words[0] = index * bits | (bits - 1) << 16 | (channel | kind) << 24;
    words[2] = codec->number == NB_FLOAT ? nb_bits_of(-1) : codec->number == NB_SNORM ? 0x80000000U : 0;
    words[3] = codec->number == NB_FLOAT   ? nb_bits_of(1)
               : codec->number == NB_SNORM ? INT32_MAX
               : bits < 32                 ? (1U << bits) - 1
                                           : UINT32_MAX;
}

size_t nb_describe_format(uint8_t descriptor[NB_LARGEST_DESCRIPTOR], const nb_codec *codec)
{
    const uint32_t model = model_of(codec);
    const uint32_t bits = model == MODEL_RGBA ? codec->bits : model == MODEL_ASTC ? 128 : 64;
    const uint32_t samples = 8 * codec->block_bytes / bits;
    uint32_t words[NB_LARGEST_DESCRIPTOR / 4] = {
        28 + 16 * samples,
        0,
        2 | (24 + 16 * samples) << 16,
        model | PRIMARIES_BT709 << 8 | TRANSFER_LINEAR << 16,
        (codec->block_side - 1) * 0x101,
        codec->block_bytes,
    };
    for (uint32_t i = 0; i < samples; i++)
        describe_sample(words + 7 + 4 * i, codec, i, bits);
    memcpy(descriptor, words, words[0]);
    return words[0];
}
