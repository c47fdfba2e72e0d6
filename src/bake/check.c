/* Whether a file is a sound normal map. */
#include "bake/operations.h"

#include "bake/normal_input.h"
#include "formats/writer.h"
#include "maps/direction.h"
#include "maps/soundness.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool check_level(nb_decoded_map normals, const nb_layout *layout, unsigned level,
                        nb_check_report *check, nb_worker *worker, nb_error *error)
{
    const bool is_lossy = layout->is_lossy || nb_sample_bits(layout) < 8;
    nb_soundness found;
    normals.map.is_unit = false;
    if (!nb_measure_soundness(&normals.map, is_lossy ? 0.2f : 0.005f, &found, worker, error))
        return false;
    /* Lossy formats cut the corners of the sphere, the more so the rougher the map. */
    const double slack = is_lossy ? 0.025 + found.of[NB_GRAIN] / 2 : 0.01;
    check->mean_length[level] = found.of[NB_LENGTH];
    if (fabs(found.of[NB_LENGTH] - 1) > slack || (!is_lossy && found.of[NB_FAR_FROM_UNIT] > 0.02))
        check->levels_not_unit |= 1U << level;
    check->faults |= check->levels_not_unit ? NB_FAULT_NOT_UNIT : 0;
    check->faults |= found.of[NB_BELOW_ZERO] > (is_lossy ? 0.01 : 0) ? NB_FAULT_BELOW_ZERO : 0;
    if (level > 0)
        return true;

    /* The sRGB curve takes a half to 0.735, and its inverse takes it to 0.214. */
    const bool is_bent = NB_MAX(fabs(found.of[NB_MEAN_X] - 0.47), fabs(found.of[NB_MEAN_Y] - 0.47)) < 0.15 ||
                         NB_MAX(fabs(found.of[NB_MEAN_X] + 0.57), fabs(found.of[NB_MEAN_Y] + 0.57)) < 0.15;
    check->faults |= is_bent && (check->levels_not_unit || !normals.axes[NB_Z]) &&
                             strlen(normals.packing) + layout->channels > 4
                         ? NB_FAULT_SRGB_CURVE
                         : 0;
    check->faults |= found.of[NB_FLAT_AT_127] > 0.05 && found.of[NB_FLAT_AT_127] > 10 * found.of[NB_FLAT]
                         ? NB_FAULT_FLAT_127
                         : 0;
    return true;
}

static bool check_mip(const nb_task *task, nb_decoded_map normals, const nb_raster *top, unsigned level,
                      nb_check_report *check, nb_error *error)
{
    nb_raster raster;
    const bool ok = nb_read_normal_mip(&normals, &raster, top, task->decoder, level, error) &&
                    check_level(normals, &raster.layout, level, check, top->worker, error);
    nb_raster_destroy(&raster);
    return ok;
}

static bool check_expectations(const nb_task *task, const nb_decoded_map *normals, nb_worker *worker,
                               nb_report *report, nb_error *error)
{
    const nb_options *options = &task->plan->options;
    nb_check_report *check = &report->check;
    bool has_seam[2] = { false, false };
    nb_angles angles = { 0 };
    const nb_side_input *other = &task->sides->of[NB_SIDE_AGAINST];
    if (!nb_correlate_slopes(&normals->map, &check->correlation, error) ||
        (options->expect_tiling && !nb_find_seams(normals, has_seam, worker, error)) ||
        !nb_decode_side_inputs(task->sides, task->plan->isa, worker, error) ||
        (other->path && !nb_measure_difference(&normals->map, &other->normals.map, &angles, worker, error)))
        return false;
    report->y = nb_direction_of(check->correlation);
    report->from_y = nb_labelled_direction(task->decoder->source);
    report->mean_error = nb_mean_degrees(&angles);
    report->largest_error = angles.largest * NB_DEGREES_PER_RADIAN;
    const nb_y known = report->y ? report->y : report->from_y;
    check->faults |= options->expect_y && known && known != options->expect_y ? NB_FAULT_DIRECTION : 0;
    check->faults |= has_seam[0] || has_seam[1] ? NB_FAULT_SEAM : 0;
    return true;
}

bool nb_check(const nb_task *task, nb_worker *worker, nb_report *report, nb_error *error)
{
    nb_decoder *decoder = task->decoder;
    nb_check_report *check = &report->check;
    nb_raster raster;
    nb_decoded_map normals;
    report->levels = NB_MIN(NB_MAX(decoder->level_count, 1), nb_level_count(report->width, report->height));
    bool ok = nb_read_normals(&normals, &raster, decoder, task->plan->isa, worker, NULL, NULL, error) &&
              check_level(normals, &decoder->layout, 0, check, worker, error) &&
              check_expectations(task, &normals, worker, report, error);
    for (unsigned level = 1; ok && level < report->levels; level++)
        ok = check_mip(task, normals, &raster, level, check, error);
    if (ok) {
        check->packing = normals.packing;
        (void)snprintf(check->format, sizeof check->format, "%s%s%s", decoder->reader->name,
                       decoder->codec_name ? " " : "", decoder->codec_name ? decoder->codec_name : "");
    }
    check->faults |= decoder->layout.is_srgb ? NB_FAULT_SRGB_TAG : 0;
    /* In a file of ours, 127 is a true and gentle slope. */
    nb_stamp stamp;
    if (decoder->source && nb_read_stamp(decoder->source, &stamp))
        check->faults &= ~(unsigned)NB_FAULT_FLAT_127;
    nb_raster_destroy(&raster);
    return ok;
}
