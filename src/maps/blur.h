/* Blurring heights, and setting their octaves apart. Each leaves the field as floats. */
#ifndef NB_MAPS_BLUR_H
#define NB_MAPS_BLUR_H

#include "maps/field.h"

/* A Gaussian of `sigma` texels. The time grows with its logarithm. */
bool nb_blur(nb_field *field, double sigma, nb_worker *worker, nb_error *error);

/* Scales each of the `count` finest octaves by its gain. */
bool nb_scale_octaves(nb_field *field, const double *gains, unsigned count, nb_worker *worker,
                      nb_error *error);

/* How many texels away each can be swayed from. */
uint32_t nb_blur_reach(double sigma);
uint32_t nb_octaves_reach(unsigned count);

#endif
