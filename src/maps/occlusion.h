/* Ambient occlusion as a map's value: the share of the cosine-weighted sky that a texel sees over its
 * horizons. */
#ifndef NB_MAPS_OCCLUSION_H
#define NB_MAPS_OCCLUSION_H

#include "maps/normals.h"
#include "maps/occlusion_kernels.h"

typedef struct nb_occlusion_map {
    nb_map map;
    const nb_normal_map *normals;
    nb_plane padded; /* The heights, with each cell's columns carried `margin` past both its sides. */
    uint32_t margin;
    nb_horizon_rule rule;
    struct {
        int32_t x, y;
    } offsets[NB_DIRECTIONS][NB_MOST_STEPS][2];
} nb_occlusion_map;

/* `normals` is borrowed, and its field's edges are settled. `radius` is in texels. Destroy the map either
 * way. */
bool nb_occlusion_map_create(nb_occlusion_map *occlusion, const nb_normal_map *normals,
                             const nb_normal_recipe *recipe, double radius, nb_worker *worker,
                             nb_error *error);
void nb_occlusion_map_destroy(nb_occlusion_map *occlusion);

#endif
