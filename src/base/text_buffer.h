/* Text, or any bytes, gathered in memory. Start it zeroed and free its bytes. A failure sticks, to be checked
 * once. */
#ifndef NB_BASE_TEXT_BUFFER_H
#define NB_BASE_TEXT_BUFFER_H

#include "base/error.h"

#include <stddef.h>

typedef struct nb_text_buffer {
    char *bytes;
    size_t size, capacity;
    bool has_failed;
} nb_text_buffer;

void nb_append(nb_text_buffer *text, const char *format, ...) NB_PRINTF(2);
void nb_append_bytes(nb_text_buffer *text, const void *bytes, size_t size);

static inline bool nb_text_is_whole(const nb_text_buffer *text, nb_error *error)
{
    return !text->has_failed || nb_fail_memory(error);
}

#endif
