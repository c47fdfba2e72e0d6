/* One input file to its output: skipped if that is current, and published only if all went well. */
#ifndef NB_BAKE_FILE_JOB_H
#define NB_BAKE_FILE_JOB_H

#include "bake/guard.h"
#include "bake/plan.h"

#include <normbake/batch.h>

typedef struct nb_buffer {
    void *bytes;
    size_t size;
} nb_buffer;

/* Checks the job's options. */
bool nb_plan_job(nb_plan *plan, const nb_job *job, nb_error *error);

/* Reads `source` in place of the job's input. If the job has no output, the file's bytes go to `buffer`. */
bool nb_run_file_job(const nb_job *job, const nb_source *source, const nb_input_set *inputs,
                     nb_buffer *buffer, nb_worker *worker, nb_report *report, nb_error *error);

#endif
