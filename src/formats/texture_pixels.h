/* One level of a DDS or KTX2 file, from its texels or blocks to a raster. */
#ifndef NB_FORMATS_TEXTURE_PIXELS_H
#define NB_FORMATS_TEXTURE_PIXELS_H

#include "codec/codec.h"
#include "formats/reader.h"

/* Gives the next `size` bytes of the level. */
typedef bool nb_fetch_function(void *context, void *bytes, size_t size, nb_error *error);

/* Fills in the decoder's layout and codec name, given the sides of the top level. */
void nb_describe_texture(nb_decoder *decoder, const nb_codec *codec, uint32_t width, uint32_t height,
                         bool is_srgb);

bool nb_read_texture_pixels(const nb_codec *codec, nb_fetch_function *fetch, void *context, nb_raster *raster,
                            nb_error *error);

/* An nb_fetch_function whose context is an nb_cursor. */
bool nb_fetch_from_cursor(void *cursor, void *bytes, size_t size, nb_error *error);

#endif
