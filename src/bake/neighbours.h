/* One tile among its neighbours. */
#ifndef NB_BAKE_NEIGHBOURS_H
#define NB_BAKE_NEIGHBOURS_H

#include "bake/tile_set.h"

typedef bool nb_visit_member_function(void *context, nb_set_member *member, nb_error *error);

/* Visits, in a fixed order, each member that may sway the job's tile; NULL stands for a neighbour that is
 * absent. */
bool nb_visit_surroundings(const nb_tile_set *set, const nb_job *job, nb_visit_member_function *visit,
                           void *context, nb_error *error);

/* One hash for the files of all of those, the tile's own among them. */
bool nb_hash_surroundings(nb_tile_set *set, const nb_job *job, uint8_t hash[NB_HASH_SIZE], nb_error *error);

/* Widens the field by a margin from each neighbour, and settles its edges. `own` becomes where the tile lies
 * in it, and `outer` the rules for the border of the set, as far as this tile meets it. */
bool nb_add_margins(nb_tile_set *set, const nb_job *job, nb_field *field, nb_rectangle *own, nb_edges *outer,
                    nb_worker *worker, nb_error *error);

#endif
