/* Which files may be replaced. */
#ifndef NB_BAKE_GUARD_H
#define NB_BAKE_GUARD_H

#include "formats/stamp.h"

#include <normbake/batch.h>

/* The inputs of a whole call. Start it zeroed, add each, then sort it. */
typedef struct nb_input_set {
    nb_file_id *ids;
    size_t count, capacity;
} nb_input_set;

/* A path that does not exist is passed over. */
bool nb_input_set_add(nb_input_set *inputs, const char *path, nb_error *error);
void nb_input_set_sort(nb_input_set *inputs);

typedef struct nb_guard {
    const nb_input_set *inputs;
    nb_replaces replaces;
    bool overwrite;
} nb_guard;

/* Fails if `path` is an input, or is a name that normbake chose and holds another program's file.
 * `is_side_file` makes the name a chosen one. */
bool nb_guard_inspect(const nb_guard *guard, const char *path, bool is_side_file, bool *is_stamped,
                      nb_stamp *stamp, nb_error *error);

/* The message for NB_REPLACE_NONE. A stamped file passes the guard, as it may yet prove current. */
extern const char nb_already_exists[];

#endif
