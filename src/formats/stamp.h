/* What an output records about its making. The layout is stored data: see docs/files.md. */
#ifndef NB_FORMATS_STAMP_H
#define NB_FORMATS_STAMP_H

#include "base/source.h"

#include <normbake/options.h>

enum { NB_STAMP_SIZE = 32, NB_STAMP_TEXT_SIZE = 2 * NB_STAMP_SIZE + 1, NB_HASH_SIZE = 16 };

typedef struct nb_stamp {
    nb_y y;
    nb_map_kind kind;
    nb_operation operation;
    uint8_t hash[NB_HASH_SIZE];
} nb_stamp;

void nb_pack_stamp(uint8_t bytes[NB_STAMP_SIZE], const nb_stamp *stamp, uint64_t file_size);

/* False if there is no stamp at `offset`, or if the file is not the size that the stamp records: some
 * programs carry a stamp over into a file that is no longer ours. */
bool nb_read_stamp_at(const nb_source *source, uint64_t offset, nb_stamp *stamp);

/* The same in hexadecimal, for formats that take only text. */
void nb_spell_stamp(char text[NB_STAMP_TEXT_SIZE], const uint8_t bytes[NB_STAMP_SIZE]);
bool nb_read_stamp_text(const char *text, uint64_t file_size, nb_stamp *stamp);

#endif
