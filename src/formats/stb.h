/* stb_image and stb_image_write, built privately so that they cannot clash with a program's own copies. */
#ifndef NB_FORMATS_STB_H
#define NB_FORMATS_STB_H

#include "formats/reader.h"

/* What stb_image is shown: `head`, then `body` from `body_offset`. It misreads or refuses many sound headers,
 * so a reader parses the real one and makes a plain one that says the same. */
typedef struct nb_stb_input {
    uint8_t head[1200];
    size_t head_size;
    const nb_source *body;
    uint64_t body_offset;
} nb_stb_input;

/* Fails unless the pixels have the decoder's layout. */
bool nb_stb_decode(const nb_decoder *decoder, const nb_stb_input *input, nb_raster *raster, nb_error *error);

/* Each passes a whole file of 8-bit texels to `emit`, a few bytes at a time. */
typedef void nb_stb_emit(void *context, void *bytes, int size);
void nb_stb_write_tga(nb_stb_emit *emit, void *context, int width, int height, int channels,
                      const void *texels);
void nb_stb_write_bmp(nb_stb_emit *emit, void *context, int width, int height, int channels,
                      const void *texels);

#endif
