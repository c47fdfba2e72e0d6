#include "maps/occlusion.h"

#include <math.h>

/* Half of the directions; the rest are their opposites. Along these, a step lands on a texel or midway
 * between two. */
static const double bearings[NB_DIRECTIONS / 2][2] = { { 1, 0 }, { 1, 0.5 },  { 1, 1 },  { 0.5, 1 },
                                                       { 0, 1 }, { -0.5, 1 }, { -1, 1 }, { -1, 0.5 } };

/* `aspect` is a texel's height over its width. */
static void plan_direction(nb_occlusion_map *occlusion, int d, double radius, double aspect,
                           double rise_of_code)
{
    const int half = NB_DIRECTIONS / 2;
    const double sign = d < half ? 1 : -1;
    const double *bearing = bearings[d % half];
    const double length = sqrt(bearing[0] * bearing[0] + bearing[1] * bearing[1] * aspect * aspect);
    nb_horizon_direction *direction = &occlusion->rule.directions[d];
    direction->x = (float)(sign * bearing[0] / length);
    direction->y = (float)(sign * bearing[1] * aspect / length);

    /* Every texel near by, then ever fewer: the same number for each doubling of the distance. */
    const double reach = NB_MIN(radius / length, occlusion->margin);
    for (int64_t step = 1; (double)step <= NB_MAX(reach, 1) && direction->count < NB_MOST_STEPS;
         step += step < 10 ? 1 : (step + 10) / 10 / 2 * 2) {
        for (int i = 0; i < 2; i++) {
            occlusion->offsets[d][direction->count][i].x =
                (int32_t)(i ? ceil : floor)(sign * bearing[0] * (double)step);
            occlusion->offsets[d][direction->count][i].y =
                (int32_t)(i ? ceil : floor)(sign * bearing[1] * (double)step);
        }
        direction->slope_of_code[direction->count++] = (float)(rise_of_code / (length * (double)step));
    }
}

/* Each direction stands for the sky from halfway to the one before to halfway to the next. */
static void weigh_directions(nb_horizon_rule *rule)
{
    for (int d = 0; d < NB_DIRECTIONS; d++) {
        nb_horizon_direction *own = &rule->directions[d];
        for (int side = -1; side <= 1; side += 2) {
            const nb_horizon_direction *other = &rule->directions[(d + side + NB_DIRECTIONS) % NB_DIRECTIONS];
            const float across = own->x - other->x;
            const float down = own->y - other->y;
            own->weight += sqrtf(across * across + down * down);
        }
    }
}

static size_t padded_column(const nb_occlusion_map *occlusion, uint32_t x)
{
    const uint32_t cell_width = occlusion->normals->field->cell_width;
    return x + (size_t)occlusion->margin * (2 * (cell_width ? x / cell_width : 0) + 1);
}

static void pad_row(void *context, uint32_t y, float *const spare[NB_SPARE_ROWS])
{
    const nb_occlusion_map *occlusion = context;
    const nb_field *field = occlusion->normals->field;
    nb_plane_load(&field->plane, field->isa, 0, y, field->plane.width, spare[0]);
    for (nb_cell cell = { 0, -1 }; cell.last + 1 < field->plane.width;) {
        cell = nb_cell_at((uint32_t)cell.last + 1, field->cell_width, field->plane.width);
        float *padded =
            (float *)nb_plane_row(&occlusion->padded, y) + padded_column(occlusion, (uint32_t)cell.first);
        nb_pad_cell(padded, spare[0], cell, occlusion->margin, field->edges.x);
    }
}

typedef struct occlusion_scratch {
    void *normals;
    const float *rows[NB_DIRECTIONS][NB_MOST_STEPS][2];
} occlusion_scratch;

static void *take_scratch(const nb_map *map, nb_arena *arena)
{
    void *normals = nb_take_scratch(&((const nb_occlusion_map *)map)->normals->map, arena);
    occlusion_scratch *scratch = nb_arena_take(arena, sizeof *scratch);
    if (scratch)
        scratch->normals = normals;
    return scratch;
}

