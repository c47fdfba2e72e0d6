/* Filtering and deflating one strip of a PNG, as hard as the effort says. */
#ifndef NB_FORMATS_PNG_DEFLATE_H
#define NB_FORMATS_PNG_DEFLATE_H

#include "formats/writer.h"

/* Each takes the size of the strip with its filter bytes. */
size_t nb_deflated_bound(size_t plain_size);
size_t nb_png_scratch_size(size_t plain_size);

/* Fills `piece->bytes` with deflate blocks, none of them final, and sets its size and Adler-32 checksum. */
bool nb_png_deflate(nb_piece *piece, const nb_strip *strip, const nb_texture *texture, uint8_t *scratch,
                    nb_error *error);

#endif
