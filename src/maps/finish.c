#include "maps/finish.h"

#include "maps/finish_kernels.h"
#include "maps/normal_kernels.h"

static bool normalises(const nb_finish *finish)
{
    return !(finish->is_top && finish->map->is_unit);
}

nb_row nb_take_finish_room(const nb_finish *finish, nb_arena *arena, uint32_t width)
{
    const bool is_weighted = finish->map->components & 1U << NB_COVERAGE;
    const bool changes_vectors =
        finish->stores_vectors && (normalises(finish) || is_weighted || finish->dithers || finish->biases);
    const bool changes_value = finish->map->value_is_roughness || is_weighted || finish->dithers;
    return nb_take_row(arena, width,
                       (changes_vectors ? NB_VECTOR : 0) | (changes_value ? 1U << NB_VALUE : 0));
}

/* Each returns where the component now lies. */
static float *finish_axis(const nb_finish *finish, float *room, const nb_row *row, nb_component axis,
                          uint32_t width)
{
    const nb_isa isa = finish->map->isa;
    float *values = normalises(finish) ? room : row->of[axis];
    if (!normalises(finish) && row->of[NB_COVERAGE]) {
        NB_FOR_ISA(nb_unweigh, isa)(room, values, row->of[NB_COVERAGE], width);
        values = room;
    }
    if (finish->biases)
        NB_FOR_ISA(nb_scale_row, isa)(room, values, 2, 0.5f, width);
    return finish->biases ? room : values;
}

static float *finish_value(const nb_finish *finish, float *room, const nb_row *row, uint32_t width)
{
    const nb_isa isa = finish->map->isa;
    float *values = row->of[NB_VALUE];
    if (values && finish->map->value_is_weighted) {
        NB_FOR_ISA(nb_unweigh, isa)(room, values, row->of[NB_COVERAGE], width);
        values = room;
    }
    if (finish->map->value_is_roughness)
        NB_FOR_ISA(nb_roughen, isa)(room, values, row, width);
    return finish->map->value_is_roughness ? room : values;
}

nb_row nb_finish_row(const nb_finish *finish, const nb_row *room, const nb_row *row, uint32_t width,
                     uint32_t y)
{
    const nb_isa isa = finish->map->isa;
    nb_row stored = { .of[NB_VALUE] = finish_value(finish, room->of[NB_VALUE], row, width) };
    if (finish->stores_vectors && normalises(finish))
        NB_FOR_ISA(nb_normalise, isa)(room, row, width);
    for (int axis = NB_X; finish->stores_vectors && axis <= NB_Z; axis++)
        stored.of[axis] = finish_axis(finish, room->of[axis], row, (nb_component)axis, width);

    for (int c = NB_X; finish->dithers && c <= NB_VALUE; c++) {
        if (!stored.of[c])
            continue;
        NB_FOR_ISA(nb_dither, isa)(room->of[c], stored.of[c], (nb_component)c, y, width);
        stored.of[c] = room->of[c];
    }
    return stored;
}
