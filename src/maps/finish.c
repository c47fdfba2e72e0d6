#include "maps/finish.h"

#include "maps/finish_kernels.h"

static bool normalises(const nb_finish *finish)
{
    return finish->stores_vectors && !(finish->is_top && finish->map->is_unit);
}

nb_row nb_take_finish_room(const nb_finish *finish, nb_arena *arena, uint32_t width)
{
    const bool changes_vectors = normalises(finish) || (finish->stores_vectors && finish->dithers);
    const bool changes_value = finish->map->value_is_roughness || finish->dithers;
    return nb_take_row(arena, width,
                       (changes_vectors ? NB_VECTOR : 0) | (changes_value ? 1U << NB_VALUE : 0));
}

nb_row nb_finish_row(const nb_finish *finish, const nb_row *room, const nb_row *row, uint32_t width,
                     uint32_t y)
{
    const nb_isa isa = finish->map->isa;
    nb_row stored = { { NULL } };
    if (normalises(finish))
        NB_FOR_ISA(nb_normalise, isa)(room, row, width);
    for (int axis = NB_X; finish->stores_vectors && axis <= NB_Z; axis++)
        stored.of[axis] = (normalises(finish) ? room : row)->of[axis];

    if (finish->map->value_is_roughness)
        NB_FOR_ISA(nb_roughen, isa)(room->of[NB_VALUE], row, width);
    stored.of[NB_VALUE] = (finish->map->value_is_roughness ? room : row)->of[NB_VALUE];

    for (int c = NB_X; finish->dithers && c <= NB_VALUE; c++) {
        if (!stored.of[c])
            continue;
        NB_FOR_ISA(nb_dither, isa)(room->of[c], stored.of[c], (nb_component)c, y, width);
        stored.of[c] = room->of[c];
    }
    return stored;
}
