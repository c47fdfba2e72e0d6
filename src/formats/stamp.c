#include "formats/stamp.h"

#include "base/numbers.h"

#include <string.h>

enum { VERSION = 4, Y_DIRECTION = 5, FILE_SIZE = 8, HASH = 16 };
static const uint8_t magic[4] = { 'N', 'B', 'A', 'K' };

void nb_pack_stamp(uint8_t bytes[NB_STAMP_SIZE], const nb_stamp *stamp, uint64_t file_size)
{
    memset(bytes, 0, NB_STAMP_SIZE);
    memcpy(bytes, magic, sizeof magic);
    bytes[VERSION] = 1;
    bytes[Y_DIRECTION] = stamp->y == NB_Y_UP ? 'u' : stamp->y == NB_Y_DOWN ? 'd' : 0;
    nb_put_le64(bytes + FILE_SIZE, file_size);
    memcpy(bytes + HASH, stamp->hash, NB_HASH_SIZE);
}

bool nb_read_stamp_at(const nb_source *source, uint64_t offset, nb_stamp *stamp)
{
    uint8_t bytes[NB_STAMP_SIZE];
    nb_error ignored;
    if (!nb_source_read(source, offset, bytes, sizeof bytes, &ignored) ||
        memcmp(bytes, magic, sizeof magic) != 0 || nb_get_le64(bytes + FILE_SIZE) != source->size)
        return false;
    stamp->y = bytes[Y_DIRECTION] == 'u' ? NB_Y_UP : bytes[Y_DIRECTION] == 'd' ? NB_Y_DOWN : NB_Y_DEFAULT;
    memcpy(stamp->hash, bytes + HASH, NB_HASH_SIZE);
    return true;
}
