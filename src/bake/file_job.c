#include "bake/file_job.h"

#include "bake/fingerprint.h"
#include "bake/job_plan.h"
#include "bake/neighbours.h"
#include "bake/operations.h"
#include "bake/output.h"

#include <string.h>

typedef struct file_job {
    const nb_job *job;
    nb_tile_set *tiles;
    const nb_source *source;
    nb_worker *worker;
    nb_job_plan planned;
    nb_decoder decoder;
    nb_side_inputs sides;
    nb_output outputs[NB_MAP_KIND_COUNT];
    nb_stamp stamps[NB_MAP_KIND_COUNT];
    nb_loop hashing;
    bool has_old_output;
} file_job;

static bool hash(void *context, uint32_t step, unsigned thread, nb_error *error)
{
    (void)step;
    (void)thread;
    file_job *work = context;
    const nb_plan *plan = &work->planned.plan;
    uint8_t contents[NB_HASH_SIZE];
    return (work->tiles ? nb_hash_surroundings(work->tiles, work->job, contents, error)
                        : nb_hash_files(contents, work->source, &work->sides, plan->isa, error)) &&
           nb_fingerprint(work->stamps, plan, &work->decoder.layout, contents, error);
}

/* The outputs are skipped, or written, together. */
static bool check_current(file_job *work, const nb_input_set *inputs, bool *is_current, nb_error *error)
{
    const nb_plan *plan = &work->planned.plan;
    nb_stamp old[NB_MAP_KIND_COUNT];
    /* Measuring, recovering heights and checking are run for what they report. */
    *is_current = !plan->options.rebuild && !plan->options.measure && plan->options.operation != NB_HEIGHT &&
                  plan->product_count > 0;

    for (unsigned p = 0; p < plan->product_count; p++) {
        const nb_guard guard = { inputs, work->planned.replaces[p], plan->options.overwrite };
        bool is_stamped;
        if (!nb_output_create(&work->outputs[p], plan->products[p].container, &plan->products[p].texture,
                              work->planned.paths[p], error) ||
            !nb_output_inspect(&work->outputs[p], &guard, &is_stamped, &old[p], error))
            return false;
        *is_current &= is_stamped;
        work->has_old_output |= is_stamped;
    }
    if (!*is_current && (plan->options.dry_run || plan->product_count == 0))
        return true;
    /* With nothing to compare, an idle thread can work the hash out meanwhile. A tile's may wait on other
     * jobs. */
    if (!*is_current && !work->tiles) {
        work->hashing = (nb_loop){ .run = hash, .context = work };
        nb_loop_release(work->worker, &work->hashing, 1);
        return true;
    }
    if (!hash(work, 0, 0, error))
        return false;
    for (unsigned p = 0; *is_current && p < plan->product_count; p++)
        *is_current = memcmp(old[p].hash, work->stamps[p].hash, NB_HASH_SIZE) == 0;
    return true;
}

static bool check_unchanged(const nb_source *source, nb_error *error)
{
    return nb_source_check_unchanged(source, error) || nb_blame(error, source->name);
}

static bool write_outputs(file_job *work, nb_report *report, nb_error *error)
{
    const nb_plan *plan = &work->planned.plan;
    nb_task task = {
        .plan = plan, .decoder = &work->decoder, .sides = &work->sides, .tiles = work->tiles, .job = work->job
    };
    nb_claim_memory(work->worker, nb_estimate_memory(plan, &work->decoder.layout));
    bool ok = true;
    for (unsigned p = 0; ok && p < plan->product_count; p++) {
        ok = nb_output_open(&work->outputs[p], error);
        task.targets[p] = nb_target_for(plan, p, nb_output_put, &work->outputs[p]);
    }
    ok = ok && nb_run_task(&task, work->worker, report, error) && nb_loop_finish(&work->hashing, error) &&
         check_unchanged(work->source, error);
    for (int kind = 0; ok && kind < NB_SIDE_KIND_COUNT; kind++)
        ok = check_unchanged(&work->sides.of[kind].source, error);
    for (unsigned p = 0; ok && p < plan->product_count; p++) {
        work->stamps[p].y = plan->products[p].kind == NB_MAP_NORMAL ? report->y : NB_Y_DEFAULT;
        ok = nb_output_seal(&work->outputs[p], &work->stamps[p], work->worker, error);
    }
    for (unsigned p = 0; ok && p < plan->product_count; p++)
        ok = nb_output_publish(&work->outputs[p], error);
    return ok;
}

