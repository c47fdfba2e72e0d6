/* normbake bake */
#include "cli/command.h"

#include "base/memory.h"
#include "base/path.h"
#include "cli/interrupt.h"
#include "cli/messages.h"
#include "cli/option_table.h"
#include "cli/outcome.h"
#include "cli/tiles.h"

#include <string.h>

typedef struct bake_run {
    const nb_settings *settings;
    nb_options tile_options;
    nb_strings tiles, outputs;
    nb_job *jobs;
    size_t job_count, failures;
} bake_run;

static bool keep_going(void *user, double done)
{
    (void)user;
    (void)done;
    return !nb_is_interrupted();
}

static void finished(void *user, size_t job, const nb_report *report, const nb_error *error)
{
    bake_run *run = user;
    run->failures += error->status != NB_OK;
    nb_tell_outcome(run->settings, &run->jobs[job], report, error);
}

static bool make_jobs(bake_run *run, const nb_invocation *invocation, nb_error *error)
{
    const nb_settings *settings = run->settings;
    if (settings->json && settings->output && nb_is_standard_stream(settings->output))
        return nb_fail(error, NB_ERROR_ARGUMENT,
                       "--json and -o - both want standard output; give one of them");
    if (settings->tiles && !nb_find_tiles(settings->tiles, &run->tiles, error))
        return false;
    run->tile_options = settings->options;
    run->tile_options.udim = settings->tiles && nb_is_udim_pattern(settings->tiles);
    run->jobs = nb_allocate(invocation->operand_count + run->tiles.count, sizeof *run->jobs, error);
    if (!run->jobs)
        return false;
    for (size_t i = 0; i < invocation->operand_count + run->tiles.count; i++) {
        nb_job *job = &run->jobs[run->job_count++];
        if (i < run->tiles.count) {
            *job = (nb_job){ .input = run->tiles.items[i], .options = &run->tile_options, .is_tile = true };
            nb_place_tile(settings->tiles, job->input, settings->tiles_y == NB_Y_UP, &job->tile_x,
                          &job->tile_y);
        } else {
            *job = (nb_job){ .input = invocation->operands[i - run->tiles.count],
                             .options = &settings->options };
        }
        if (invocation->operand_count > 1 && nb_is_stamped(job->input)) {
            run->job_count--;
            continue;
        }
        char *output =
            nb_output_path(job->input, settings->output, job->options, &job->name_is_chosen, error);
        job->output = output;
        if (!nb_strings_add(&run->outputs, output, error))
            return false;
    }
    return true;
}

static int bake(const nb_invocation *invocation)
{
    nb_error error;
    bake_run run = { .settings = &invocation->settings };
    bool ok = make_jobs(&run, invocation, &error);
    const nb_batch batch = { .jobs = run.jobs,
                             .job_count = run.job_count,
                             .control = { run.settings->options.control.threads, keep_going, &run },
                             .finished = finished };
    ok = ok && nb_bake_batch(&batch, &error) == NB_OK;
    nb_strings_destroy(&run.outputs);
    nb_strings_destroy(&run.tiles);
    free(run.jobs);
    return !ok ? nb_exit_for(&error) : run.failures ? NB_EXIT_FAILED : NB_EXIT_DONE;
}

const nb_command nb_bake_command = {
    .name = "bake",
    .options = NB_FOR_BAKE,
    .usage = "normbake [bake] HEIGHT... [-o OUT] [OPTION...]",
    .summary = "Bakes height maps into tangent-space normal maps. Defaults are in brackets.",
    .examples = "  normbake rock_height.png                    makes rock_normal.png\n"
                "  normbake rock.png -o rock.dds -f bc5        compressed, with mips\n"
                "  normbake *.png -o normals/ --y up           for OpenGL\n",
    .run = bake,
};
