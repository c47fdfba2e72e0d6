/* The threads of one call: a single OpenMP region whose workers sleep when there is nothing to do.
 *
 * A worker takes a job (a file) and runs it as straight-line code. The job opens loops (over bands, say), and
 * workers that have no job of their own help with them. So a batch runs files side by side, a lone file uses
 * every thread, and one thread alone still does it all. */
#ifndef NB_BASE_POOL_H
#define NB_BASE_POOL_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { NB_MAX_THREADS = 256 };

typedef struct nb_worker nb_worker;

typedef void nb_job_function(void *context, size_t job, nb_worker *worker);

/* Returns when all the jobs have run. Fails if the progress callback cancelled them. */
bool nb_pool_run(const nb_control *control, size_t job_count, nb_job_function *run, void *context,
                 nb_error *error);

/* A pool with one job, whose outcome is the call's. `control` may be NULL. */
typedef bool nb_lone_function(void *context, nb_worker *worker, nb_error *error);
bool nb_pool_run_one(const nb_control *control, nb_lone_function *run, void *context, nb_error *error);

/* Gives the progress callback its chance to cancel, which is a failure. */
bool nb_keep_going(nb_worker *worker, nb_error *error);

/* Waits, helping other jobs, until there is room in the budget for this one's memory or no other holds any.
 * The claim ends with the job. */
void nb_claim_memory(nb_worker *worker, uint64_t bytes);

/* How many threads have no job of their own. */
unsigned nb_spare_threads(nb_worker *worker);

/* Brackets a call to the user's code, so that no two run at once. */
void nb_begin_callback(nb_worker *worker);
void nb_end_callback(nb_worker *worker);

/* One step of a loop. `thread` is below NB_MAX_THREADS, and no two steps run at once with the same one. */
typedef bool nb_step_function(void *context, uint32_t step, unsigned thread, nb_error *error);

typedef struct nb_loop {
    nb_step_function *run;
    void *context;
    double share; /* Of the job's progress, for each step. */

    /* The rest is the pool's. */
    nb_worker *owner;
    struct nb_loop *next;
    uint32_t released, started, running;
    bool failed;
    nb_error error;
} nb_loop;

/* Lets other workers begin the steps below `count` while the owner does something else. The first call opens
 * the loop, which must then be finished or stopped. */
void nb_loop_release(nb_worker *worker, nb_loop *loop, uint32_t count);

/* Joins in until every released step is done, or one has failed. */
bool nb_loop_finish(nb_loop *loop, nb_error *error);

/* Drops the steps that have not begun, and waits for the others. Does nothing if the loop is not open. */
bool nb_loop_stop(nb_loop *loop, nb_error *error);

bool nb_parallel_for(nb_worker *worker, uint32_t count, nb_step_function *run, void *context,
                     nb_error *error);

#endif