static bool run(file_job *work, const nb_input_set *inputs, nb_report *report, nb_error *error)
{
    const nb_job *job = work->job;
    nb_plan *plan = &work->planned.plan;
    const nb_layout *layout = &work->decoder.layout;
    if (!nb_plan_job(&work->planned, job, error))
        return false;
    if (!nb_decoder_open(&work->decoder, work->source, &plan->options, error) ||
        !nb_plan_input(plan, layout,
                       work->tiles && work->tiles->has_layout && !plan->options.udim ? &work->tiles->layout
                                                                                     : layout,
                       report, error))
        return nb_blame(error, work->source->name);
    if (!nb_open_side_inputs(&work->sides, &plan->options, job->input, layout, error) ||
        !check_current(work, inputs, &report->skipped, error))
        return false;
    if (!report->skipped && work->has_old_output && job->replaces == NB_REPLACE_NONE)
        return nb_fail(error, NB_ERROR_EXISTS, "%s: %s", job->output, nb_already_exists);
    if (!report->skipped)
        return plan->options.dry_run || write_outputs(work, report, error);
    bool ok = true;
    for (unsigned p = 0; ok && plan->options.touch && !plan->options.dry_run && p < plan->product_count; p++)
        ok = nb_output_touch(&work->outputs[p], error);
    return ok;
}

typedef struct use_teller {
    const nb_batch *batch;
    const nb_job *job;
} use_teller;

static void tell_use(const use_teller *teller, const char *path, bool is_output)
{
    if (path)
        teller->batch->used(teller->batch->control.user, (size_t)(teller->job - teller->batch->jobs), path,
                            is_output);
}

static bool tell_neighbour(void *context, nb_set_member *member, nb_error *error)
{
    (void)error;
    const use_teller *teller = context;
    if (member && member->job != teller->job)
        tell_use(teller, member->job->input, false);
    return true;
}

static void tell_uses(const file_job *work, const nb_batch *batch, nb_error *error)
{
    use_teller teller = { batch, work->job };
    nb_begin_callback(work->worker);
    for (int p = 0; p < NB_MAP_KIND_COUNT; p++)
        tell_use(&teller, work->planned.paths[p], true);
    tell_use(&teller, work->job->input, false);
    for (int kind = 0; kind < NB_SIDE_KIND_COUNT; kind++)
        tell_use(&teller, work->sides.of[kind].path, false);
    if (work->tiles)
        nb_visit_surroundings(work->tiles, work->job, tell_neighbour, &teller, error);
    nb_end_callback(work->worker);
}

bool nb_run_file_job(const nb_job *job, const nb_job_setting *setting, nb_worker *worker, nb_report *report,
                     nb_error *error)
{
    const double start = nb_os_seconds();
    file_job work = { .job = job, .tiles = setting->tiles, .source = setting->source, .worker = worker };
    const bool ok = run(&work, setting->inputs, report, error);
    if (!ok && (error->status == NB_ERROR_DAMAGED || error->status == NB_ERROR_UNSUPPORTED))
        check_unchanged(work.source, error); /* That would be the true cause. */
    if (ok && setting->batch && setting->batch->used)
        tell_uses(&work, setting->batch, error);
    if (ok && !job->output && work.outputs->writers) {
        nb_sink *sink = &work.outputs->writers->sink;
        *setting->buffer = (nb_buffer){ sink->memory, sink->size };
        sink->memory = NULL;
    }
    nb_error ignored;
    nb_loop_stop(&work.hashing, &ignored);
    for (int p = 0; p < NB_MAP_KIND_COUNT; p++)
        nb_output_destroy(&work.outputs[p]);
    nb_close_side_inputs(&work.sides);
    nb_decoder_close(&work.decoder);
    nb_job_plan_destroy(&work.planned);
    report->seconds = nb_os_seconds() - start;
    return ok;
}
