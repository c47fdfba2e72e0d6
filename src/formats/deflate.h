/* Deflating a strip of predicted bytes, as hard as the effort says. */
#ifndef NB_FORMATS_DEFLATE_H
#define NB_FORMATS_DEFLATE_H

#include "formats/writer.h"

typedef struct nb_deflater {
    const nb_texture *texture;
    uint8_t *plain; /* Room for the bytes to deflate, and NB_STRIP_SLACK more. */
    uint8_t *out;   /* Room for what they become, and 64 bytes before. */
    uint8_t *tables;
    size_t row_bytes;
} nb_deflater;

/* Lays a deflater out in the thread's scratch, for `size` bytes in all. */
bool nb_start_deflater(nb_deflater *deflater, nb_writer *writer, unsigned thread, size_t size,
                       size_t row_bytes, nb_error *error);

/* Each deflates the first `size` plain bytes to `out`, and returns their new size, or 0 if memory is short.
 * The first gives blocks that are not final and end on a whole byte; the second, a whole zlib stream. */
size_t nb_deflate_blocks(const nb_deflater *deflater, uint8_t *out, size_t size);
size_t nb_deflate_stream(const nb_deflater *deflater, uint8_t *out, size_t size);

/* What goes round such blocks to make a zlib stream: a header; an empty final block and a checksum. */
enum { NB_ZLIB_HEAD = 2, NB_ZLIB_TAIL = 6 };

static inline void nb_begin_zlib(uint8_t *head)
{
    nb_put_le16(head, 0x0178);
}

static inline void nb_end_zlib(uint8_t *tail, uint32_t adler)
{
    nb_put_le16(tail, 3);
    nb_put_be32(tail + 2, adler);
}

/* An estimate, for choosing between predictors. */
size_t nb_deflated_size(const nb_deflater *deflater, size_t size);

#endif
