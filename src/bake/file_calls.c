/* The public calls that work on files. */
#include "bake/collisions.h"
#include "bake/file_job.h"

#include <normbake/normbake.h>

typedef struct batch_run {
    const nb_batch *batch;
    nb_shard shard;
    nb_input_set inputs;
    nb_tile_set **sets;
    size_t set_count, set_capacity;
} batch_run;

static nb_tile_set *set_of(const batch_run *run, const nb_job *job)
{
    for (size_t i = 0; job->is_tile && i < run->set_count; i++)
        if (run->sets[i]->key == job->options)
            return run->sets[i];
    return NULL;
}

static bool gather_sets(batch_run *run, nb_error *error)
{
    const nb_batch *batch = run->batch;
    for (size_t i = 0; i < batch->job_count; i++) {
        if (!batch->jobs[i].is_tile || set_of(run, &batch->jobs[i]))
            continue;
        nb_tile_set *set =
            nb_reserve(&run->sets, &run->set_capacity, run->set_count + 1, sizeof(void *), error)
                ? nb_allocate(1, sizeof *set, error)
                : NULL;
        if (!set)
            return false;
        run->sets[run->set_count++] = set;
        if (!nb_tile_set_create(set, batch->jobs + i, batch->job_count - i, error))
            return false;
    }
    return true;
}

static void run_job(void *context, size_t turn, nb_worker *worker)
{
    const batch_run *run = context;
    const size_t index = run->shard.index - 1 + turn * run->shard.count;
    const nb_job *job = &run->batch->jobs[index];

    nb_source source;
    nb_report report = { 0 };
    nb_error error;
    const bool ok =
        (nb_source_open(&source, job->input, &error) || nb_blame(&error, source.name)) &&
        nb_run_file_job(job, &(nb_job_setting){ &source, &run->inputs, set_of(run, job), run->batch, NULL },
                        worker, &report, &error);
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
    batch_run run = { .batch = batch, .shard = batch->shard.count ? batch->shard : (nb_shard){ 1, 1 } };
    const size_t count = (batch->job_count + run.shard.count - run.shard.index) / run.shard.count;
    const bool ok = ((run.shard.index >= 1 && run.shard.index <= run.shard.count) ||
                     nb_fail(&cause, NB_ERROR_ARGUMENT, "--shard I/N counts I from 1 to N")) &&
                    nb_check_jobs(batch->jobs, batch->job_count, &run.inputs, &cause) &&
                    gather_sets(&run, &cause) && nb_pool_run(&batch->control, count, run_job, &run, &cause);
    for (size_t i = 0; i < run.set_count; i++) {
        nb_tile_set_destroy(run.sets[i]);
        free(run.sets[i]);
    }
    free(run.sets);
    free(run.inputs.ids);
    return nb_hand_over(ok, &cause, error);
}

nb_status nb_check_job(const nb_job *job, nb_error *error)
{
    nb_error cause;
    nb_input_set inputs = { 0 };
    const bool ok = nb_check_jobs(job, 1, &inputs, &cause);
    free(inputs.ids);
    return nb_hand_over(ok, &cause, error);
}

nb_status nb_probe_file(const char *path, const nb_options *options, nb_file_facts *facts, nb_error *error)
{
    const nb_options defaults = nb_default_options();
    nb_error cause;
    nb_source source;
    nb_decoder decoder = { 0 };
    const bool ok = (nb_source_open(&source, path, &cause) &&
                     nb_decoder_open(&decoder, &source, options ? options : &defaults, &cause)) ||
                    nb_blame(&cause, source.name);
    const nb_layout *layout = &decoder.layout;
    *facts = (nb_file_facts){ nb_upright_width(layout), nb_upright_height(layout), layout->channels,
                              nb_sample_bits(layout), layout->number == NB_FLOAT };
    nb_decoder_close(&decoder);
    nb_source_close(&source);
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
    return nb_run_file_job(&lone->job,
                           &(nb_job_setting){ &lone->source, &lone->inputs, .buffer = &lone->buffer }, worker,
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
