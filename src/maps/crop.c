#include "maps/crop.h"

#include <string.h>

static void *take_scratch(const nb_map *map, nb_arena *arena)
{
    const nb_map *source = ((const nb_cropped_map *)map)->source;
    nb_map_reader made = { .scratch = nb_take_scratch(source, arena) };
    made.row = nb_take_row(arena, source->width, source->components);
    return nb_arena_copy(arena, &made, sizeof made);
}

static void give_row(const nb_map *map, void *scratch, nb_edges edges, uint32_t y, const nb_row *row)
{
    const nb_cropped_map *cropped = (const nb_cropped_map *)map;
    const nb_map_reader *whole = scratch;
    cropped->source->give_row(cropped->source, whole->scratch, edges, y + cropped->kept.y, &whole->row);
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        if (row->of[c])
            memcpy(row->of[c], whole->row.of[c] + cropped->kept.x, map->width * sizeof(float));
}

nb_cropped_map nb_make_cropped_map(const nb_map *source, nb_rectangle kept)
{
    nb_cropped_map cropped = { nb_map_like(source, kept.width, kept.height, take_scratch, give_row), source,
                               kept };
    cropped.map.is_unit = source->is_unit;
    return cropped;
}
