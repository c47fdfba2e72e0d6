/* Photoshop's PSD and PSB: the merged image. */
#include "formats/reader.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "image/sample_kernels.h"
#include "image/storage.h"

#include <string.h>

enum { GREY = 1, RGB = 3, MULTICHANNEL = 7, DUOTONE = 8 };

typedef struct psd_state {
    bool is_large, has_runs;
    bool is_matted; /* Its colours are blended with white where it is transparent. */
    unsigned stored_channels;
    uint64_t pixels_offset;
    nb_cursor lengths[4], pixels[4]; /* For each channel. */
} psd_state;

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    return memcmp(head, "8BPS", 4) == 0;
}

/* Reads a section's length, and returns where it ends. */
static uint64_t section_end(nb_cursor *cursor, unsigned length_size)
{
    const uint64_t length = nb_cursor_big_endian(cursor, length_size);
    return cursor->position + NB_MIN(length, cursor->source->size);
}

static bool check_resources(nb_cursor *cursor, nb_error *error)
{
    enum { VERSION_INFO = 1057 };
    const uint64_t end = section_end(cursor, 4);
    while (cursor->position + 12 <= end && !cursor->failed) {
        cursor->position += 4;
        const uint64_t id = nb_cursor_big_endian(cursor, 2);
        const unsigned name_length = nb_cursor_byte(cursor);
        cursor->position += name_length | 1;
        const uint64_t size = nb_cursor_big_endian(cursor, 4);
        const uint64_t next = cursor->position + size + size % 2;
        if (id == VERSION_INFO && size > 4 && (nb_cursor_big_endian(cursor, 5) & 0xFF) == 0 &&
            !cursor->failed)
            return nb_fail(error, NB_ERROR_UNSUPPORTED,
                           "it has layers but no merged image; save it with Maximize Compatibility on");
        cursor->position = next;
    }
    cursor->position = end;
    return !cursor->failed;
}

/* A negative count of layers says so; past 8 bits, a block named Mt16 or Mt32 does. */
static bool has_merged_transparency(nb_cursor *cursor, unsigned length_size, uint64_t end)
{
    if (cursor->position + length_size + 2 > end)
        return false;
    const uint64_t layers_end = section_end(cursor, length_size);
    if (layers_end > cursor->position)
        return nb_cursor_byte(cursor) >= 0x80;
    for (cursor->position = section_end(cursor, 4); cursor->position + 16 <= end && !cursor->failed;) {
        uint8_t names[8];
        nb_cursor_read(cursor, names, sizeof names);
        const uint64_t block_end = section_end(cursor, length_size);
        if (memcmp(names + 4, "Mt", 2) == 0 ||
            (memcmp(names + 4, "Lr", 2) == 0 && nb_cursor_byte(cursor) >= 0x80))
            return true;
        if (memcmp(names + 4, "Lr", 2) == 0)
            return false;
        cursor->position = block_end;
    }
    return false;
}

static bool open_psd(nb_decoder *decoder, nb_error *error)
{
    psd_state *state = decoder->state;
    nb_layout *layout = &decoder->layout;
    nb_cursor *cursor = state->pixels;
    nb_cursor_start(cursor, decoder->source, 4, error);
    state->is_large = nb_cursor_big_endian(cursor, 2) == 2;
    cursor->position += 6;
    state->stored_channels = (unsigned)nb_cursor_big_endian(cursor, 2);
    layout->height = (uint32_t)nb_cursor_big_endian(cursor, 4);
    layout->width = (uint32_t)nb_cursor_big_endian(cursor, 4);
    const unsigned bits = (unsigned)nb_cursor_big_endian(cursor, 2);
    const unsigned mode = (unsigned)nb_cursor_big_endian(cursor, 2);
    cursor->position = section_end(cursor, 4);
    if (!check_resources(cursor, error))
        return false;
    if ((mode != GREY && mode != RGB && mode != MULTICHANNEL && mode != DUOTONE) ||
        (bits != 8 && bits != 16 && bits != 32))
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "a bitmap, indexed, CMYK or Lab PSD is not read; change its mode to Grayscale or RGB");
    const unsigned colours = mode == RGB ? 3 : 1;
    if (state->stored_channels < colours)
        return nb_fail_damaged(decoder, "it has too few channels", error);
    layout->channels = NB_MIN(state->stored_channels, colours + 1);
    layout->is_planar = true;
    nb_describe_samples(layout, (nb_storage){ bits == 32 ? NB_FLOAT : NB_UNORM, bits, true });
    layout->is_big_endian = false; /* It is put right here, for unmatting. */

    const uint64_t layers_end = section_end(cursor, state->is_large ? 8 : 4);
    state->is_matted = layout->channels > colours && bits < 32 &&
                       has_merged_transparency(cursor, state->is_large ? 8 : 4, layers_end);
    cursor->position = layers_end;
    const uint64_t compression = nb_cursor_big_endian(cursor, 2);
    if (compression > 1)
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "a PSD whose merged image is ZIP-compressed is not read; save it with RLE");
    state->has_runs = compression == 1;
    state->pixels_offset = cursor->position;
    const uint64_t size = (uint64_t)layout->width * layout->height * (bits / 8) * state->stored_channels;
    decoder->least_size = cursor->position + (state->has_runs ? size / 64 : size);
    return !cursor->failed;
}

