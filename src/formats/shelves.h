/* For the readers of formats whose rows come in runs that decode apart. Threads that have no file of their
 * own share them out, each through a decoder of its own. */
#ifndef NB_FORMATS_SHELVES_H
#define NB_FORMATS_SHELVES_H

#include "formats/reader.h"

/* Gives `count` packed rows in the decoder's layout, from row `y`. */
typedef bool nb_shelf_function(nb_decoder *decoder, nb_isa isa, uint32_t y, uint32_t count, uint8_t *rows,
                               nb_error *error);

/* Each `y` is a multiple of `chunk_rows`. With `is_serial`, they come in order, and to this decoder alone. */
bool nb_decode_shelves(nb_decoder *decoder, nb_raster *raster, nb_shelf_function *read, uint32_t chunk_rows,
                       bool is_serial, nb_error *error);

#endif
