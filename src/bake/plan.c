#include "bake/plan.h"

#include "base/path.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

nb_options nb_default_options(void)
{
    return (nb_options){ .strength = NAN, .depth = NAN, .depth_metres = NAN, .size_x = NAN, .size_y = NAN };
}

/* Appends to a list that is separated by commas. */
static void add_to_list(char *list, size_t size, const char *name)
{
    const size_t length = strlen(list);
    (void)snprintf(list + length, size - length, "%s%s", length ? ", " : "", name);
}

const nb_container *nb_choose_container(const nb_options *options, const char *path, nb_error *error)
{
    const nb_type type = options ? options->type : NB_TYPE_DEFAULT;
    const char *extension = path ? nb_extension(path) : "";
    const nb_container *container = *extension ? nb_container_named(extension + 1) : NULL;
    if (!container && (type || !*extension))
        container = nb_container_of(type ? type : NB_TYPE_PNG);
    if (container)
        return container;

    char types[128] = "";
    for (int other = 1; nb_type_name((nb_type)other); other++)
        add_to_list(types, sizeof types, nb_type_name((nb_type)other));
    nb_set_error(error, NB_ERROR_ARGUMENT,
                 "not a type that normbake writes; choose from %s, or end a folder with /", types);
    nb_name_error(error, type ? "--type" : path);
    return NULL;
}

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
           check_choice("--y", options->y, NB_Y_UP, error) &&
           check_choice("--kernel", options->kernel, NB_KERNEL_CENTRAL, error) &&
           check_choice("--edge", options->edge_x, NB_EDGE_OPEN, error) &&
           check_choice("--edge", options->edge_y, NB_EDGE_OPEN, error) &&
           check_choice("--channel", options->channel, NB_CHANNEL_LUMA, error) &&
           check_choice("--alpha", options->alpha, NB_ALPHA_SOURCE, error) &&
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

static void fill_defaults(nb_options *options, const nb_container *container)
{
    options->y = options->y ? options->y : NB_Y_DOWN;
    options->edge_x = options->edge_x ? options->edge_x : NB_EDGE_AUTO;
    options->edge_y = options->edge_y ? options->edge_y : NB_EDGE_AUTO;
    options->alpha = options->alpha ? options->alpha : NB_ALPHA_NONE;
    if (!options->format)
        options->format =
            container && options->alpha == NB_ALPHA_NONE ? container->opaque_format : NB_FORMAT_RGBA8;
    if (!options->mips)
        options->mips = container && container->holds_mips ? NB_ALL_MIPS : 1;
}

static bool check_format(const nb_plan *plan, nb_error *error)
{
    const nb_codec *codec = plan->texture.codec;
    if (!codec)
        return nb_fail(error, NB_ERROR_ARGUMENT, "--format has no choice numbered %u", plan->options.format);
    if (plan->options.alpha != NB_ALPHA_NONE && codec->channels != 4)
        return nb_fail(error, NB_ERROR_ARGUMENT,
                       "--alpha needs a format with alpha, such as rgba8; %s has none", codec->name);
    if (!plan->container || plan->container->holds(codec))
        return true;

    char formats[256] = "";
    for (int other = 1; nb_codec_of((nb_format)other); other++)
        if (plan->container->holds(nb_codec_of((nb_format)other)))
            add_to_list(formats, sizeof formats, nb_format_name((nb_format)other));
    return nb_fail(error, NB_ERROR_ARGUMENT,
                   "a .%s file cannot hold %s; choose another --type, or a --format from %s",
                   plan->container->name, codec->name, formats);
}

bool nb_plan_output(nb_plan *plan, const nb_options *options, const nb_container *container, nb_error *error)
{
    *plan = (nb_plan){ .options = options ? *options : nb_default_options(), .container = container };
    if (!check_ranges(&plan->options, error) || !check_scale(&plan->options, error))
        return false;
    fill_defaults(&plan->options, container);
    plan->texture.codec = nb_codec_of(plan->options.format);
    plan->texture.effort = plan->options.effort;
    return check_format(plan, error) && nb_choose_isa(&plan->texture.isa, error);
}

static bool plan_strength(nb_normal_recipe *recipe, const nb_options *options, const nb_layout *layout,
                          nb_error *error)
{
    const double width = nb_upright_width(layout);
    const double height = nb_upright_height(layout);
    if (!isnan(options->strength))
        recipe->strength_x = options->strength;
    else if (!isnan(options->depth))
        recipe->strength_x = options->depth * width;
    else if (!isnan(options->depth_metres))
        recipe->strength_x = options->depth_metres * width / options->size_x;
    else if (isnan(options->size_x))
        recipe->strength_x = NB_MAX(width / 100, 4);
    else if (layout->sample == NB_SAMPLE_F32)
        recipe->strength_x = width / options->size_x;
    else
        return nb_fail(
            error, NB_ERROR_UNSUPPORTED,
            "its samples span 0..1, not metres, so --size needs --depth: the rise from black to white");
    const double texel_aspect =
        isnan(options->size_y) ? 1 : (options->size_x / width) / (options->size_y / height);
    recipe->strength_y = recipe->strength_x * texel_aspect;
    return true;
}

bool nb_plan_input(nb_plan *plan, const nb_layout *layout, nb_report *report, nb_error *error)
{
    const nb_options *options = &plan->options;
    nb_texture *texture = &plan->texture;
    texture->width = nb_upright_width(layout);
    texture->height = nb_upright_height(layout);
    texture->levels = NB_MIN(options->mips, nb_level_count(texture->width, texture->height));
    plan->recipe = (nb_normal_recipe){ .kernel = options->kernel,
                                       .y = options->y,
                                       .invert = options->invert,
                                       .invert_sign = options->invert_sign,
                                       .alpha = options->alpha };
    if (!plan_strength(&plan->recipe, options, layout, error))
        return false;
    *report = (nb_report){ .width = texture->width,
                           .height = texture->height,
                           .bits = layout->bits ? layout->bits : 8 * (unsigned)nb_sample_size(layout->sample),
                           .is_float = layout->sample == NB_SAMPLE_F32,
                           .format = options->format,
                           .levels = texture->levels,
                           .y = options->y,
                           .strength_x = plan->recipe.strength_x,
                           .strength_y = plan->recipe.strength_y };
    return true;
}
