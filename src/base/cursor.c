#include "base/cursor.h"

#include "base/numbers.h"

#include <string.h>

void nb_cursor_start(nb_cursor *cursor, const nb_source *source, uint64_t position, nb_error *error)
{
    cursor->source = source;
    cursor->position = position;
    cursor->failed = false;
    cursor->error = error;
    cursor->buffer_start = 0;
    cursor->buffer_size = 0;
}

static bool fetch(nb_cursor *cursor, void *bytes, size_t size)
{
    if (size > nb_cursor_remaining(cursor))
        return nb_fail_cut_short(cursor->error);
    if (size > sizeof cursor->buffer / 2)
        return nb_source_read(cursor->source, cursor->position, bytes, size, cursor->error);
    if (cursor->position < cursor->buffer_start ||
        cursor->position + size > cursor->buffer_start + cursor->buffer_size) {
        cursor->buffer_start = cursor->position;
        cursor->buffer_size = NB_MIN(sizeof cursor->buffer, nb_cursor_remaining(cursor));
        if (!nb_source_read(cursor->source, cursor->position, cursor->buffer, cursor->buffer_size,
                            cursor->error))
            return false;
    }
    memcpy(bytes, cursor->buffer + (cursor->position - cursor->buffer_start), size);
    return true;
}

bool nb_cursor_read(nb_cursor *cursor, void *bytes, size_t size)
{
    cursor->failed = cursor->failed || (size > 0 && !fetch(cursor, bytes, size));
    cursor->position += size;
    if (cursor->failed) {
        cursor->buffer_size = 0;
        memset(bytes, 0, size);
    }
    return !cursor->failed;
}
