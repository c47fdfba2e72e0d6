/* A plan, and where each of its products goes. */
#ifndef NB_BAKE_JOB_PLAN_H
#define NB_BAKE_JOB_PLAN_H

#include "bake/plan.h"

#include <normbake/batch.h>

typedef struct nb_job_plan {
    nb_plan plan;
    char *paths[NB_MAP_KIND_COUNT]; /* NULL for a buffer. */
    nb_replaces replaces[NB_MAP_KIND_COUNT];
} nb_job_plan;

/* Checks the job's options. A job with no output makes one map, for a buffer. Destroy the plan either way. */
bool nb_plan_job(nb_job_plan *planned, const nb_job *job, nb_error *error);
void nb_job_plan_destroy(nb_job_plan *planned);

#endif
