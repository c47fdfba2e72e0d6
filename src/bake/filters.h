/* The filters that the options ask for, in their order: de-terracing, detail, blur. */
#ifndef NB_BAKE_FILTERS_H
#define NB_BAKE_FILTERS_H

#include "bake/input.h"

/* How many texels away a filtered height can be swayed from; 0 if there are no filters. */
uint32_t nb_filter_reach(const nb_options *options);

/* The field's edges must be settled. */
bool nb_apply_filters(nb_input *input, nb_worker *worker, nb_error *error);

#endif
