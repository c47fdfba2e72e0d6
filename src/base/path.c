#include "base/path.h"

#include "base/memory.h"
#include "base/os.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

bool nb_is_separator(char letter)
{
    return letter == '/' || (letter == '\\' && nb_os_path_rules.has_drives);
}

static bool starts_with_drive(const char *path)
{
    return nb_os_path_rules.has_drives && path[0] && path[1] == ':';
}

int nb_compare_paths(const char *a, const char *b)
{
    return nb_os_path_rules.ignores_case ? strcasecmp(a, b) : strcmp(a, b);
}

bool nb_is_absolute(const char *path)
{
    return nb_is_separator(*path) || starts_with_drive(path);
}

const char *nb_skip_dots(const char *path)
{
    while (path[0] == '.' && nb_is_separator(path[1]))
        path += 2;
    return path;
}

bool nb_is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *nb_file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path + 2 * starts_with_drive(path) && !nb_is_separator(name[-1]))
        name--;
    return name;
}

const char *nb_extension(const char *path)
{
    const char *name = nb_file_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

/* Resolves the longest start of `path` that exists, and stores its length. */
static char *resolve_existing_part(const char *path, size_t *length, nb_error *error)
{
    char *part = nb_print(error, "%s", path);
    if (!part)
        return NULL;
    char *real;
    while (!(real = nb_os_real_path(*part ? part : ".")) && *part && errno != ENOMEM) {
        part[strlen(part) - 1] = '\0';
        part[nb_file_name(part) - part] = '\0';
    }
    if (!real)
        nb_set_error(error, errno == ENOMEM ? NB_ERROR_MEMORY : NB_ERROR_IO, "%s: %s", path, strerror(errno));
    *length = strlen(part);
    free(part);
    return real;
}

char *nb_canonical_path(const char *path, nb_error *error)
{
    size_t resolved;
    char *real = resolve_existing_part(path, &resolved, error);
    char *result = real ? nb_print(error, "%s/%s", real, path + resolved) : NULL;
    size_t length = result ? strlen(real) : 0;
    free(real);
    if (!result)
        return NULL;

    length -= nb_is_separator(result[length - 1]);
    for (const char *name = path + resolved; *name;) {
        size_t size = 0;
        while (name[size] && !nb_is_separator(name[size]))
            size++;
        if (size == 2 && memcmp(name, "..", 2) == 0) {
            while (length > 0 && !nb_is_separator(result[--length]))
                continue;
        } else if (size > 1 || (size == 1 && *name != '.')) {
            result[length++] = '/';
            memcpy(result + length, name, size);
            length += size;
        }
        name += size + (name[size] != '\0');
    }
    result[length ? length : 1] = '\0';
    return result;
}

bool nb_make_parents(const char *path, nb_error *error)
{
    /* From the deepest that exists, as the start of a network path is no folder. */
    size_t existing = 0;
    char *real = resolve_existing_part(path, &existing, error);
    char *folder = real ? nb_print(error, "%s", path) : NULL;
    bool ok = folder != NULL;
    for (size_t end = existing; ok && path[end]; end++) {
        if (!nb_is_separator(path[end]))
            continue;
        folder[end] = '\0';
        if (!nb_os_make_folder(folder) && errno != EEXIST)
            ok = nb_fail(error, NB_ERROR_IO, "cannot make the folder %s: %s", folder, strerror(errno));
        folder[end] = path[end];
    }
    free(real);
    free(folder);
    return ok;
}
