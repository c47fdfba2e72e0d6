#include "preview/pictures.h"

#include <png.h>

bool nb_picture_create(nb_picture *picture, uint32_t width, uint32_t height, nb_error *error)
{
    *picture =
        (nb_picture){ nb_allocate_bulk((size_t)width * height * sizeof(nb_vec3), error), width, height };
    return picture->pixels;
}

bool nb_complete_pyramid(nb_pyramid *pyramid, nb_error *error)
{
    while (pyramid->count < nb_level_count(pyramid->levels->width, pyramid->levels->height)) {
        const nb_sampler finer = { &pyramid->levels[pyramid->count - 1], 1, NB_FILTER_BILINEAR, true };
        nb_picture *level = &pyramid->levels[pyramid->count++];
        if (!nb_picture_create(level, nb_level_side(finer.levels->width, 1),
                               nb_level_side(finer.levels->height, 1), error))
            return false;
        for (uint32_t y = 0; y < level->height; y++)
            for (uint32_t x = 0; x < level->width; x++)
                level->pixels[(size_t)y * level->width + x] =
                    nb_sample_at(&finer, ((float)x + 0.5f) / (float)level->width,
                                 ((float)y + 0.5f) / (float)level->height, 0);
    }
    return true;
}

void nb_pyramid_destroy(nb_pyramid *pyramid)
{
    for (unsigned i = 0; i < pyramid->count; i++)
        free(pyramid->levels[i].pixels);
    *pyramid = (nb_pyramid){ 0 };
}

static uint8_t code_of(float value)
{
    return (uint8_t)(value > 0 ? NB_MIN(value, 1) * 255 + 0.5f : 0);
}

bool nb_append_png(nb_text_buffer *out, const nb_picture *picture, bool holds_normals, nb_error *error)
{
    png_image image = { .version = PNG_IMAGE_VERSION,
                        .width = picture->width,
                        .height = picture->height,
                        .format = PNG_FORMAT_RGB,
                        .flags = PNG_IMAGE_FLAG_FAST };
    const size_t count = (size_t)picture->width * picture->height;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *codes = nb_allocate_bulk(3 * count + size, error);
    if (!codes)
        return false;
    for (size_t i = 0; i < count; i++) {
        const nb_vec3 colour = holds_normals ? nb_colour_of_normal(picture->pixels[i]) : picture->pixels[i];
        codes[3 * i] = code_of(colour.x);
        codes[3 * i + 1] = code_of(colour.y);
        codes[3 * i + 2] = code_of(colour.z);
    }
    const bool ok = png_image_write_to_memory(&image, codes + 3 * count, &size, 0, codes, 0, NULL);
    if (ok)
        nb_append_bytes(out, codes + 3 * count, size);
    free(codes);
    return ok ? nb_text_is_whole(out, error) : nb_fail_memory(error);
}
