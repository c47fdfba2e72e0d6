/* Measures of how sound a level of a normal map is, and of how far two maps are apart. */
#ifndef NB_MAPS_SOUNDNESS_H
#define NB_MAPS_SOUNDNESS_H

#include "base/pool.h"
#include "maps/finish_kernels.h"
#include "maps/map.h"

/* Each is a mean over the texels. */
typedef struct nb_soundness {
    double x, y, length;
    double far_from_unit;     /* The share whose length is off by over 0.1. */
    double below_zero;        /* The share whose Z is under `-slack`. */
    double flat, flat_at_127; /* The shares with X and Y at 128; at 127, or one at each. */
    double grain;             /* The squared distance to the next texel across. */
} nb_soundness;

/* `map` gives its vectors as they are stored. */
bool nb_measure_soundness(const nb_map *map, float slack, nb_soundness *soundness, nb_worker *worker,
                          nb_error *error);

/* Both give unit vectors, and are of one size. */
bool nb_measure_difference(const nb_map *first, const nb_map *second, nb_angles *angles, nb_worker *worker,
                           nb_error *error);

#endif
