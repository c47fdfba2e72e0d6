/* Images in memory. Row 0 is the top, and samples are in the machine's byte order. */
#ifndef NORMBAKE_IMAGE_H
#define NORMBAKE_IMAGE_H

#include <normbake/options.h>

#include <stddef.h>

typedef enum nb_sample {
    NB_SAMPLE_U8,  /* 0..255 spans heights 0..1. */
    NB_SAMPLE_U16, /* 0..65535 spans heights 0..1. */
    NB_SAMPLE_F32  /* Taken as it is. */
} nb_sample;

/* The caller's pixels, which the library only reads. */
typedef struct nb_image {
    const void *pixels;
    uint32_t width, height;
    nb_sample sample;
    unsigned channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA. */
    size_t stride;     /* Bytes from one row to the next; 0 if rows are packed. */
} nb_image;

/* The caller's room for one mip level. */
typedef struct nb_level {
    void *texels;
    size_t stride; /* Bytes from one row, or row of blocks, to the next; 0 if they are packed. */
} nb_level;

/* The number of levels from width x height down to 1x1. */
NB_API unsigned nb_level_count(uint32_t width, uint32_t height);

/* The length of a side at a level: max(1, side >> level). */
NB_API uint32_t nb_level_side(uint32_t side, unsigned level);

/* The bytes of one level with packed rows, given the sides of level 0; 0 if there is no such format. */
NB_API size_t nb_level_size(nb_format format, uint32_t width, uint32_t height, unsigned level);

#endif
