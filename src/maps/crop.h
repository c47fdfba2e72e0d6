/* A rectangle of a map: a tile, less the margin that it borrowed from its neighbours. */
#ifndef NB_MAPS_CROP_H
#define NB_MAPS_CROP_H

#include "maps/map.h"

typedef struct nb_rectangle {
    uint32_t x, y, width, height;
} nb_rectangle;

typedef struct nb_cropped_map {
    nb_map map;
    const nb_map *source;
    nb_rectangle kept;
} nb_cropped_map;

/* The source is borrowed. */
nb_cropped_map nb_make_cropped_map(const nb_map *source, nb_rectangle kept);

#endif
