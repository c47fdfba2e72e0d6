#include "maps/normals.h"

#include "maps/window.h"

static void *take_scratch(const nb_map *map, nb_arena *arena)
{
    return nb_take_window(arena, ((const nb_normal_map *)map)->field);
}

static void give_alpha(const nb_normal_map *normals, const nb_neighbourhood *around, float *alpha)
{
    const nb_isa isa = normals->map.isa;
    const uint32_t width = normals->map.width;
    if (normals->alpha == NB_ALPHA_OCCLUSION) {
        NB_FOR_ISA(nb_occlusion_row, isa)(alpha, around, normals->occlusion_gain, width);
    } else if (normals->alpha == NB_ALPHA_CURVATURE) {
        NB_FOR_ISA(nb_curvature_row, isa)(alpha, around, &normals->bend, width);
    } else {
        const float unit = normals->field->plane.unit;
        NB_FOR_ISA(nb_scale_row, isa)
        (alpha, around->at[1][1], normals->invert ? -unit : unit, normals->invert, width);
    }
}

static void give_row(const nb_map *map, void *scratch, nb_edges edges, uint32_t y, const nb_row *row)
{
    const nb_normal_map *normals = (const nb_normal_map *)map;
    const nb_neighbourhood around = nb_move_window(scratch, normals->field, edges, y);
    NB_FOR_ISA(nb_normal_row, map->isa)(row, &around, &normals->slope, map->width);
    if (row->of[NB_VALUE])
        give_alpha(normals, &around, row->of[NB_VALUE]);
    if (row->of[NB_VALUE] && row->of[NB_COVERAGE])
        NB_FOR_ISA(nb_weigh, map->isa)(row->of[NB_VALUE], row->of[NB_COVERAGE], map->width);
}

nb_slope_rule nb_kernel_weights(nb_kernel kernel)
{
    static const float weights[][2] = { [NB_KERNEL_PREWITT] = { 1, 1 },
                                        [NB_KERNEL_SOBEL] = { 1, 2 },
                                        [NB_KERNEL_SCHARR] = { 3, 10 },
                                        [NB_KERNEL_CENTRAL] = { 0, 1 } };
    return (nb_slope_rule){ .side = weights[kernel][0], .middle = weights[kernel][1] };
}

nb_normal_map nb_make_normal_map(const nb_field *field, const nb_normal_recipe *recipe, nb_alpha value)
{
    const nb_plane *heights = &field->plane;
    const float side = nb_kernel_weights(recipe->kernel).side;
    const float middle = nb_kernel_weights(recipe->kernel).middle;
    const double per_code = (recipe->invert ? -1 : 1) / (double)heights->unit;
    const double per_sum = per_code / (2 * (double)(2 * side + middle)); /* A difference spans two texels. */
    const bool has_alpha =
        value == NB_ALPHA_HEIGHT || value == NB_ALPHA_OCCLUSION || value == NB_ALPHA_CURVATURE;
    return (nb_normal_map){
        .map = { .width = heights->width,
                 .height = heights->height,
                 .components = NB_VECTOR | (has_alpha ? 1U << NB_VALUE : 0) |
                               (field->has_missing ? 1U << NB_COVERAGE : 0),
                 .is_unit = true,
                 .value_is_weighted = field->has_missing,
                 .isa = field->isa,
                 .take_scratch = take_scratch,
                 .give_row = give_row },
        .field = field,

        .alpha = value,
        .bend = { (float)(recipe->strength_x * per_code), (float)(recipe->strength_y * per_code),
                  (float)recipe->curvature_gain },
        .invert = recipe->invert,
        .slope = { .side = side,
                   .middle = middle,
                   .gain_x = (float)(recipe->strength_x * per_sum),
                   .gain_y = (float)(recipe->strength_y * per_sum * (recipe->y == NB_Y_UP ? -1 : 1)),
                   .sign = recipe->invert_sign ? -1 : 1 },
        .occlusion_gain = (float)((recipe->strength_x + recipe->strength_y) / 2 * per_code / 8),
    };
}
