/* One plain loop, which the compiler specialises and vectorises for each format. */
#include "codec/texel_kernels.h"

#include "simd/vector.h"

typedef enum storage { UNORM_8 = 8, UNORM_16 = 16, FLOAT_16, FLOAT_32 } storage;

NB_INLINE uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Rounds to the nearest half, ties to even; what is too large gives the largest. */
NB_INLINE uint32_t half_of(float value)
{
    float size = __builtin_fabsf(value);
    size = size < 65504.0f ? size : 65504.0f;
    const uint32_t bits = bits_of(size);
    const uint32_t normal = (bits - (112U << 23) + 0xFFFU + ((bits >> 13) & 1U)) >> 13;
    /* Adding 1/2 leaves the bits of a subnormal half at the bottom of the float. */
    const uint32_t subnormal = bits_of(size + 0.5f) - bits_of(0.5f);
    return ((bits_of(value) >> 16) & 0x8000U) | (size < 0x1p-14f ? subnormal : normal);
}

NB_INLINE uint32_t code_of(float value, bool is_alpha, storage kind)
{
    if (kind == FLOAT_16 || kind == FLOAT_32) /* Adding zero clears the sign of -0. */
        return kind == FLOAT_16 ? half_of(value + 0.0f) : bits_of(value + 0.0f);
    const float full = kind == UNORM_8 ? 255 : 65535;
    if (!is_alpha)
        return (uint32_t)(int32_t)(value * (full / 2) + (full / 2 + 0.5f));
    value = value > 0 ? value : 0;
    return (uint32_t)(int32_t)((value < 1 ? value : 1) * full + 0.5f);
}

NB_INLINE void encode_texels(uint8_t *restrict out, const nb_row *row, size_t width, storage kind,
                             size_t channels, bool has_alpha)
{
    const nb_row in = *row;
    for (size_t x = 0; x < width; x++) {
        const uint32_t code[4] = { code_of(in.of[NB_X][x], false, kind), code_of(in.of[NB_Y][x], false, kind),
                                   code_of(in.of[NB_Z][x], false, kind),
                                   code_of(has_alpha ? in.of[NB_ALPHA][x] : 1, true, kind) };
        /* Whole words where they fit, as shifts are cheaper than shuffles. */
        if (kind == UNORM_8 && channels == 4) {
            ((nb_loose_u32 *)out)[x] = code[0] | code[1] << 8 | code[2] << 16 | code[3] << 24;
        } else if (kind != UNORM_8 && kind != FLOAT_32 && channels != 3) {
            for (size_t c = 0; c < channels; c += 2)
                ((nb_loose_u32 *)out)[(x * channels + c) / 2] = code[c] | code[c + 1] << 16;
        } else {
            for (size_t c = 0; c < channels; c++) {
                if (kind == UNORM_8)
                    out[x * channels + c] = (uint8_t)code[c];
                else if (kind == UNORM_16)
                    ((nb_loose_u16 *)out)[x * channels + c] = (uint16_t)code[c];
                else
                    ((nb_loose_u32 *)out)[x * channels + c] = code[c];
            }
        }
    }
}

#define DEFINE_ENCODER(name, kind, channels)                                                         \
    void NB_PER_ISA(name)(uint8_t *restrict out, const nb_row *rows, size_t width, nb_effort effort) \
    {                                                                                                \
        (void)effort;                                                                                \
        if ((channels) == 4 && rows->of[NB_ALPHA])                                                   \
            encode_texels(out, rows, width, kind, channels, true);                                   \
        else                                                                                         \
            encode_texels(out, rows, width, kind, channels, false);                                  \
    }

DEFINE_ENCODER(nb_encode_rgba8, UNORM_8, 4)
DEFINE_ENCODER(nb_encode_rgb8, UNORM_8, 3)
DEFINE_ENCODER(nb_encode_rg8, UNORM_8, 2)
DEFINE_ENCODER(nb_encode_rgba16, UNORM_16, 4)
DEFINE_ENCODER(nb_encode_rgb16, UNORM_16, 3)
DEFINE_ENCODER(nb_encode_rg16, UNORM_16, 2)
DEFINE_ENCODER(nb_encode_rgba16f, FLOAT_16, 4)
DEFINE_ENCODER(nb_encode_rgba32f, FLOAT_32, 4)
