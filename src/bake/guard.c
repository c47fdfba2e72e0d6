#include "bake/guard.h"

#include "base/path.h"
#include "formats/writer.h"

#include <string.h>

const char nb_already_exists[] = "it already exists; use -y to overwrite it";

static int compare_ids(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(nb_file_id));
}

bool nb_input_set_add(nb_input_set *inputs, const char *path, nb_error *error)
{
    nb_file_info info;
    if (!(nb_is_standard_stream(path) ? nb_os_file_info(NB_STANDARD_INPUT, &info)
                                      : nb_os_path_info(path, &info)))
        return true;
    if (!nb_reserve(&inputs->ids, &inputs->capacity, inputs->count + 1, sizeof *inputs->ids, error))
        return false;
    inputs->ids[inputs->count++] = info.id;
    return true;
}

void nb_input_set_sort(nb_input_set *inputs)
{
    if (inputs->count > 0)
        qsort(inputs->ids, inputs->count, sizeof *inputs->ids, compare_ids);
}

static bool is_regular_file(const char *path, nb_file_info *info)
{
    return !nb_is_standard_stream(path) && nb_os_path_info(path, info) && info->is_regular;
}

static bool read_stamp_of(const char *path, nb_stamp *stamp)
{
    nb_source source;
    nb_error ignored;
    const bool found = nb_source_open(&source, path, &ignored) && nb_read_stamp(&source, stamp);
    nb_source_close(&source);
    return found;
}

bool nb_read_origin(const char *path, nb_origin *origin)
{
    nb_file_info info;
    nb_stamp stamp;
    if (!is_regular_file(path, &info) || !read_stamp_of(path, &stamp))
        return false;
    *origin = (nb_origin){ stamp.operation, stamp.kind, stamp.y };
    return true;
}

/* Why the file at a canonical path must be kept, or NULL. */
static const char *find_objection(const nb_guard *guard, const char *path, bool name_is_chosen,
                                  bool *is_stamped, nb_stamp *stamp)
{
    nb_file_info info;
    if (!is_regular_file(path, &info))
        return NULL;
    const nb_input_set *inputs = guard->inputs;
    if (inputs->count > 0 && bsearch(&info.id, inputs->ids, inputs->count, sizeof info.id, compare_ids))
        return "it is an input, so it is not overwritten; choose another name with -o";
    *is_stamped = read_stamp_of(path, stamp);
    if (*is_stamped || guard->overwrite || !name_is_chosen)
        return NULL;
    if (guard->replaces == NB_REPLACE_NONE)
        return nb_already_exists;
    return "normbake did not write this file, so it is kept; use --overwrite, or choose another name with -o";
}

bool nb_guard_inspect(const nb_guard *guard, const char *path, bool is_side_file, bool *is_stamped,
                      nb_stamp *stamp, nb_error *error)
{
    *is_stamped = false;
    if (nb_is_standard_stream(path))
        return true;
    /* The file that a sink would replace, even by way of a folder that is yet to be made. */
    char *destination = nb_canonical_path(path, error);
    if (!destination)
        return false;
    const char *objection = find_objection(
        guard, destination, guard->replaces != NB_REPLACE_ANY || is_side_file, is_stamped, stamp);
    free(destination);
    if (objection)
        nb_set_error(error, NB_ERROR_EXISTS, "%s", objection);
    return !objection || nb_blame(error, path);
}
