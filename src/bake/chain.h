/* A map to all the levels of a target: schedules the bands, pass after pass. */
#ifndef NB_BAKE_CHAIN_H
#define NB_BAKE_CHAIN_H

#include "bake/band.h"

typedef struct nb_band_state {
    nb_edge planned, baked; /* The X edge to bake it with early; the one that it has been baked with. */
    nb_tally tally;
} nb_band_state;

typedef struct nb_chain_thread {
    nb_coder coder; /* Lasts from pass to pass. */
    nb_arena arena;
    nb_workspace *space;
} nb_chain_thread;

typedef struct nb_chain {
    nb_pass pass;
    nb_worker *worker;
    nb_stored_map spill;
    nb_band_state *bands;
    uint32_t next_early_band;
    nb_loop early;
    uint32_t *late_bands;
    nb_edges edges;
    nb_chain_thread threads[NB_MAX_THREADS];
} nb_chain;

/* The map and the target are borrowed. `share` is the chain's part of the job's progress.
 * Destroy the chain, before them, whether or not this succeeds. */
bool nb_chain_create(nb_chain *chain, const nb_map *map, const nb_target *target, double share,
                     nb_worker *worker, nb_error *error);
void nb_chain_destroy(nb_chain *chain);

/* While the input is still being read, lets other threads bake the bands that need only its first `rows` rows
 * and touch neither its top nor its bottom. `edge_x` may be a guess. */
void nb_chain_offer(nb_chain *chain, uint32_t rows, nb_edge edge_x);

/* Bakes whatever has not been baked with these edges. */
bool nb_chain_finish(nb_chain *chain, nb_edges edges, nb_tally *tally, nb_error *error);

#endif
