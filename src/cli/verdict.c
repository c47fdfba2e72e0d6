#include "cli/verdict.h"

#include "cli/messages.h"
#include "cli/values.h"

#include <math.h>

static const char *direction_name(nb_y y)
{
    return y ? nb_y_value.name_of(y) : "undecided";
}

static void print_json(const nb_job *job, const nb_report *report)
{
    const nb_check_report *check = &report->check;
    cJSON *object = cJSON_CreateObject();
    nb_add_json_text(object, "input", job->input);
    cJSON_AddStringToObject(object, "status", check->faults ? "faulty" : "sound");
    cJSON_AddNumberToObject(object, "width", report->width);
    cJSON_AddNumberToObject(object, "height", report->height);
    cJSON_AddNumberToObject(object, "bits", report->bits);
    cJSON_AddStringToObject(object, "format", check->format);
    cJSON_AddStringToObject(object, "packing", check->packing);
    cJSON_AddNumberToObject(object, "levels", report->levels);
    cJSON_AddStringToObject(object, "y", direction_name(report->y));
    cJSON_AddNumberToObject(object, "correlation", round(check->correlation * 1e3) / 1e3);
    cJSON_AddStringToObject(object, "labelled_y", direction_name(report->from_y));
    cJSON *lengths = cJSON_AddArrayToObject(object, "mean_length");
    for (unsigned level = 0; level < report->levels; level++)
        nb_add_json_item(lengths, cJSON_CreateNumber(round(check->mean_length[level] * 1e4) / 1e4));
    cJSON *faults = cJSON_AddArrayToObject(object, "faults");
    for (unsigned fault = 1; fault <= check->faults; fault <<= 1)
        if (check->faults & fault)
            nb_add_json_item(faults, cJSON_CreateString(nb_fault_text((nb_fault)fault)));
    if (job->options->against_file) {
        cJSON_AddNumberToObject(object, "mean_difference", round(report->mean_error * 1e4) / 1e4);
        cJSON_AddNumberToObject(object, "largest_difference", round(report->largest_error * 1e4) / 1e4);
    }
    nb_add_json_time(object, report->seconds);
    nb_print_json(object);
}

static void print_line(const nb_job *job, const nb_report *report)
{
    const nb_check_report *check = &report->check;
    nb_put_plainly(stdout, job->input);
    printf(" %ux%u %u-bit %s, normal in %s, %u level%s, %s (correlation %.2f", report->width, report->height,
           report->bits, check->format, check->packing, report->levels, report->levels == 1 ? "" : "s",
           nb_green_text(report->y), check->correlation);
    if (report->from_y && report->from_y != report->y)
        printf("; labelled %s", direction_name(report->from_y));
    printf(")");
    if (job->options->against_file)
        printf(", mean difference %.3f and largest %.2f degrees", report->mean_error, report->largest_error);
    printf(": %s\n", check->faults ? "faulty" : "sound");
}

void nb_tell_verdict(const nb_settings *settings, const nb_job *job, const nb_report *report)
{
    const nb_check_report *check = &report->check;
    if (settings->json)
        print_json(job, report);
    else if (!settings->quiet)
        print_line(job, report);
    for (unsigned fault = 1; fault <= check->faults; fault <<= 1) {
        if (check->faults & fault)
            nb_say("%s: %s", job->input, nb_fault_text((nb_fault)fault));
        for (unsigned level = 0; fault == NB_FAULT_NOT_UNIT && level < report->levels; level++)
            if (check->levels_not_unit & 1U << level)
                nb_say("%s:   level %u has a mean length of %.3f", job->input, level,
                       check->mean_length[level]);
    }
}
