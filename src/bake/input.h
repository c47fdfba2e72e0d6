/* A decoder's heights as a field, with what is missing marked. */
#ifndef NB_BAKE_INPUT_H
#define NB_BAKE_INPUT_H

#include "bake/side_inputs.h"
#include "maps/field.h"

typedef struct nb_input {
    const nb_options *options;
    nb_decoder *decoder;
    nb_side_inputs *sides;
    nb_raster raster;
    nb_field field; /* Its edges are the options', so may be `auto`. */
} nb_input;

/* Reads the side inputs, and makes room for the heights. `view` is as for nb_raster_prepare(). Destroy the
 * input whether or not this succeeds. Messages name the file. */
bool nb_input_begin(nb_input *input, const nb_options *options, nb_decoder *decoder, nb_side_inputs *sides,
                    const nb_image *view, nb_isa isa, nb_worker *worker, nb_error *error);

/* Then these, in this order. */
bool nb_input_decode(nb_input *input, nb_error *error);
bool nb_input_mark_missing(nb_input *input, nb_error *error);
void nb_input_destroy(nb_input *input);

/* Whether options or tags may make texels missing, apart from those that are not finite. */
bool nb_input_is_masked(const nb_input *input);

/* NULL if the input has none, or none was asked for. */
const nb_plane *nb_input_alpha(const nb_input *input);

#endif
