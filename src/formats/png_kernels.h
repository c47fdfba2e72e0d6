/* PNG's row filters, both ways. */
#ifndef NB_FORMATS_PNG_KERNELS_H
#define NB_FORMATS_PNG_KERNELS_H

#include "simd/isa.h"

#include <stddef.h>
#include <stdint.h>

typedef enum nb_png_filter {
    NB_FILTER_NONE,
    NB_FILTER_SUB,
    NB_FILTER_UP,
    NB_FILTER_AVERAGE,
    NB_FILTER_PAETH
} nb_png_filter;

/* Rows to give nb_unfilter at a time: a multiple of every vector's bytes. */
enum { NB_UNFILTER_ROWS = 64 };

/* Undoes the filters of `count` rows in place. A row is `stride` bytes, its filter byte first, and the row
 * before the first is there and already undone. A pixel is at most 8 bytes. */
typedef void nb_unfilter_kernel(uint8_t *rows, size_t count, size_t stride, size_t pixel_size);
NB_DECLARE_PER_ISA(nb_unfilter);

/* Filters `size` bytes. All three rows are followed by a vector of spare room. */
typedef void nb_filter_kernel(uint8_t *filtered, const uint8_t *row, const uint8_t *above, size_t size,
                              size_t pixel_size, nb_png_filter filter);
NB_DECLARE_PER_ISA(nb_filter);

#endif
