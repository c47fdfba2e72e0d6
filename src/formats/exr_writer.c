/* OpenEXR, in ZIP scanline chunks. It is written here rather than by the library, whose only way to share the
 * work out is a pool of threads for the whole process. */
#include "formats/writer.h"

#include "formats/deflate.h"
#include "image/sample_kernels.h"

#include <string.h>

enum { ROWS = 16, CHUNK_HEAD = 8, LARGEST_HEADER = 512 };

static bool holds(const nb_codec *codec)
{
    return codec->number == NB_FLOAT;
}

/* In each row, one channel after another in the order of their names: A, B, G, R. */
static void separate(uint8_t *restrict out, const uint8_t *rows, size_t count, const nb_texture *texture)
{
    const size_t channels = nb_channel_count(texture->codec);
    const size_t size = texture->codec->bits / 8;
    const size_t width = texture->width;
    for (size_t line = 0; line < count * channels; line++, out += width * size) {
        const uint8_t *in =
            rows + (line / channels * width * channels + channels - 1 - line % channels) * size;
        NB_FOR_ISA(nb_pick, texture->isa)
        (out, in, size == 2 ? NB_SAMPLE_U16 : NB_SAMPLE_F32, (unsigned)channels, false, width);
    }
}

/* The even bytes, then the odd ones; each less the one before, plus 128. */
static void predict(uint8_t *restrict out, const uint8_t *in, size_t size)
{
    const size_t half = size / 2;
    const nb_loose_u16 *pairs = (const nb_loose_u16 *)in;
    out[0] = in[0];
    out[half] = (uint8_t)(in[1] - in[size - 2] + 128);
    for (size_t i = 1; i < half; i++)
        out[i] = (uint8_t)(pairs[i] - pairs[i - 1] + 128);
    for (size_t i = 1; i < half; i++)
        out[half + i] = (uint8_t)((pairs[i] >> 8) - (pairs[i - 1] >> 8) + 128);
}

static bool put(nb_writer *writer, const nb_strip *strip, unsigned thread, nb_error *error)
{
    nb_deflater deflater;
    bool ok = nb_start_deflater(&deflater, writer, thread, ROWS * strip->row_bytes, strip->row_bytes, error);
    for (uint32_t first = 0; ok && first < strip->row_count; first += ROWS) {
        const size_t rows = NB_MIN(ROWS, strip->row_count - first);
        const size_t plain_size = rows * strip->row_bytes;
        const uint8_t *texels = strip->bytes + first * strip->row_bytes;
        separate(deflater.out, texels, rows, &writer->texture);
        predict(deflater.plain, deflater.out, plain_size);
        size_t size = nb_deflate_stream(&deflater, deflater.out, plain_size);
        if (size == 0)
            return nb_fail_memory(error);
        if (size >= plain_size) { /* A chunk that did not shrink is stored as it is. */
            separate(deflater.out, texels, rows, &writer->texture);
            size = plain_size;
        }
        const nb_piece piece = { .bytes = deflater.out - CHUNK_HEAD, .size = CHUNK_HEAD + size };
        nb_put_le32(piece.bytes, strip->first_row + first);
        nb_put_le32(piece.bytes + 4, (uint32_t)size);
        ok = nb_keep_piece(writer, (strip->first_row + first) / ROWS, piece, error);
    }
    return ok;
}

static uint8_t *append(uint8_t *at, const void *bytes, size_t size)
{
    return (uint8_t *)memcpy(at, bytes, size) + size;
}

static uint8_t *add_attribute(uint8_t *at, const char *name, const char *type, const void *value,
                              uint32_t size)
{
    at = append(append(at, name, strlen(name) + 1), type, strlen(type) + 1);
    return append(append(at, &size, sizeof size), value, size);
}

/* Returns its size. */
static size_t describe(uint8_t *head, const nb_texture *texture)
{
    enum { ZIP = 3, TOP_FIRST = 0, HALF = 1, FLOAT = 2 };
    uint8_t channels[4 * 18 + 1] = { 0 };
    uint8_t *end = channels;
    for (const char *name = nb_channel_count(texture->codec) == 1 ? "Y" : "ABGR"; *name; name++) {
        const uint32_t fields[4] = { texture->codec->bits == 16 ? HALF : FLOAT, 0, 1, 1 };
        end = append(append(end, (const char[]){ *name, 0 }, 2), fields, sizeof fields);
    }
    const uint32_t window[4] = { 0, 0, texture->width - 1, texture->height - 1 };
    const float one = 1;
    uint8_t *at = append(head, "\x76\x2F\x31\x01\x02\0\0\0", 8);
    at = add_attribute(at, "channels", "chlist", channels, (uint32_t)(end + 1 - channels));
    at = add_attribute(at, "compression", "compression", &(uint8_t){ ZIP }, 1);
    at = add_attribute(at, "dataWindow", "box2i", window, sizeof window);
    at = add_attribute(at, "displayWindow", "box2i", window, sizeof window);
    at = add_attribute(at, "lineOrder", "lineOrder", &(uint8_t){ TOP_FIRST }, 1);
    at = add_attribute(at, "pixelAspectRatio", "float", &one, sizeof one);
    at = add_attribute(at, "screenWindowCenter", "v2f", (const float[]){ 0, 0 }, 8);
    at = add_attribute(at, "screenWindowWidth", "float", &one, sizeof one);
    return (size_t)(at + 1 - head);
}

static bool begin(nb_writer *writer, nb_error *error)
{
    return nb_create_pieces(writer, nb_divide_up(writer->texture.height, ROWS), error);
}

static bool finish(nb_writer *writer, const nb_stamp *stamp, nb_worker *worker, nb_error *error)
{
    (void)worker;
    uint8_t *head = nb_allocate(1, LARGEST_HEADER + 8 * writer->piece_count, error);
    if (!head)
        return false;
    uint8_t *offsets = head + describe(head, &writer->texture);
    const size_t head_size = (size_t)(offsets - head) + 8 * writer->piece_count;
    for (size_t i = 0, offset = head_size; i < writer->piece_count; offset += writer->pieces[i++].size)
        nb_put_le64(offsets + 8 * i, offset);
    const bool ok = nb_write_pieces_and_stamp(writer, head, head_size, false, stamp, error);
    free(head);
    return ok;
}

const nb_container nb_exr_container = { .type = NB_TYPE_EXR,
                                        .name = "exr",
                                        .is_picture = true,
                                        .strip_multiple = ROWS,
                                        .opaque_format = NB_FORMAT_RGBA16F,
                                        .holds = holds,
                                        .begin = begin,
                                        .put = put,
                                        .finish = finish,
                                        .read_stamp = nb_read_last_stamp };
