/* One input on its way to its targets, whatever the operation. */
#ifndef NB_BAKE_TASK_H
#define NB_BAKE_TASK_H

#include "bake/chain.h"
#include "bake/side_inputs.h"
#include "bake/tile_set.h"
#include "maps/resample.h"
#include "maps/valued.h"

typedef struct nb_task {
    const nb_plan *plan;
    nb_decoder *decoder;
    const nb_image *view; /* As for nb_raster_prepare(). */
    nb_side_inputs *sides;
    nb_tile_set *tiles; /* NULL unless the heights are those of `job`, which is a tile. */
    const nb_job *job;
    nb_target targets[NB_MAP_KIND_COUNT]; /* For each of the plan's products. */
} nb_task;

nb_target nb_target_for(const nb_plan *plan, unsigned product, nb_put_function *put, void *context);

/* The last stages of every product: a value from a file or a constant, a new size, and the chain. Start it
 * zeroed. */
typedef struct nb_assembly {
    nb_valued_map valued;
    nb_resampled_map resampled;
    nb_chain chain;
} nb_assembly;

/* `map` and `source_alpha`, which may be NULL, are borrowed. End the assembly whether or not this succeeds.
 */
bool nb_assembly_begin(nb_assembly *assembly, const nb_task *task, unsigned product, const nb_map *map,
                       const nb_plane *source_alpha, nb_worker *worker, nb_error *error);

/* Finishes the chain, and reports the normal map's angles. */
bool nb_assembly_finish(nb_assembly *assembly, nb_edges edges, nb_report *report, nb_error *error);
void nb_assembly_end(nb_assembly *assembly);

static inline bool nb_is_assembling(const nb_assembly *assembly)
{
    return assembly->chain.worker != NULL;
}

#endif
