/* Mostly plain loops, which the compiler vectorises for each instruction set. */
#include "image/sample_kernels.h"

#include "image/half.h"
#include "simd/vector.h"

#include <math.h>

void NB_PER_ISA(nb_widen)(float *restrict values, const void *restrict samples, nb_sample sample,
                          size_t count)
{
    if (sample == NB_SAMPLE_U8) {
        for (size_t i = 0; i < count; i++)
            values[i] = (float)((const uint8_t *)samples)[i] * NB_WIDEN_8_TO_16;
    } else if (sample == NB_SAMPLE_U16) {
        for (size_t i = 0; i < count; i++)
            values[i] = ((const nb_loose_u16 *)samples)[i];
    } else {
        memcpy(values, samples, count * sizeof(float));
    }
}

NB_INLINE void pick_every(size_t step, void *restrict picked, const void *restrict samples, nb_sample sample,
                          bool swap, size_t count)
{
    const nb_loose_u16 *shorts = samples;
    const nb_loose_u32 *longs = samples;
    if (sample == NB_SAMPLE_U8) {
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)picked)[i] = ((const uint8_t *)samples)[i * step];
    } else if (sample == NB_SAMPLE_U16 && swap) {
        for (size_t i = 0; i < count; i++)
            ((nb_loose_u16 *)picked)[i] = __builtin_bswap16(shorts[i * step]);
    } else if (sample == NB_SAMPLE_U16) {
        for (size_t i = 0; i < count; i++)
            ((nb_loose_u16 *)picked)[i] = shorts[i * step];
    } else {
        for (size_t i = 0; i < count; i++)
            ((nb_loose_u32 *)picked)[i] = swap ? __builtin_bswap32(longs[i * step]) : longs[i * step];
    }
}

void NB_PER_ISA(nb_pick)(void *restrict picked, const void *restrict samples, nb_sample sample,
                         unsigned channels, bool swap, size_t count)
{
    /* A constant step turns into shuffles. */
    if (channels == 1)
        pick_every(1, picked, samples, sample, swap, count);
    else if (channels == 2)
        pick_every(2, picked, samples, sample, swap, count);
    else if (channels == 3)
        pick_every(3, picked, samples, sample, swap, count);
    else if (channels == 4)
        pick_every(4, picked, samples, sample, swap, count);
    else
        pick_every(channels, picked, samples, sample, swap, count);
}

void NB_PER_ISA(nb_luma)(float *restrict luma, const float *red, const float *green, const float *blue,
                         size_t count)
{
    /* The weights sum to 1. Taken about green, they leave a grey exactly as it is. */
    for (size_t i = 0; i < count; i++)
        luma[i] = green[i] + (0.2125f * (red[i] - green[i]) + 0.0721f * (blue[i] - green[i]));
}

bool NB_PER_ISA(nb_extend_range)(float range[2], const void *values, size_t count)
{
    const nb_loose_f32 *floats = values;
    nb_vf lowest = nb_splat(range[0]);
    nb_vf highest = nb_splat(range[1]);
    nb_vf poison = { 0 };
    for (size_t x = 0; x < count; x += NB_LANES) {
        nb_vf value = nb_splat(floats[x]);
        if (count - x >= NB_LANES)
            memcpy(&value, floats + x, sizeof value);
        else
            memcpy(&value, floats + x, (count - x) * sizeof(float));
        value += value * 0.0f; /* An infinity becomes NaN, which the next two lines pass over. */
        poison += value * 0.0f;
        lowest = nb_min(value, lowest);
        highest = nb_max(value, highest);
    }
    bool is_finite = true;
    for (int lane = 0; lane < NB_LANES; lane++) {
        range[0] = NB_MIN(lowest[lane], range[0]);
        range[1] = NB_MAX(highest[lane], range[1]);
        is_finite &= poison[lane] == 0;
    }
    return is_finite;
}

NB_INLINE float float_of_word(const void *words, size_t i, nb_number number, unsigned bits, bool swap)
{
    if (bits == 16) {
        const uint16_t word =
            swap ? __builtin_bswap16(((const nb_loose_u16 *)words)[i]) : ((const nb_loose_u16 *)words)[i];
        return number == NB_FLOAT ? nb_float_of_half(word) : (float)(int16_t)word;
    }
    if (bits == 32) {
        const uint32_t word =
            swap ? __builtin_bswap32(((const nb_loose_u32 *)words)[i]) : ((const nb_loose_u32 *)words)[i];
        return number == NB_SNORM ? (float)(int32_t)word : (float)word * 0x1p-32f;
    }
    const uint64_t word =
        swap ? __builtin_bswap64(((const nb_loose_u64 *)words)[i]) : ((const nb_loose_u64 *)words)[i];
    double value;
    memcpy(&value, &word, sizeof value);
    return number == NB_FLOAT   ? (float)value
           : number == NB_SNORM ? (float)(int64_t)word
                                : (float)word * 0x1p-64f;
}

NB_INLINE void words_to_floats(nb_loose_f32 *restrict floats, const void *restrict words, size_t count,
                               nb_number number, unsigned bits, bool swap)
{
    for (size_t i = 0; i < count; i++)
        floats[i] = float_of_word(words, i, number, bits, swap);
}

void NB_PER_ISA(nb_words_to_floats)(void *restrict floats, const void *restrict words, size_t count,
                                    nb_number number, unsigned bits, bool swap)
{
    if (bits == 16)
        words_to_floats(floats, words, count, number, 16, swap);
    else if (bits == 32)
        words_to_floats(floats, words, count, number, 32, swap);
    else
        words_to_floats(floats, words, count, number, 64, swap);
}
