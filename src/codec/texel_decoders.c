#include "codec/decoders.h"

#include "image/half.h"

static void decode_channel(float *restrict out, const uint8_t *in, size_t step, size_t width,
                           nb_number number, unsigned bits)
{
    for (size_t x = 0; x < width; x++, in += step) {
        if (number == NB_FLOAT)
            out[x] = bits == 16 ? nb_float_of_half(nb_get_le16(in)) : *(const nb_loose_f32 *)in;
        else if (number == NB_UNORM)
            out[x] = bits == 8 ? (float)*in / 255 : (float)nb_get_le16(in) / 65535;
        else if (bits == 8)
            out[x] = (float)NB_MAX((int8_t)*in, -127) / 127;
        else
            out[x] = (float)NB_MAX((int16_t)nb_get_le16(in), -32767) / 32767;
    }
}

void nb_decode_texels(const nb_row *rows, const uint8_t *in, size_t width, const nb_coder *coder)
{
    const nb_codec *codec = coder->codec;
    for (const char *channel = codec->order; *channel; channel++, in += codec->bits / 8)
        if (*channel != 'x')
            decode_channel(rows->of[nb_component_of(*channel)], in, codec->block_bytes, width, codec->number,
                           codec->bits);
}

void nb_decode_masked(const nb_row *rows, const uint8_t *in, size_t width, const nb_coder *coder)
{
    const nb_codec *codec = coder->codec;
    for (size_t x = 0; x < width; x++, in += codec->block_bytes) {
        uint32_t texel = 0;
        for (unsigned byte = 0; byte < codec->block_bytes; byte++)
            texel |= (uint32_t)in[byte] << 8 * byte;
        for (int c = 0; c < 4; c++)
            if (codec->masks[c])
                rows->of[c][x] = (float)(texel & codec->masks[c]) / (float)codec->masks[c];
    }
}
