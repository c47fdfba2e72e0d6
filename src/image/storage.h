/* Samples as files store them, and how they become one of the three kinds that a plane holds. */
#ifndef NB_IMAGE_STORAGE_H
#define NB_IMAGE_STORAGE_H

#include "image/raster.h"

typedef struct nb_storage {
    nb_number number;
    unsigned bits;      /* 1 to 64. Those that are not 8, 16, 32 or 64 are packed, high bit first. */
    bool is_big_endian; /* Of whole bytes. */
} nb_storage;

/* Whether a raster takes such samples as they are. */
bool nb_is_plain(nb_storage storage);

/* Sets the layout's sample type, and what its values mean, for samples that nb_unpack() has been through. */
void nb_describe_samples(nb_layout *layout, nb_storage storage);

/* `count` samples. Plain ones are copied, and keep their byte order. */
void nb_unpack(void *restrict samples, const uint8_t *stored, size_t count, nb_storage storage, nb_isa isa);

static inline size_t nb_stored_size(nb_storage storage, uint64_t count)
{
    return (count * storage.bits + 7) / 8;
}

#endif
