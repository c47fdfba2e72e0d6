#include "codec/decoders.h"

enum { SIDE = 4, HALF_BLOCK = 8 };

/* Gives each texel of the block at column `x` the palette entry that its `bits` of `indices` name. */
static inline void spread(const nb_row *rows, int component, size_t x, const float *palette, uint64_t indices,
                          unsigned bits)
{
    for (int y = 0; y < SIDE; y++) {
        float *out = rows[y].of[component] + x;
        for (int i = 0; i < SIDE; i++, indices >>= bits)
            out[i] = palette[indices % (1U << bits)];
    }
}

static void decode_ramp(const nb_row *rows, int component, size_t x, const uint8_t *block, bool is_signed)
{
    const int codes[2] = { is_signed ? (int8_t)block[0] : block[0], is_signed ? (int8_t)block[1] : block[1] };
    const float first = (float)NB_MAX(codes[0], -127);
    const float second = (float)NB_MAX(codes[1], -127);
    static const float shares[2][8] = { { 0, 5, 1, 2, 3, 4 }, { 0, 7, 1, 2, 3, 4, 5, 6 } };
    const bool has_eight = codes[0] > codes[1];
    const float steps = has_eight ? 7 : 5;
    float palette[8];
    for (int i = 0; i < 8; i++)
        palette[i] = (first * steps + (second - first) * shares[has_eight][i]) /
                     (steps * (is_signed ? 127.0f : 255.0f));
    if (!has_eight) {
        palette[6] = is_signed ? -1 : 0;
        palette[7] = 1;
    }
    spread(rows, component, x, palette, nb_get_le64(block) >> 16, 3);
}

static void decode_colours(const nb_row *rows, size_t x, const uint8_t *block, bool is_bc1)
{
    static const unsigned masks[3] = { 0xF800, 0x7E0, 0x1F };
    const unsigned ends[2] = { nb_get_le16(block), nb_get_le16(block + 2) };
    const uint32_t indices = nb_get_le32(block + 4);
    const bool has_thirds = !is_bc1 || ends[0] > ends[1];
    for (int c = 0; c < 3; c++) {
        const float a = (float)(ends[0] & masks[c]) / (float)masks[c];
        const float b = (float)(ends[1] & masks[c]) / (float)masks[c];
        const float palette[4] = { a, b, has_thirds ? (2 * a + b) / 3 : (a + b) / 2,
                                   has_thirds ? (a + 2 * b) / 3 : 0 };
        spread(rows, c, x, palette, indices, 2);
    }
    if (is_bc1)
        spread(rows, NB_VALUE, x, (const float[]){ 1, 1, 1, has_thirds }, indices, 2);
}

void nb_decode_bc1(const nb_row *rows, const uint8_t *in, size_t width, const nb_coder *coder)
{
    for (size_t x = 0; x < width; x += SIDE, in += coder->codec->block_bytes)
        decode_colours(rows, x, in, true);
}

void nb_decode_bc2(const nb_row *rows, const uint8_t *in, size_t width, const nb_coder *coder)
{
    float alphas[16];
    for (int i = 0; i < 16; i++)
        alphas[i] = (float)i / 15;
    for (size_t x = 0; x < width; x += SIDE, in += coder->codec->block_bytes) {
        spread(rows, NB_VALUE, x, alphas, nb_get_le64(in), 4);
        decode_colours(rows, x, in + HALF_BLOCK, false);
    }
}

void nb_decode_bc3(const nb_row *rows, const uint8_t *in, size_t width, const nb_coder *coder)
{
    for (size_t x = 0; x < width; x += SIDE, in += coder->codec->block_bytes) {
        decode_ramp(rows, NB_VALUE, x, in, false);
        decode_colours(rows, x, in + HALF_BLOCK, false);
    }
}

void nb_decode_bc4_bc5(const nb_row *rows, const uint8_t *in, size_t width, const nb_coder *coder)
{
    const int channels = (int)coder->codec->block_bytes / HALF_BLOCK;
    for (size_t x = 0; x < width; x += SIDE)
        for (int c = 0; c < channels; c++, in += HALF_BLOCK)
            decode_ramp(rows, c, x, in, coder->codec->number == NB_SNORM);
}
