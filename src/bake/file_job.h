/* One input file to its outputs: skipped if they are current, and published only if all went well. */
#ifndef NB_BAKE_FILE_JOB_H
#define NB_BAKE_FILE_JOB_H

#include "bake/guard.h"
#include "bake/tile_set.h"

/* A plan, and where each of its products goes. */
typedef struct nb_job_plan {
    nb_plan plan;
    char *paths[NB_MAP_KIND_COUNT]; /* NULL for a buffer. */
    bool name_is_chosen[NB_MAP_KIND_COUNT];
} nb_job_plan;

/* Checks the job's options. A job with no output makes one map, for a buffer. Destroy the plan either way. */
bool nb_plan_job(nb_job_plan *planned, const nb_job *job, nb_error *error);
void nb_job_plan_destroy(nb_job_plan *planned);

typedef struct nb_buffer {
    void *bytes;
    size_t size;
} nb_buffer;

/* Reads `source` in place of the job's input. `tiles` is the job's set, if it is a tile. */
bool nb_run_file_job(const nb_job *job, const nb_source *source, const nb_input_set *inputs,
                     nb_tile_set *tiles, nb_buffer *buffer, nb_worker *worker, nb_report *report,
                     nb_error *error);

#endif
