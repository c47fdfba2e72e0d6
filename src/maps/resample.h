/* A map at another size. Normals are resampled, not heights, so slopes are kept: shrinking takes the mean
 * over each new texel's area, as mips do, and enlarging interpolates linearly. */
#ifndef NB_MAPS_RESAMPLE_H
#define NB_MAPS_RESAMPLE_H

#include "maps/map.h"

typedef struct nb_resampled_map {
    nb_map map;
    const nb_map *source;
    unsigned taps;
    int32_t *first_columns;
    float *weights; /* Of the first tap for each column, then of the second... */
} nb_resampled_map;

/* The source is borrowed. Destroy the map whether or not this succeeds. */
bool nb_resampled_map_create(nb_resampled_map *resampled, const nb_map *source, uint32_t width,
                             uint32_t height, nb_error *error);
void nb_resampled_map_destroy(nb_resampled_map *resampled);

#endif
