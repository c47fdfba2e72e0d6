/* Two jobs that would write one file. */
#ifndef NB_BAKE_COLLISIONS_H
#define NB_BAKE_COLLISIONS_H

#include "bake/guard.h"

#include <normbake/batch.h>

/* Also checks each job's options, on which its files depend, and gathers every input. */
bool nb_check_jobs(const nb_job *jobs, size_t count, nb_input_set *inputs, nb_error *error);

#endif
