#include "bake/job_plan.h"

#include "bake/names.h"

static bool add_product(nb_job_plan *planned, const nb_job *job, nb_map_kind kind, const char *pattern,
                        nb_error *error)
{
    nb_plan *plan = &planned->plan;
    const unsigned p = plan->product_count;
    planned->replaces[p] = job->replaces;
    if (pattern) {
        planned->paths[p] = p == 0 ? nb_print(error, "%s", pattern)
                                   : nb_name_map(job, pattern, kind, &planned->replaces[p], error);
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
    if (!nb_plan_begin(&planned->plan, job->options, error))
        return false;
    if (options->operation == NB_CHECK)
        return true;
    bool ok = add_product(planned, job, job->output || !options->map ? nb_main_kind(options) : options->map,
                          job->output, error);
    for (int kind = NB_MAP_NORMAL + 1; ok && job->output && kind < NB_MAP_HEIGHT; kind++)
        ok = !options->companions[kind] ||
             add_product(planned, job, (nb_map_kind)kind, options->companions[kind], error);
    return ok;
}

void nb_job_plan_destroy(nb_job_plan *planned)
{
    for (int p = 0; p < NB_MAP_KIND_COUNT; p++)
        free(planned->paths[p]);
}
