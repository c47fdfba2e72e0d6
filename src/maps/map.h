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

typedef struct nb_map nb_map;

/* Takes one thread's working memory. */
typedef void *nb_take_scratch_function(const nb_map *map, nb_arena *arena);

/* Fills the components that `row` has. Asking from the top down, with the same edges, is fastest. */
typedef void nb_give_row_function(const nb_map *map, void *scratch, nb_edges edges, uint32_t y,
                                  const nb_row *row);

/* The first member of the struct of each kind of map. */
struct nb_map {
    uint32_t width, height;
    unsigned components;     /* Bit 1 << c for each nb_component c. */
    bool is_unit;            /* Its vectors need no normalising, once any coverage is divided out. */
    bool value_is_roughness; /* Its fourth power, which is what averages. */
    bool value_is_weighted;  /* By coverage, as the vectors are. */
    nb_isa isa;
    nb_take_scratch_function *take_scratch; /* May be NULL. */
    nb_give_row_function *give_row;
};

/* The head of a map whose rows are averages of those of `like`. */
nb_map nb_map_like(const nb_map *like, uint32_t width, uint32_t height,
                   nb_take_scratch_function *take_scratch, nb_give_row_function *give_row);

nb_take_scratch_function nb_take_scratch;

/* What one thread needs to read a map. The caller frees the arena's block. */
typedef struct nb_map_reader {
    nb_arena arena;
    void *scratch;
    nb_row row;
} nb_map_reader;

bool nb_map_reader_open(nb_map_reader *reader, const nb_map *map, nb_error *error);

#endif
