/* Small arithmetic, and integers as files store them. */
#ifndef NB_BASE_NUMBERS_H
#define NB_BASE_NUMBERS_H

#include <stddef.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || SIZE_MAX < UINT64_MAX
#error "normbake needs a 64-bit little-endian machine"
#endif

#define NB_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define NB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define NB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define NB_PI 3.141592653589793
#define NB_DEGREES_PER_RADIAN (180 / NB_PI)

/* For samples at any address, such as those after a PNG row's filter byte. */
typedef uint16_t nb_loose_u16 __attribute__((aligned(1), may_alias));
typedef uint32_t nb_loose_u32 __attribute__((aligned(1), may_alias));
typedef uint64_t nb_loose_u64 __attribute__((aligned(1), may_alias));
typedef float nb_loose_f32 __attribute__((aligned(1), may_alias));

/* States what must hold, for the reader and the analyser; UBSan checks it. */
#define NB_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())

static inline size_t nb_round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline uint32_t nb_divide_up(uint32_t value, uint32_t divisor)
{
    NB_ASSUME(divisor > 0);
    return value / divisor + (value % divisor != 0);
}

static inline uint16_t nb_get_le16(const uint8_t *at)
{
    return *(const nb_loose_u16 *)at;
}

static inline uint32_t nb_get_le32(const uint8_t *at)
{
    return *(const nb_loose_u32 *)at;
}

static inline uint64_t nb_get_le64(const uint8_t *at)
{
    return *(const nb_loose_u64 *)at;
}

static inline uint32_t nb_get_be32(const uint8_t *at)
{
    return __builtin_bswap32(nb_get_le32(at));
}

static inline void nb_put_le16(uint8_t *at, uint16_t value)
{
    *(nb_loose_u16 *)at = value;
}

static inline void nb_put_le32(uint8_t *at, uint32_t value)
{
    *(nb_loose_u32 *)at = value;
}

static inline void nb_put_le64(uint8_t *at, uint64_t value)
{
    *(nb_loose_u64 *)at = value;
}

static inline void nb_put_be32(uint8_t *at, uint32_t value)
{
    nb_put_le32(at, __builtin_bswap32(value));
}

#endif
