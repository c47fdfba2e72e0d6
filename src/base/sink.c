#include "base/sink.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static bool fail_to_write(const nb_sink *sink, nb_error *error)
{
    nb_set_error(error, NB_ERROR_IO, "cannot write it: %s", strerror(errno));
    return nb_blame(error, nb_is_standard_stream(sink->path) ? "standard output" : sink->path);
}

static bool create_temporary(nb_sink *sink, nb_error *error)
{
    const int folder_length = (int)(nb_file_name(sink->destination) - sink->destination);
    for (uint64_t serial = (uint64_t)(nb_os_seconds() * 1e9);; serial++) {
        char *name = nb_print(error, "%.*s.normbake-%" PRIx64 "-%" PRIx64 ".tmp", folder_length,
                              sink->destination, nb_os_process_id(), serial);
        if (!name)
            return false;
        sink->file = nb_os_create(name);
        sink->has_file = sink->file != NB_NO_FILE;
        if (sink->has_file) {
            sink->temporary = name;
            return true;
        }
        const bool try_another = errno == EEXIST || fail_to_write(sink, error);
        free(name);
        if (!try_another)
            return false;
    }
}

bool nb_sink_open(nb_sink *sink, const char *path, nb_error *error)
{
    *sink = (nb_sink){ .path = path };
    if (!path)
        return true;
    if (nb_is_standard_stream(path))
        return !nb_os_is_terminal(NB_STANDARD_OUTPUT) ||
               nb_fail(error, NB_ERROR_IO, "standard output: it is a terminal; pipe it on, or name a file");

    sink->destination = nb_canonical_path(path, error); /* A link stays a link. */
    if (!sink->destination)
        return false;
    nb_file_info old;
    const bool exists = nb_os_path_info(path, &old) || nb_os_path_info(sink->destination, &old);
    if (exists && !old.is_regular) { /* Renaming over a pipe or a device would destroy it. */
        sink->file = nb_os_open_to_write(path);
        sink->has_file = sink->file != NB_NO_FILE;
        return sink->has_file || fail_to_write(sink, error);
    }
    if (exists && !nb_os_is_writable(sink->destination))
        return fail_to_write(sink, error);
    if (!exists && !nb_make_parents(sink->destination, error))
        return nb_blame(error, path);
    if (!create_temporary(sink, error))
        return false;
    if (exists)
        nb_os_set_permissions(sink->file, old.permissions);
    return true;
}

bool nb_sink_set_size(nb_sink *sink, uint64_t size, nb_error *error)
{
    sink->size = size;
    if (sink->temporary) {
        nb_os_expect_size(sink->file, size);
        return true;
    }
    sink->memory = nb_allocate_bulk(size, error);
    return sink->memory != NULL;
}

bool nb_sink_write(nb_sink *sink, uint64_t offset, const void *bytes, size_t size, nb_error *error)
{
    if (sink->temporary)
        return nb_os_write_at(sink->file, offset, bytes, size) || fail_to_write(sink, error);
    memcpy(sink->memory + offset, bytes, size);
    return true;
}

bool nb_sink_seal(nb_sink *sink, nb_error *error)
{
    if (!sink->temporary)
        return true;
    sink->has_file = false;
    return nb_os_close(sink->file) || fail_to_write(sink, error);
}

bool nb_sink_publish(nb_sink *sink, nb_error *error)
{
    if (!sink->path)
        return true;
    if (!sink->temporary)
        return nb_os_write(sink->has_file ? sink->file : NB_STANDARD_OUTPUT, sink->memory, sink->size) ||
               fail_to_write(sink, error);
    if (!nb_os_replace(sink->temporary, sink->destination))
        return fail_to_write(sink, error);
    free(sink->temporary);
    sink->temporary = NULL;
    return true;
}

void nb_sink_close(nb_sink *sink)
{
    if (sink->has_file)
        nb_os_close(sink->file);
    if (sink->temporary)
        nb_os_remove(sink->temporary);
    free(sink->temporary);
    free(sink->destination);
    free(sink->memory);
    *sink = (nb_sink){ 0 };
}

bool nb_save(const char *path, const void *bytes, size_t size, nb_error *error)
{
    nb_sink sink;
    const bool ok = nb_sink_open(&sink, path, error) && nb_sink_set_size(&sink, size, error) &&
                    (size == 0 || nb_sink_write(&sink, 0, bytes, size, error)) &&
                    nb_sink_seal(&sink, error) && nb_sink_publish(&sink, error);
    nb_sink_close(&sink);
    return ok;
}
