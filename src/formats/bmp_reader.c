/* BMP, through stb_image. Every header is rewritten as version 4, and run lengths are expanded here. */
#include "formats/stb.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "formats/rows.h"

#include <string.h>

enum { PIXEL_OFFSET = 10, INFO_SIZE = 14, WIDTH = 18, HEIGHT = 22, PLANES = 26, BITS = 28, COMPRESSION = 30 };
enum { MASKS = 54, FILE_HEADER = 14, CORE_INFO = 12, PLAIN_INFO = 40, ALPHA_INFO = 56, V4_INFO = 108 };
enum { PLAIN = 0, RUNS_8 = 1, RUNS_4 = 2, BIT_FIELDS = 3, ALPHA_BIT_FIELDS = 6 };
enum { PALETTE = FILE_HEADER + V4_INFO, PALETTE_ENTRIES = 256 };

typedef struct bmp_state {
    nb_stored_rows rows; /* For 24 bits a pixel, which need no decoding. */
    nb_stb_input input;
    uint32_t compression;
} bmp_state;

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    const uint32_t info_size = nb_get_le32(head + INFO_SIZE);
    return head[0] == 'B' && head[1] == 'M' && info_size >= CORE_INFO && info_size < 256;
}

static bool has_runs(const bmp_state *state)
{
    return state->compression == RUNS_8 || state->compression == RUNS_4;
}

/* Leaves the cursor at the palette. */
static bool read_info(nb_cursor *cursor, uint8_t *head)
{
    nb_cursor_read(cursor, head, WIDTH);
    const uint32_t info_size = nb_get_le32(head + INFO_SIZE);
    if (info_size <= CORE_INFO) {
        nb_cursor_read(cursor, head + WIDTH, 2);
        nb_cursor_read(cursor, head + HEIGHT, 2);
        return nb_cursor_read(cursor, head + PLANES, 4);
    }
    nb_cursor_read(cursor, head + WIDTH, NB_MIN(info_size, ALPHA_INFO) - 4);
    cursor->position = FILE_HEADER + info_size;
    const uint32_t compression = nb_get_le32(head + COMPRESSION);
    if (info_size == PLAIN_INFO && (compression == BIT_FIELDS || compression == ALPHA_BIT_FIELDS))
        nb_cursor_read(cursor, head + MASKS, compression == BIT_FIELDS ? 12 : 16);
    return !cursor->failed;
}

static bool check_layout(const bmp_state *state, unsigned bits, nb_error *error)
{
    const bool has_masks = state->compression == BIT_FIELDS || state->compression == ALPHA_BIT_FIELDS;
    bool is_known = state->compression == PLAIN
                        ? bits == 1 || bits == 4 || (bits >= 8 && bits <= 32 && bits % 8 == 0)
                    : has_masks ? bits == 16 || bits == 32
                                : has_runs(state) && bits == (state->compression == RUNS_8 ? 8 : 4);
    for (size_t c = 0; has_masks && c < 4; c++)
        is_known &= __builtin_popcount(nb_get_le32(state->input.head + MASKS + 4 * c)) <= 8;
    return is_known || nb_fail(error, NB_ERROR_UNSUPPORTED,
                               "a BMP of %u bits a pixel with compression %u%s is not read; save it as PNG",
                               bits, state->compression, has_masks ? " and these channel masks" : "");
}

