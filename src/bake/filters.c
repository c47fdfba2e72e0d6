#include "bake/filters.h"

#include "maps/blur.h"
#include "maps/terraces.h"

uint32_t nb_filter_reach(const nb_options *options)
{
    return (options->deterrace ? nb_deterrace_reach() : 0) + nb_octaves_reach(options->detail_count) +
           nb_blur_reach(options->blur);
}

static bool deterrace(nb_input *input, nb_worker *worker, nb_error *error)
{
    /* A few flat levels far apart are a design, not rounding: no step is taken to be coarser than eight bits
     * unless the file's depth is, or its range has room for many such steps. */
    const nb_layout *layout = &input->raster.layout;
    const float range = input->raster.range[1] - input->raster.range[0];
    const float code = input->field.plane.unit / (float)NB_MIN(nb_largest_code(layout), 255);
    const float otherwise = layout->number == NB_UNORM   ? code
                            : layout->number == NB_SNORM ? NB_MIN(range / 2, 1)
                                                         : range / 255;
    float step;
    return nb_find_step(&input->field, layout->number == NB_UNORM ? code : range / 8, otherwise, &step,
                        worker, error) &&
           (!(step > 1e-30f) || nb_deterrace(&input->field, step, worker, error));
}

bool nb_apply_filters(nb_input *input, nb_worker *worker, nb_error *error)
{
    const nb_options *options = input->options;
    return (!options->deterrace || deterrace(input, worker, error)) &&
           (!options->detail_count ||
            nb_scale_octaves(&input->field, options->detail, options->detail_count, worker, error)) &&
           (options->blur == 0 || nb_blur(&input->field, options->blur, worker, error));
}
