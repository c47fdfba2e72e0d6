/* Vectors of the width of the instruction set being compiled for. Only *_kernels.c files include this.
 * Every operation is correctly rounded, so a lane gets the same bits everywhere. */
#ifndef NB_SIMD_VECTOR_H
#define NB_SIMD_VECTOR_H

#include "base/numbers.h"
#include "simd/isa.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

/* NB_EACH_LANE(f, n) lists f(0, n), f(1, n)... for each float lane; NB_EACH_BYTE and NB_EACH_WORD likewise.
 */
#define NB_LIST_2(f, at, n) f(at, n), f((at) + 1, n)
#define NB_LIST_4(f, at, n) NB_LIST_2(f, at, n), NB_LIST_2(f, (at) + 2, n)
#define NB_LIST_8(f, at, n) NB_LIST_4(f, at, n), NB_LIST_4(f, (at) + 4, n)
#define NB_LIST_16(f, at, n) NB_LIST_8(f, at, n), NB_LIST_8(f, (at) + 8, n)
#define NB_LIST_32(f, at, n) NB_LIST_16(f, at, n), NB_LIST_16(f, (at) + 16, n)
#define NB_LIST_64(f, at, n) NB_LIST_32(f, at, n), NB_LIST_32(f, (at) + 32, n)

#if defined(NB_BUILD_AVX512)
#define NB_PER_ISA(name) name##_avx512
#define NB_LANES 16
#define NB_EACH_WORD(f, n) NB_LIST_8(f, 0, n)
#define NB_EACH_LANE(f, n) NB_LIST_16(f, 0, n)
#define NB_EACH_BYTE(f, n) NB_LIST_64(f, 0, n)
#define NB_X86(operation) _mm512_##operation
typedef __m512i nb_x86_integers;
#elif defined(NB_BUILD_AVX2)
#define NB_PER_ISA(name) name##_avx2
#define NB_LANES 8
#define NB_EACH_WORD(f, n) NB_LIST_4(f, 0, n)
#define NB_EACH_LANE(f, n) NB_LIST_8(f, 0, n)
#define NB_EACH_BYTE(f, n) NB_LIST_32(f, 0, n)
#define NB_X86(operation) _mm256_##operation
typedef __m256i nb_x86_integers;
#else
#define NB_PER_ISA(name) name##_baseline
#define NB_LANES 4
#define NB_EACH_WORD(f, n) NB_LIST_2(f, 0, n)
#define NB_EACH_LANE(f, n) NB_LIST_4(f, 0, n)
#define NB_EACH_BYTE(f, n) NB_LIST_16(f, 0, n)
#ifdef __x86_64__
#define NB_X86(operation) _mm_##operation
typedef __m128i nb_x86_integers;
#endif
#endif

enum { NB_VECTOR_BYTES = 4 * NB_LANES };

typedef float nb_vf __attribute__((vector_size(NB_VECTOR_BYTES)));
typedef int32_t nb_vi __attribute__((vector_size(NB_VECTOR_BYTES))); /* Also what comparing floats gives. */
typedef uint32_t nb_vu __attribute__((vector_size(NB_VECTOR_BYTES)));
typedef uint8_t nb_vb __attribute__((vector_size(NB_VECTOR_BYTES)));
typedef uint64_t nb_vw __attribute__((vector_size(NB_VECTOR_BYTES)));

#define NB_INLINE static inline __attribute__((always_inline))

/* Picks elements of `a` followed by `b`. `indices` is the integer vector type with elements of their size. */
#ifdef __clang__
#define NB_SHUFFLE(indices, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define NB_SHUFFLE(indices, a, b, ...) __builtin_shuffle(a, b, (indices){ __VA_ARGS__ })
#endif

#define NB_SAME(lane, value) (value)
#define NB_COUNT_FROM(lane, first) ((lane) + (first))
#define NB_ALTERNATE(lane, first) (2 * (lane) + (first))

