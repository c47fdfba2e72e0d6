#include "bake/input.h"

#include "image/half.h"
#include "maps/missing.h"

#include <math.h>

enum { HEIGHT_PLANE, ALPHA_PLANE };

static bool blame(const nb_input *input, nb_error *error)
{
    return input->decoder->source ? nb_blame(error, input->decoder->source->name) : false;
}

bool nb_input_begin(nb_input *input, const nb_options *options, nb_decoder *decoder, nb_side_inputs *sides,
                    const nb_image *view, nb_isa isa, nb_worker *worker, nb_error *error)
{
    const nb_layout *layout = &decoder->layout;
    const bool keeps_alpha = (options->alpha == NB_ALPHA_SOURCE || options->mask == NB_MASK_ALPHA) &&
                             layout->channels > 1 && nb_has_channel(layout, 'a');
    *input = (nb_input){
        .options = options,
        .decoder = decoder,
        .sides = sides,
        .raster = { .layout = *layout,
                    .isa = isa,
                    .worker = worker,
                    .plane_count = 1 + keeps_alpha,
                    .channels = { [HEIGHT_PLANE] = options->channel, [ALPHA_PLANE] = NB_CHANNEL_A } }
    };
    if (options->channel_name && layout->channels > 1 && !layout->has_named_channels) {
        nb_set_error(error, NB_ERROR_UNSUPPORTED,
                     "it has no channel %s; --channel takes r, g, b, a or luma for this format",
                     options->channel_name);
        return blame(input, error);
    }
    if (!nb_decode_side_inputs(sides, isa, worker, error))
        return false;
    if (!nb_raster_prepare(&input->raster, view, error))
        return blame(input, error);
    /* The field owns the heights from here on, as filters replace them. */
    input->field = (nb_field){ .plane = input->raster.planes[HEIGHT_PLANE],
                               .cell_width = options->cell_width,
                               .cell_height = options->cell_height,
                               .edges = { options->edge_x, options->edge_y },
                               .isa = isa };
    input->raster.planes[HEIGHT_PLANE].block = NULL;
    return true;
}

const nb_plane *nb_input_alpha(const nb_input *input)
{
    return input->raster.plane_count > ALPHA_PLANE ? &input->raster.planes[ALPHA_PLANE] : NULL;
}

static nb_missing_rule missing_rule(const nb_input *input)
{
    const nb_layout *layout = &input->raster.layout;
    const nb_raster *mask = &input->sides->of[NB_SIDE_MASK].raster;
    double nodata = !isnan(input->options->nodata) ? input->options->nodata
                    : layout->has_nodata           ? layout->nodata
                                                   : (double)NAN;
    if (layout->number == NB_UNORM)
        nodata = nodata * (double)input->field.plane.unit / nb_largest_code(layout);
    else if (layout->number == NB_FLOAT && layout->bits == 16 && fabs(nodata) < 65504)
        nodata = (double)nb_float_of_half(nb_half_of((float)nodata));
    return (nb_missing_rule){ .nodata = fabs(nodata) > 3e38 ? 3e38f : (float)nodata,
                              .alpha = input->options->mask == NB_MASK_ALPHA ? nb_input_alpha(input) : NULL,
                              .masks = { mask->plane_count > 0 ? &mask->planes[0] : NULL,
                                         mask->plane_count > 1 ? &mask->planes[1] : NULL } };
}

bool nb_input_is_masked(const nb_input *input)
{
    const nb_missing_rule rule = missing_rule(input);
    return !isnan(rule.nodata) || rule.alpha || rule.masks[0];
}

bool nb_input_decode(nb_input *input, nb_error *error)
{
    nb_raster *raster = &input->raster;
    const bool is_ready = raster->is_view && raster->layout.sample != NB_SAMPLE_F32;
    return is_ready || input->decoder->reader->decode(input->decoder, raster, error) || blame(input, error);
}

bool nb_input_mark_missing(nb_input *input, nb_error *error)
{
    nb_raster *raster = &input->raster;
    const nb_missing_rule rule = missing_rule(input);
    return (!raster->has_missing && !nb_input_is_masked(input)) ||
           nb_mark_missing(&input->field, &rule, raster->range, raster->worker, error);
}

void nb_input_destroy(nb_input *input)
{
    nb_plane_destroy(&input->field.plane);
    nb_raster_destroy(&input->raster);
}
