#include "base/pool.h"

#include "base/numbers.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct nb_pool {
    const nb_control *control;
    nb_job_function *run;
    void *context;
    size_t job_count;
    unsigned thread_count;

    pthread_mutex_t lock; /* Guards the rest of this paragraph, and the counters of every open loop. */
    pthread_cond_t work_arrived, step_ended;
    size_t jobs_started, jobs_ended;
    nb_loop *loops;
    uint64_t claimed;
    unsigned waiting_for_memory;

    pthread_mutex_t callback_lock; /* Also guards the shares of progress. */
    double done;
    atomic_bool cancelled;
} nb_pool;

struct nb_worker {
    nb_pool *pool;
    unsigned thread;
    double job_done;
    uint64_t claimed;
};

static bool fail_cancelled(nb_error *error)
{
    return nb_fail(error, NB_ERROR_CANCELLED, "cancelled");
}

void nb_begin_callback(nb_worker *worker)
{
    pthread_mutex_lock(&worker->pool->callback_lock);
}

void nb_end_callback(nb_worker *worker)
{
    pthread_mutex_unlock(&worker->pool->callback_lock);
}

/* Credits `share` to the job that `owner` is running. */
static bool advance(nb_worker *owner, double share, nb_error *error)
{
    nb_pool *pool = owner->pool;
    if (!pool->control->progress)
        return true;
    nb_begin_callback(owner);
    share = NB_MIN(share, 1 - owner->job_done);
    owner->job_done += share;
    pool->done += share;
    const double done = pool->done / (double)pool->job_count;
    if (!pool->cancelled && !pool->control->progress(pool->control->user, NB_MIN(done, 1)))
        pool->cancelled = true;
    nb_end_callback(owner);
    return !pool->cancelled || fail_cancelled(error);
}

bool nb_keep_going(nb_worker *worker, nb_error *error)
{
    return advance(worker, 0, error);
}

unsigned nb_spare_threads(nb_worker *worker)
{
    nb_pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    const size_t busy = pool->jobs_started - pool->jobs_ended;
    pthread_mutex_unlock(&pool->lock);
    return pool->thread_count - (unsigned)busy;
}

static bool has_step(const nb_loop *loop)
{
    return loop->started < loop->released && !loop->failed;
}

/* Called with the lock held, as is run_job(). */
static void run_step(nb_worker *worker, nb_loop *loop)
{
    nb_pool *pool = worker->pool;
    const uint32_t step = loop->started++;
    loop->running++;
    pthread_mutex_unlock(&pool->lock);

    nb_error error;
    const bool ok =
        loop->run(loop->context, step, worker->thread, &error) && advance(loop->owner, loop->share, &error);

    pthread_mutex_lock(&pool->lock);
    if (!ok && !loop->failed) {
        loop->failed = true;
        loop->error = error;
    }
    if (--loop->running == 0)
        pthread_cond_broadcast(&pool->step_ended);
}

static void run_job(nb_worker *worker)
{
    nb_pool *pool = worker->pool;
    const size_t job = pool->jobs_started++;
    pthread_mutex_unlock(&pool->lock);

    nb_error cancellation;
    worker->job_done = 0;
    if (nb_keep_going(worker, &cancellation)) {
        pool->run(pool->context, job, worker);
        advance(worker, 1, &cancellation);
    }

    pthread_mutex_lock(&pool->lock);
    if (++pool->jobs_ended == pool->job_count || (worker->claimed && pool->waiting_for_memory))
        pthread_cond_broadcast(&pool->work_arrived);
    pool->claimed -= worker->claimed;
    worker->claimed = 0;
}

static void help_or_sleep(nb_worker *worker)
{
    nb_pool *pool = worker->pool;
    nb_loop *loop = pool->loops;
    while (loop && !has_step(loop))
        loop = loop->next;
    if (loop)
        run_step(worker, loop);
    else
        pthread_cond_wait(&pool->work_arrived, &pool->lock);
}

void nb_claim_memory(nb_worker *worker, uint64_t bytes)
{
    nb_pool *pool = worker->pool;
    const uint64_t budget = (uint64_t)(pool->control->megabytes ? pool->control->megabytes : 2048) * 1000000;
    pthread_mutex_lock(&pool->lock);
    pool->waiting_for_memory++;
    while (pool->claimed > 0 && pool->claimed + bytes > budget)
        help_or_sleep(worker);
    pool->waiting_for_memory--;
    pool->claimed += worker->claimed = bytes;
    pthread_mutex_unlock(&pool->lock);
}

