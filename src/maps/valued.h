/* A map with a value put beside its vectors: a plane, or a constant. */
#ifndef NB_MAPS_VALUED_H
#define NB_MAPS_VALUED_H

#include "image/plane.h"
#include "maps/map.h"

typedef struct nb_valued_map {
    nb_map map;
    const nb_map *vectors;
    const nb_plane *plane; /* NULL for the constant. */
    float constant;
} nb_valued_map;

/* `vectors` and `plane` are borrowed, and of one size. */
nb_valued_map nb_make_valued_map(const nb_map *vectors, const nb_plane *plane, float constant,
                                 bool is_roughness);

#endif
