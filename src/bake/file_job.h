/* One input file to its outputs: skipped if they are current, and published only if all went well. */
#ifndef NB_BAKE_FILE_JOB_H
#define NB_BAKE_FILE_JOB_H

#include "bake/guard.h"
#include "bake/tile_set.h"

typedef struct nb_buffer {
    void *bytes;
    size_t size;
} nb_buffer;

typedef struct nb_job_setting {
    const nb_source *source; /* Read in place of the job's input. */
    const nb_input_set *inputs;
    nb_tile_set *tiles;    /* The job's set, if it is a tile. */
    const nb_batch *batch; /* That holds the job; or NULL. */
    nb_buffer *buffer;     /* For a job with no output. */
} nb_job_setting;

bool nb_run_file_job(const nb_job *job, const nb_job_setting *setting, nb_worker *worker, nb_report *report,
                     nb_error *error);

#endif
