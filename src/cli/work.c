#include "cli/work.h"

#include "base/memory.h"

void *nb_keep(nb_work *work, void *memory, nb_error *error)
{
    return nb_strings_add(&work->kept, memory, error) ? memory : NULL;
}

nb_options *nb_keep_options(nb_work *work, const nb_options *options, nb_error *error)
{
    nb_options *copy = nb_keep(work, nb_allocate(1, sizeof *copy, error), error);
    if (copy)
        *copy = *options;
    return copy;
}

bool nb_add_job(nb_work *work, const nb_job *job, nb_error *error)
{
    if (!nb_reserve(&work->jobs, &work->job_capacity, work->job_count + 1, sizeof *job, error))
        return false;
    work->jobs[work->job_count++] = *job;
    return true;
}

bool nb_add_named_job(nb_work *work, nb_job job, const char *pattern, nb_error *error)
{
    if (job.options->operation == NB_CHECK)
        return nb_add_job(work, &job, error);
    job.output = nb_keep(work, nb_output_path(&job, pattern, &job.replaces, error), error);
    return job.output && nb_add_job(work, &job, error);
}

bool nb_carry_on(nb_work *work, nb_error *cause)
{
    return cause->status != NB_ERROR_ARGUMENT && cause->status != NB_ERROR_MEMORY &&
           nb_strings_add(&work->failures, nb_print(cause, "%s", cause->message), cause);
}

void nb_work_destroy(nb_work *work)
{
    free(work->jobs);
    nb_strings_destroy(&work->sources);
    nb_strings_destroy(&work->failures);
    nb_strings_destroy(&work->kept);
    *work = (nb_work){ 0 };
}
