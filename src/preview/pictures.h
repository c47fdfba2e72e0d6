/* Pictures and their mips. Colours are 0 to 1. */
#ifndef NB_PREVIEW_PICTURES_H
#define NB_PREVIEW_PICTURES_H

#include "base/text_buffer.h"
#include "mesh/mesh.h"

#include <normbake/image.h>
#include <normbake/render.h>

/* The pixels are not cleared. The caller frees them. */
bool nb_picture_create(nb_picture *picture, uint32_t width, uint32_t height, nb_error *error);

/* Start it zeroed. */
typedef struct nb_pyramid {
    nb_picture levels[NB_MAX_LEVELS];
    unsigned count;
} nb_pyramid;

/* Adds halved levels until the last is 1x1. */
bool nb_complete_pyramid(nb_pyramid *pyramid, nb_error *error);
void nb_pyramid_destroy(nb_pyramid *pyramid);

static inline nb_sampler nb_sampler_of(const nb_pyramid *pyramid, nb_filter filter, bool clamps)
{
    return (nb_sampler){ pyramid->levels, pyramid->count, filter, clamps };
}

static inline nb_vec3 nb_grey(float value)
{
    return (nb_vec3){ value, value, value };
}

static inline nb_vec3 nb_colour_of_normal(nb_vec3 normal)
{
    return nb_add_scaled(nb_grey(0.5f), normal, 0.5f);
}

static inline float nb_light_of_srgb(float value)
{
    return value > 0.04045f ? powf((value + 0.055f) / 1.055f, 2.4f) : value / 12.92f;
}

static inline float nb_srgb_of_light(float light)
{
    return light > 0.0031308f ? 1.055f * powf(NB_MIN(light, 1), 1 / 2.4f) - 0.055f : 12.92f * light;
}

/* Appends an 8-bit PNG. */
bool nb_append_png(nb_text_buffer *out, const nb_picture *picture, bool holds_normals,
                   const nb_control *control, nb_error *error);

#endif
