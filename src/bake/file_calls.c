/* The public calls that work on files. */
#include "bake/collisions.h"
#include "bake/file_job.h"

#include <normbake/normbake.h>

typedef struct batch_run {
    const nb_batch *batch;
    nb_input_set inputs;
} batch_run;

static void run_job(void *context, size_t index, nb_worker *worker)
{
    const batch_run *run = context;
    const nb_job *job = &run->batch->jobs[index];
    nb_source source;
    nb_report report = { 0 };
    nb_error error;
    const bool ok = (nb_source_open(&source, job->input, &error) || nb_blame(&error, source.name)) &&
                    nb_run_file_job(job, &source, &run->inputs, NULL, worker, &report, &error);
    nb_source_close(&source);
    nb_hand_over(ok, &error, &error);
    if (run->batch->finished) {
        nb_begin_callback(worker);
        run->batch->finished(run->batch->control.user, index, &report, &error);
        nb_end_callback(worker);
    }
}

nb_status nb_bake_batch(const nb_batch *batch, nb_error *error)
{
    nb_error cause;
    batch_run run = { .batch = batch };
    const bool ok = nb_check_jobs(batch->jobs, batch->job_count, &run.inputs, &cause) &&
                    nb_pool_run(&batch->control, batch->job_count, run_job, &run, &cause);
    free(run.inputs.ids);
    return nb_hand_over(ok, &cause, error);
}

typedef struct lone_job {
    nb_job job;
    nb_source source;
    nb_input_set inputs;
    nb_buffer buffer;
    nb_report *report;
} lone_job;

static bool run_lone_job(void *context, nb_worker *worker, nb_error *error)
{
    lone_job *lone = context;
    nb_report unwanted;
    return nb_run_file_job(&lone->job, &lone->source, &lone->inputs, &lone->buffer, worker,
                           lone->report ? lone->report : &unwanted, error);
}

nb_status nb_bake_file(const char *input, const char *output, const nb_options *options, nb_report *report,
                       nb_error *error)
{
    nb_error cause;
    lone_job lone = { .job = { .input = input, .output = output, .options = options }, .report = report };
    const bool ok = nb_check_jobs(&lone.job, 1, &lone.inputs, &cause) &&
                    (nb_source_open(&lone.source, input, &cause) || nb_blame(&cause, lone.source.name)) &&
                    nb_pool_run_one(options ? &options->control : NULL, run_lone_job, &lone, &cause);
    nb_source_close(&lone.source);
    free(lone.inputs.ids);
    return nb_hand_over(ok, &cause, error);
}

nb_status nb_bake_buffer(const void *input, size_t input_size, void **output, size_t *output_size,
                         const nb_options *options, nb_report *report, nb_error *error)
{
    nb_error cause;
    lone_job lone = { .job = { .options = options },
                      .source = nb_source_of_memory("the input", input, input ? input_size : 0),
                      .report = report };
    const bool ok = nb_pool_run_one(options ? &options->control : NULL, run_lone_job, &lone, &cause);
    *output = lone.buffer.bytes;
    *output_size = lone.buffer.size;
    return nb_hand_over(ok, &cause, error);
}

void nb_free(void *memory)
{
    free(memory);
}

const char *nb_version(void)
{
    return NB_VERSION;
}
