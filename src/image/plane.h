/* One channel of a whole image, at the depth of its source. */
#ifndef NB_IMAGE_PLANE_H
#define NB_IMAGE_PLANE_H

#include "base/error.h"
#include "simd/isa.h"

#include <normbake/image.h>

/* Samples are worked on as floats that hold their codes, so that sums and differences are exact. 8-bit codes
 * are multiplied by 257 on the way, which makes a map bake alike at 8 and 16 bits. */
enum { NB_WIDEN_8_TO_16 = 257, NB_FULL_16 = 65535 };

/* A plane that is not borrowed may be read this far past its last row. */
enum { NB_PLANE_SLACK = 512 };

/* Unsigned samples span heights 0 to 1. Signed and float ones are taken as they are. */
typedef enum nb_number { NB_UNORM, NB_SNORM, NB_FLOAT } nb_number;

typedef struct nb_plane {
    uint8_t *samples;
    size_t stride; /* Bytes. */
    uint32_t width, height;
    nb_sample sample;
    float unit;  /* What nb_plane_load() gives for a value of 1. */
    void *block; /* What the samples lie in, or NULL if they are borrowed. */
} nb_plane;

static inline size_t nb_sample_size(nb_sample sample)
{
    return sample == NB_SAMPLE_U8 ? 1 : sample == NB_SAMPLE_U16 ? 2 : 4;
}

static inline void *nb_plane_row(const nb_plane *plane, uint32_t y)
{
    return plane->samples + y * plane->stride;
}

/* The samples are not cleared. */
bool nb_plane_create(nb_plane *plane, uint32_t width, uint32_t height, nb_sample sample, float unit,
                     nb_error *error);
void nb_plane_destroy(nb_plane *plane);

/* Gives `count` samples of row `y`, from column `x`. */
void nb_plane_load(const nb_plane *plane, nb_isa isa, uint32_t x, uint32_t y, size_t count, float *values);

#endif
