#include "bake/side_inputs.h"

#include "bake/names.h"

#include <stdlib.h>

const char *nb_side_pattern(const nb_options *options, nb_side_kind kind)
{
    const char *const patterns[NB_SIDE_KIND_COUNT] = { options->roughness_file,
                                                       options->mask == NB_MASK_FILE ? options->mask_file
                                                                                     : NULL,
                                                       options->base_file, options->against_file };
    return patterns[kind];
}

static bool open_side(nb_side_input *side, const nb_options *options, const nb_layout *heights,
                      nb_error *error)
{
    side->options = (nb_options){ .max_texels = options->max_texels,
                                  .flip_x = options->flip_x,
                                  .flip_y = options->flip_y };
    if (!nb_source_open(&side->source, side->path, error) ||
        !nb_decoder_open(&side->decoder, &side->source, &side->options, error))
        return false;
    const nb_layout *own = &side->decoder.layout;
    if (nb_upright_width(own) == nb_upright_width(heights) &&
        nb_upright_height(own) == nb_upright_height(heights))
        return true;
    return nb_fail(error, NB_ERROR_UNSUPPORTED,
                   "it is %ux%u, but the map that it goes with is %ux%u; make them one size",
                   nb_upright_width(own), nb_upright_height(own), nb_upright_width(heights),
                   nb_upright_height(heights));
}

bool nb_open_side_inputs(nb_side_inputs *sides, const nb_options *options, const char *input,
                         const nb_layout *heights, nb_error *error)
{
    *sides = (nb_side_inputs){ 0 };
    for (int kind = 0; kind < NB_SIDE_KIND_COUNT; kind++) {
        const char *pattern = nb_side_pattern(options, (nb_side_kind)kind);
        nb_side_input *side = &sides->of[kind];
        if (!pattern)
            continue;
        side->path = nb_side_path(input, pattern, options, error);
        if (!side->path)
            return false;
        if (!open_side(side, options, heights, error))
            return nb_blame(error, side->path);
    }
    return true;
}

bool nb_decode_side_inputs(nb_side_inputs *sides, nb_isa isa, nb_worker *worker, nb_error *error)
{
    for (nb_side_input *side = sides->of; side < sides->of + NB_SIDE_KIND_COUNT; side++) {
        if (!side->path)
            continue;
        if (side >= &sides->of[NB_SIDE_BASE]) {
            if (!nb_read_normals(&side->normals, &side->raster, &side->decoder, isa, worker, NULL, NULL,
                                 error))
                return false;
            continue;
        }
        /* A mask may be painted in its alpha. */
        const nb_layout *layout = &side->decoder.layout;
        const bool keeps_alpha =
            side == &sides->of[NB_SIDE_MASK] && layout->channels > 1 && nb_has_channel(layout, 'a');
        side->raster = (nb_raster){ .layout = *layout,
                                    .isa = isa,
                                    .worker = worker,
                                    .plane_count = 1 + keeps_alpha,
                                    .channels = { NB_CHANNEL_R, NB_CHANNEL_A } };
        if (!nb_raster_prepare(&side->raster, NULL, error) ||
            !side->decoder.reader->decode(&side->decoder, &side->raster, error))
            return nb_blame(error, side->path);
    }
    return true;
}

void nb_close_side_inputs(nb_side_inputs *sides)
{
    for (nb_side_input *side = sides->of; side < sides->of + NB_SIDE_KIND_COUNT; side++) {
        nb_raster_destroy(&side->raster);
        nb_decoder_close(&side->decoder);
        nb_source_close(&side->source);
        free(side->path);
        side->path = NULL;
    }
}
