#include "formats/ktx2.h"

#include "base/numbers.h"

#include <string.h>

bool nb_ktx2_find_value(const nb_source *source, const char *key, char *value, size_t size)
{
    enum { MOST_KEYS = 256, LENGTH = 4, LONGEST_KEY = 32 };
    uint8_t bytes[NB_KTX2_HEADER];
    nb_error ignored;
    if (!nb_source_read(source, 0, bytes, sizeof bytes, &ignored) ||
        memcmp(bytes, NB_KTX2_MAGIC, NB_KTX2_FORMAT) != 0)
        return false;
    uint64_t offset = nb_get_le32(bytes + NB_KTX2_KEYS);
    const uint64_t end = offset + nb_get_le32(bytes + NB_KTX2_KEYS + 4);
    const size_t key_size = NB_MIN(strlen(key) + 1, LONGEST_KEY);
    for (int i = 0;
         i < MOST_KEYS && offset < end && nb_source_read(source, offset, bytes, LENGTH + key_size, &ignored);
         i++) {
        const size_t length = nb_get_le32(bytes);
        if (length >= key_size && memcmp(bytes + LENGTH, key, key_size) == 0) {
            memset(value, 0, size);
            return nb_source_read(source, offset + LENGTH + key_size, value,
                                  NB_MIN(length - key_size, size - 1), &ignored);
        }
        offset += LENGTH + nb_round_up(length, 4);
    }
    return false;
}
