#include "cli/outcome.h"

#include "base/path.h"
#include "cli/messages.h"
#include "cli/values.h"
#include "cli/verdict.h"

#include <math.h>

static void print_scale(FILE *to, const nb_report *report, bool is_exact)
{
    (void)fprintf(to, ", %s", nb_edge_value.name_of(report->edge_x));
    if (report->edge_y != report->edge_x)
        (void)fprintf(to, " across and %s down", nb_edge_value.name_of(report->edge_y));
    (void)fprintf(to, ", strength %.*g",
                  is_exact                         ? 6
                  : fabs(report->strength_x) < 999 ? 3
                                                   : 5,
                  report->strength_x);
    if (fabs(report->strength_y - report->strength_x) > 1e-4 * fabs(report->strength_x))
        (void)fprintf(to, " across and %.3g down", report->strength_y);
}

static void print_decisions(FILE *to, const nb_report *report, const nb_options *options)
{
    if (report->output_width != report->width || report->output_height != report->height)
        (void)fprintf(to, " %ux%u", report->output_width, report->output_height);
    (void)fprintf(to, " %s, %u level%s, %s%s", nb_format_name(report->format), report->levels,
                  report->levels == 1 ? "" : "s",
                  report->from_y && report->from_y != report->y ? "flipped to " : "",
                  nb_green_text(report->y));
    if (options->operation != NB_CONVERT)
        print_scale(to, report, options->operation == NB_HEIGHT);
    if (options->operation != NB_HEIGHT)
        (void)fprintf(to, ", mean tilt %.*f degrees", report->mean_tilt < 1.5, report->mean_tilt);
    if (options->measure)
        (void)fprintf(to, ", mean error %.3f and largest %.2f degrees", report->mean_error,
                      report->largest_error);
}

static void print_line(const nb_job *job, const nb_report *report)
{
    FILE *to = nb_is_standard_stream(job->output) ? stderr : stdout;
    nb_put_plainly(to, job->input);
    (void)fprintf(to, " %ux%u %u-bit%s", report->width, report->height, report->bits,
                  report->is_float ? " float" : "");
    if (report->inferred_type)
        (void)fprintf(to, " (inferred: --raw %ux%u:%s)", report->width, report->height,
                      nb_raw_type_name(report->inferred_type));
    if (report->has_range)
        (void)fprintf(to, " from %g to %g", report->lowest, report->highest);
    (void)fputs(" -> ", to);
    nb_put_plainly(to, job->output);
    if (report->skipped)
        (void)fputs(" is up to date", to);
    else if (job->options->dry_run)
        (void)fputs(" would be written", to);
    else
        print_decisions(to, report, job->options);
    (void)fprintf(to, ", %.0f ms\n", report->seconds * 1e3);
}

static void add_pair(cJSON *object, const char *key, double first, double second)
{
    cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray((const double[]){ first, second }, 2));
}

static void add_findings(cJSON *object, const nb_report *report, bool is_measured)
{
    const char *const edges[] = { nb_edge_value.name_of(report->edge_x),
                                  nb_edge_value.name_of(report->edge_y) };
    if (report->edge_x)
        cJSON_AddItemToObject(object, "edge", cJSON_CreateStringArray(edges, 2));
    cJSON_AddNumberToObject(object, "mean_tilt", round(report->mean_tilt * 100) / 100);
    if (is_measured) {
        cJSON_AddNumberToObject(object, "mean_error", round(report->mean_error * 1e4) / 1e4);
        cJSON_AddNumberToObject(object, "largest_error", round(report->largest_error * 1e4) / 1e4);
    }
    if (report->has_range)
        add_pair(object, "range", report->lowest, report->highest);
    cJSON *warnings = cJSON_AddArrayToObject(object, "warnings");
    for (unsigned note = 1; note <= report->notes; note <<= 1)
        if (report->notes & note)
            nb_add_json_item(warnings, cJSON_CreateString(nb_note_text((nb_note)note)));
}

static void print_json(const nb_job *job, const nb_report *report, const nb_error *error)
{
    cJSON *object = cJSON_CreateObject();
    nb_add_json_text(object, "input", job->input);
    if (job->output)
        nb_add_json_text(object, "output", job->output);
    cJSON_AddStringToObject(object, "status",
                            error->status           ? "failed"
                            : report->skipped       ? "current"
                            : job->options->dry_run ? "stale"
                                                    : "written");
    if (error->status) {
        nb_add_json_text(object, "error", error->message);
    } else {
        cJSON_AddNumberToObject(object, "width", report->width);
        cJSON_AddNumberToObject(object, "height", report->height);
        cJSON_AddNumberToObject(object, "bits", report->bits);
        if (report->inferred_type)
            cJSON_AddStringToObject(object, "inferred_type", nb_raw_type_name(report->inferred_type));
        add_pair(object, "output_size", report->output_width, report->output_height);
        cJSON_AddStringToObject(object, "format", nb_format_name(report->format));
        cJSON_AddNumberToObject(object, "levels", report->levels);
        cJSON_AddStringToObject(object, "y", report->y ? nb_y_value.name_of(report->y) : "undecided");
        if (job->options->operation != NB_CONVERT)
            add_pair(object, "strength", report->strength_x, report->strength_y);
        if (!report->skipped && !job->options->dry_run)
            add_findings(object, report, job->options->measure);
        nb_add_json_time(object, report->seconds);
    }
    nb_print_json(object);
}

void nb_tell_outcome(const nb_settings *settings, const nb_job *job, const nb_report *report,
                     const nb_error *error)
{
    if (error->status == NB_ERROR_CANCELLED)
        return;
    if (job->options->operation == NB_CHECK && !error->status)
        nb_tell_verdict(settings, job, report);
    else if (settings->json)
        print_json(job, report, error);
    else if (!error->status && !settings->quiet)
        print_line(job, report);

    if (error->status)
        nb_say("%s", error->message);
    for (unsigned note = 1; !error->status && !settings->quiet && note <= report->notes; note <<= 1)
        if (report->notes & note)
            nb_say("%s: warning: %s", job->input, nb_note_text((nb_note)note));
}

void nb_tell_failure(const nb_settings *settings, const char *message)
{
    if (settings->json) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "status", "failed");
        nb_add_json_text(object, "error", message);
        nb_print_json(object);
    }
    nb_say("%s", message);
}
