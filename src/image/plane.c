#include "image/plane.h"

#include "base/memory.h"
#include "image/sample_kernels.h"

#include <string.h>

bool nb_plane_create(nb_plane *plane, uint32_t width, uint32_t height, nb_sample sample, float unit,
                     nb_error *error)
{
    *plane = (nb_plane){ .stride = width * nb_sample_size(sample),
                         .width = width,
                         .height = height,
                         .sample = sample,
                         .unit = unit };
    const size_t alignment = NB_MAX_LANES * sizeof(float);
    plane->block = nb_allocate_bulk(alignment + plane->stride * height + NB_PLANE_SLACK, error);
    if (!plane->block)
        return false;
    plane->samples = (uint8_t *)plane->block + -(uintptr_t)plane->block % alignment;
    memset(plane->samples + plane->stride * height, 0, NB_PLANE_SLACK);
    return true;
}

void nb_plane_destroy(nb_plane *plane)
{
    free(plane->block);
    *plane = (nb_plane){ 0 };
}

void nb_plane_load(const nb_plane *plane, nb_isa isa, uint32_t x, uint32_t y, size_t count, float *values)
{
    const uint8_t *row = nb_plane_row(plane, y);
    NB_FOR_ISA(nb_widen, isa)(values, row + x * nb_sample_size(plane->sample), plane->sample, count);
}
