/* The contour steps that rounding leaves in smooth heights. */
#ifndef NB_MAPS_TERRACES_H
#define NB_MAPS_TERRACES_H

#include "maps/field.h"

/* Finds the step that the heights were rounded to, as the plane loads it: the least between two neighbours.
 * If that is over `most`, the map has too few levels to tell, and the step is `otherwise`. */
bool nb_find_step(const nb_field *field, float most, float otherwise, float *step, nb_worker *worker,
                  nb_error *error);

/* Smooths the steps away, moving no height by over half of one. Leaves the field as floats. */
bool nb_deterrace(nb_field *field, float step, nb_worker *worker, nb_error *error);
uint32_t nb_deterrace_reach(void);

/* From a sample of the rows: the step, if much of the map is wide terraces, and otherwise 0. */
float nb_terrace_step(const nb_field *field);

#endif
