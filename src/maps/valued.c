#include "maps/valued.h"

#include "maps/normal_kernels.h"

static void *take_scratch(const nb_map *map, nb_arena *arena)
{
    return nb_take_scratch(((const nb_valued_map *)map)->vectors, arena);
}

static void give_row(const nb_map *map, void *scratch, nb_edges edges, uint32_t y, const nb_row *row)
{
    const nb_valued_map *valued = (const nb_valued_map *)map;
    nb_row vectors = *row;
    vectors.of[NB_VALUE] = NULL;
    valued->vectors->give_row(valued->vectors, scratch, edges, y, &vectors);

    float *values = row->of[NB_VALUE];
    if (valued->plane) {
        nb_plane_load(valued->plane, map->isa, 0, y, map->width, values);
        NB_FOR_ISA(nb_scale_row, map->isa)(values, values, valued->plane->unit, 0, map->width);
    } else {
        for (uint32_t x = 0, width = map->width; x < width; x++)
            values[x] = valued->constant;
    }
    if (map->value_is_roughness)
        NB_FOR_ISA(nb_fourth_power, map->isa)(values, map->width);
    if (map->value_is_weighted)
        NB_FOR_ISA(nb_weigh, map->isa)(values, row->of[NB_COVERAGE], map->width);
}

nb_valued_map nb_make_valued_map(const nb_map *vectors, const nb_plane *plane, float constant,
                                 bool is_roughness)
{
    nb_valued_map valued = { nb_map_like(vectors, vectors->width, vectors->height, take_scratch, give_row),
                             vectors, plane, constant };
    valued.map.components |= 1U << NB_VALUE;
    valued.map.is_unit = vectors->is_unit;
    valued.map.value_is_roughness = is_roughness;
    /* An image's own alpha is averaged by itself. */
    valued.map.value_is_weighted = is_roughness && vectors->components & 1U << NB_COVERAGE;
    return valued;
}
