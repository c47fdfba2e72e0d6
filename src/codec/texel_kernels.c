/* One plain loop, which the compiler specialises and vectorises for each format. */
#include "codec/texel_kernels.h"

#include "image/half.h"
#include "simd/vector.h"

typedef enum storage { UNORM_8 = 8, UNORM_16 = 16, FLOAT_16, FLOAT_32 } storage;

NB_INLINE uint32_t code_of(float value, bool is_alpha, storage kind)
{
    if (kind == FLOAT_16 || kind == FLOAT_32) /* Adding zero clears the sign of -0. */
        return kind == FLOAT_16 ? nb_half_of(value + 0.0f) : nb_bits_of(value + 0.0f);
    const float full = kind == UNORM_8 ? 255 : 65535;
    if (!is_alpha)
        return (uint32_t)(int32_t)(value * (full / 2) + (full / 2 + 0.5f));
    value = value > 0 ? value : 0;
    return (uint32_t)(int32_t)((value < 1 ? value : 1) * full + 0.5f);
}

NB_INLINE void put_code(uint8_t *restrict out, size_t index, uint32_t code, storage kind)
{
    if (kind == UNORM_8)
        out[index] = (uint8_t)code;
    else if (kind == FLOAT_32)
        ((nb_loose_u32 *)out)[index] = code;
    else
        ((nb_loose_u16 *)out)[index] = (uint16_t)code;
}

NB_INLINE void encode_texels(uint8_t *restrict out, const nb_row *row, size_t width, storage kind,
                             size_t channels, bool has_alpha)
{
    const nb_row in = *row;
    for (size_t x = 0; x < width; x++) {
        const uint32_t code[4] = { code_of(in.of[NB_X][x], false, kind), code_of(in.of[NB_Y][x], false, kind),
                                   code_of(in.of[NB_Z][x], false, kind),
                                   code_of(has_alpha ? in.of[NB_VALUE][x] : 1, true, kind) };
        /* Whole words where they fit, as shifts are cheaper than shuffles. */
        if (kind == UNORM_8 && channels == 4) {
            ((nb_loose_u32 *)out)[x] = code[0] | code[1] << 8 | code[2] << 16 | code[3] << 24;
        } else if (kind != UNORM_8 && kind != FLOAT_32 && channels != 3) {
            for (size_t c = 0; c < channels; c += 2)
                ((nb_loose_u32 *)out)[(x * channels + c) / 2] = code[c] | code[c + 1] << 16;
        } else {
            for (size_t c = 0; c < channels; c++)
                put_code(out, x * channels + c, code[c], kind);
        }
    }
}

NB_INLINE void encode_values(uint8_t *restrict out, const float *values, size_t width, storage kind)
{
    for (size_t x = 0; x < width; x++)
        put_code(out, x, code_of(values[x], true, kind), kind);
}

#define DEFINE_ENCODER(name, kind, channels)                                                              \
    void NB_PER_ISA(name)(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder) \
    {                                                                                                     \
        (void)coder;                                                                                      \
        if ((channels) == 1)                                                                              \
            encode_values(out, rows->of[NB_VALUE], width, kind);                                          \
        else if ((channels) == 4 && rows->of[NB_VALUE])                                                   \
            encode_texels(out, rows, width, kind, channels, true);                                        \
        else                                                                                              \
            encode_texels(out, rows, width, kind, channels, false);                                       \
    }

DEFINE_ENCODER(nb_encode_rgba8, UNORM_8, 4)
DEFINE_ENCODER(nb_encode_rgb8, UNORM_8, 3)
DEFINE_ENCODER(nb_encode_rg8, UNORM_8, 2)
DEFINE_ENCODER(nb_encode_rgba16, UNORM_16, 4)
DEFINE_ENCODER(nb_encode_rgb16, UNORM_16, 3)
DEFINE_ENCODER(nb_encode_rg16, UNORM_16, 2)
DEFINE_ENCODER(nb_encode_rgba16f, FLOAT_16, 4)
DEFINE_ENCODER(nb_encode_rgba32f, FLOAT_32, 4)
DEFINE_ENCODER(nb_encode_r8, UNORM_8, 1)
DEFINE_ENCODER(nb_encode_r16, UNORM_16, 1)
DEFINE_ENCODER(nb_encode_r32f, FLOAT_32, 1)

void NB_PER_ISA(nb_encode_bgra8)(uint8_t *restrict out, const nb_row *rows, size_t width,
                                 const nb_coder *coder)
{
    const nb_row swapped = { { rows->of[NB_Z], rows->of[NB_Y], rows->of[NB_X], rows->of[NB_VALUE] } };
    NB_PER_ISA(nb_encode_rgba8)(out, &swapped, width, coder);
}

void NB_PER_ISA(nb_unbias)(const nb_row *vectors, const float *const stored[3], float scale, float offset,
                           size_t width)
{
    for (size_t x = 0; x < width; x += NB_LANES) {
        const nb_vf vx = nb_load(stored[0] + x) * scale + offset;
        const nb_vf vy = nb_load(stored[1] + x) * scale + offset;
        const nb_vf vz = stored[2] ? nb_load(stored[2] + x) * scale + offset
                                   : nb_sqrt(nb_max(1.0f - vx * vx - vy * vy, nb_splat(0)));
        nb_store(vectors->of[NB_X] + x, vx);
        nb_store(vectors->of[NB_Y] + x, vy);
        nb_store(vectors->of[NB_Z] + x, vz);
    }
}
