/* PGM and PPM, as bytes or as text and with any maxval, and PFM. */
#include "formats/rows.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <ctype.h>
#include <string.h>

typedef struct pnm_state {
    nb_stored_rows rows;
    bool is_text;
} pnm_state;

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    return head[0] == 'P' && head[1] && strchr("1234567fF", head[1]) && (isspace(head[2]) || head[2] == '#');
}

/* The end of the file reads as a line end, once. */
static uint8_t next_letter(nb_cursor *cursor)
{
    if (cursor->position != cursor->source->size)
        return nb_cursor_byte(cursor);
    cursor->position++;
    return '\n';
}

/* The first letter past any space and comments. */
static uint8_t skip_space(nb_cursor *cursor)
{
    uint8_t letter = next_letter(cursor);
    for (bool in_comment = false; !cursor->failed && (in_comment || isspace(letter) || letter == '#');
         letter = next_letter(cursor))
        in_comment = letter == '#' || (in_comment && letter != '\n' && letter != '\r');
    return letter;
}

/* Also takes the space that ends the number. */
static bool read_number(const nb_decoder *decoder, nb_cursor *cursor, uint64_t *number)
{
    uint8_t letter = skip_space(cursor);
    const bool has_digit = isdigit(letter);
    for (*number = 0; isdigit(letter); letter = next_letter(cursor))
        *number = NB_MIN(*number * 10 + letter - '0', UINT32_MAX);
    cursor->position -= letter == '#';
    return !cursor->failed && ((has_digit && (isspace(letter) || letter == '#')) ||
                               nb_fail_damaged(decoder, "a number is missing", cursor->error));
}

static bool open_pnm(nb_decoder *decoder, nb_error *error)
{
    pnm_state *state = decoder->state;
    nb_cursor cursor;
    nb_cursor_start(&cursor, decoder->source, 1, error);
    const char kind = (char)nb_cursor_byte(&cursor);
    const bool is_float = kind == 'f' || kind == 'F';
    uint64_t width;
    uint64_t height;
    uint64_t largest = 0;
    if (strchr("147", kind))
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "PBM and PAM files are not read; save it as PGM or PNG");
    if (!read_number(decoder, &cursor, &width) || !read_number(decoder, &cursor, &height) ||
        (!is_float && !read_number(decoder, &cursor, &largest)))
        return false;
    if (!is_float && (largest == 0 || largest > UINT16_MAX))
        return nb_fail_damaged(decoder, "its maxval is not from 1 to 65535", error);

    /* Only the sign of a PFM's scale has a settled meaning: the byte order. */
    uint8_t letter = is_float ? skip_space(&cursor) : ' ';
    const bool is_big_endian = letter != '-';
    while (!isspace(letter) && !cursor.failed)
        letter = next_letter(&cursor);
    state->is_text = kind == '2' || kind == '3';
    state->rows = (nb_stored_rows){ { is_float ? NB_FLOAT : NB_UNORM,
                                      is_float                          ? 32
                                      : largest > 255 || state->is_text ? 16
                                                                        : 8,
                                      is_big_endian },
                                    cursor.position,
                                    is_float,
                                    0 };
    const unsigned channels = strchr("36F", kind) ? 3 : 1;
    nb_describe_rows(decoder, width, height, channels);

    uint8_t line_end[2] = { 0 };
    if (decoder->source->size > decoder->least_size &&
        nb_source_read(decoder->source, cursor.position - 1, line_end, 2, error))
        state->rows.offset += memcmp(line_end, "\r\n", 2) == 0;
    if (state->is_text)
        decoder->least_size = cursor.position + 2 * width * height * channels - 1;
    if (!is_float) {
        decoder->layout.largest_code = (double)largest;
        decoder->layout.unit = (float)largest * (largest <= UINT8_MAX ? NB_WIDEN_8_TO_16 : 1.0f);
        decoder->layout.bits = 64 - (unsigned)__builtin_clzll(largest);
    }
    return !cursor.failed;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    const pnm_state *state = decoder->state;
    if (!state->is_text)
        return nb_decode_rows(decoder, raster, error);
    const size_t count = (size_t)decoder->layout.width * decoder->layout.channels;
    uint16_t *row = nb_allocate(count, sizeof *row, error);
    nb_cursor cursor;
    nb_cursor_start(&cursor, decoder->source, state->rows.offset, error);
    const uint64_t widening = (uint64_t)decoder->layout.unit / (uint64_t)decoder->layout.largest_code;
    bool ok = row != NULL;
    for (uint32_t y = 0; ok && y < decoder->layout.height; y++) {
        for (size_t i = 0; ok && i < count; i++) {
            uint64_t code;
            ok = read_number(decoder, &cursor, &code) &&
                 ((double)code <= decoder->layout.largest_code ||
                  nb_fail_damaged(decoder, "a sample is over its maxval", error));
            row[i] = __builtin_bswap16((uint16_t)(code * widening));
        }
        ok = ok && nb_raster_store_rows(raster, y, 1, row, 0, error);
    }
    free(row);
    return ok;
}

const nb_reader nb_pnm_reader = { "PNM", recognises, sizeof(pnm_state), open_pnm, decode, NULL };
