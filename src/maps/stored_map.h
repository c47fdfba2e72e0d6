/* A map held whole, as float planes: a small mip level on its way to the levels below. */
#ifndef NB_MAPS_STORED_MAP_H
#define NB_MAPS_STORED_MAP_H

#include "image/plane.h"
#include "maps/map.h"

typedef struct nb_stored_map {
    nb_map map;
    nb_plane planes[NB_COMPONENT_COUNT];
} nb_stored_map;

/* With the components of `like`. Destroy the map whether or not this succeeds. */
bool nb_stored_map_create(nb_stored_map *stored, const nb_map *like, uint32_t width, uint32_t height,
                          nb_error *error);
void nb_stored_map_destroy(nb_stored_map *stored);

void nb_stored_map_set_row(nb_stored_map *stored, uint32_t y, const nb_row *row);

#endif
