#include "preview/pictures.h"

#include "formats/writer.h"

#include <string.h>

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

typedef struct png_job {
    nb_text_buffer *out;
    const nb_picture *picture;
    bool holds_normals;
    nb_writer writer;
} png_job;

enum { STRIP_ROWS = 64 };

static bool put_strip(void *context, uint32_t number, unsigned thread, nb_error *error)
{
    png_job *job = context;
    const nb_picture *picture = job->picture;
    nb_strip strip = { 0, number * STRIP_ROWS, NB_MIN(STRIP_ROWS, picture->height - number * STRIP_ROWS),
                       3 * (size_t)picture->width, NULL };
    const nb_vec3 *pixels = picture->pixels + (size_t)strip.first_row * picture->width;
    strip.bytes = nb_allocate(1, strip.row_count * strip.row_bytes + NB_STRIP_SLACK, error);
    for (size_t i = 0; strip.bytes && i < (size_t)strip.row_count * picture->width; i++) {
        const nb_vec3 colour = job->holds_normals ? nb_colour_of_normal(pixels[i]) : pixels[i];
        memcpy(strip.bytes + 3 * i,
               (const uint8_t[]){ code_of(colour.x), code_of(colour.y), code_of(colour.z) }, 3);
    }
    const bool ok = strip.bytes && nb_png_container.put(&job->writer, &strip, thread, error);
    free(strip.bytes);
    return ok;
}

static bool write_png(void *context, nb_worker *worker, nb_error *error)
{
    png_job *job = context;
    nb_texture texture = { .codec = nb_codec_of(NB_FORMAT_RGB8),
                           .width = job->picture->width,
                           .height = job->picture->height,
                           .levels = 1 };
    const bool ok =
        nb_choose_isa(&texture.isa, error) &&
        nb_writer_open(&job->writer, &nb_png_container, &texture, NULL, error) &&
        nb_parallel_for(worker, nb_divide_up(texture.height, STRIP_ROWS), put_strip, job, error) &&
        nb_png_container.finish(&job->writer, &(nb_stamp){ .kind = NB_MAP_PREVIEW }, worker, error);
    if (ok)
        nb_append_bytes(job->out, job->writer.sink.memory, job->writer.sink.size);
    nb_writer_close(&job->writer);
    return ok && nb_text_is_whole(job->out, error);
}

bool nb_append_png(nb_text_buffer *out, const nb_picture *picture, bool holds_normals,
                   const nb_control *control, nb_error *error)
{
    png_job job = { .out = out, .picture = picture, .holds_normals = holds_normals };
    return nb_pool_run_one(control, write_png, &job, error);
}
