/* One height map, from its decoder to its targets. */
#ifndef NB_BAKE_BAKE_H
#define NB_BAKE_BAKE_H

#include "bake/band.h"
#include "bake/side_inputs.h"
#include "bake/tile_set.h"

typedef struct nb_bake_task {
    const nb_plan *plan;
    nb_decoder *decoder;
    const nb_image *view; /* As for nb_raster_prepare(). */
    nb_side_inputs *sides;
    nb_tile_set *tiles; /* NULL unless the heights are those of `job`, which is a tile. */
    const nb_job *job;
    nb_target targets[NB_MAP_KIND_COUNT]; /* For each of the plan's products. */
} nb_bake_task;

/* Adds what it finds to the report. */
bool nb_bake(const nb_bake_task *task, nb_worker *worker, nb_report *report, nb_error *error);

/* Roughly the most bytes that it will hold. */
uint64_t nb_estimate_memory(const nb_plan *plan, const nb_layout *layout);

nb_target nb_target_for(const nb_plan *plan, unsigned product, nb_put_function *put, void *context);

#endif
