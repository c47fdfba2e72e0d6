/* OpenEXR's C++ library, for C. Its C library gets some compressions wrong, and lacks others. */
#ifndef NB_FORMATS_EXR_ADAPTER_H
#define NB_FORMATS_EXR_ADAPTER_H

#include <normbake/status.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct nb_exr nb_exr;

typedef struct nb_exr_source {
    bool (*read)(const void *context, uint64_t offset, void *bytes, size_t size, nb_error *error);
    /* Fails if an image of this size is not to be opened. */
    bool (*check)(const void *context, uint64_t width, uint64_t height, nb_error *error);
    const void *context;
    uint64_t size;
} nb_exr_source;

typedef struct nb_exr_channel {
    const char *name;
    int part;
    uint32_t width, height; /* Of the data window. */
    uint32_t chunk_rows;    /* Reading a multiple of this decodes nothing twice. */
    unsigned bits;
    bool is_subsampled, fills_display;
} nb_exr_channel;

/* Close the file whether or not this succeeds. */
bool nb_exr_open(nb_exr **file, nb_exr_source source, nb_error *error);
void nb_exr_close(nb_exr *file);

/* Those of every part that is not deep. They last as long as the file. */
const nb_exr_channel *nb_exr_channels(const nb_exr *file, size_t *count);

/* Reads rows of some channels of one part: for each row, all of one channel and then all of the next. */
bool nb_exr_read(nb_exr *file, const nb_exr_channel *const *channels, size_t channel_count,
                 uint32_t first_row, uint32_t row_count, float *samples, nb_error *error);

#ifdef __cplusplus
}
#endif

#endif
