#include "bake/plan.h"

#include "bake/option_checks.h"
#include "bake/presets.h"

#include <math.h>

nb_options nb_default_options(void)
{
    return (nb_options){
        .strength = NAN, .depth = NAN, .depth_metres = NAN, .size_x = NAN, .size_y = NAN, .roughness = NAN
    };
}

bool nb_plan_begin(nb_plan *plan, const nb_options *options, nb_error *error)
{
    *plan = (nb_plan){ .options = options ? *options : nb_default_options() };
    nb_options *filled = &plan->options;
    if (!nb_check_options(filled, error))
        return false;
    nb_apply_preset(filled);
    filled->y = filled->y ? filled->y : NB_Y_DOWN;
    filled->edge_x = filled->edge_x ? filled->edge_x : NB_EDGE_AUTO;
    filled->edge_y = filled->edge_y ? filled->edge_y : NB_EDGE_AUTO;
    filled->alpha = filled->alpha ? filled->alpha : NB_ALPHA_NONE;
    return nb_choose_isa(&plan->isa, error);
}

bool nb_plan_add_product(nb_plan *plan, nb_map_kind kind, const nb_container *container, nb_error *error)
{
    nb_product *product = &plan->products[plan->product_count++];
    const bool ok = nb_plan_product(product, &plan->options, kind, container, error);
    product->texture.isa = plan->isa;
    return ok;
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

static uint64_t resize_side(const nb_resize *resize, uint64_t side, uint32_t exact)
{
    uint64_t power = 1;
    switch (resize->rule) {
    case NB_RESIZE_EXACT:
        return exact;
    case NB_RESIZE_SCALE:
        return NB_MAX((uint64_t)((double)side * resize->scale + 0.5), 1);
    case NB_RESIZE_MULT4:
        return NB_MAX((side + 2) / 4 * 4, 4);
    case NB_RESIZE_POW2:
        while (2 * power * power < side * side) /* Nearest as a ratio. */
            power *= 2;
        return power;
    default:
        return side;
    }
}

static bool size_products(nb_plan *plan, const nb_layout *layout, unsigned *notes, nb_error *error)
{
    const nb_resize *resize = &plan->options.resize;
    const uint64_t width = resize_side(resize, nb_upright_width(layout), resize->width);
    const uint64_t height = resize_side(resize, nb_upright_height(layout), resize->height);
    if (!nb_check_extent(width, height, &plan->options, error))
        return nb_blame(error, "after --resize");
    for (nb_product *product = plan->products; product < plan->products + plan->product_count; product++) {
        nb_texture *texture = &product->texture;
        texture->width = (uint32_t)width;
        texture->height = (uint32_t)height;
        texture->levels = NB_MIN(product->most_levels, nb_level_count(texture->width, texture->height));
        if (!nb_check_for_target(&plan->options, product->container, texture, notes, error))
            return false;
    }
    return true;
}

bool nb_plan_input(nb_plan *plan, const nb_layout *layout, nb_report *report, nb_error *error)
{
    const nb_options *options = &plan->options;
    const nb_texture *texture = &plan->products->texture;
    unsigned notes = 0;
    plan->recipe = (nb_normal_recipe){ .kernel = options->kernel,
                                       .y = options->y,
                                       .invert = options->invert,
                                       .invert_sign = options->invert_sign,
                                       .alpha = options->alpha };
    if (!plan_strength(&plan->recipe, options, layout, error) || !size_products(plan, layout, &notes, error))
        return false;
    *report = (nb_report){ .width = nb_upright_width(layout),
                           .height = nb_upright_height(layout),
                           .bits = layout->bits ? layout->bits : 8 * (unsigned)nb_sample_size(layout->sample),
                           .is_float = layout->sample == NB_SAMPLE_F32,
                           .output_width = texture->width,
                           .output_height = texture->height,
                           .format = texture->codec->format,
                           .levels = texture->levels,
                           .y = options->y,
                           .strength_x = plan->recipe.strength_x,
                           .strength_y = plan->recipe.strength_y,
                           .notes = notes };
    return true;
}
