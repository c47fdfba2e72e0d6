#include "base/source.h"

#include "base/memory.h"
#include "base/path.h"

#include <errno.h>
#include <string.h>

static bool fail_to_read(nb_error *error)
{
    return nb_fail(error, NB_ERROR_IO, "cannot read it: %s", strerror(errno));
}

static bool fail_changed(nb_error *error)
{
    return nb_fail(error, NB_ERROR_IO, "it changed while it was being read; try again once it is saved");
}

static bool hold_stream(nb_source *source, int file, nb_error *error)
{
    const size_t step = (size_t)1 << 20;
    size_t capacity = 0;
    for (int64_t count = (int64_t)step; count == (int64_t)step; source->size += (uint64_t)count) {
        if (!nb_reserve(&source->owned_memory, &capacity, source->size + step, 1, error))
            return false;
        count = nb_os_read(file, source->owned_memory + source->size, step);
        if (count < 0)
            return fail_to_read(error);
    }
    source->memory = source->owned_memory;
    return true;
}

bool nb_source_open(nb_source *source, const char *path, nb_error *error)
{
    *source = (nb_source){ .name = nb_is_standard_stream(path) ? "standard input" : path };
    if (nb_is_standard_stream(path) && nb_os_is_terminal(NB_STANDARD_INPUT))
        return nb_fail(error, NB_ERROR_IO, "it is a terminal; pipe an image in, or name a file");
    if (nb_is_standard_stream(path))
        return hold_stream(source, NB_STANDARD_INPUT, error);

    source->file = nb_os_open_to_read(path);
    source->has_file = source->file != NB_NO_FILE;
    if (!source->has_file || !nb_os_file_info(source->file, &source->info))
        return fail_to_read(error);
    if (source->info.is_folder)
        return nb_fail(error, NB_ERROR_IO, "it is a folder, not an image");
    if (!source->info.is_regular)
        return hold_stream(source, source->file, error);
    source->size = source->info.size;
    return true;
}

nb_source nb_source_of_memory(const char *name, const void *bytes, size_t size)
{
    return (nb_source){ .name = name, .size = size, .memory = bytes };
}

void nb_source_close(nb_source *source)
{
    if (source->has_file)
        nb_os_close(source->file);
    free(source->owned_memory);
    *source = (nb_source){ 0 };
}

bool nb_source_read(const nb_source *source, uint64_t offset, void *bytes, size_t size, nb_error *error)
{
    if (offset > source->size || size > source->size - offset)
        return nb_fail_cut_short(error);
    if (source->memory) {
        memcpy(bytes, source->memory + offset, size);
        return true;
    }
    const int64_t count = nb_os_read_at(source->file, offset, bytes, size);
    if (count < 0)
        return fail_to_read(error);
    return (size_t)count == size || fail_changed(error);
}

bool nb_source_check_unchanged(const nb_source *source, nb_error *error)
{
    nb_file_info now;
    if (!source->info.is_regular)
        return true;
    if (!nb_os_path_info(source->name, &now) || now.id.number != source->info.id.number ||
        now.size != source->info.size || now.modified != source->info.modified)
        return fail_changed(error);
    return true;
}
