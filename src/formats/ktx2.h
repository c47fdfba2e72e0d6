/* The KTX2 header, as byte offsets, and its keys. */
#ifndef NB_FORMATS_KTX2_H
#define NB_FORMATS_KTX2_H

#include "base/source.h"

#define NB_KTX2_MAGIC "\xABKTX 20\xBB\r\n\x1A\n"

enum {
    NB_KTX2_FORMAT = 12,
    NB_KTX2_TYPE_SIZE = 16,
    NB_KTX2_WIDTH = 20,
    NB_KTX2_HEIGHT = 24,
    NB_KTX2_DEPTH = 28,
    NB_KTX2_LAYERS = 32,
    NB_KTX2_FACES = 36,
    NB_KTX2_LEVELS = 40,
    NB_KTX2_SCHEME = 44,
    NB_KTX2_DESCRIPTOR = 48, /* An offset and a length, as is the next. */
    NB_KTX2_KEYS = 56,
    NB_KTX2_HEADER = 80,
    NB_KTX2_LEVEL_ENTRY = 24 /* An offset, a stored length and a plain length. */
};

enum { NB_KTX2_PLAIN = 0, NB_KTX2_ZSTD = 2 };

/* Copies the start of a key's value, as a string. False if the source is not KTX2 or lacks the key. */
bool nb_ktx2_find_value(const nb_source *source, const char *key, char *value, size_t size);

#endif
