/* Bytes to write at any offset, which take their name whole or not at all. A file grows under a temporary
 * name beside its destination; streams, devices and buffers are gathered in memory. Messages name the file.
 */
#ifndef NB_BASE_SINK_H
#define NB_BASE_SINK_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct nb_sink {
    const char *path; /* Borrowed. NULL for a buffer, which the caller takes from `memory`. */
    char *destination, *temporary;
    bool has_file;
    int file;
    uint8_t *memory;
    uint64_t size;
} nb_sink;

/* "-" is standard output. Close the sink whether or not this succeeds. */
bool nb_sink_open(nb_sink *sink, const char *path, nb_error *error);

/* Call once, before writing. Every byte must then be written. */
bool nb_sink_set_size(nb_sink *sink, uint64_t size, nb_error *error);

/* Threads may write different ranges at once. */
bool nb_sink_write(nb_sink *sink, uint64_t offset, const void *bytes, size_t size, nb_error *error);

/* Two steps, so that a set of files can all be known good before any of them appears. */
bool nb_sink_seal(nb_sink *sink, nb_error *error);
bool nb_sink_publish(nb_sink *sink, nb_error *error);

/* Discards whatever was not published. */
void nb_sink_close(nb_sink *sink);

/* All of the above, for a file that is whole in memory. */
bool nb_save(const char *path, const void *bytes, size_t size, nb_error *error);

#endif
