#include "bake/output.h"

#include "bake/names.h"
#include "base/path.h"

#include <errno.h>
#include <string.h>

bool nb_output_put(void *context, const nb_strip *strip, unsigned thread, nb_error *error)
{
    const nb_output *output = context;
    if (output->container->holds_mips)
        return output->container->put(output->writers, strip, thread, error);
    nb_strip only_level = *strip;
    only_level.level = 0;
    return output->container->put(&output->writers[strip->level], &only_level, thread, error);
}

bool nb_output_create(nb_output *output, const nb_container *container, const nb_texture *texture,
                      const char *path, nb_error *error)
{
    *output = (nb_output){ .container = container,
                           .texture = *texture,
                           .file_count = container->holds_mips ? 1 : texture->levels };
    if (output->file_count > 1 && (!path || nb_is_standard_stream(path)))
        return nb_fail(error, NB_ERROR_ARGUMENT,
                       "a .%s file holds one level, so its mips need files of their own; "
                       "name an output file, or use --type dds",
                       container->name);
    for (unsigned level = 0; path && level < output->file_count; level++) {
        output->paths[level] = nb_level_path(path, level, error);
        if (!output->paths[level])
            return false;
    }
    return true;
}

void nb_output_destroy(nb_output *output)
{
    for (unsigned i = 0; i < output->open_count; i++)
        nb_writer_close(&output->writers[i]);
    for (unsigned i = 0; i < output->file_count; i++)
        free(output->paths[i]);
    free(output->writers);
    *output = (nb_output){ 0 };
}

bool nb_output_inspect(const nb_output *output, const nb_guard *guard, bool *is_stamped, nb_stamp *stamp,
                       nb_error *error)
{
    *is_stamped = output->paths[0] != NULL;
    for (unsigned i = 0; i < output->file_count && output->paths[i]; i++) {
        bool found;
        nb_stamp own;
        if (!nb_guard_inspect(guard, output->paths[i], i > 0, &found, &own, error))
            return false;
        if (found && i == 0)
            *stamp = own;
        *is_stamped = *is_stamped && found && memcmp(own.hash, stamp->hash, NB_HASH_SIZE) == 0;
    }
    return true;
}

bool nb_output_touch(const nb_output *output, nb_error *error)
{
    for (unsigned i = 0; i < output->file_count; i++)
        if (!nb_os_touch(output->paths[i]))
            return nb_fail(error, NB_ERROR_IO, "%s: cannot set its time: %s", output->paths[i],
                           strerror(errno));
    return true;
}

bool nb_output_open(nb_output *output, nb_error *error)
{
    output->writers = nb_allocate(output->file_count, sizeof *output->writers, error);
    bool ok = output->writers != NULL;
    for (unsigned level = 0; ok && level < output->file_count; level++) {
        nb_texture texture = output->texture;
        texture.width = nb_level_side(texture.width, level);
        texture.height = nb_level_side(texture.height, level);
        texture.levels = output->container->holds_mips ? texture.levels : 1;
        output->open_count++;
        ok =
            nb_writer_open(&output->writers[level], output->container, &texture, output->paths[level], error);
    }
    return ok;
}

bool nb_output_seal(nb_output *output, const nb_stamp *stamp, nb_worker *worker, nb_error *error)
{
    for (nb_writer *writer = output->writers; writer < output->writers + output->file_count; writer++)
        if (!output->container->finish(writer, stamp, worker, error) || !nb_sink_seal(&writer->sink, error))
            return false;
    return true;
}

bool nb_output_publish(nb_output *output, nb_error *error)
{
    for (unsigned i = 0; i < output->file_count; i++)
        if (!nb_sink_publish(&output->writers[i].sink, error))
            return false;
    return true;
}
