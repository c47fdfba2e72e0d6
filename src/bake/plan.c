#include "bake/plan.h"

#include "bake/option_checks.h"
#include "bake/presets.h"

#include <math.h>

nb_options nb_default_options(void)
{
    return (nb_options){ .strength = NAN,
                         .depth = NAN,
                         .depth_metres = NAN,
                         .size_x = NAN,
                         .size_y = NAN,
                         .roughness = NAN,
                         .nodata = NAN,
                         .ao_radius = NAN };
}

bool nb_plan_begin(nb_plan *plan, const nb_options *options, nb_error *error)
{
    *plan = (nb_plan){ .options = options ? *options : nb_default_options() };
    nb_options *filled = &plan->options;
    if (!nb_check_options(filled, error))
        return false;
    nb_apply_preset(filled);
    filled->y = filled->y || filled->operation != NB_BAKE ? filled->y : NB_Y_DOWN;
    plan->keeps_alpha =
        filled->operation == NB_CONVERT && !filled->alpha && !filled->preset &&
        (!filled->format || (nb_codec_of(filled->format) && nb_has_spare_alpha(nb_codec_of(filled->format))));
    filled->edge_x = filled->edge_x ? filled->edge_x : NB_EDGE_AUTO;
    filled->edge_y = filled->edge_y ? filled->edge_y : NB_EDGE_AUTO;
    filled->alpha = filled->alpha ? filled->alpha : NB_ALPHA_NONE;
    filled->mask = filled->mask_file ? NB_MASK_FILE : filled->mask ? filled->mask : NB_MASK_NONE;
    while (filled->detail_count > 0 && filled->detail[filled->detail_count - 1] == 1)
        filled->detail_count--;
    return nb_choose_isa(&plan->isa, error);
}

bool nb_plan_add_product(nb_plan *plan, nb_map_kind kind, const nb_container *container, nb_error *error)
{
    nb_product *product = &plan->products[plan->product_count++];
    const bool ok = nb_plan_product(product, &plan->options, kind, container, error);
    product->texture.isa = plan->isa;
    return ok;
}

