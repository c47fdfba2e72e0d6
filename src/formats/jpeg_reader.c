/* JPEG, through stb_image. */
#include "formats/stb.h"

#include "base/cursor.h"
#include "base/numbers.h"

#include <string.h>

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    return head[0] == 0xFF && head[1] == 0xD8 && head[2] == 0xFF;
}

/* Exif is a TIFF directory, in either byte order. Returns 0 if it gives no orientation. */
static unsigned read_exif_orientation(nb_cursor *cursor, size_t size)
{
    enum { START = 6, ENTRY = 12, ORIENTATION = 274 };
    uint8_t exif[1024];
    size = NB_MIN(size, sizeof exif);
    if (size < START + 8 || !nb_cursor_read(cursor, exif, size) || memcmp(exif, "Exif", 5) != 0)
        return 0;
    const size_t high = exif[START] == 'I';
    size_t at = START + (size_t)(high ? nb_get_le32(exif + START + 4) : nb_get_be32(exif + START + 4)) + 2;
    for (size_t count = at <= size ? exif[at - 1 - high] : 0; count > 0 && at + ENTRY <= size;
         count--, at += ENTRY)
        if (exif[at + high] * 256 + exif[at + !high] == ORIENTATION)
            return nb_orientation_of_tag(exif[at + 8 + !high]);
    return 0;
}

/* Walks to the frame header, for the orientation and to name the kinds of JPEG that stb_image would only call
 * unknown. */
static bool check_frame(nb_decoder *decoder, nb_error *error)
{
    enum {
        BASELINE = 0xC0,
        PROGRESSIVE = 0xC2,
        HUFFMAN_TABLES = 0xC4,
        ARITHMETIC_TABLES = 0xCC,
        LAST_FRAME = 0xCF,
        EXIF = 0xE1
    };
    nb_cursor cursor;
    nb_cursor_start(&cursor, decoder->source, 2, error);
    while (!cursor.failed) {
        uint8_t marker = nb_cursor_byte(&cursor);
        if (marker != 0xFF)
            continue;
        while (marker == 0xFF)
            marker = nb_cursor_byte(&cursor);
        const uint64_t start = cursor.position;
        const unsigned length = (unsigned)nb_cursor_big_endian(&cursor, 2);
        if (marker == EXIF && length > 2)
            decoder->layout.orientation |= read_exif_orientation(&cursor, length - 2);
        if (marker >= BASELINE && marker <= LAST_FRAME && marker != HUFFMAN_TABLES &&
            marker != ARITHMETIC_TABLES) {
            const bool is_plain = nb_cursor_byte(&cursor) == 8 && marker <= PROGRESSIVE;
            return !cursor.failed &&
                   (is_plain ||
                    nb_fail(error, NB_ERROR_UNSUPPORTED,
                            "a 12-bit, lossless or arithmetic-coded JPEG is not read; save it as PNG"));
        }
        cursor.position = start + length;
    }
    return false;
}

static bool open_jpeg(nb_decoder *decoder, nb_error *error)
{
    nb_stb_input *input = decoder->state;
    input->body = decoder->source;
    if (!check_frame(decoder, error) || !nb_stb_probe(decoder, input, error))
        return false;
    decoder->layout.is_lossy = true;
    /* A block of 64 pixels takes at least one bit. */
    decoder->least_size = (uint64_t)decoder->layout.width * decoder->layout.height / 64 / 8;
    return true;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    return nb_stb_decode(decoder, decoder->state, raster, error);
}

const nb_reader nb_jpeg_reader = { "JPEG", recognises, sizeof(nb_stb_input), open_jpeg, decode, NULL };
