/* One height map, from its decoder to a target. */
#ifndef NB_BAKE_BAKE_H
#define NB_BAKE_BAKE_H

#include "bake/band.h"
#include "bake/plan.h"

/* `view` is as for nb_raster_prepare(). Adds what it finds to the report. */
bool nb_bake(const nb_plan *plan, nb_decoder *decoder, const nb_image *view, const nb_target *target,
             nb_worker *worker, nb_report *report, nb_error *error);

#endif
