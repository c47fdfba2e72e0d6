/* A map's detail laid over a base of normals. */
#ifndef NB_MAPS_BLEND_H
#define NB_MAPS_BLEND_H

#include "maps/map.h"

typedef struct nb_blended_map {
    nb_map map;
    const nb_map *detail, *base;
} nb_blended_map;

/* Both are borrowed, and of one size and direction. */
nb_blended_map nb_make_blended_map(const nb_map *detail, const nb_map *base);

#endif
