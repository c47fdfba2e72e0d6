/* The files that a bake reads beside its height map. */
#ifndef NB_BAKE_SIDE_INPUTS_H
#define NB_BAKE_SIDE_INPUTS_H

#include "bake/normal_input.h"

typedef enum nb_side_kind {
    NB_SIDE_ROUGHNESS,
    NB_SIDE_MASK,
    NB_SIDE_BASE,
    NB_SIDE_AGAINST,
    NB_SIDE_KIND_COUNT
} nb_side_kind;

/* The option that names it, or NULL. */
const char *nb_side_pattern(const nb_options *options, nb_side_kind kind);

typedef struct nb_side_input {
    char *path;         /* NULL if there is none. */
    nb_options options; /* Those of the bake that bear on a file that is not the height map. */
    nb_source source;
    nb_decoder decoder;
    nb_raster raster;
    nb_decoded_map normals; /* Of a base, or of a map to compare against. */
} nb_side_input;

typedef struct nb_side_inputs {
    nb_side_input of[NB_SIDE_KIND_COUNT];
} nb_side_inputs;

/* Reads their headers, and checks that they are as large as `heights`. `input` is its path, or NULL.
 * Close them whether or not this succeeds. */
bool nb_open_side_inputs(nb_side_inputs *sides, const nb_options *options, const char *input,
                         const nb_layout *heights, nb_error *error);
bool nb_decode_side_inputs(nb_side_inputs *sides, nb_isa isa, nb_worker *worker, nb_error *error);
void nb_close_side_inputs(nb_side_inputs *sides);

/* NULL if there is no such input. */
static inline const nb_plane *nb_side_plane(const nb_side_inputs *sides, nb_side_kind kind)
{
    return sides->of[kind].path ? sides->of[kind].raster.planes : NULL;
}

#endif
