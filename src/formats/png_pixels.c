#include "formats/png_pixels.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "formats/png_kernels.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>

enum { READ_SIZE = 1 << 17, LEAST_HANDOVER = 1 << 16, CHUNK_HEAD = 8, CHUNK_TAIL = 4 };

typedef struct pixel_stream {
    const nb_decoder *decoder;
    uint64_t position;
    uint32_t chunk_left, crc;
    bool in_chunk, has_ended;
    uint64_t buffer_start;
    size_t buffer_size;
    struct inflate_state inflater;
    uint8_t buffer[READ_SIZE];
    uint8_t groups[];
} pixel_stream;

/* The next bytes of the file: at least `least` and at most `*size`, which becomes how many there are. */
static uint8_t *take(pixel_stream *stream, size_t least, size_t *size, nb_error *error)
{
    const nb_source *source = stream->decoder->source;
    if (stream->position + least > stream->buffer_start + stream->buffer_size) {
        stream->buffer_start = stream->position;
        stream->buffer_size =
            NB_MAX(least, NB_MIN(READ_SIZE, source->size - NB_MIN(source->size, stream->position)));
        if (!nb_source_read(source, stream->position, stream->buffer, stream->buffer_size, error))
            return NULL;
    }
    const size_t used = stream->position - stream->buffer_start;
    *size = NB_MIN(*size, stream->buffer_size - used);
    stream->position += *size;
    return stream->buffer + used;
}

static bool end_chunk(pixel_stream *stream, nb_error *error)
{
    size_t size = CHUNK_TAIL;
    const uint8_t *tail = take(stream, size, &size, error);
    stream->in_chunk = false;
    return tail &&
           (nb_get_be32(tail) == stream->crc || nb_fail_damaged(stream->decoder, "IDAT: CRC error", error));
}

static bool begin_chunk(pixel_stream *stream, nb_error *error)
{
    size_t size = CHUNK_HEAD;
    const uint8_t *head = take(stream, size, &size, error);
    if (!head)
        return false;
    const uint32_t length = nb_get_be32(head);
    stream->in_chunk = memcmp(head + 4, "IDAT", 4) == 0;
    stream->has_ended = memcmp(head + 4, "IEND", 4) == 0;
    if (stream->in_chunk) {
        stream->chunk_left = length;
        stream->crc = crc32_gzip_refl(0, head + 4, 4);
        return true;
    }
    stream->position += (uint64_t)length + CHUNK_TAIL;
    return stream->position <= stream->decoder->source->size || nb_fail_cut_short(error);
}

/* Hands the inflater more IDAT data, unless the file has ended. */
static bool feed(pixel_stream *stream, nb_error *error)
{
    while (stream->chunk_left == 0 && !stream->has_ended)
        if (!(stream->in_chunk ? end_chunk : begin_chunk)(stream, error))
            return false;
    if (stream->has_ended)
        return true;
    size_t size = stream->chunk_left;
    uint8_t *data = take(stream, 1, &size, error);
    if (!data)
        return false;
    stream->chunk_left -= (uint32_t)size;
    stream->crc = crc32_gzip_refl(stream->crc, data, size);
    stream->inflater.next_in = data;
    stream->inflater.avail_in = (uint32_t)size;
    return true;
}

/* Stops when `bytes` is full or the deflate stream has ended. */
static bool inflate_into(pixel_stream *stream, uint8_t *bytes, size_t size, nb_error *error)
{
    struct inflate_state *inflater = &stream->inflater;
    inflater->next_out = bytes;
    inflater->avail_out = (uint32_t)size;
    for (;;) {
        if (isal_inflate(inflater) != ISAL_DECOMP_OK)
            return nb_fail_damaged(stream->decoder, "its pixels do not decompress", error);
        if (inflater->avail_out == 0 || inflater->block_state == ISAL_BLOCK_FINISH)
            return true;
        if (stream->has_ended)
            return nb_fail_damaged(stream->decoder, "its pixels end early", error);
        if (inflater->avail_in == 0 && !feed(stream, error))
            return false;
    }
}

/* Checks what follows the last row. Like libpng, it lets surplus data pass. */
static bool finish(pixel_stream *stream, nb_error *error)
{
    uint8_t surplus[256];
    if (!inflate_into(stream, surplus, sizeof surplus, error))
        return false;
    while (!stream->has_ended)
        if (!feed(stream, error))
            return false;
    return true;
}

