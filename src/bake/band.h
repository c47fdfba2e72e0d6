/* One band of a map, streamed a row at a time through its mips and its encoder while it is still in cache. */
#ifndef NB_BAKE_BAND_H
#define NB_BAKE_BAND_H

#include "formats/writer.h"
#include "maps/finish_kernels.h"
#include "maps/stored_map.h"

/* As `put` in nb_container. */
typedef bool nb_put_function(void *context, const nb_strip *strip, unsigned thread, nb_error *error);

/* Where encoded strips go. */
typedef struct nb_target {
    nb_texture texture;
    unsigned strip_multiple; /* As in nb_container. */
    bool dithers, biases, measures;
    const nb_level *levels; /* Encoded in place; or NULL, for these: */
    nb_put_function *put;
    void *context;
} nb_target;

/* Odd sides make a level reach into the next band, twice as far for each level. So a pass streams only this
 * many, at the price of 15 rows at most, and spills the next for another pass. */
enum { NB_LEVELS_A_PASS = 4 };

typedef struct nb_pass {
    const nb_map *map;
    const nb_target *target;
    unsigned first_level; /* The one that the map gives. */
    unsigned levels;      /* How many are encoded. */
    nb_stored_map *spill; /* NULL if no more are wanted. */
    uint32_t band_rows, band_count;
} nb_pass;

/* Bands depend on the image and the format alone, never on the threads. */
nb_pass nb_make_pass(const nb_map *map, const nb_target *target, unsigned first_level, nb_stored_map *spill);

/* One past the last row of the map that a band asks for. */
uint32_t nb_band_reach(const nb_pass *pass, uint32_t band);

typedef struct nb_tally {
    nb_angles tilt;  /* Of the rows that were sampled. */
    nb_angles error; /* Of the top level as it decodes, if the target measures it. */
} nb_tally;

/* One thread's buffers. They live in `arena`, whose block the caller frees. The coder is borrowed. */
typedef struct nb_workspace nb_workspace;
nb_workspace *nb_create_workspace(const nb_pass *pass, const nb_coder *coder, nb_arena *arena,
                                  nb_error *error);

bool nb_bake_band(const nb_pass *pass, nb_workspace *space, uint32_t band, nb_edges edges, unsigned thread,
                  nb_tally *tally, nb_error *error);

#endif
