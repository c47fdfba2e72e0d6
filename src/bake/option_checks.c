#include "bake/option_checks.h"

#include "base/error.h"

#include <math.h>
#include <stddef.h>

static bool check_number(const char *name, double value, double least, double most, nb_error *error)
{
    return isnan(value) || (value >= least && value <= most) ||
           nb_fail(error, NB_ERROR_ARGUMENT, "%s is %g; it must be from %g to %g", name, value, least, most);
}

static bool check_choice(const char *name, unsigned value, unsigned last, nb_error *error)
{
    return value <= last || nb_fail(error, NB_ERROR_ARGUMENT, "%s has no choice numbered %u", name, value);
}

static bool check_ranges(const nb_options *options, nb_error *error)
{
    return check_number("--strength", options->strength, -1e12, 1e12, error) &&
           check_number("--depth", options->depth, -1e6, 1e6, error) &&
           check_number("--depth", options->depth_metres, -1e9, 1e9, error) &&
           check_number("--size", options->size_x, 1e-9, 1e9, error) &&
           check_number("--size", options->size_y, 1e-9, 1e9, error) &&
           check_number("--roughness", options->roughness, 0, 1, error) &&
           check_choice("the map", options->map, NB_MAP_KIND_COUNT - 1, error) &&
           check_choice("--preset", options->preset, NB_PRESET_SPRITE, error) &&
           check_choice("the operation", options->operation, NB_CHECK, error) &&
           check_choice("--from-y", options->from_y, NB_Y_UP, error) &&
           check_number("--ao-radius", options->ao_radius, 1e-9, 1e9, error) &&
           check_choice("--ao-radius", options->ao_radius_unit, NB_IN_METRES, error) &&
           check_choice("--y", options->y, NB_Y_UP, error) &&
           check_choice("--kernel", options->kernel, NB_KERNEL_CENTRAL, error) &&
           check_choice("--edge", options->edge_x, NB_EDGE_OPEN, error) &&
           check_choice("--edge", options->edge_y, NB_EDGE_OPEN, error) &&
           check_choice("--channel", options->channel, NB_CHANNEL_LUMA, error) &&
           check_choice("--alpha", options->alpha, NB_ALPHA_CURVATURE, error) &&
           check_choice("--effort", options->effort, NB_EFFORT_BEST, error);
}

static bool check_scale(const nb_options *options, nb_error *error)
{
    const char *fault = NULL;
    if (!isnan(options->strength) + !isnan(options->depth) + !isnan(options->depth_metres) > 1)
        fault = "--strength and --depth both set the rise; give one of them";
    else if (!isnan(options->strength) && !isnan(options->size_x))
        fault = "--strength is in texels, so --size has no use; give --depth with --size";
    else if (isnan(options->size_x) && (!isnan(options->depth_metres) || !isnan(options->size_y)))
        fault = "a --depth in real units needs --size, the width of the map";
    return !fault || nb_fail(error, NB_ERROR_ARGUMENT, "%s", fault);
}

static bool check_resize(const nb_resize *resize, nb_error *error)
{
    if (resize->rule == NB_RESIZE_EXACT)
        return check_number("--resize", resize->width, 1, NB_MAX_SIDE, error) &&
               check_number("--resize", resize->height, 1, NB_MAX_SIDE, error);
    if (resize->rule == NB_RESIZE_SCALE)
        return check_number("--resize", isnan(resize->scale) ? 0 : resize->scale, 1e-6, NB_MAX_SIDE, error);
    return check_choice("--resize", resize->rule, NB_RESIZE_MULT4, error);
}

static bool check_companions(const nb_options *options, nb_error *error)
{
    const bool has_roughness = !isnan(options->roughness) || options->roughness_file;
    const bool wants_roughness = options->companions[NB_MAP_ROUGHNESS] || options->map == NB_MAP_ROUGHNESS ||
                                 options->alpha == NB_ALPHA_ROUGHNESS;
    bool wants_any = options->map != NB_MAP_NORMAL || options->operation == NB_HEIGHT;
    for (int kind = NB_MAP_NORMAL + 1; kind < NB_MAP_KIND_COUNT; kind++)
        wants_any |= options->companions[kind] != NULL;

    const bool needs_heights = options->companions[NB_MAP_AO] || options->companions[NB_MAP_CURVATURE] ||
                               (options->map > NB_MAP_ROUGHNESS && options->operation != NB_HEIGHT) ||
                               (options->alpha > NB_ALPHA_NONE && options->alpha != NB_ALPHA_SOURCE &&
                                options->alpha != NB_ALPHA_ROUGHNESS);
    const char *fault = NULL;
    if (has_roughness != wants_roughness)
        fault = "--roughness goes together with --roughness-out or --alpha roughness";
    else if (options->operation != NB_BAKE && needs_heights)
        fault = "height, occlusion and curvature come from a height map, which only a bake reads";
    else if (options->operation == NB_HEIGHT && (wants_roughness || options->resize.rule || options->format))
        fault = "heights take a one-channel --format such as r16 or r32f, and no --resize or --roughness";
    else if (options->map_format && !wants_any)
        fault = "a one-channel --format is for a companion map, such as --roughness-out";
    return !fault || nb_fail(error, NB_ERROR_ARGUMENT, "%s", fault);
}

static bool check_heights(const nb_options *options, nb_error *error)
{
    bool ok =
        check_number("--blur", isnan(options->blur) ? -1 : options->blur, 0, 1000, error) &&
        check_number("--pad", options->pad == NB_PAD_ALL ? 0 : options->pad, 0, NB_MAX_SIDE, error) &&
        check_number("--overlap", options->overlap, 0, NB_MAX_SIDE, error) &&
        check_number("--cell", options->cell_width, options->cell_height > 0, NB_MAX_SIDE, error) &&
        check_number("--cell", options->cell_height, options->cell_width > 0, NB_MAX_SIDE, error) &&
        check_number("--raw", options->raw.height, options->raw.width > 0, UINT32_MAX, error) &&
        check_choice("--raw", options->raw.type, NB_RAW_F32BE, error) &&
        check_choice("--mask", options->mask, options->mask_file ? NB_MASK_FILE : NB_MASK_ALPHA, error) &&
        check_number("the count of --detail", options->detail_count, 0, NB_MAX_OCTAVES, error);
    for (unsigned i = 0; ok && i < options->detail_count; i++)
        ok = check_number("--detail", isnan(options->detail[i]) ? (double)INFINITY : options->detail[i],
                          -1000, 1000, error);
    return ok;
}

bool nb_check_options(const nb_options *options, nb_error *error)
{
    return check_ranges(options, error) && check_scale(options, error) &&
           check_resize(&options->resize, error) && check_heights(options, error) &&
           check_companions(options, error);
}