nb_png_pass nb_png_pass_of(const nb_layout *layout, bool is_interlaced, unsigned index)
{
    nb_png_pass pass = { .x_step = 1, .y_step = 1, .is_last = index + 1 == nb_png_pass_count(is_interlaced) };
    if (is_interlaced) {
        pass.x = PNG_PASS_START_COL(index);
        pass.y = PNG_PASS_START_ROW(index);
        pass.x_step = 1U << PNG_PASS_COL_SHIFT(index);
        pass.y_step = 1U << PNG_PASS_ROW_SHIFT(index);
    }
    if (layout->width > pass.x && layout->height > pass.y) {
        pass.width = nb_divide_up(layout->width - pass.x, pass.x_step);
        pass.height = nb_divide_up(layout->height - pass.y, pass.y_step);
    }
    return pass;
}

uint32_t nb_png_store_row(nb_raster *raster, const nb_png_pass *pass, uint32_t row, const uint8_t *pixels)
{
    const uint32_t y = pass->y + row * pass->y_step;
    nb_raster_store(raster, pass->x, pass->x_step, y, pixels, pass->width);
    return pass->is_last ? y + 1 : 0;
}

/* Rows that are unfiltered together. */
typedef struct row_group {
    nb_raster *raster;
    nb_png_pass pass;
    uint32_t first, count;
    size_t stride;
    uint8_t *rows, *next_rows; /* Each has room for the row above, and then the group. */
    uint32_t complete_rows;
} row_group;

static bool inflate_group(pixel_stream *stream, uint8_t *rows, size_t count, size_t stride, nb_error *error)
{
    if (!inflate_into(stream, rows, count * stride, error))
        return false;
    if (stream->inflater.avail_out > 0)
        return nb_fail_damaged(stream->decoder, "its pixels end early", error);
    for (size_t i = 0; i < count; i++)
        if (rows[i * stride] > NB_FILTER_PAETH)
            return nb_fail_damaged(stream->decoder, "a row has an unknown filter", error);
    return true;
}

static bool store_group(void *context, uint32_t step, unsigned thread, nb_error *error)
{
    (void)step;
    (void)thread;
    (void)error;
    row_group *group = context;
    uint8_t *rows = group->rows + group->stride;
    NB_FOR_ISA(nb_unfilter, group->raster->isa)
    (rows, group->count, group->stride, nb_pixel_size(&group->raster->layout));
    for (uint32_t i = 0; i < group->count; i++)
        group->complete_rows =
            nb_png_store_row(group->raster, &group->pass, group->first + i, rows + i * group->stride + 1);
    memcpy(group->next_rows, group->rows + group->count * group->stride, group->stride);
    return true;
}

/* Inflating is serial and takes longest, so an idle thread may store one group while the next is inflated. */
static bool read_pass(pixel_stream *stream, row_group group, nb_error *error)
{
    nb_loop storing = { 0 };
    memset(group.next_rows, 0, group.stride);
    for (uint32_t y = 0;; y += group.count) {
        const uint32_t count = NB_MIN(NB_UNFILTER_ROWS, group.pass.height - y);
        const bool ok =
            count == 0 || inflate_group(stream, group.next_rows + group.stride, count, group.stride, error);
        if (!nb_loop_finish(&storing, error) || !ok ||
            !nb_raster_announce(group.raster, group.complete_rows, error))
            return false;
        if (count == 0)
            return true;
        uint8_t *spent = group.rows;
        group.rows = group.next_rows;
        group.next_rows = spent;
        group.first = y;
        group.count = count;
        storing = (nb_loop){ .run = store_group, .context = &group };
        if (count * group.stride < LEAST_HANDOVER)
            store_group(&group, 0, 0, error);
        else
            nb_loop_release(group.raster->worker, &storing, 1);
    }
}

bool nb_png_read_pixels(const nb_decoder *decoder, uint64_t offset, bool is_interlaced, nb_raster *raster,
                        nb_error *error)
{
    const nb_layout *layout = &decoder->layout;
    const size_t group_size =
        (1 + NB_MIN(NB_UNFILTER_ROWS, layout->height)) * (1 + layout->width * nb_pixel_size(layout));
    pixel_stream *stream = nb_allocate_bulk(sizeof *stream + 2 * group_size, error);
    if (!stream)
        return false;
    memset(stream, 0, offsetof(pixel_stream, inflater));
    stream->decoder = decoder;
    stream->position = offset;
    isal_inflate_init(&stream->inflater);
    stream->inflater.crc_flag = ISAL_ZLIB;

    bool ok = true;
    for (unsigned p = 0; ok && p < nb_png_pass_count(is_interlaced); p++) {
        row_group group = { .raster = raster,
                            .pass = nb_png_pass_of(layout, is_interlaced, p),
                            .rows = stream->groups,
                            .next_rows = stream->groups + group_size };
        group.stride = 1 + group.pass.width * nb_pixel_size(layout);
        ok = read_pass(stream, group, error);
    }
    ok = ok && finish(stream, error);
    free(stream);
    return ok;
}
