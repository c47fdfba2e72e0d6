/* normbake bake */
#include "cli/command.h"

#include "base/memory.h"
#include "base/path.h"
#include "cli/interrupt.h"
#include "cli/messages.h"
#include "cli/option_table.h"
#include "cli/outcome.h"

#include <string.h>

typedef struct bake_run {
    const nb_settings *settings;
    nb_job *jobs;
    char **outputs;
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
    run->jobs = nb_allocate(invocation->operand_count, sizeof *run->jobs, error);
    run->outputs = nb_allocate(invocation->operand_count, sizeof *run->outputs, error);
    if (!run->jobs || !run->outputs)
        return false;
    for (size_t i = 0; i < invocation->operand_count; i++) {
        nb_job *job = &run->jobs[run->job_count];
        *job = (nb_job){ .input = invocation->operands[i], .options = &settings->options };
        /* A wildcard takes in the outputs of the last run. */
        if (invocation->operand_count > 1 && nb_is_stamped(job->input)) {
            if (!settings->quiet)
                nb_say("%s: passed over, as normbake wrote it", job->input);
            continue;
        }
        job->output = run->outputs[run->job_count++] =
            nb_output_path(job->input, settings->output, job->options, &job->name_is_chosen, error);
        if (!job->output)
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
    for (size_t i = 0; i < run.job_count; i++)
        free(run.outputs[i]);
    free(run.outputs);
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
