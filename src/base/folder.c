#include "base/folder.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

bool nb_has_wildcard(const char *pattern)
{
    return strpbrk(pattern, "*?") != NULL;
}

bool nb_matches_wildcard(const char *pattern, const char *text)
{
    /* Only the latest star ever needs to take more. */
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '?') {
            pattern++;
            while ((*++text & 0xC0) == 0x80)
                continue;
        } else if (tolower((unsigned char)*pattern) == tolower((unsigned char)*text)) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

char *nb_join(const char *folder, const char *name, nb_error *error)
{
    return nb_print(error, "%s%s%s", folder, *nb_file_name(folder) ? "/" : "", name);
}

typedef struct listing {
    nb_strings *names;
    nb_error *error;
    bool is_short_of_memory;
} listing;

static bool add_name(void *context, const char *name)
{
    listing *list = context;
    list->is_short_of_memory =
        *name != '.' && !nb_strings_add(list->names, nb_print(list->error, "%s", name), list->error);
    return !list->is_short_of_memory;
}

bool nb_list_folder(const char *folder, nb_strings *names, nb_error *error)
{
    const size_t first = names->count;
    listing list = { names, error, false };
    if (!nb_os_visit_folder(*folder ? folder : ".", add_name, &list) && !list.is_short_of_memory)
        return nb_fail(error, NB_ERROR_IO, "%s: cannot list it: %s", folder, strerror(errno));
    nb_strings_sort(names, first);
    return !list.is_short_of_memory;
}

bool nb_leads_back(char *folder)
{
    nb_file_info own;
    nb_file_info above;
    bool leads_back = !nb_os_path_info(folder, &own);
    for (size_t end = (size_t)(nb_file_name(folder) - folder) + 1; !leads_back && end-- > 0;) {
        const char letter = folder[end];
        if (end == 0 ? nb_is_absolute(folder) : !nb_is_separator(folder[end - 1]))
            continue;
        folder[end] = '\0';
        leads_back =
            nb_os_path_info(end ? folder : ".", &above) && memcmp(&own.id, &above.id, sizeof own.id) == 0;
        folder[end] = letter;
    }
    return leads_back;
}

/* Adds `top` and every folder under it. */
static bool expand_tree(const char *top, nb_strings *found, nb_error *error)
{
    size_t next = found->count;
    bool ok = nb_strings_add(found, nb_print(error, "%s", top), error);
    for (; ok && next < found->count; next++) {
        nb_strings names = { 0 };
        ok = nb_list_folder(found->items[next], &names, error);
        for (size_t i = 0; ok && i < names.count; i++) {
            nb_file_info info;
            char *path = nb_join(found->items[next], names.items[i], error);
            if (path && (!nb_os_path_info(path, &info) || !info.is_folder || nb_leads_back(path)))
                free(path);
            else
                ok = nb_strings_add(found, path, error);
        }
        nb_strings_destroy(&names);
    }
    return ok;
}

/* Adds what `part`, one name of a pattern, finds in `folder`. */
static bool expand_part(const char *folder, const char *part, nb_strings *found, nb_error *error)
{
    nb_file_info info;
    if (!nb_os_path_info(*folder ? folder : ".", &info) || !info.is_folder)
        return true;
    if (strcmp(part, "**") == 0)
        return expand_tree(folder, found, error);
    nb_strings names = { 0 };
    bool ok = nb_has_wildcard(part) ? nb_list_folder(folder, &names, error)
                                    : nb_strings_add(&names, nb_print(error, "%s", part), error);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = !nb_matches_wildcard(part, names.items[i]) ||
             nb_strings_add(found, nb_join(folder, names.items[i], error), error);
    nb_strings_destroy(&names);
    return ok;
}

bool nb_expand_wildcard(const char *pattern, nb_strings *paths, nb_error *error)
{
    const char *rest = pattern + strcspn(pattern, "*?");
    while (rest > pattern && !nb_is_separator(rest[-1]))
        rest--;
    nb_strings found = { 0 };
    bool ok = nb_strings_add(&found, nb_print(error, "%.*s", (int)(rest - pattern), pattern), error);
    while (ok && *rest) {
        size_t length = 0;
        while (rest[length] && !nb_is_separator(rest[length]))
            length++;
        char *part = nb_print(error, "%.*s", (int)length, rest);
        nb_strings folders = found;
        found = (nb_strings){ 0 };
        ok = part != NULL;
        for (size_t i = 0; ok && i < folders.count; i++)
            ok = expand_part(folders.items[i], part, &found, error);
        nb_strings_destroy(&folders);
        free(part);
        rest += length + (rest[length] != '\0');
    }
    nb_file_info info;
    for (size_t i = 0; ok && i < found.count; i++)
        ok = !nb_os_path_info(found.items[i], &info) ||
             nb_strings_add(paths, nb_print(error, "%s", found.items[i]), error);
    nb_strings_destroy(&found);
    return ok;
}
