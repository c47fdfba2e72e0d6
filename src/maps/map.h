/* A map gives rows of floats, in any order and to any thread. Every kind of output is one of these, followed
 * by the same mips, encoders and writers. */
#ifndef NB_MAPS_MAP_H
#define NB_MAPS_MAP_H

#include "image/row.h"

#include <normbake/options.h>

/* Settled: wrap, clamp or open. */
typedef struct nb_edges {
    nb_edge x, y;
} nb_edges;

enum { NB_VECTOR = 1U << NB_X | 1U << NB_Y | 1U << NB_Z };

/* The first member of the struct of each kind of map. */
typedef struct nb_map {
    uint32_t width, height;
    unsigned components; /* Bit 1 << c for each nb_component c. */
    bool is_unit;        /* Its vectors need no normalising. */
    nb_isa isa;

    /* Takes one thread's working memory. May be NULL. */
    void *(*take_scratch)(const struct nb_map *map, nb_arena *arena);
    /* Fills `row`. Asking for rows from the top down, with the same edges, is fastest. */
    void (*give_row)(const struct nb_map *map, void *scratch, nb_edges edges, uint32_t y, const nb_row *row);
} nb_map;

#endif
