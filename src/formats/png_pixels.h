/* The fast path for PNG pixels of 8 and 16 bits: ISA-L inflates, and many rows are unfiltered at once. */
#ifndef NB_FORMATS_PNG_PIXELS_H
#define NB_FORMATS_PNG_PIXELS_H

#include "formats/reader.h"

/* Reads from the first IDAT chunk, at `offset`, to the end of the file, checking every checksum on the way.
 */
bool nb_png_read_pixels(const nb_decoder *decoder, uint64_t offset, bool is_interlaced, nb_raster *raster,
                        nb_error *error);

/* The whole image, or one of the seven small ones of an interlaced file. An empty pass has no rows. */
typedef struct nb_png_pass {
    uint32_t x, y, x_step, y_step, width, height;
    bool is_last;
} nb_png_pass;

static inline unsigned nb_png_pass_count(bool is_interlaced)
{
    return is_interlaced ? 7 : 1;
}

nb_png_pass nb_png_pass_of(const nb_layout *layout, bool is_interlaced, unsigned index);

/* Stores one row of a pass, and returns how many rows of the image are then complete. */
uint32_t nb_png_store_row(nb_raster *raster, const nb_png_pass *pass, uint32_t row, const uint8_t *pixels);

#endif