static bool plan_strength(nb_plan *plan, const nb_layout *layout, nb_error *error)
{
    const nb_options *options = &plan->options;
    const double width = NB_MAX((double)nb_upright_width(layout) - options->overlap, 1);
    const double height = NB_MAX((double)nb_upright_height(layout) - options->overlap, 1);
    const bool is_turned = layout->orientation & NB_TRANSPOSED;
    /* The size of a texel, and the rise from height 0 to height 1, in any one unit. */
    nb_ground ground = { 1, 1, NAN };
    if (!isnan(options->size_x)) {
        ground.x = options->size_x / width;
        ground.y = isnan(options->size_y) ? ground.x : options->size_y / height;
    }
    if (!isnan(options->strength))
        ground.rise = options->strength;
    else if (!isnan(options->depth))
        ground.rise = options->depth * width * ground.x;
    else if (!isnan(options->depth_metres))
        ground.rise = options->depth_metres;
    else if (!isnan(options->size_x))
        ground.rise = layout->ground.x > 0         ? layout->ground.rise
                      : layout->number != NB_UNORM ? 1
                                                   : (double)NAN;
    else if (layout->ground.x > 0)
        ground = (nb_ground){ is_turned ? layout->ground.y : layout->ground.x,
                              is_turned ? layout->ground.x : layout->ground.y, layout->ground.rise };
    else
        plan->has_default_scale = true;

    if (plan->has_default_scale)
        ground.rise = NB_MAX(width / 100, 4);
    plan->recipe.strength_x = ground.rise / ground.x;
    plan->recipe.strength_y = ground.rise / ground.y;
    return !isnan(ground.rise) ||
           nb_fail(
               error, NB_ERROR_UNSUPPORTED,
               "its samples span 0..1, not metres, so --size needs --depth: the rise from black to white");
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

bool nb_wants_occlusion(const nb_options *options)
{
    return options->companions[NB_MAP_AO] || options->map == NB_MAP_AO || options->alpha == NB_ALPHA_AO;
}

/* Of the map, of one tile less what it shares, or of one cell. */
static double own_width(const nb_options *options, const nb_layout *layout)
{
    return options->cell_width ? options->cell_width
                               : NB_MAX((double)nb_upright_width(layout) - options->overlap, 1);
}

double nb_occlusion_radius(const nb_options *options, const nb_layout *layout)
{
    const double width = own_width(options, layout);
    const double texel = !isnan(options->size_x) ? options->size_x / nb_upright_width(layout)
                         : layout->ground.x > 0  ? layout->ground.x
                                                 : (double)NAN;
    const double texels_of_unit[] = {
        [NB_IN_TEXELS] = 1, [NB_IN_WIDTHS] = width, [NB_IN_METRES] = 1 / texel
    };
    const double radius = isnan(options->ao_radius)
                              ? NB_MAX(width / 20, 8)
                              : options->ao_radius * texels_of_unit[options->ao_radius_unit];
    return radius > NB_MAX_SIDE ? NB_MAX_SIDE : radius;
}

uint64_t nb_estimate_memory(const nb_plan *plan, const nb_layout *layout)
{
    const nb_options *options = &plan->options;
    const bool is_filtered = options->deterrace || options->detail_count || options->blur > 0;
    const bool may_widen = layout->has_nodata || options->mask != NB_MASK_NONE || !isnan(options->nodata) ||
                           options->operation == NB_HEIGHT;
    const unsigned float_planes = (is_filtered ? 3U : may_widen) + nb_wants_occlusion(options);
    uint64_t bytes = (nb_pixel_size(layout) + float_planes * sizeof(float)) * layout->width * layout->height;
    for (const nb_product *product = plan->products; product < plan->products + plan->product_count;
         product++)
        if (!product->container->holds_mips || product->texture.zstd)
            bytes += nb_image_bytes(product->texture.codec, product->texture.width, product->texture.height);
    return bytes;
}

/* Converting loses nothing unasked, so it plans again once it knows that there is alpha. */
static bool keep_alpha(nb_plan *plan, const nb_layout *layout, nb_error *error)
{
    nb_product *product = plan->products;
    if (!plan->keeps_alpha || product->kind != NB_MAP_NORMAL || layout->channels < 4 ||
        !nb_has_channel(layout, 'a'))
        return true;
    plan->options.alpha = NB_ALPHA_SOURCE;
    const bool ok = nb_plan_product(product, &plan->options, NB_MAP_NORMAL, product->container, error);
    product->texture.isa = plan->isa;
    return ok;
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

bool nb_plan_input(nb_plan *plan, const nb_layout *layout, const nb_layout *scaled_as, nb_report *report,
                   nb_error *error)
{
    const nb_options *options = &plan->options;
    const nb_texture *texture = &plan->products->texture;
    unsigned notes = 0;
    plan->recipe = (nb_normal_recipe){ .kernel = options->kernel,
                                       .y = options->y,
                                       .invert = options->invert,
                                       .invert_sign = options->invert_sign,
                                       .curvature_gain = NB_MAX(own_width(options, scaled_as) / 512, 2) };
    plan->ao_radius = nb_occlusion_radius(options, scaled_as);
    if (isnan(plan->ao_radius))
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "an --ao-radius in real units needs --size");
    if (!plan_strength(plan, scaled_as, error) || !keep_alpha(plan, layout, error) ||
        !size_products(plan, layout, &notes, error))
        return false;
    *report = (nb_report){ .width = nb_upright_width(layout),
                           .height = nb_upright_height(layout),
                           .bits = nb_sample_bits(layout),
                           .is_float = layout->number == NB_FLOAT,
                           .inferred_type = layout->is_inferred ? layout->raw_type : NB_RAW_INFER,
                           .output_width = texture->width,
                           .output_height = texture->height,
                           .format = texture->codec ? texture->codec->format : NB_FORMAT_DEFAULT,
                           .levels = texture->levels,
                           .y = options->y,
                           .strength_x = plan->recipe.strength_x,
                           .strength_y = plan->recipe.strength_y,
                           .notes = notes };
    return true;
}