static void work(nb_pool *pool, unsigned thread)
{
    nb_worker worker = { .pool = pool, .thread = thread };
    pthread_mutex_lock(&pool->lock);
    while (pool->jobs_ended < pool->job_count) {
        if (pool->jobs_started < pool->job_count)
            run_job(&worker);
        else
            help_or_sleep(&worker);
    }
    pthread_mutex_unlock(&pool->lock);
}

/* More threads than cores would only starve the one that decodes, so that takes both a request and
 * OMP_NUM_THREADS. */
static unsigned count_threads(unsigned requested)
{
    const unsigned cores = (unsigned)omp_get_num_procs();
    const unsigned usual = (unsigned)omp_get_max_threads();
    const unsigned count = requested ? NB_MIN(requested, NB_MAX(cores, usual)) : NB_MIN(cores, usual);
    return NB_MIN(count, NB_MAX_THREADS);
}

bool nb_pool_run(const nb_control *control, size_t job_count, nb_job_function *run, void *context,
                 nb_error *error)
{
    nb_pool pool = {
        .control = control,
        .run = run,
        .context = context,
        .job_count = job_count,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work_arrived = PTHREAD_COND_INITIALIZER,
        .step_ended = PTHREAD_COND_INITIALIZER,
        .callback_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    pool.thread_count = count_threads(control->threads);
#pragma omp parallel num_threads((int)pool.thread_count) default(none) shared(pool)
    work(&pool, (unsigned)omp_get_thread_num());

    pthread_mutex_destroy(&pool.lock);
    pthread_mutex_destroy(&pool.callback_lock);
    pthread_cond_destroy(&pool.work_arrived);
    pthread_cond_destroy(&pool.step_ended);
    return !pool.cancelled || fail_cancelled(error);
}

typedef struct lone_job {
    nb_lone_function *run;
    void *context;
    nb_error *error;
    bool succeeded;
} lone_job;

static void run_lone_job(void *context, size_t job, nb_worker *worker)
{
    (void)job;
    lone_job *lone = context;
    lone->succeeded = lone->run(lone->context, worker, lone->error);
}

bool nb_pool_run_one(const nb_control *control, nb_lone_function *run, void *context, nb_error *error)
{
    const nb_control plain = { 0 };
    lone_job lone = { .run = run, .context = context, .error = error };
    /* Cancelling after the job has succeeded changes nothing. */
    nb_pool_run(control ? control : &plain, 1, run_lone_job, &lone, error);
    return lone.succeeded;
}

void nb_loop_release(nb_worker *worker, nb_loop *loop, uint32_t count)
{
    nb_pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    if (!loop->owner) {
        loop->owner = worker;
        loop->next = pool->loops;
        pool->loops = loop;
    }
    const uint32_t fresh = count - loop->released;
    loop->released = count;
    pthread_mutex_unlock(&pool->lock);
    if (fresh == 1)
        pthread_cond_signal(&pool->work_arrived);
    else if (fresh > 1)
        pthread_cond_broadcast(&pool->work_arrived);
}

static bool close_loop(nb_loop *loop, bool join_in, nb_error *error)
{
    if (!loop->owner)
        return true;
    nb_pool *pool = loop->owner->pool;
    pthread_mutex_lock(&pool->lock);
    while (join_in && has_step(loop))
        run_step(loop->owner, loop);

    nb_loop **link = &pool->loops;
    while (*link != loop)
        link = &(*link)->next;
    *link = loop->next;
    while (loop->running > 0)
        pthread_cond_wait(&pool->step_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);

    loop->owner = NULL;
    if (loop->failed)
        *error = loop->error;
    return !loop->failed;
}

bool nb_loop_finish(nb_loop *loop, nb_error *error)
{
    return close_loop(loop, true, error);
}

bool nb_loop_stop(nb_loop *loop, nb_error *error)
{
    return close_loop(loop, false, error);
}

bool nb_parallel_for(nb_worker *worker, uint32_t count, nb_step_function *run, void *context, nb_error *error)
{
    nb_loop loop = { .run = run, .context = context };
    nb_loop_release(worker, &loop, count);
    return nb_loop_finish(&loop, error);
}
