/* For the readers of formats whose rows lie in the file as they are. */
#ifndef NB_FORMATS_ROWS_H
#define NB_FORMATS_ROWS_H

#include "formats/reader.h"
#include "image/storage.h"

/* Such a reader's state, or the start of it. */
typedef struct nb_stored_rows {
    nb_storage storage;
    uint64_t offset;
    bool is_bottom_first;
    unsigned padding; /* Bytes after each row. */
} nb_stored_rows;

/* Fills in the layout and the least size. */
void nb_describe_rows(nb_decoder *decoder, uint64_t width, uint64_t height, unsigned channels);

bool nb_decode_rows(nb_decoder *decoder, nb_raster *raster, nb_error *error);

#endif
