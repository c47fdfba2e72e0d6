/* Measures of how sound a level of a normal map is, and of how far two maps are apart. */
#ifndef NB_MAPS_SOUNDNESS_H
#define NB_MAPS_SOUNDNESS_H

#include "base/pool.h"
#include "maps/finish_kernels.h"
#include "maps/map.h"
#include "maps/soundness_kernels.h"

/* The mean of each over the texels. */
typedef struct nb_soundness {
    double of[NB_SYMPTOM_COUNT];
} nb_soundness;

/* `map` gives its vectors as they are stored. */
bool nb_measure_soundness(const nb_map *map, float slack, nb_soundness *soundness, nb_worker *worker,
                          nb_error *error);

/* Both give unit vectors, and are of one size. */
bool nb_measure_difference(const nb_map *first, const nb_map *second, nb_angles *angles, nb_worker *worker,
                           nb_error *error);

#endif
