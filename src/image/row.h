/* One row of a map on its way to an encoder, as planar floats. */
#ifndef NB_IMAGE_ROW_H
#define NB_IMAGE_ROW_H

#include "base/memory.h"
#include "base/numbers.h"
#include "simd/isa.h"

/* The value is a normal map's alpha, or all that a one-channel map stores. Where a map has
 * coverage, that is each texel's weight in an average, and its vectors come multiplied by it. */
typedef enum nb_component { NB_X, NB_Y, NB_Z, NB_VALUE, NB_COVERAGE, NB_COMPONENT_COUNT } nb_component;

/* The weights of texels with no height: too small to sway one that has, yet enough to fill a mip where none
 * does. */
#define NB_PADDED_WEIGHT 0x1p-30f
#define NB_MISSING_WEIGHT 0x1p-56f

enum { NB_VECTOR = 1U << NB_X | 1U << NB_Y | 1U << NB_Z };

/* A component that the map lacks is NULL. */
typedef struct nb_row {
    float *of[NB_COMPONENT_COUNT];
} nb_row;

/* Floats with spare room on both sides, which kernels may read and write, so that neither borders nor tails
 * need a branch. */
static inline float *nb_take_floats(nb_arena *arena, size_t count)
{
    const size_t before = NB_MAX_LANES;
    const size_t after = (size_t)5 * NB_MAX_LANES;
    float *floats = nb_arena_take(arena, (before + count + after) * sizeof(float));
    return floats ? floats + before : NULL;
}

/* `components` has bit 1 << c set for each component c. */
static inline nb_row nb_take_row(nb_arena *arena, size_t width, unsigned components)
{
    nb_row row = { { NULL } };
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        if (components & (1U << c))
            row.of[c] = nb_take_floats(arena, width);
    return row;
}

#endif
