/* UTF-8. */
#ifndef NB_BASE_UNICODE_H
#define NB_BASE_UNICODE_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* The bytes of the character at `text`, or 0 if it is not sound. */
size_t nb_character_length(const char *character);

/* From `count` units of two bytes. The caller frees it. */
char *nb_utf8_of_utf16(const uint8_t *units, size_t count, bool is_big_endian, nb_error *error);

#endif
