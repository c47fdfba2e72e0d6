/* Heights to normals, with alpha on request. */
#ifndef NB_MAPS_NORMALS_H
#define NB_MAPS_NORMALS_H

#include "maps/normal_kernels.h"

typedef struct nb_normal_recipe {
    double strength_x, strength_y; /* Texels of rise from height 0 to height 1. */
    nb_kernel kernel;
    nb_y y;
    bool invert, invert_sign;
    nb_alpha alpha;
} nb_normal_recipe;

typedef struct nb_normal_map {
    nb_map map;
    const nb_field *field;
    nb_alpha alpha;
    bool invert;
    nb_slope_rule slope;
    float occlusion_gain;
} nb_normal_map;

/* The field is borrowed. Only height and occlusion give the map a value. */
nb_normal_map nb_make_normal_map(const nb_field *field, const nb_normal_recipe *recipe);

#endif