static bool open_bmp(nb_decoder *decoder, nb_error *error)
{
    bmp_state *state = decoder->state;
    nb_stb_input *input = &state->input;
    uint8_t *head = input->head;
    nb_cursor cursor;
    nb_cursor_start(&cursor, decoder->source, 0, error);
    if (!read_info(&cursor, head))
        return false;
    state->compression = nb_get_le32(head + COMPRESSION);
    const unsigned bits = nb_get_le16(head + BITS);
    if (!check_layout(state, bits, error))
        return false;

    input->body = decoder->source;
    input->body_offset = nb_get_le32(head + PIXEL_OFFSET);
    input->head_size = PALETTE + (bits <= 8 ? 4 * PALETTE_ENTRIES : 0);
    const size_t entry_size = nb_get_le32(head + INFO_SIZE) == CORE_INFO ? 3 : 4;
    for (size_t i = 0; bits <= 8 && i < 1U << bits && cursor.position + entry_size <= input->body_offset; i++)
        nb_cursor_read(&cursor, head + PALETTE + 4 * i, entry_size);

    const bool has_masks = state->compression != PLAIN && !has_runs(state);
    if (!has_masks)
        memset(head + MASKS, 0, 16);
    nb_put_le32(head + PIXEL_OFFSET, (uint32_t)input->head_size);
    nb_put_le32(head + INFO_SIZE, V4_INFO);
    nb_put_le32(head + COMPRESSION, has_masks ? BIT_FIELDS : PLAIN);
    nb_put_le16(head + BITS, (uint16_t)(has_runs(state) ? 8 : bits));

    const uint32_t width = nb_get_le32(head + WIDTH);
    const uint32_t height = (uint32_t)llabs((int32_t)nb_get_le32(head + HEIGHT)); /* Negative for top down. */
    const bool has_alpha = has_masks ? nb_get_le32(head + MASKS + 12) != 0 : bits == 32;
    decoder->layout = (nb_layout){ .width = width,
                                   .height = height,
                                   .sample = NB_SAMPLE_U8,
                                   .channels = 3 + has_alpha,
                                   .bits = bits == 16 ? 5 : 8 };
    if (bits == 24) {
        state->rows = (nb_stored_rows){
            { NB_UNORM, 8, false }, input->body_offset, (int32_t)nb_get_le32(head + HEIGHT) > 0, width % 4
        };
        decoder->layout.order = "bgr";
    }
    const uint64_t texels = (uint64_t)width * height;
    decoder->least_size = input->body_offset + (has_runs(state) ? texels / 255 : texels / 8 * bits);
    return !cursor.failed;
}

/* `count` indices, which repeat `value`, or are spelled out if it is negative. Those past `room` are dropped.
 */
static void expand_run(nb_cursor *cursor, bool nibbles, unsigned count, int value, uint8_t *indices,
                       size_t room)
{
    unsigned byte = (unsigned)value;
    for (unsigned i = 0; i < count; i++) {
        if (value < 0 && (!nibbles || i % 2 == 0))
            byte = nb_cursor_byte(cursor);
        if (i < room)
            indices[i] = (uint8_t)(!nibbles ? byte : i % 2 ? byte & 15 : byte >> 4);
    }
}

/* To one index a byte. Pixels that the file skips keep index 0, as they do in Windows. */
static bool expand_runs(const nb_decoder *decoder, uint8_t *indices, size_t stride, nb_error *error)
{
    enum { END_OF_ROW, END_OF_IMAGE, JUMP };
    const bmp_state *state = decoder->state;
    const bool nibbles = state->compression == RUNS_4;
    nb_cursor cursor;
    nb_cursor_start(&cursor, decoder->source, state->input.body_offset, error);
    for (uint64_t x = 0, y = 0; y < decoder->layout.height && !cursor.failed;) {
        const unsigned repeats = nb_cursor_byte(&cursor);
        const unsigned value = nb_cursor_byte(&cursor);
        if (repeats == 0 && value == END_OF_IMAGE)
            break;
        if (repeats == 0 && value <= JUMP) {
            x = value == JUMP ? x + nb_cursor_byte(&cursor) : 0;
            y += value == JUMP ? nb_cursor_byte(&cursor) : 1;
            continue;
        }
        const unsigned count = repeats ? repeats : value;
        const size_t start = NB_MIN(x, stride);
        expand_run(&cursor, nibbles, count, repeats ? (int)value : -1, indices + y * stride + start,
                   stride - start);
        x += count;
        cursor.position += (cursor.position - state->input.body_offset) % 2;
    }
    return !cursor.failed;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    bmp_state *state = decoder->state;
    if (state->rows.storage.bits)
        return nb_decode_rows(decoder, raster, error);
    if (!has_runs(state))
        return nb_stb_decode(decoder, &state->input, raster, error);

    const size_t stride = nb_round_up(decoder->layout.width, 4);
    uint8_t *indices = nb_allocate(decoder->layout.height, stride, error);
    const nb_source expanded = nb_source_of_memory("", indices, stride * decoder->layout.height);
    nb_stb_input input = state->input;
    input.body = &expanded;
    input.body_offset = 0;
    const bool ok = indices && expand_runs(decoder, indices, stride, error) &&
                    nb_stb_decode(decoder, &input, raster, error);
    free(indices);
    return ok;
}

const nb_reader nb_bmp_reader = { "BMP", recognises, sizeof(bmp_state), open_bmp, decode, NULL };
