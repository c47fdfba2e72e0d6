/* Two jobs that would write one file. */
#ifndef NB_BAKE_COLLISIONS_H
#define NB_BAKE_COLLISIONS_H

#include <normbake/batch.h>

/* Also checks each job's options, on which its files depend. */
bool nb_check_jobs(const nb_job *jobs, size_t count, nb_error *error);

#endif
