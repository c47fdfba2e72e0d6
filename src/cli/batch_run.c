#include "cli/batch_run.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"
#include "cli/interrupt.h"
#include "cli/messages.h"
#include "cli/outcome.h"

enum { BAR_WIDTH = 30, BAR_LINE = BAR_WIDTH + 30 };

static void hide_bar(nb_batch_run *run)
{
    if (run->shows_bar)
        (void)fprintf(stderr, "\r%*s\r", BAR_LINE, "");
    (void)fflush(stderr);
    run->shows_bar = false;
}

static bool progress(void *user, double done)
{
    nb_batch_run *run = user;
    const double now = run->wants_bar ? nb_os_seconds() : 0;
    if (run->wants_bar && now > run->started + 0.2 && now > run->bar_drawn + (run->shows_bar ? 0.1 : 0)) {
        const int filled = (int)(done * BAR_WIDTH);
        (void)fprintf(stderr, "\r[%.*s%*s] %3.0f%%  %zu done", filled, "##############################",
                      BAR_WIDTH - filled, "", 100 * done, run->written + run->current + run->failed.count);
        (void)fflush(stderr);
        run->bar_drawn = now;
        run->shows_bar = true;
    }
    return !nb_is_interrupted();
}

static void finished(void *user, size_t index, const nb_report *report, const nb_error *error)
{
    nb_batch_run *run = user;
    const nb_job *job = &run->work->jobs[index];
    nb_error ignored;
    if (error->status != NB_OK || report->check.faults)
        run->is_short_of_memory |=
            !nb_strings_add(&run->failed, nb_print(&ignored, "%s", job->input), &ignored);
    else
        ++*(report->skipped ? &run->current : &run->written);
    const bool is_news = error->status ? error->status != NB_ERROR_DAMAGED : !report->skipped;
    if (run->is_patient && !is_news)
        return;
    hide_bar(run);
    nb_tell_outcome(run->settings, job, report, error);
    (void)fflush(NULL);
}

static void used(void *user, size_t job, const char *path, bool is_output)
{
    nb_batch_run *run = user;
    nb_error ignored;
    run->is_short_of_memory |= !nb_note_use(&run->uses, job, path, is_output, &ignored);
}

/* Starting a process's threads can take 3 ms, which is longer than such a job does. */
static bool is_one_small_job(const nb_work *work)
{
    const nb_job *job = work->jobs;
    nb_file_info info;
    nb_file_facts facts;
    return work->job_count == 1 && job->options->effort != NB_EFFORT_BEST && !job->options->resize.rule &&
           job->options->format != NB_FORMAT_ASTC4X4 && job->options->format != NB_FORMAT_ASTC6X6 &&
           !nb_is_standard_stream(job->input) && nb_os_path_info(job->input, &info) && info.is_regular &&
           nb_probe_file(job->input, job->options, &facts, NULL) == NB_OK &&
           (uint64_t)facts.width * facts.height <= 1 << 16;
}

bool nb_run_batch(nb_batch_run *run, nb_error *error)
{
    const nb_settings *settings = run->settings;
    nb_batch batch = { .jobs = run->work->jobs,
                       .job_count = run->work->job_count,
                       .shard = settings->shard,
                       .control = settings->options.control,
                       .finished = finished,
                       .used = settings->depfile || settings->watch ? used : NULL };
    batch.control.progress = progress;
    batch.control.user = run;
    if (is_one_small_job(run->work))
        batch.control.threads = 1;
    run->started = nb_os_seconds();
    run->wants_bar = !settings->quiet && nb_os_is_terminal(NB_STANDARD_ERROR);
    for (size_t i = 0; i < run->work->failures.count; i++)
        nb_tell_failure(settings, run->work->failures.items[i]);
    const bool ok = nb_bake_batch(&batch, error) == NB_OK;
    hide_bar(run);
    return ok && (!run->is_short_of_memory || nb_fail_memory(error));
}

void nb_sum_up(const nb_batch_run *run)
{
    const size_t failed = run->failed.count + run->work->failures.count;
    const size_t passed_over = run->work->passed_over;
    if (run->work->job_count + failed + passed_over == 0 && !run->settings->quiet)
        nb_say("there was nothing to work on");
    if (run->written + run->current + failed + passed_over < 2 || (run->settings->quiet && !failed))
        return;
    nb_say("%zu %s, %zu up to date, %zu passed over, %zu failed, in %.1f s", run->written,
           run->settings->options.operation == NB_CHECK ? "sound"
           : run->settings->options.dry_run             ? "to write"
                                                        : "written",
           run->current, passed_over, failed, nb_os_seconds() - run->started);
    for (size_t i = 0; i < failed; i++)
        nb_say("  failed: %s", i < run->failed.count ? run->failed.items[i]
                                                     : run->work->failures.items[i - run->failed.count]);
}

void nb_batch_run_destroy(nb_batch_run *run)
{
    nb_strings_destroy(&run->failed);
    nb_file_uses_destroy(&run->uses);
}
