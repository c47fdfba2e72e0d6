/* Heights to normals, with alpha on request. */
#ifndef NB_MAPS_NORMALS_H
#define NB_MAPS_NORMALS_H

#include "maps/normal_kernels.h"

typedef struct nb_normal_recipe {
    double strength_x, strength_y; /* Texels of rise from height 0 to height 1. */
    nb_kernel kernel;
    nb_y y;
    bool invert, invert_sign;
    double curvature_gain;
} nb_normal_recipe;

typedef struct nb_normal_map {
    nb_map map;
    const nb_field *field;
    nb_alpha alpha;
    bool invert;
    nb_slope_rule slope;
    float occlusion_gain;
    nb_bend_rule bend;
} nb_normal_map;

/* The field is borrowed. Of the kinds of `value`, only height, occlusion and curvature are made here. */
nb_normal_map nb_make_normal_map(const nb_field *field, const nb_normal_recipe *recipe, nb_alpha value);

/* Only the weights are filled in. */
nb_slope_rule nb_kernel_weights(nb_kernel kernel);

#endif
