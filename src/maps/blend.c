#include "maps/blend.h"

#include "maps/blend_kernels.h"

typedef struct blend_scratch {
    void *detail;
    nb_map_reader base;
} blend_scratch;

static void *take_scratch(const nb_map *map, nb_arena *arena)
{
    const nb_blended_map *blended = (const nb_blended_map *)map;
    blend_scratch made = { .detail = nb_take_scratch(blended->detail, arena) };
    made.base.scratch = nb_take_scratch(blended->base, arena);
    made.base.row = nb_take_row(arena, map->width, NB_VECTOR);
    return nb_arena_copy(arena, &made, sizeof made);
}

static void give_row(const nb_map *map, void *memory, nb_edges edges, uint32_t y, const nb_row *row)
{
    const nb_blended_map *blended = (const nb_blended_map *)map;
    const blend_scratch *scratch = memory;
    blended->detail->give_row(blended->detail, scratch->detail, edges, y, row);
    blended->base->give_row(blended->base, scratch->base.scratch, edges, y, &scratch->base.row);
    NB_FOR_ISA(nb_reorient, map->isa)(row, &scratch->base.row, map->width);
}

nb_blended_map nb_make_blended_map(const nb_map *detail, const nb_map *base)
{
    return (nb_blended_map){ nb_map_like(detail, detail->width, detail->height, take_scratch, give_row),
                             detail, base };
}
