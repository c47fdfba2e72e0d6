#include "bake/collisions.h"

#include "bake/job_plan.h"
#include "bake/names.h"
#include "bake/side_inputs.h"
#include "base/path.h"

typedef struct claim {
    char *path; /* Canonical. */
    const nb_job *job;
} claim;

typedef struct claims {
    claim *list;
    size_t count, capacity;
} claims;

static int compare_claims(const void *a, const void *b)
{
    const claim *first = a;
    const claim *second = b;
    const int order = nb_compare_paths(first->path, second->path);
    return order ? order : (first->job > second->job) - (first->job < second->job);
}

static bool add_claims(claims *all, const nb_job *job, const nb_product *product, const char *output,
                       nb_error *error)
{
    const unsigned files = product->container->holds_mips ? 1 : NB_MIN(product->most_levels, NB_MAX_LEVELS);
    char *path = nb_is_standard_stream(output) ? nb_print(error, "-") : nb_canonical_path(output, error);
    bool ok = path && nb_reserve(&all->list, &all->capacity, all->count + files, sizeof *all->list, error);
    for (unsigned level = 0; ok && level < files; level++) {
        all->list[all->count] = (claim){ nb_level_path(path, level, error), job };
        ok = all->list[all->count++].path != NULL;
    }
    free(path);
    return ok;
}

static bool add_inputs(nb_input_set *inputs, const nb_job *job, const nb_options *options, nb_error *error)
{
    bool ok = nb_input_set_add(inputs, job->input, error);
    for (int kind = 0; ok && kind < NB_SIDE_KIND_COUNT; kind++) {
        const char *pattern = nb_side_pattern(options, (nb_side_kind)kind);
        char *path = pattern ? nb_side_path(job->input, pattern, options, error) : NULL;
        ok = !pattern || (path && nb_input_set_add(inputs, path, error));
        free(path);
    }
    return ok;
}

static bool add_job(claims *all, nb_input_set *inputs, const nb_job *job, nb_error *error)
{

    if (!job->input || (!job->output && !(job->options && job->options->operation == NB_CHECK)))
        return nb_fail(error, NB_ERROR_ARGUMENT, "a job needs an input and an output");
    nb_job_plan planned;
    bool ok = nb_plan_job(&planned, job, error) && add_inputs(inputs, job, &planned.plan.options, error);
    for (unsigned p = 0; ok && p < planned.plan.product_count; p++)
        ok = add_claims(all, job, &planned.plan.products[p], planned.paths[p], error);
    nb_job_plan_destroy(&planned);
    return ok;
}

static bool check_claims(claims *all, nb_error *error)
{
    if (all->count > 0)
        qsort(all->list, all->count, sizeof *all->list, compare_claims);
    for (size_t i = 1; i < all->count; i++) {
        const claim *pair = &all->list[i - 1];
        if (nb_compare_paths(pair[0].path, pair[1].path) != 0)
            continue;
        if (pair[0].job == pair[1].job)
            return nb_fail(error, NB_ERROR_ARGUMENT, "two maps of %s would both be written to %s",
                           pair->job->input, pair->path);
        return nb_fail(
            error, NB_ERROR_ARGUMENT,
            "%s and %s would both be written to %s; give -o a folder or a template, or --exclude one",
            pair[0].job->input, pair[1].job->input, pair->path);
    }
    return true;
}

bool nb_check_jobs(const nb_job *jobs, size_t count, nb_input_set *inputs, nb_error *error)
{
    claims all = { 0 };
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_job(&all, inputs, &jobs[i], error);
    nb_input_set_sort(inputs);
    ok = ok && check_claims(&all, error);
    for (size_t i = 0; i < all.count; i++)
        free(all.list[i].path);
    free(all.list);
    return ok;
}
