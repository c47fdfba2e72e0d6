/* The tiles of one surface. What a tile needs of the others, their hashes and their rims, is worked out once,
 * by whichever job asks first. Rims wait in a temporary file, so memory does not grow with the surface. */
#ifndef NB_BAKE_TILE_SET_H
#define NB_BAKE_TILE_SET_H

#include "bake/plan.h"
#include "maps/crop.h"
#include "maps/field.h"

#include <normbake/batch.h>

#include <pthread.h>

/* Arrays of two are by axis: across, then down. */
typedef struct nb_set_member {
    const nb_job *job;
    int64_t place[2];
    pthread_mutex_t lock;
    bool has_hash, has_rim;
    uint8_t hash[NB_HASH_SIZE];
    uint32_t sides[2], depths[2]; /* Of the tile, and of its rim. */
    float unit;
    uint64_t rim_offset;
} nb_set_member;

typedef struct nb_tile_set {
    const nb_options *key; /* Jobs with these options are its members. */
    nb_plan plan;
    nb_set_member *members; /* In reading order. */
    size_t count;
    int64_t first[2], last[2];
    bool has_layout;
    nb_layout layout; /* Of the first tile, whose scale serves them all. */

    pthread_mutex_t verdict_lock;
    nb_edge verdicts[2];
    int rim_file;
    _Atomic uint64_t rim_file_size;
} nb_tile_set;

/* Of the tiles among `jobs` that have the options of the first. Destroy the set whether or not this succeeds.
 */
bool nb_tile_set_create(nb_tile_set *set, const nb_job *jobs, size_t job_count, nb_error *error);
void nb_tile_set_destroy(nb_tile_set *set);

/* NULL if there is none. */
nb_set_member *nb_member_at(const nb_tile_set *set, const int64_t place[2]);

/* How many texels a tile borrows from each neighbour. */
uint32_t nb_tile_margin(const nb_tile_set *set);

/* Each fills in that part of a member, if it is not there yet. Messages name its file. */
bool nb_need_hash(nb_tile_set *set, nb_set_member *member, nb_error *error);
bool nb_need_rim(nb_tile_set *set, nb_set_member *member, nb_worker *worker, nb_error *error);

/* The part of a rim that runs along one side: the first or the last lines of `axis`. The caller destroys the
 * plane. */
bool nb_load_rim(const nb_tile_set *set, const nb_set_member *member, int axis, bool is_last, nb_plane *rim,
                 nb_rectangle *area, nb_error *error);

#endif
