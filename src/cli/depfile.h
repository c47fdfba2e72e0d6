/* Which files each job read and wrote, and the same as rules for Make and Ninja. */
#ifndef NB_CLI_DEPFILE_H
#define NB_CLI_DEPFILE_H

#include "base/string_list.h"

typedef struct nb_file_use {
    size_t job, order;
    bool is_output;
    char *path;
} nb_file_use;

/* Start it zeroed. */
typedef struct nb_file_uses {
    nb_file_use *items;
    size_t count, capacity;
} nb_file_uses;

bool nb_note_use(nb_file_uses *uses, size_t job, const char *path, bool is_output, nb_error *error);
void nb_file_uses_destroy(nb_file_uses *uses);

/* Every output also depends on `sources`. Sorts the uses. */
bool nb_write_depfile(nb_file_uses *uses, const nb_strings *sources, const char *path, nb_error *error);

#endif
