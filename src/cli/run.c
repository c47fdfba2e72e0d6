#include "cli/run.h"

#include "base/path.h"
#include "cli/batch_run.h"
#include "cli/messages.h"
#include "cli/watch.h"

static bool check_streams(const nb_settings *settings, const nb_work *work, nb_error *error)
{
    for (size_t i = 0; settings->json && i < work->job_count; i++)
        if (work->jobs[i].output && nb_is_standard_stream(work->jobs[i].output))
            return nb_fail(error, NB_ERROR_ARGUMENT,
                           "--json and -o - both want standard output; give one of them");
    return true;
}

int nb_run_command(const nb_settings *settings, nb_gather_function *gather, const void *context)
{
    nb_error error;
    if (settings->watch)
        return nb_watch(settings, gather, context, &error) ? NB_EXIT_DONE : nb_exit_for(&error);
    nb_work work = { 0 };
    nb_batch_run run = { .settings = settings, .work = &work };
    bool ok = gather(&work, context, &error) && check_streams(settings, &work, &error) &&
              nb_run_batch(&run, &error);
    /* A job that failed has named no inputs, so the old rules are the better ones. */
    const bool has_failures = run.failed.count + work.failures.count > 0;
    ok = ok && (!settings->depfile || settings->options.dry_run || has_failures ||
                nb_write_depfile(&run.uses, &work.sources, settings->depfile, &error));
    if (ok)
        nb_sum_up(&run);
    const int status = !ok ? nb_exit_for(&error) : has_failures ? NB_EXIT_FAILED : NB_EXIT_DONE;
    nb_batch_run_destroy(&run);
    nb_work_destroy(&work);
    return status;
}