NB_INLINE nb_vf nb_splat(float value)
{
    return (nb_vf){ NB_EACH_LANE(NB_SAME, value) };
}

/* 0, 1, 2... */
NB_INLINE nb_vf nb_lane_numbers(void)
{
    return (nb_vf){ NB_EACH_LANE(NB_COUNT_FROM, 0) };
}

NB_INLINE nb_vf nb_load(const float *from)
{
    nb_vf vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

NB_INLINE void nb_store(float *to, nb_vf vector)
{
    memcpy(to, &vector, sizeof vector);
}

NB_INLINE nb_vb nb_load_bytes(const uint8_t *from)
{
    nb_vb vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

NB_INLINE nb_vf nb_select(nb_vi condition, nb_vf chosen, nb_vf otherwise)
{
    return (nb_vf)((condition & (nb_vi)chosen) | (~condition & (nb_vi)otherwise));
}

NB_INLINE nb_vb nb_select_bytes(nb_vb condition, nb_vb chosen, nb_vb otherwise)
{
    return (condition & chosen) | (~condition & otherwise);
}

/* `value` where the condition holds, else zero. */
NB_INLINE nb_vf nb_keep(nb_vi condition, nb_vf value)
{
    return (nb_vf)(condition & (nb_vi)value);
}

NB_INLINE nb_vi nb_is_number(nb_vf value)
{
    return value == value; // NOLINT(misc-redundant-expression): false for NaN
}

NB_INLINE nb_vf nb_abs(nb_vf value)
{
    return (nb_vf)((nb_vi)value & INT32_MAX);
}

/* The even and the odd elements of `a` followed by `b`. */
NB_INLINE nb_vf nb_evens(nb_vf a, nb_vf b)
{
    return NB_SHUFFLE(nb_vi, a, b, NB_EACH_LANE(NB_ALTERNATE, 0));
}

NB_INLINE nb_vf nb_odds(nb_vf a, nb_vf b)
{
    return NB_SHUFFLE(nb_vi, a, b, NB_EACH_LANE(NB_ALTERNATE, 1));
}

/* Shuffles are cheapest within each four lanes. */
#define NB_ALTERNATE_IN_FOURS(lane, first) \
    ((lane) / 4 * 4 + (lane) % 2 * 2 + (first) + (lane) / 2 % 2 * NB_LANES)
#define NB_UNZIP(word, unused) ((word)*2 % (NB_LANES / 2) + (word)*2 / (NB_LANES / 2))

NB_INLINE nb_vf nb_alternate_in_fours(nb_vf a, nb_vf b, bool is_odd)
{
    return is_odd ? NB_SHUFFLE(nb_vi, a, b, NB_EACH_LANE(NB_ALTERNATE_IN_FOURS, 1))
                  : NB_SHUFFLE(nb_vi, a, b, NB_EACH_LANE(NB_ALTERNATE_IN_FOURS, 0));
}

/* nb_evens() plus nb_odds(). */
NB_INLINE nb_vf nb_pair_sums(nb_vf a, nb_vf b)
{
    const nb_vw sums = (nb_vw)(nb_alternate_in_fours(a, b, false) + nb_alternate_in_fours(a, b, true));
    return (nb_vf)NB_SHUFFLE(nb_vw, sums, sums, NB_EACH_WORD(NB_UNZIP, 0));
}

/* Transposes each 4x4 square that four vectors make. */
NB_INLINE void nb_transpose_fours(nb_vf *to, const nb_vf from[4])
{
    nb_vf between[4];
    for (int i = 0; i < 4; i++)
        between[i] = nb_alternate_in_fours(from[i % 2 * 2], from[i % 2 * 2 + 1], i / 2);
    for (int i = 0; i < 4; i++)
        to[i] = nb_alternate_in_fours(between[i % 2 * 2], between[i % 2 * 2 + 1], i / 2);
}

/* Which lanes, counted from `x`, lie within `width`. */
NB_INLINE nb_vi nb_within(size_t x, size_t width)
{
    return nb_lane_numbers() < (float)(width - x);
}

/* Vector extensions have no spelling for the next few. nb_min() and nb_max() give `b` if either is NaN. */
#ifdef __x86_64__
#define NB_SQRT(a) NB_X86(sqrt_ps)(a)
#define NB_LESSER(a, b) NB_X86(min_ps)(a, b)
#define NB_GREATER(a, b) NB_X86(max_ps)(a, b)
#define NB_ON_BYTES(x86, neon, a, b) ((nb_vb)NB_X86(x86)((nb_x86_integers)(a), (nb_x86_integers)(b)))
#else
#define NB_SQRT(a) vsqrtq_f32(a)
#define NB_LESSER(a, b) nb_select((a) < (b), a, b)
#define NB_GREATER(a, b) nb_select((a) > (b), a, b)
#define NB_ON_BYTES(x86, neon, a, b) neon(a, b)
#endif

NB_INLINE nb_vf nb_sqrt(nb_vf value)
{
    return NB_SQRT(value);
}

NB_INLINE nb_vf nb_min(nb_vf a, nb_vf b)
{
    return NB_LESSER(a, b);
}

NB_INLINE nb_vf nb_max(nb_vf a, nb_vf b)
{
    return NB_GREATER(a, b);
}

NB_INLINE nb_vb nb_min_bytes(nb_vb a, nb_vb b)
{
    return NB_ON_BYTES(min_epu8, vminq_u8, a, b);
}

NB_INLINE nb_vb nb_max_bytes(nb_vb a, nb_vb b)
{
    return NB_ON_BYTES(max_epu8, vmaxq_u8, a, b);
}

/* max(a - b, 0). */
NB_INLINE nb_vb nb_excess_bytes(nb_vb a, nb_vb b)
{
    return NB_ON_BYTES(subs_epu8, vqsubq_u8, a, b);
}

/* NaN becomes `low`. */
NB_INLINE nb_vf nb_clamp(nb_vf value, float low, float high)
{
    return nb_min(nb_max(value, nb_splat(low)), nb_splat(high));
}

/* To the nearest whole number, ties to even, for sizes under 2^22. A zero may have either sign. */
NB_INLINE nb_vf nb_round(nb_vf value)
{
#if defined(NB_BUILD_AVX2)
    return _mm256_round_ps(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(__aarch64__)
    return vrndnq_f32(value);
#else
    return (value + 0x1.8p23f) - 0x1.8p23f;
#endif
}

/* Drops the fraction. */
NB_INLINE nb_vu nb_whole(nb_vf value)
{
    return (nb_vu) __builtin_convertvector(value, nb_vi);
}

/* The angle whose cosine is 1 - `versine`, to 1e-4: Abramowitz and Stegun, 4.4.45. */
NB_INLINE nb_vf nb_angle_of_versine(nb_vf versine)
{
    const nb_vf nearer = nb_min(versine, 2.0f - versine);
    const nb_vf c = 1.0f - nearer;
    const nb_vf angle = nb_sqrt(nearer) * (1.5707288f + c * (-0.2121144f + c * (0.074261f - c * 0.0187293f)));
    return nb_select(versine > 1.0f, 3.14159265f - angle, angle);
}

/* A running total kept in NB_MAX_LANES parts on every instruction set, so that it rounds alike on all. */
typedef struct nb_total {
    nb_vf parts[NB_MAX_LANES / NB_LANES];
} nb_total;

/* Adds the vector that starts at element `x`. */
NB_INLINE void nb_total_add(nb_total *total, size_t x, nb_vf values)
{
    total->parts[x % NB_MAX_LANES / NB_LANES] += values;
}

NB_INLINE double nb_total_value(const nb_total *total)
{
    double sum = 0;
    for (int lane = 0; lane < NB_MAX_LANES; lane++)
        sum += (double)total->parts[lane / NB_LANES][lane % NB_LANES];
    return sum;
}

#endif
