#include "bake/collisions.h"

#include "bake/file_job.h"
#include "bake/names.h"
#include "base/path.h"

#include <string.h>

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
    const int order = strcmp(first->path, second->path);
    return order ? order : (first->job > second->job) - (first->job < second->job);
}

static bool add_claims(claims *all, const nb_job *job, const nb_plan *plan, nb_error *error)
{
    const unsigned files = plan->container->holds_mips ? 1 : NB_MIN(plan->options.mips, NB_MAX_LEVELS);
    char *path =
        nb_is_standard_stream(job->output) ? nb_print(error, "-") : nb_canonical_path(job->output, error);
    bool ok = path && nb_reserve(&all->list, &all->capacity, all->count + files, sizeof *all->list, error);
    for (unsigned level = 0; ok && level < files; level++) {
        all->list[all->count] = (claim){ nb_level_path(path, level, error), job };
        ok = all->list[all->count++].path != NULL;
    }
    free(path);
    return ok;
}

static bool check_claims(claims *all, nb_error *error)
{
    if (all->count > 0)
        qsort(all->list, all->count, sizeof *all->list, compare_claims);
    for (size_t i = 1; i < all->count; i++) {
        const claim *pair = &all->list[i - 1];
        if (strcmp(pair[0].path, pair[1].path) == 0)
            return nb_fail(
                error, NB_ERROR_ARGUMENT,
                "%s and %s would both be written to %s; give -o a folder or a template, or bake them apart",
                pair[0].job->input, pair[1].job->input, pair[1].job->output);
    }
    return true;
}

bool nb_check_jobs(const nb_job *jobs, size_t count, nb_error *error)
{
    claims all = { 0 };
    bool ok = true;
    for (const nb_job *job = jobs; ok && job < jobs + count; job++) {
        nb_plan plan;
        ok = ((job->input && job->output) ||
              nb_fail(error, NB_ERROR_ARGUMENT, "a job needs an input and an output")) &&
             nb_plan_job(&plan, job, error) && add_claims(&all, job, &plan, error);
    }
    ok = ok && check_claims(&all, error);
    for (size_t i = 0; i < all.count; i++)
        free(all.list[i].path);
    free(all.list);
    return ok;
}
