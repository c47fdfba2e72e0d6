#include "bake/file_job.h"

#include "bake/bake.h"
#include "bake/fingerprint.h"
#include "bake/names.h"
#include "bake/neighbours.h"
#include "bake/output.h"

#include <string.h>

static bool add_product(nb_job_plan *planned, const nb_job *job, nb_map_kind kind, const char *pattern,
                        nb_error *error)
{
    nb_plan *plan = &planned->plan;
    const unsigned p = plan->product_count;
    planned->name_is_chosen[p] = job->name_is_chosen;
    if (pattern) {
        planned->paths[p] = kind == NB_MAP_NORMAL ? nb_print(error, "%s", pattern)
                                                  : nb_name_map(job->input, pattern, &plan->options, kind,
                                                                &planned->name_is_chosen[p], error);
        if (!planned->paths[p])
            return false;
    }
    const nb_container *container = nb_choose_container(&plan->options, kind, planned->paths[p], error);
    return container && nb_plan_add_product(plan, kind, container, error);
}

bool nb_plan_job(nb_job_plan *planned, const nb_job *job, nb_error *error)
{
    *planned = (nb_job_plan){ 0 };
    const nb_options *options = &planned->plan.options;
    bool ok = nb_plan_begin(&planned->plan, job->options, error) &&
              add_product(planned, job, job->output ? NB_MAP_NORMAL : options->map, job->output, error);
    for (int kind = NB_MAP_NORMAL + 1; ok && job->output && kind < NB_MAP_KIND_COUNT; kind++)
        ok = !options->companions[kind] ||
             add_product(planned, job, (nb_map_kind)kind, options->companions[kind], error);
    return ok;
}

void nb_job_plan_destroy(nb_job_plan *planned)
{
    for (int p = 0; p < NB_MAP_KIND_COUNT; p++)
        free(planned->paths[p]);
}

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
    *is_current = !plan->options.rebuild && !plan->options.measure;
    for (unsigned p = 0; p < plan->product_count; p++) {
        const nb_guard guard = { inputs, work->planned.name_is_chosen[p], plan->options.overwrite };
        bool is_stamped;
        if (!nb_output_create(&work->outputs[p], plan->products[p].container, &plan->products[p].texture,
                              work->planned.paths[p], error) ||
            !nb_output_inspect(&work->outputs[p], &guard, &is_stamped, &old[p], error))
            return false;
        *is_current &= is_stamped;
    }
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
    nb_bake_task task = {
        .plan = plan, .decoder = &work->decoder, .sides = &work->sides, .tiles = work->tiles, .job = work->job
    };
    bool ok = true;
    for (unsigned p = 0; ok && p < plan->product_count; p++) {
        ok = nb_output_open(&work->outputs[p], error);
        task.targets[p] = nb_target_for(plan, p, nb_output_put, &work->outputs[p]);
    }
    ok = ok && nb_bake(&task, work->worker, report, error) && nb_loop_finish(&work->hashing, error) &&
         check_unchanged(work->source, error);
    for (int kind = 0; ok && kind < NB_SIDE_KIND_COUNT; kind++)
        ok = check_unchanged(&work->sides.of[kind].source, error);
    for (unsigned p = 0; ok && p < plan->product_count; p++)
        ok = nb_output_seal(&work->outputs[p], &work->stamps[p], work->worker, error);
    for (unsigned p = 0; ok && p < plan->product_count; p++)
        ok = nb_output_publish(&work->outputs[p], error);
    return ok;
}

static bool run(file_job *work, const nb_job *job, const nb_input_set *inputs, nb_report *report,
                nb_error *error)
{
    nb_plan *plan = &work->planned.plan;
    if (!nb_plan_job(&work->planned, job, error))
        return false;
    if (!nb_decoder_open(&work->decoder, work->source, &plan->options, error) ||
        !nb_plan_input(plan, &work->decoder.layout,
                       work->tiles && !plan->options.udim ? &work->tiles->layout : &work->decoder.layout,
                       report, error))
        return nb_blame(error, work->source->name);
    return nb_open_side_inputs(&work->sides, &plan->options, job->input, &work->decoder.layout, error) &&
           check_current(work, inputs, &report->skipped, error) &&
           (report->skipped || write_outputs(work, report, error));
}

bool nb_run_file_job(const nb_job *job, const nb_source *source, const nb_input_set *inputs,
                     nb_tile_set *tiles, nb_buffer *buffer, nb_worker *worker, nb_report *report,
                     nb_error *error)
{
    const double start = nb_os_seconds();
    file_job work = { .job = job, .tiles = tiles, .source = source, .worker = worker };
    const bool ok = run(&work, job, inputs, report, error);
    if (ok && !job->output) {
        nb_sink *sink = &work.outputs->writers->sink;
        *buffer = (nb_buffer){ sink->memory, sink->size };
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
