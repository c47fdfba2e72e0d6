#include "base/text_buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(nb_text_buffer *text, size_t size)
{
    nb_error ignored;
    text->has_failed =
        text->has_failed || !nb_reserve(&text->bytes, &text->capacity, text->size + size + 1, 1, &ignored);
    return !text->has_failed;
}

void nb_append(nb_text_buffer *text, const char *format, ...)
{
    /* Most pieces are short, so one try is usually enough. */
    for (size_t room = 256; make_room(text, room);) {
        va_list arguments;
        va_start(arguments, format);
        const size_t length = (size_t)vsnprintf(text->bytes + text->size, room + 1, format, arguments);
        va_end(arguments);
        if (length <= room) {
            text->size += length;
            return;
        }
        room = length;
    }
}

void nb_append_bytes(nb_text_buffer *text, const void *bytes, size_t size)
{
    if (size == 0 || !make_room(text, size))
        return;
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    text->bytes[text->size] = '\0';
}
