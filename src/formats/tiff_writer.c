/* TIFF, in deflated strips. It is written here rather than by libtiff so that strips are deflated side by
 * side. */
#include "formats/writer.h"

#include "formats/deflate.h"

#include <string.h>

enum { ROWS = 16, HEADER = 8, ENTRY = 12, MOST_ENTRIES = 14, SHORT = 3, LONG = 4 };

static bool holds(const nb_codec *codec)
{
    return nb_is_picture_format(codec);
}

/* Predictor 2: each sample less the one to its left. */
static void predict_integers(uint8_t *restrict out, const uint8_t *row, size_t size, const nb_codec *codec)
{
    const size_t step = nb_channel_count(codec);
    const nb_loose_u16 *deep = (const nb_loose_u16 *)row;
    memcpy(out, row, codec->block_bytes);
    if (codec->bits == 8)
        for (size_t i = step; i < size; i++)
            out[i] = (uint8_t)(row[i] - row[i - step]);
    else
        for (size_t i = step; i < size / 2; i++)
            ((nb_loose_u16 *)out)[i] = (uint16_t)(deep[i] - deep[i - step]);
}

/* Predictor 3: the high bytes of all the samples, then the next; each less the one a pixel before. */
static void predict_floats(uint8_t *restrict out, const uint8_t *row, size_t size, const nb_codec *codec)
{
    const size_t step = nb_channel_count(codec);
    const size_t bytes = codec->bits / 8;
    const size_t count = size / bytes;
    for (size_t b = bytes; b-- > 0; out += count) {
        for (size_t i = 0; i < step; i++)
            out[i] =
                (uint8_t)(row[i * bytes + b] - (b + 1 < bytes ? row[(count - step + i) * bytes + b + 1] : 0));
        for (size_t i = step; i < count; i++)
            out[i] = (uint8_t)(row[i * bytes + b] - row[(i - step) * bytes + b]);
    }
}

static bool put(nb_writer *writer, const nb_strip *strip, unsigned thread, nb_error *error)
{
    const nb_codec *codec = writer->texture.codec;
    const size_t size = strip->row_bytes;
    nb_deflater deflater;
    bool ok = nb_start_deflater(&deflater, writer, thread, ROWS * size, size, error);
    for (uint32_t first = 0; ok && first < strip->row_count; first += ROWS) {
        const size_t rows = NB_MIN(ROWS, strip->row_count - first);
        for (size_t y = 0; y < rows; y++)
            (codec->number == NB_FLOAT ? predict_floats : predict_integers)(
                deflater.plain + y * size, strip->bytes + (first + y) * size, size, codec);
        const nb_piece piece = { .bytes = deflater.out,
                                 .size = nb_deflate_stream(&deflater, deflater.out, rows * size) };
        ok = (piece.size || nb_fail_memory(error)) &&
             nb_keep_piece(writer, (strip->first_row + first) / ROWS, piece, error);
    }
    return ok;
}

/* The directory, and after it the values that do not fit in their entries. */
typedef struct directory {
    uint8_t *file, *entry, *spare;
} directory;

/* Returns where the values go, having set each to `value`. */
static uint8_t *add_tag(directory *tags, uint16_t tag, uint16_t type, uint32_t count, uint32_t value)
{
    const size_t size = type == SHORT ? 2 : 4;
    uint8_t *values = count * size > 4 ? tags->spare : tags->entry + 8;
    nb_put_le16(tags->file + HEADER, nb_get_le16(tags->file + HEADER) + 1);
    nb_put_le16(tags->entry, tag);
    nb_put_le16(tags->entry + 2, type);
    nb_put_le32(tags->entry + 4, count);
    if (values == tags->spare) {
        nb_put_le32(tags->entry + 8, (uint32_t)(values - tags->file));
        tags->spare += count * size;
    }
    for (size_t i = 0; i < count; i++)
        memcpy(values + i * size, &value, size);
    tags->entry += ENTRY;
    return values;
}

static void describe(uint8_t *head, size_t head_size, const nb_writer *writer)
{
    const nb_texture *texture = &writer->texture;
    const uint32_t channels = nb_channel_count(texture->codec);
    const bool is_float = texture->codec->number == NB_FLOAT;
    directory tags = { head, head + HEADER + 2, head + HEADER + 2 + MOST_ENTRIES * ENTRY + 4 };
    memcpy(head, "II*\0\x08", 5);
    add_tag(&tags, 256, LONG, 1, texture->width);
    add_tag(&tags, 257, LONG, 1, texture->height);
    add_tag(&tags, 258, SHORT, channels, texture->codec->bits);
    add_tag(&tags, 259, SHORT, 1, 8);                     /* Deflated. */
    add_tag(&tags, 262, SHORT, 1, channels == 1 ? 1 : 2); /* Grey or RGB. */
    uint8_t *offsets = add_tag(&tags, 273, LONG, (uint32_t)writer->piece_count, 0);
    add_tag(&tags, 277, SHORT, 1, channels);
    add_tag(&tags, 278, LONG, 1, ROWS);
    uint8_t *sizes = add_tag(&tags, 279, LONG, (uint32_t)writer->piece_count, 0);
    add_tag(&tags, 284, SHORT, 1, 1);                /* Samples together. */
    add_tag(&tags, 317, SHORT, 1, is_float ? 3 : 2); /* The predictor. */
    if (channels == 4)
        add_tag(&tags, 338, SHORT, 1, 2); /* Straight alpha. */
    add_tag(&tags, 339, SHORT, channels, is_float ? 3 : 1);
    for (size_t i = 0, offset = head_size; i < writer->piece_count; offset += writer->pieces[i++].size) {
        nb_put_le32(offsets + 4 * i, (uint32_t)offset);
        nb_put_le32(sizes + 4 * i, (uint32_t)writer->pieces[i].size);
    }
}

static bool begin(nb_writer *writer, nb_error *error)
{
    return nb_create_pieces(writer, nb_divide_up(writer->texture.height, ROWS), error);
}

static bool finish(nb_writer *writer, const nb_stamp *stamp, nb_worker *worker, nb_error *error)
{
    (void)worker;
    const size_t head_size = HEADER + 2 + MOST_ENTRIES * ENTRY + 4 + 16 + 8 * writer->piece_count;
    if (head_size + nb_pieces_size(writer) + NB_STAMP_SIZE > UINT32_MAX)
        return nb_fail_too_large(writer, "a TIFF may be at most 4 GB", error);
    uint8_t *head = nb_allocate(1, head_size, error);
    if (head)
        describe(head, head_size, writer);
    const bool ok = head && nb_write_pieces_and_stamp(writer, head, head_size, false, stamp, error);
    free(head);
    return ok;
}

const nb_container nb_tiff_container = { .type = NB_TYPE_TIFF,
                                         .name = "tif",
                                         .other_name = "tiff",
                                         .is_picture = true,
                                         .strip_multiple = ROWS,
                                         .opaque_format = NB_FORMAT_RGB8,
                                         .holds = holds,
                                         .begin = begin,
                                         .put = put,
                                         .finish = finish,
                                         .read_stamp = nb_read_last_stamp };
