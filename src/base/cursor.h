/* Buffered reading of a source from front to back. The first failure sticks, and reads after it give zeros,
 * so a parser may take several fields and check once. */
#ifndef NB_BASE_CURSOR_H
#define NB_BASE_CURSOR_H

#include "base/source.h"

typedef struct nb_cursor {
    const nb_source *source;
    uint64_t position; /* Of the next byte. It may be set freely. */
    bool failed;
    nb_error *error;
    uint64_t buffer_start;
    size_t buffer_size;
    uint8_t buffer[16384];
} nb_cursor;

void nb_cursor_start(nb_cursor *cursor, const nb_source *source, uint64_t position, nb_error *error);
bool nb_cursor_read(nb_cursor *cursor, void *bytes, size_t size);

static inline uint8_t nb_cursor_byte(nb_cursor *cursor)
{
    if (cursor->position - cursor->buffer_start < cursor->buffer_size)
        return cursor->buffer[cursor->position++ - cursor->buffer_start];
    uint8_t byte;
    nb_cursor_read(cursor, &byte, 1);
    return byte;
}

/* A number of `size` bytes, the high one first. */
static inline uint64_t nb_cursor_big_endian(nb_cursor *cursor, unsigned size)
{
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | nb_cursor_byte(cursor);
    return number;
}

static inline uint64_t nb_cursor_remaining(const nb_cursor *cursor)
{
    return cursor->position < cursor->source->size ? cursor->source->size - cursor->position : 0;
}

#endif
