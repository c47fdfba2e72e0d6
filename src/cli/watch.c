#include "cli/watch.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/os.h"
#include "cli/batch_run.h"
#include "cli/interrupt.h"
#include "cli/messages.h"

#include <string.h>

/* A file is baked once it has been still for a moment. If it is then damaged, its writer may only have
 * paused, so it is tried again, aloud, much later. */
static const double poll_seconds = 0.1, still_seconds = 0.25, patience_seconds = 5;

typedef struct watched {
    char *path;
    bool is_shared; /* A recipe, a mask or a neighbour: any job may depend on it. */
    nb_file_info info;
    double due; /* When to bake it; 0 if it has been. */
    bool has_failed;
} watched;

typedef struct watcher {
    watched *files;
    size_t count, sorted_count, capacity;
} watcher;

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const watched *)a)->path, ((const watched *)b)->path);
}

static watched *find(const watcher *watch, const char *path)
{
    const watched key = { .path = (char *)(uintptr_t)path }; // NOLINT(performance-no-int-to-ptr): only read
    return watch->sorted_count ? bsearch(&key, watch->files, watch->sorted_count, sizeof key, compare_files)
                               : NULL;
}

static bool add(watcher *watch, const char *path, bool is_shared, nb_error *error)
{
    watched *known = find(watch, path);
    if (known) {
        known->is_shared |= is_shared;
        return true;
    }
    if (!nb_reserve(&watch->files, &watch->capacity, watch->count + 1, sizeof *watch->files, error))
        return false;
    watch->files[watch->count] = (watched){ .path = nb_print(error, "%s", path), .is_shared = is_shared };
    return watch->files[watch->count].path && ++watch->count;
}

static void sort(watcher *watch)
{
    if (watch->count > watch->sorted_count)
        qsort(watch->files, watch->count, sizeof *watch->files, compare_files);
    watch->sorted_count = 0;
    for (size_t i = 0; i < watch->count; i++) {
        if (watch->sorted_count > 0 &&
            compare_files(&watch->files[watch->sorted_count - 1], &watch->files[i]) == 0)
            free(watch->files[i].path);
        else
            watch->files[watch->sorted_count++] = watch->files[i];
    }
    watch->count = watch->sorted_count;
}

static bool is_due(const watched *file, double now)
{
    return file && file->due > 0 && now >= file->due;
}

/* Leaves in `work` the jobs that are due, and says whether any of them has failed once already. */
static bool keep_due_jobs(watcher *watch, nb_work *work, double now)
{
    bool is_all_due = false;
    bool is_retry = false;
    for (watched *file = watch->files; file < watch->files + watch->count; file++) {
        nb_file_info info = { 0 };
        nb_os_path_info(file->path, &info);
        if (info.size != file->info.size || info.modified != file->info.modified ||
            info.id.number != file->info.id.number)
            *file = (watched){ file->path, file->is_shared, info, now + still_seconds, false };
        is_all_due |= file->is_shared && is_due(file, now);
        is_retry |= file->has_failed && is_due(file, now);
    }
    size_t kept = 0;
    for (size_t i = 0; i < work->job_count; i++) {
        const watched *file = find(watch, work->jobs[i].input);
        if (is_due(file, now) || (is_all_due && file && (file->due == 0 || work->jobs[i].is_tile)))
            work->jobs[kept++] = work->jobs[i];
    }
    work->job_count = kept;
    for (watched *file = watch->files; file < watch->files + watch->count; file++)
        file->due = is_due(file, now) ? 0 : file->due;
    return is_retry;
}

static bool look(watcher *watch, const nb_settings *settings, nb_work *work, nb_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < work->job_count + work->sources.count; i++)
        ok = i < work->job_count ? add(watch, work->jobs[i].input, work->jobs[i].is_tile, error)
                                 : add(watch, work->sources.items[i - work->job_count], true, error);
    sort(watch);
    const double now = nb_os_seconds();
    nb_batch_run run = { .settings = settings, .work = work, .is_patient = !keep_due_jobs(watch, work, now) };
    ok = ok && (work->job_count == 0 || nb_run_batch(&run, error));
    for (size_t i = 0; run.is_patient && i < run.failed.count; i++) {
        watched *file = find(watch, run.failed.items[i]);
        if (file)
            *file = (watched){ file->path, file->is_shared, file->info, now + patience_seconds, true };
    }
    for (const nb_file_use *use = run.uses.items; ok && use < run.uses.items + run.uses.count; use++)
        ok = use->is_output || strcmp(use->path, work->jobs[use->job].input) == 0 ||
             add(watch, use->path, true, error);
    sort(watch);
    nb_batch_run_destroy(&run);
    return ok;
}

bool nb_watch(const nb_settings *settings, nb_gather_function *gather, const void *context, nb_error *error)
{
    watcher watch = { 0 };
    nb_error last = { 0 };
    bool is_running = true;
    for (bool is_first = true; is_running && !nb_is_interrupted(); is_first = false) {
        nb_work work = { 0 };
        const double start = nb_os_seconds();
        bool ok = gather(&work, context, error);
        const double gathering = nb_os_seconds() - start;
        ok = ok && (work.job_count == 0 || !is_first || nb_check_job(work.jobs, error) == NB_OK);
        is_running = ok || !is_first;
        for (size_t i = 0; is_running && is_first && !settings->quiet && i <= work.failures.count; i++)
            nb_say("%s",
                   i < work.failures.count ? work.failures.items[i] : "watching for changes; Ctrl-C stops");
        nb_strings_destroy(&work.failures);
        ok = ok && look(&watch, settings, &work, error);
        if (!ok && is_running && error->status != NB_ERROR_CANCELLED &&
            strcmp(error->message, last.message) != 0)
            nb_say("%s", error->message);
        last = ok ? (nb_error){ 0 } : *error;
        nb_work_destroy(&work);
        nb_os_sleep(NB_MAX(poll_seconds, 10 * gathering));
    }
    for (size_t i = 0; i < watch.count; i++)
        free(watch.files[i].path);
    free(watch.files);
    return is_running;
}
