/* From a row of a map, or of one of its mips, to what is stored. */
#ifndef NB_MAPS_FINISH_H
#define NB_MAPS_FINISH_H

#include "maps/map.h"

typedef struct nb_finish {
    const nb_map *map;
    bool is_top;         /* The row is the map's own, not a mip of it. */
    bool stores_vectors; /* Else only the value is wanted. */
    bool biases;         /* Vectors become n/2 + 1/2, for floats. */
    bool dithers;        /* For 8-bit codes. */
} nb_finish;

/* Room for the components that cannot be stored as they are. */
nb_row nb_take_finish_room(const nb_finish *finish, nb_arena *arena, uint32_t width);

/* The result's components lie in `room` or in `row`. */
nb_row nb_finish_row(const nb_finish *finish, const nb_row *room, const nb_row *row, uint32_t width,
                     uint32_t y);

#endif
