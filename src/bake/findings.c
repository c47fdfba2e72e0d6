#include "bake/findings.h"

#include "maps/terraces.h"

#include <math.h>

void nb_report_input(nb_report *report, const nb_plan *plan, const nb_input *input)
{
    const nb_options *options = &plan->options;
    const nb_raster *raster = &input->raster;
    report->has_range = raster->layout.number != NB_UNORM && raster->range[0] <= raster->range[1];
    if (report->has_range) {
        report->lowest = (double)raster->range[0];
        report->highest = (double)raster->range[1];
    }
    if (nb_raster_is_coloured(raster))
        report->notes |= NB_NOTE_NOT_GREY;
    if (raster->layout.is_cropped)
        report->notes |= NB_NOTE_DATA_WINDOW;
    if (input->field.has_missing && raster->range[0] > raster->range[1])
        report->notes |= NB_NOTE_ALL_MISSING;
    if (options->alpha == NB_ALPHA_HEIGHT && plan->products->texture.codec->number != NB_FLOAT &&
        (report->lowest < 0 || report->highest > 1))
        report->notes |= NB_NOTE_ALPHA_CLIPPED;

    /* A step that tilts its texels by a degree draws a line that shows. */
    const double tilt_of_unit =
        fabs(plan->recipe.strength_x) / (double)input->field.plane.unit / 2 * NB_DEGREES_PER_RADIAN;
    if (!options->deterrace && options->blur == 0 &&
        (double)nb_terrace_step(&input->field) * tilt_of_unit >= 1)
        report->notes |= NB_NOTE_TERRACED;
}

void nb_add_hints(nb_report *report, const nb_plan *plan, const nb_input *input)
{
    const bool is_flat =
        plan->has_default_scale && report->mean_tilt < 2 && !(report->notes & NB_NOTE_ALL_MISSING);
    if (is_flat && input->raster.alpha_varies && input->raster.plane_count == 1)
        report->notes |= NB_NOTE_HEIGHT_IN_ALPHA;
    else if (is_flat)
        report->notes |= NB_NOTE_NEARLY_FLAT;
    if (plan->has_default_scale && report->mean_tilt > 60 && report->highest - report->lowest > 2)
        report->notes |= NB_NOTE_METRES;
    else if (report->mean_tilt > 80)
        report->notes |= NB_NOTE_NEARLY_VERTICAL;
}
