/* One texture as files: one that holds every level, or one for each. */
#ifndef NB_BAKE_OUTPUT_H
#define NB_BAKE_OUTPUT_H

#include "bake/band.h"
#include "bake/guard.h"

typedef struct nb_output {
    const nb_container *container;
    nb_texture texture;
    unsigned file_count;
    char *paths[NB_MAX_LEVELS]; /* NULL for a buffer. */
    nb_writer *writers;
    unsigned open_count;
} nb_output;

/* Names the files, and touches none. `path` is as for nb_sink_open(). Destroy the output either way. */
bool nb_output_create(nb_output *output, const nb_container *container, const nb_texture *texture,
                      const char *path, nb_error *error);

/* Discards whatever was not published. */
void nb_output_destroy(nb_output *output);

/* Fails if one of the files must not be replaced. Otherwise, `*is_stamped` says whether they all exist with
 * one stamp, which is then in `*stamp`. */
bool nb_output_inspect(const nb_output *output, const nb_guard *guard, bool *is_stamped, nb_stamp *stamp,
                       nb_error *error);

bool nb_output_touch(const nb_output *output, nb_error *error);

/* In this order. */
bool nb_output_open(nb_output *output, nb_error *error);
nb_put_function nb_output_put;
bool nb_output_seal(nb_output *output, const nb_stamp *stamp, nb_worker *worker, nb_error *error);
bool nb_output_publish(nb_output *output, nb_error *error);

#endif
