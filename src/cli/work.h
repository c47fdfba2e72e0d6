/* The jobs of one run, and everything that they point to. Start it zeroed. */
#ifndef NB_CLI_WORK_H
#define NB_CLI_WORK_H

#include "base/string_list.h"
#include "cli/settings.h"

typedef struct nb_work {
    nb_job *jobs;
    size_t job_count, job_capacity;
    size_t passed_over;
    nb_strings sources;  /* The lists and recipes that the jobs came from. */
    nb_strings failures; /* Messages about what gave no job. */
    nb_strings kept;
} nb_work;

/* Makes the work own `memory`, and returns it; or NULL, as nb_strings_add() does. */
void *nb_keep(nb_work *work, void *memory, nb_error *error);
nb_options *nb_keep_options(nb_work *work, const nb_options *options, nb_error *error);

/* Adds a job as it is, or after naming its output from `pattern`. */
bool nb_add_job(nb_work *work, const nb_job *job, nb_error *error);
bool nb_add_named_job(nb_work *work, nb_job job, const char *pattern, nb_error *error);

/* Notes a failure that should not stop the rest, if `cause` is of that kind. */
bool nb_carry_on(nb_work *work, nb_error *cause);

void nb_work_destroy(nb_work *work);

#endif
