#include "maps/stored_map.h"

#include <string.h>

static void give_row(const nb_map *map, void *scratch, nb_edges edges, uint32_t y, const nb_row *row)
{
    (void)scratch;
    (void)edges;
    const nb_plane *planes = ((const nb_stored_map *)map)->planes;
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        if (row->of[c])
            memcpy(row->of[c], nb_plane_row(&planes[c], y), planes[c].width * sizeof(float));
}

bool nb_stored_map_create(nb_stored_map *stored, const nb_map *like, uint32_t width, uint32_t height,
                          nb_error *error)
{
    *stored = (nb_stored_map){ .map = nb_map_like(like, width, height, NULL, give_row) };
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        if (like->components & (1U << c) &&
            !nb_plane_create(&stored->planes[c], width, height, NB_SAMPLE_F32, 1, error))
            return false;
    return true;
}

void nb_stored_map_destroy(nb_stored_map *stored)
{
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        nb_plane_destroy(&stored->planes[c]);
}

void nb_stored_map_set_row(nb_stored_map *stored, uint32_t y, const nb_row *row)
{
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        if (row->of[c])
            memcpy(nb_plane_row(&stored->planes[c], y), row->of[c], stored->planes[c].width * sizeof(float));
}
