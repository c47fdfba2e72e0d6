/* Deflate with no matches. The filtered rows of a detailed normal map are noise, in which a search for
 * matches takes most of the time and makes the file larger. */
#ifndef NB_FORMATS_HUFFMAN_H
#define NB_FORMATS_HUFFMAN_H

#include "simd/isa.h"

#include <stddef.h>
#include <stdint.h>

enum { NB_END_OF_BLOCK = 256, NB_SYMBOLS, NB_LONGEST_CODE = 14 };

typedef struct nb_huffman_code {
    uint16_t bits[NB_SYMBOLS]; /* First bit lowest. */
    uint8_t lengths[NB_SYMBOLS];
} nb_huffman_code;

/* A code for every byte, fitted to a sample of `bytes`. */
void nb_fit_huffman_code(nb_huffman_code *code, const uint8_t *bytes, size_t size);

/* What the bytes would take in that code. */
size_t nb_huffman_size(const nb_huffman_code *code, const uint8_t *bytes, size_t size);

/* Writes blocks that are not final and end on a whole byte, and returns their size.
 * `out` has room for twice `size` and 256 more. */
typedef size_t nb_huffman_deflate_kernel(uint8_t *out, const nb_huffman_code *code, const uint8_t *bytes,
                                         size_t size);
NB_DECLARE_PER_ISA(nb_huffman_deflate);

#endif
