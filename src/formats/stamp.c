#include "formats/stamp.h"

#include "base/numbers.h"

#include <string.h>

enum { VERSION = 4, Y_DIRECTION = 5, KIND = 6, OPERATION = 7, FILE_SIZE = 8, HASH = 16 };
static const uint8_t magic[4] = { 'N', 'B', 'A', 'K' };

void nb_pack_stamp(uint8_t bytes[NB_STAMP_SIZE], const nb_stamp *stamp, uint64_t file_size)
{
    memset(bytes, 0, NB_STAMP_SIZE);
    memcpy(bytes, magic, sizeof magic);
    bytes[VERSION] = 1;
    bytes[Y_DIRECTION] = stamp->y == NB_Y_UP ? 'u' : stamp->y == NB_Y_DOWN ? 'd' : 0;
    bytes[KIND] = (uint8_t)stamp->kind;
    bytes[OPERATION] = (uint8_t)stamp->operation;
    nb_put_le64(bytes + FILE_SIZE, file_size);
    memcpy(bytes + HASH, stamp->hash, NB_HASH_SIZE);
}

static bool unpack(const uint8_t bytes[NB_STAMP_SIZE], uint64_t file_size, nb_stamp *stamp)
{
    if (memcmp(bytes, magic, sizeof magic) != 0 || nb_get_le64(bytes + FILE_SIZE) != file_size)
        return false;
    stamp->y = bytes[Y_DIRECTION] == 'u' ? NB_Y_UP : bytes[Y_DIRECTION] == 'd' ? NB_Y_DOWN : NB_Y_DEFAULT;
    stamp->kind = (nb_map_kind)bytes[KIND];
    stamp->operation = (nb_operation)bytes[OPERATION];
    memcpy(stamp->hash, bytes + HASH, NB_HASH_SIZE);
    return true;
}

bool nb_read_stamp_at(const nb_source *source, uint64_t offset, nb_stamp *stamp)
{
    uint8_t bytes[NB_STAMP_SIZE];
    nb_error ignored;
    return nb_source_read(source, offset, bytes, sizeof bytes, &ignored) &&
           unpack(bytes, source->size, stamp);
}

static const char digits[] = "0123456789abcdef";

void nb_spell_stamp(char text[NB_STAMP_TEXT_SIZE], const uint8_t bytes[NB_STAMP_SIZE])
{
    for (size_t i = 0; i + 1 < NB_STAMP_TEXT_SIZE; i++)
        text[i] = digits[i % 2 ? bytes[i / 2] % 16 : bytes[i / 2] / 16];
    text[NB_STAMP_TEXT_SIZE - 1] = '\0';
}

bool nb_read_stamp_text(const char *text, uint64_t file_size, nb_stamp *stamp)
{
    uint8_t bytes[NB_STAMP_SIZE] = { 0 };
    if (strspn(text, digits) != NB_STAMP_TEXT_SIZE - 1)
        return false;
    for (size_t i = 0; i + 1 < NB_STAMP_TEXT_SIZE; i++)
        bytes[i / 2] = (uint8_t)(16 * bytes[i / 2] + (strchr(digits, text[i]) - digits));
    return unpack(bytes, file_size, stamp);
}
