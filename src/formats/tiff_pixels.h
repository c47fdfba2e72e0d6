/* From a TIFF's strips or tiles to a raster. */
#ifndef NB_FORMATS_TIFF_PIXELS_H
#define NB_FORMATS_TIFF_PIXELS_H

#include "base/memory.h"
#include "formats/reader.h"
#include "image/storage.h"

#include <tiffio.h>

enum { NB_MOST_TIFF_SAMPLES = 64 };

typedef struct nb_tiff_state {
    TIFF *tiff;
    const nb_decoder *decoder;
    uint64_t position;
    bool has_failed;
    nb_error failure; /* The first since the last call that went well. */

    nb_storage storage;
    uint16_t samples, photometric;
    unsigned planes; /* 1 if the samples of a pixel lie together. */
    const uint16_t *palette[3];
    bool palette_is_8_bit;
    char order[NB_MOST_TIFF_SAMPLES + 1];
    uint32_t chunk_width, chunk_height; /* Of a strip, a tile or a scanline. */
    bool reads_scanlines;

    /* For decoding, and taken when it starts. */
    nb_arena arena;
    nb_layout unpacked; /* The samples, before any palette. */
    uint8_t *chunk, *indices;
} nb_tiff_state;

bool nb_decode_tiff(nb_decoder *decoder, nb_raster *raster, nb_error *error);

/* With the cause that libtiff gave. */
bool nb_fail_tiff(const nb_tiff_state *state, nb_error *error);

#endif
