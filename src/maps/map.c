#include "maps/map.h"

nb_map nb_map_like(const nb_map *like, uint32_t width, uint32_t height,
                   nb_take_scratch_function *take_scratch, nb_give_row_function *give_row)
{
    nb_map map = *like;
    map.width = width;
    map.height = height;
    map.is_unit = false;
    map.take_scratch = take_scratch;
    map.give_row = give_row;
    return map;
}

void *nb_take_scratch(const nb_map *map, nb_arena *arena)
{
    return map->take_scratch ? map->take_scratch(map, arena) : NULL;
}

static void take_reader(nb_map_reader *reader, const nb_map *map)
{
    reader->scratch = nb_take_scratch(map, &reader->arena);
    reader->row = nb_take_row(&reader->arena, map->width, map->components);
}

bool nb_map_reader_open(nb_map_reader *reader, const nb_map *map, nb_error *error)
{
    *reader = (nb_map_reader){ 0 };
    take_reader(reader, map);
    if (!nb_arena_open(&reader->arena, error))
        return false;
    take_reader(reader, map);
    return true;
}
