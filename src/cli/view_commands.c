/* The commands that show one file: preview and mesh. */
#include "base/path.h"
#include "base/text_buffer.h"
#include "base/words.h"
#include "cli/command.h"
#include "cli/file_kinds.h"
#include "cli/interrupt.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>

static bool progress(void *user, double done)
{
    (void)user;
    (void)done;
    return !nb_is_interrupted();
}

/* Quoted for a POSIX shell. */
static void append_word(nb_text_buffer *line, const char *before, const char *word)
{
    const bool is_plain =
        !word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+.,/:%")];
    nb_append(line, "%s%s", before, is_plain ? "" : "'");
    for (; *word; word++)
        nb_append_bytes(line, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    nb_append(line, "%s", is_plain ? "" : "'");
}

/* The bake that a page shows, less what the page chooses. */
static void append_bake_command(nb_text_buffer *line, const nb_invocation *invocation)
{
    static const char *const chosen[] = { "output", "strength", "depth", "size", "y", "quiet", "json", NULL };
    const char *input = invocation->operands[0];
    append_word(line, input[0] == '-' && input[1] ? "normbake bake ./" : "normbake bake ", input);
    for (const nb_given_option *given = invocation->given;
         given < invocation->given + invocation->given_count; given++) {
        if (!(given->option->commands & NB_FOR_BAKE) || nb_is_one_of(nb_text_of(given->option->name), chosen))
            continue;
        append_word(line, " --", given->option->name);
        if (given->text)
            append_word(line, " ", given->text);
    }
    nb_append_bytes(line, "", 1);
}

static bool begin(nb_settings *settings, const nb_invocation *invocation, nb_error *error)
{
    *settings = invocation->settings;
    settings->options.control.progress = progress;
    return (invocation->operand_count == 1 && settings->output) ||
           nb_fail(error, NB_ERROR_ARGUMENT, "name one file, and its output with -o");
}

/* Says how it went. `details` is deleted. */
static int finish(const nb_invocation *invocation, bool ok, const char *summary, unsigned notes,
                  cJSON *details, const nb_error *error)
{
    const nb_settings *settings = &invocation->settings;
    if (settings->json && (ok || error->status != NB_ERROR_ARGUMENT) &&
        !nb_is_standard_stream(settings->output)) {
        nb_add_json_text(details, "input", invocation->operands[0]);
        nb_add_json_text(details, "output", settings->output);
        nb_add_json_text(details, "status", ok ? "written" : "failed");
        if (!ok)
            nb_add_json_text(details, "error", error->message);
        nb_print_json(details);
    } else {
        cJSON_Delete(details);
    }
    if (ok && !settings->json && !settings->quiet) {
        FILE *stream = nb_is_standard_stream(settings->output) ? stderr : stdout;
        nb_put_plainly(stream, invocation->operands[0]);
        (void)fputs(" -> ", stream);
        nb_put_plainly(stream, settings->output);
        (void)fprintf(stream, ", %s\n", summary);
    }
    for (unsigned note = 1; ok && !settings->quiet && note <= notes; note <<= 1)
        if (notes & note)
            nb_say("%s: warning: %s", invocation->operands[0], nb_note_text((nb_note)note));
    return ok ? NB_EXIT_DONE : nb_exit_for(error);
}

/* For an input that is `what` instead. */
static bool refuse_height_options(const nb_invocation *invocation, const char *what, nb_error *error)
{
    for (size_t i = 0; i < invocation->given_count; i++) {
        const nb_option *option = invocation->given[i].option;
        if (option->commands & NB_FOR_BAKE && !(option->commands & (NB_FOR_CONVERT | NB_FOR_HEIGHT)))
            return nb_fail(error, NB_ERROR_ARGUMENT, "--%s is for heights, and %s is %s", option->name,
                           invocation->operands[0], what);
    }
    return true;
}

static bool says_it_holds_normals(const char *path)
{
    nb_origin origin;
    return nb_read_origin(path, &origin) ? origin.kind == NB_MAP_NORMAL
                                         : nb_kind_of_file(path) == NB_NORMAL_MAP;
}

static int run_preview(const nb_invocation *invocation)
{
    nb_settings settings;
    nb_report report = { 0 };
    nb_error error;
    nb_text_buffer command = { 0 };
    bool ok = begin(&settings, invocation, &error);
    settings.view.is_normal_map |= says_it_holds_normals(invocation->operands[0]);
    if (!settings.view.is_normal_map)
        append_bake_command(&command, invocation);
    settings.view.command = command.bytes;
    ok = ok && (!settings.view.is_normal_map || refuse_height_options(invocation, "a normal map", &error)) &&
         nb_text_is_whole(&command, &error) &&
         nb_preview_file(invocation->operands[0], settings.output, &settings.options, &settings.view, &report,
                         &error) == NB_OK;
    free(command.bytes);

    char summary[128];
    (void)snprintf(summary, sizeof summary, "%ux%u %s, %s, %.0f ms", report.width, report.height,
                   settings.view.is_normal_map ? "normals" : "heights", nb_green_text(report.y),
                   report.seconds * 1e3);
    cJSON *details = cJSON_CreateObject();
    nb_add_json_time(details, report.seconds);
    return finish(invocation, ok, summary, report.notes, details, &error);
}

static int run_mesh(const nb_invocation *invocation)
{
    const char *input = invocation->operands[0];
    nb_settings settings;
    nb_mesh_report report = { 0 };
    nb_error error;
    bool ok = begin(&settings, invocation, &error);
    settings.view.is_model = nb_kind_of_file(input) == NB_NO_IMAGE && *nb_extension(input) &&
                             !settings.options.raw.width && !settings.options.raw.type;
    ok = ok && (!settings.view.is_model || refuse_height_options(invocation, "a model", &error)) &&
         nb_mesh_file(input, settings.output, &settings.options, &settings.view, &report, &error) == NB_OK;

    char summary[512];
    cJSON *details = cJSON_CreateObject();
    cJSON_AddNumberToObject(details, "vertices", report.vertices);
    cJSON_AddNumberToObject(details, "triangles", report.triangles);
    nb_add_json_time(details, report.seconds);
    cJSON *dropped = cJSON_AddArrayToObject(details, "dropped");
    (void)snprintf(summary, sizeof summary, "%u vertices, %u triangles", report.vertices, report.triangles);
    for (unsigned bit = 1; nb_dropped_text((nb_dropped)bit); bit <<= 1) {
        if (!(report.dropped & bit))
            continue;
        const char *text = nb_dropped_text((nb_dropped)bit);
        (void)snprintf(summary + strlen(summary), sizeof summary - strlen(summary), "%s%s",
                       report.dropped & (bit - 1) ? ", " : "; dropped: ", text);
        nb_add_json_item(dropped, cJSON_CreateString(text));
    }
    return finish(invocation, ok, summary, report.notes, details, &error);
}

const nb_command nb_preview_command = {
    .name = "preview",
    .options = NB_FOR_PREVIEW,
    .needs_operand = true,
    .usage = "normbake preview FILE -o OUT [OPTION...]",
    .summary = "Shows a height or normal map lit, as a .png or an interactive .html.",
    .examples = "  normbake preview rock_height.png -o rock.png --shape cube --depth 3%\n"
                "  normbake preview rock.dds --normal -o rock.html\n",
    .run = run_preview,
};

const nb_command nb_mesh_command = {
    .name = "mesh",
    .options = NB_FOR_MESH,
    .needs_operand = true,
    .usage = "normbake mesh HEIGHT|MODEL -o OUT [OPTION...]",
    .summary = "Makes heights a terrain, or renews a model's normals: .glb, .obj, .ply or .stl.",
    .examples = "  normbake mesh valley.r16 -o valley.glb --size 4km --depth 900m --grid 512\n"
                "  normbake mesh statue.obj -o statue.glb --crease 45\n",
    .run = run_mesh,
};