static bool start_cursors(const nb_decoder *decoder, size_t row_size, nb_error *error)
{
    psd_state *state = decoder->state;
    const uint64_t height = decoder->layout.height;
    const unsigned length_size = state->is_large ? 4 : 2;
    nb_cursor lengths;
    nb_cursor_start(&lengths, decoder->source, state->pixels_offset, error);
    uint64_t offset =
        state->pixels_offset + (state->has_runs ? state->stored_channels * height * length_size : 0);
    for (unsigned c = 0; c < decoder->layout.channels; c++) {
        nb_cursor_start(&state->lengths[c], decoder->source, lengths.position, error);
        nb_cursor_start(&state->pixels[c], decoder->source, offset, error);
        for (uint64_t y = 0; y < height; y++)
            offset += state->has_runs ? nb_cursor_big_endian(&lengths, length_size) : row_size;
    }
    return !lengths.failed && (offset <= decoder->source->size || nb_fail_cut_short(error));
}

/* PackBits. */
static bool expand_row(const nb_decoder *decoder, unsigned channel, uint8_t *row, size_t size,
                       nb_error *error)
{
    psd_state *state = decoder->state;
    nb_cursor *cursor = &state->pixels[channel];
    const uint64_t end =
        cursor->position + nb_cursor_big_endian(&state->lengths[channel], state->is_large ? 4 : 2);
    size_t done = 0;
    while (done < size && cursor->position < end && !cursor->failed) {
        const size_t code = nb_cursor_byte(cursor);
        const size_t count = NB_MIN(code < 128 ? code + 1 : code > 128 ? 257 - code : 0, size - done);
        if (code > 128)
            memset(row + done, nb_cursor_byte(cursor), count);
        else
            nb_cursor_read(cursor, row + done, count);
        done += count;
    }
    const bool is_whole = done == size && cursor->position <= end;
    cursor->position = end;
    return !cursor->failed && !state->lengths[channel].failed &&
           (is_whole || nb_fail_damaged(decoder, "a row has the wrong length", error));
}

static void remove_matte(uint8_t *planar, const nb_layout *layout)
{
    const bool is_deep = layout->sample == NB_SAMPLE_U16;
    const int64_t full = is_deep ? UINT16_MAX : UINT8_MAX;
    const size_t colours = (size_t)(layout->channels - 1) * layout->width;
    nb_loose_u16 *deep = (nb_loose_u16 *)planar;
    for (size_t start = 0; start < colours; start += layout->width) {
        for (size_t x = 0, i = start; x < layout->width; x++, i++) {
            const int64_t alpha = is_deep ? deep[colours + x] : planar[colours + x];
            if (alpha == 0 || alpha == full)
                continue;
            const int64_t own =
                (NB_MAX((is_deep ? deep[i] : planar[i]) - (full - alpha), 0) * full + alpha / 2) / alpha;
            if (is_deep)
                deep[i] = (uint16_t)own;
            else
                planar[i] = (uint8_t)own;
        }
    }
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    psd_state *state = decoder->state;
    const nb_layout *layout = &decoder->layout;
    const size_t size = layout->width * nb_sample_size(layout->sample);
    uint8_t *planar = nb_allocate(layout->channels + 1, size, error);
    bool ok = planar && start_cursors(decoder, size, error);
    for (uint32_t y = 0; ok && y < layout->height; y++) {
        uint8_t *stored = planar + layout->channels * size;
        for (unsigned c = 0; ok && c < layout->channels; c++) {
            ok = state->has_runs ? expand_row(decoder, c, stored, size, error)
                                 : nb_cursor_read(&state->pixels[c], stored, size);
            NB_FOR_ISA(nb_pick, raster->isa)
            (planar + c * size, stored, layout->sample, 1, true, layout->width);
        }
        if (state->is_matted)
            remove_matte(planar, layout);
        ok = ok && nb_raster_store_rows(raster, y, 1, planar, 0, error);
    }
    free(planar);
    return ok;
}

const nb_reader nb_psd_reader = { "PSD", recognises, sizeof(psd_state), open_psd, decode, NULL };
