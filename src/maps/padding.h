/* Extends the islands of a map outward: a missing texel takes the normal of the nearest one that has a
 * height. */
#ifndef NB_MAPS_PADDING_H
#define NB_MAPS_PADDING_H

#include "maps/field.h"

/* A texel on an island's rim. Only these can be nearest. */
typedef struct nb_rim_texel {
    uint32_t x, y;
    float of[NB_COVERAGE];
} nb_rim_texel;

typedef struct nb_padded_map {
    nb_map map;
    const nb_map *source;
    uint32_t distance;
    nb_rim_texel *rim;     /* By column, then by row. */
    size_t *column_starts; /* One for each column, and the end. */
} nb_padded_map;

/* `source` is a map of `field`, and is borrowed. Destroy the map whether or not this succeeds. */
bool nb_padded_map_create(nb_padded_map *padded, const nb_map *source, const nb_field *field,
                          uint32_t distance, nb_worker *worker, nb_error *error);
void nb_padded_map_destroy(nb_padded_map *padded);

#endif
