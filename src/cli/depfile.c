#include "cli/depfile.h"

#include "base/memory.h"
#include "base/sink.h"
#include "base/text_buffer.h"

#include <string.h>

bool nb_note_use(nb_file_uses *uses, size_t job, const char *path, bool is_output, nb_error *error)
{
    char *copy = nb_reserve(&uses->items, &uses->capacity, uses->count + 1, sizeof *uses->items, error)
                     ? nb_print(error, "%s", path)
                     : NULL;
    if (!copy)
        return false;
    uses->items[uses->count] = (nb_file_use){ job, uses->count, is_output, copy };
    uses->count++;
    return true;
}

void nb_file_uses_destroy(nb_file_uses *uses)
{
    for (size_t i = 0; i < uses->count; i++)
        free(uses->items[i].path);
    free(uses->items);
    *uses = (nb_file_uses){ 0 };
}

/* By job, and its outputs first. */
static int compare_uses(const void *a, const void *b)
{
    const nb_file_use *first = a;
    const nb_file_use *second = b;
    if (first->job != second->job)
        return first->job < second->job ? -1 : 1;
    return first->is_output != second->is_output ? second->is_output - first->is_output
           : first->order < second->order        ? -1
                                                 : 1;
}

/* In the escapes that Make and Ninja share. A name that they cannot spell would be read as a rule or a
 * command. */
static bool add_path(nb_text_buffer *text, const char *path, const char *after, nb_error *error)
{
    const size_t length = strlen(path);
    if (strpbrk(path, "\n\r\t;=|%") || path[length - 1] == '\\' ||
        (path[length - 1] == ')' && strchr(path, '(')))
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "%s: Make would misread this name, so it cannot go in a depfile; rename it", path);
    for (const char *at = path; *at; at++) {
        const bool doubles = *at == '$' || (*at == '\\' && strchr(" #:", at[strspn(at, "\\")]));
        const bool is_drive = at == path + 1 && at[0] == ':' && (at[1] == '/' || at[1] == '\\');
        nb_append(text, "%s%c",
                  doubles                           ? (*at == '$' ? "$" : "\\")
                  : strchr(" #:", *at) && !is_drive ? "\\"
                                                    : "",
                  *at);
    }
    nb_append(text, "%s", after);
    return true;
}

bool nb_write_depfile(nb_file_uses *uses, const nb_strings *sources, const char *path, nb_error *error)
{
    if (uses->count > 0)
        qsort(uses->items, uses->count, sizeof *uses->items, compare_uses);
    nb_text_buffer text = { 0 };
    bool ok = true;
    for (size_t i = 0; ok && i < uses->count; i++) {
        const nb_file_use *use = &uses->items[i];
        const bool ends_rule = i + 1 == uses->count || use[1].job != use->job;
        for (size_t s = 0; ok && ends_rule && s < sources->count; s++)
            ok = add_path(&text, sources->items[s], " ", error);
        ok = ok && add_path(&text, use->path,
                            ends_rule                             ? "\n"
                            : use->is_output && !use[1].is_output ? ": "
                                                                  : " ",
                            error);
    }
    /* An empty rule lets Make carry on when an input has gone. */
    for (size_t i = 0; ok && i < uses->count; i++)
        ok = uses->items[i].is_output || add_path(&text, uses->items[i].path, ":\n", error);
    ok = ok && nb_text_is_whole(&text, error) && nb_save(path, text.bytes, text.size, error);
    free(text.bytes);
    return ok;
}
