/* IEEE half-precision floats, without branches, so that loops over them vectorise. */
#ifndef NB_IMAGE_HALF_H
#define NB_IMAGE_HALF_H

#include <stdint.h>
#include <string.h>

static inline uint32_t nb_bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float nb_float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Rounds to the nearest, ties to even; what is too large gives the largest. */
static inline uint32_t nb_half_of(float value)
{
    float size = __builtin_fabsf(value);
    size = size < 65504.0f ? size : 65504.0f;
    const uint32_t bits = nb_bits_of(size);
    const uint32_t normal = (bits - (112U << 23) + 0xFFFU + ((bits >> 13) & 1U)) >> 13;
    /* Adding 1/2 leaves the bits of a subnormal half at the bottom of the float. */
    const uint32_t subnormal = nb_bits_of(size + 0.5f) - nb_bits_of(0.5f);
    return ((nb_bits_of(value) >> 16) & 0x8000U) | (size < 0x1p-14f ? subnormal : normal);
}

static inline float nb_float_of_half(uint32_t half)
{
    const uint32_t size = half & 0x7FFFU;
    const uint32_t normal = (size << 13) + (size >= 0x7C00U ? 224U << 23 : 112U << 23);
    const uint32_t subnormal = nb_bits_of((float)(int32_t)size * 0x1p-24f);
    return nb_float_of_bits((half & 0x8000U) << 16 | (size < 0x400U ? subnormal : normal));
}

#endif
