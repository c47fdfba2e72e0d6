#include "base/numbers.h"
#include "mesh/vec3.h"

#include <normbake/render.h>

float nb_footprint_level(const nb_sampler *sampler, const float across[2], const float down[2])
{
    const float width = (float)sampler->levels->width;
    const float height = (float)sampler->levels->height;
    const nb_vec3 a = { across[0] * width, across[1] * height, 0 };
    const nb_vec3 b = { down[0] * width, down[1] * height, 0 };
    return log2f(NB_MAX(nb_dot(a, a), nb_dot(b, b))) / 2;
}

/* Into 0..1. What is not a number becomes 0. */
static float fold(float coordinate, bool clamps)
{
    coordinate = clamps ? coordinate : coordinate - floorf(coordinate);
    return coordinate > 0 ? NB_MIN(coordinate, 1) : 0;
}

/* The two texels that a coordinate lies between, and the second one's share. */
typedef struct span {
    size_t first, second;
    float share;
} span;

static inline span span_at(const nb_sampler *sampler, float coordinate, uint32_t side)
{
    const bool is_nearest = sampler->filter == NB_FILTER_NEAREST;
    const float place = coordinate * (float)side + (is_nearest ? 1.0f : 0.5f);
    const uint32_t next = (uint32_t)place;
    return (span){ next > 0          ? NB_MIN(next, side) - 1
                   : sampler->clamps ? 0
                                     : side - 1,
                   next < side       ? next
                   : sampler->clamps ? side - 1
                                     : 0,
                   is_nearest ? 0 : place - (float)next };
}

static inline nb_vec3 sample_level(const nb_sampler *sampler, unsigned level, float u, float v)
{
    const nb_picture *picture = &sampler->levels[level];
    const span x = span_at(sampler, u, picture->width);
    const span y = span_at(sampler, v, picture->height);
    const nb_vec3 *top = picture->pixels + y.first * picture->width;
    const nb_vec3 *bottom = picture->pixels + y.second * picture->width;
    return nb_mix(nb_mix(top[x.first], top[x.second], x.share),
                  nb_mix(bottom[x.first], bottom[x.second], x.share), y.share);
}

nb_vec3 nb_sample_at(const nb_sampler *sampler, float u, float v, float level)
{
    u = fold(u, sampler->clamps);
    v = fold(v, sampler->clamps);
    level = level > 0 ? NB_MIN(level, (float)(sampler->level_count - 1)) : 0;
    const bool blends = sampler->filter == NB_FILTER_TRILINEAR;
    const unsigned finer = (unsigned)(blends ? level : level + 0.5f);
    const nb_vec3 value = sample_level(sampler, finer, u, v);
    return blends && level > (float)finer
               ? nb_mix(value, sample_level(sampler, finer + 1, u, v), level - (float)finer)
               : value;
}
