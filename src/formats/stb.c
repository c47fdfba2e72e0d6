#include "formats/stb.h"

#include "base/cursor.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stb_image_write.h>

typedef struct feed {
    const nb_stb_input *input;
    size_t head_used;
    const char *stb_buffer;
    nb_cursor body;
} feed;

/* stb_image makes up pixels when a file is cut short, so running dry is noted here. Topping up its own
 * buffer, which is what it does first, is the only read that may rightly come up short. */
static int read_bytes(void *user, char *bytes, int size)
{
    feed *from = user;
    from->stb_buffer = from->stb_buffer ? from->stb_buffer : bytes;
    const size_t from_head = NB_MIN((size_t)size, from->input->head_size - from->head_used);
    memcpy(bytes, from->input->head + from->head_used, from_head);
    from->head_used += from_head;

    size_t from_body = (size_t)size - from_head;
    if (bytes == from->stb_buffer && from_head + nb_cursor_remaining(&from->body) > 0)
        from_body = NB_MIN(from_body, nb_cursor_remaining(&from->body));
    if (nb_cursor_read(&from->body, bytes + from_head, from_body))
        return (int)(from_head + from_body);
    memset(bytes, 0xFE, (size_t)size); /* Zeros would hang its HDR decoder; these are long runs. */
    return size;
}

static void skip_bytes(void *user, int count)
{
    feed *from = user;
    const size_t from_head = NB_MIN((size_t)count, from->input->head_size - from->head_used);
    from->head_used += from_head;
    from->body.position += (size_t)count - from_head;
}

static int is_at_end(void *user)
{
    const feed *from = user;
    return from->head_used == from->input->head_size && nb_cursor_remaining(&from->body) == 0;
}

static const stbi_io_callbacks callbacks = { read_bytes, skip_bytes, is_at_end };

static bool fail_with_reason(const nb_decoder *decoder, nb_error *error)
{
    const char *reason = stbi_failure_reason() ? stbi_failure_reason() : "unknown fault";
    if (strcmp(reason, "Out of memory") == 0)
        return nb_fail_memory(error);
    return nb_fail_damaged(decoder, reason, error);
}

bool nb_stb_decode(const nb_decoder *decoder, const nb_stb_input *input, nb_raster *raster, nb_error *error)
{
    const nb_layout *layout = &decoder->layout;
    const size_t stride = layout->width * nb_pixel_size(layout);
    if (stride * layout->height >= INT32_MAX)
        return nb_fail(error, NB_ERROR_LIMIT, "a %s may hold at most 2 GB of pixels; save it as PNG",
                       decoder->reader->name);
    feed from = { .input = input };
    int width;
    int height;
    int channels;
    nb_cursor_start(&from.body, input->body, input->body_offset, error);
    void *pixels = layout->sample == NB_SAMPLE_F32
                       ? (void *)stbi_loadf_from_callbacks(&callbacks, &from, &width, &height, &channels, 0)
                       : (void *)stbi_load_from_callbacks(&callbacks, &from, &width, &height, &channels, 0);
    bool ok = !from.body.failed && (pixels || fail_with_reason(decoder, error));
    if (ok && ((uint32_t)width != layout->width || (uint32_t)height != layout->height ||
               (unsigned)channels != layout->channels))
        ok = nb_fail_damaged(decoder, "its header contradicts itself", error);
    ok = ok && nb_raster_store_rows(raster, 0, layout->height, pixels, stride, error);
    stbi_image_free(pixels);
    return ok;
}

void nb_stb_write_tga(nb_stb_emit *emit, void *context, int width, int height, int channels,
                      const void *texels)
{
    stbi_write_tga_to_func(emit, context, width, height, channels, texels);
}

void nb_stb_write_bmp(nb_stb_emit *emit, void *context, int width, int height, int channels,
                      const void *texels)
{
    stbi_write_bmp_to_func(emit, context, width, height, channels, texels);
}
