#include "bake/file_job.h"

#include "bake/bake.h"
#include "bake/fingerprint.h"
#include "bake/output.h"

#include <string.h>

typedef struct file_job {
    const nb_source *source;
    nb_plan plan;
    nb_decoder decoder;
    nb_output output;
    nb_stamp stamp;
    nb_loop hashing;
} file_job;

bool nb_plan_job(nb_plan *plan, const nb_job *job, nb_error *error)
{
    const nb_container *container = nb_choose_container(job->options, job->output, error);
    return container && nb_plan_output(plan, job->options, container, error);
}

static bool hash(void *context, uint32_t step, unsigned thread, nb_error *error)
{
    (void)step;
    (void)thread;
    file_job *work = context;
    return nb_fingerprint(&work->stamp, &work->plan, work->source, error) ||
           nb_blame(error, work->source->name);
}

/* With no stamp to compare, the hash is not needed until the end, so an idle thread can work it out. */
static bool check_current(file_job *work, const nb_guard *guard, nb_worker *worker, bool *is_current,
                          nb_error *error)
{
    bool is_stamped;
    nb_stamp old;
    if (!nb_output_inspect(&work->output, guard, &is_stamped, &old, error))
        return false;
    if (!is_stamped || work->plan.options.rebuild) {
        work->hashing = (nb_loop){ .run = hash, .context = work };
        nb_loop_release(worker, &work->hashing, 1);
        return true;
    }
    if (!hash(work, 0, 0, error))
        return false;
    *is_current = memcmp(old.hash, work->stamp.hash, NB_HASH_SIZE) == 0;
    return true;
}

static bool run(file_job *work, const nb_job *job, const nb_input_set *inputs, nb_worker *worker,
                nb_report *report, nb_error *error)
{
    nb_plan *plan = &work->plan;
    if (!nb_plan_job(plan, job, error))
        return false;
    if (!nb_decoder_open(&work->decoder, work->source, &plan->options, error) ||
        !nb_plan_input(plan, &work->decoder.layout, report, error))
        return nb_blame(error, work->source->name);

    const nb_guard guard = { inputs, job->name_is_chosen, plan->options.overwrite };
    if (!nb_output_create(&work->output, plan->container, &plan->texture, job->output, error) ||
        !check_current(work, &guard, worker, &report->skipped, error))
        return false;
    if (report->skipped)
        return true;
    return nb_output_open(&work->output, error) &&
           nb_bake(plan, &work->decoder, NULL, &work->output.target, worker, report, error) &&
           nb_loop_finish(&work->hashing, error) &&
           (nb_source_check_unchanged(work->source, error) || nb_blame(error, work->source->name)) &&
           nb_output_seal(&work->output, &work->stamp, worker, error) &&
           nb_output_publish(&work->output, error);
}

bool nb_run_file_job(const nb_job *job, const nb_source *source, const nb_input_set *inputs,
                     nb_buffer *buffer, nb_worker *worker, nb_report *report, nb_error *error)
{
    const double start = nb_os_seconds();
    file_job work = { .source = source };
    const bool ok = run(&work, job, inputs, worker, report, error);
    if (ok && !job->output) {
        nb_sink *sink = &work.output.writers->sink;
        *buffer = (nb_buffer){ sink->memory, sink->size };
        sink->memory = NULL;
    }
    nb_error ignored;
    nb_loop_stop(&work.hashing, &ignored);
    nb_output_destroy(&work.output);
    nb_decoder_close(&work.decoder);
    report->seconds = nb_os_seconds() - start;
    return ok;
}