static void give_row(const nb_map *map, void *memory, nb_edges edges, uint32_t y, const nb_row *row)
{
    const nb_occlusion_map *occlusion = (const nb_occlusion_map *)map;
    const nb_field *field = occlusion->normals->field;
    occlusion_scratch *scratch = memory;
    nb_row normals = *row;
    normals.of[NB_VALUE] = NULL;
    occlusion->normals->map.give_row(&occlusion->normals->map, scratch->normals, edges, y, &normals);

    const nb_cell rows = nb_cell_at(y, field->cell_height, map->height);
    for (int d = 0; d < NB_DIRECTIONS; d++) {
        for (size_t i = 0; i < 2 * occlusion->rule.directions[d].count; i++) {
            const int64_t line =
                nb_resolve_line((int64_t)y + occlusion->offsets[d][i / 2][i % 2].y, rows, edges.y);
            /* The last row of the padded plane is all missing. */
            scratch->rows[d][i / 2][i % 2] =
                (const float *)nb_plane_row(&occlusion->padded, line < 0 ? map->height : (uint32_t)line) +
                occlusion->margin + occlusion->offsets[d][i / 2][i % 2].x;
        }
    }
    const float *centre = (const float *)nb_plane_row(&occlusion->padded, y) + occlusion->margin;
    for (nb_cell cell = { 0, -1 }; cell.last + 1 < map->width;) {
        cell = nb_cell_at((uint32_t)cell.last + 1, field->cell_width, map->width);
        const nb_horizon_run run = { (size_t)cell.first,
                                     padded_column(occlusion, (uint32_t)cell.first) - occlusion->margin,
                                     (size_t)(cell.last + 1 - cell.first) };
        NB_FOR_ISA(nb_open_sky, map->isa)(row, centre, &scratch->rows[0][0][0], &occlusion->rule, run);
    }
    if (row->of[NB_COVERAGE])
        NB_FOR_ISA(nb_weigh, map->isa)(row->of[NB_VALUE], row->of[NB_COVERAGE], map->width);
}

bool nb_occlusion_map_create(nb_occlusion_map *occlusion, const nb_normal_map *normals,
                             const nb_normal_recipe *recipe, double radius, nb_worker *worker,
                             nb_error *error)
{
    const nb_field *field = normals->field;
    const uint32_t width = field->plane.width;
    const uint32_t height = field->plane.height;
    /* Past a cell's width, a wrapped view only repeats itself. */
    const uint32_t most = field->cell_width ? NB_MIN(field->cell_width, width) : width;
    *occlusion = (nb_occlusion_map){ .map = nb_map_like(&normals->map, width, height, take_scratch, give_row),
                                     .normals = normals,
                                     .margin = (uint32_t)NB_MAX(NB_MIN(radius, most), 1),
                                     .rule = { .sign = normals->slope.sign,
                                               .sign_y = normals->slope.sign *
                                                         (recipe->y == NB_Y_UP ? -1.0f : 1.0f) } };
    occlusion->map.components |= 1U << NB_VALUE;
    occlusion->map.is_unit = true;
    const double aspect = recipe->strength_y != 0 ? recipe->strength_x / recipe->strength_y : 1;
    for (int d = 0; d < NB_DIRECTIONS; d++)
        plan_direction(occlusion, d, radius, aspect,
                       (recipe->invert ? -1 : 1) * recipe->strength_x / (double)field->plane.unit);
    weigh_directions(&occlusion->rule);

    const size_t padded_width =
        nb_round_up(padded_column(occlusion, width - 1) + 1 + occlusion->margin, NB_MAX_LANES) | NB_MAX_LANES;
    if (!nb_plane_create(&occlusion->padded, (uint32_t)padded_width, height + 1, NB_SAMPLE_F32, 1, error))
        return false;
    for (size_t x = 0; x < padded_width; x++)
        ((float *)nb_plane_row(&occlusion->padded, height))[x] = NAN;
    return nb_for_each_row(worker, height, width, pad_row, occlusion, error);
}

void nb_occlusion_map_destroy(nb_occlusion_map *occlusion)
{
    nb_plane_destroy(&occlusion->padded);
}
