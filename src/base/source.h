/* Bytes to read at any offset and from any thread: a file, a stream held in memory, or the caller's buffer.
 * Messages leave the file's name to the caller. */
#ifndef NB_BASE_SOURCE_H
#define NB_BASE_SOURCE_H

#include "base/error.h"
#include "base/os.h"

typedef struct nb_source {
    const char *name; /* Borrowed. */
    uint64_t size;
    const uint8_t *memory; /* All the bytes, or NULL if they are in `file`. */
    uint8_t *owned_memory;
    bool has_file;
    int file;
    nb_file_info info;
} nb_source;

/* "-" is standard input. Close the source whether or not this succeeds. */
bool nb_source_open(nb_source *source, const char *path, nb_error *error);
nb_source nb_source_of_memory(const char *name, const void *bytes, size_t size);
void nb_source_close(nb_source *source);

/* Reads exactly `size` bytes. */
bool nb_source_read(const nb_source *source, uint64_t offset, void *bytes, size_t size, nb_error *error);

/* Fails if the file has been written to since it was opened, as what was read may then be a mixture. */
bool nb_source_check_unchanged(const nb_source *source, nb_error *error);

#endif
