/* Radiance HDR, through stb_image. */
#include "formats/stb.h"

#include "base/cursor.h"
#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 128 };

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    return head[0] == '#' && head[1] == '?';
}

/* Keeps the start of a long line, and neither kind of line end. */
static bool read_line(nb_cursor *cursor, char line[LINE_SIZE])
{
    size_t length = 0;
    for (uint8_t letter = nb_cursor_byte(cursor); letter != '\n' && !cursor->failed;
         letter = nb_cursor_byte(cursor))
        if (letter != '\r' && length + 1 < LINE_SIZE)
            line[length++] = (char)letter;
    line[length] = '\0';
    return !cursor->failed;
}

/* Parses the like of "-Y 512". Y grows upward, so "+Y" and "-X" run against our axes. */
static bool parse_axis(char **text, char *axis, uint32_t *count, unsigned *orientation)
{
    char *at = *text + strspn(*text, " ");
    if ((at[0] != '+' && at[0] != '-') || (at[1] != 'X' && at[1] != 'Y'))
        return false;
    *axis = at[1];
    *orientation |= *axis == 'X' ? (at[0] == '-' ? NB_MIRRORED_X : 0) : (at[0] == '+' ? NB_MIRRORED_Y : 0);
    const unsigned long long number = strtoull(at + 2, text, 10);
    *count = (uint32_t)NB_MIN(number, UINT32_MAX);
    return *text != at + 2;
}

static bool open_hdr(nb_decoder *decoder, nb_error *error)
{
    nb_cursor cursor;
    char line[LINE_SIZE];
    nb_cursor_start(&cursor, decoder->source, 0, error);
    while (read_line(&cursor, line) && *line)
        if (strncmp(line, "FORMAT=", 7) == 0 && !strstr(line, "32-bit_rle_rgbe"))
            return nb_fail(error, NB_ERROR_UNSUPPORTED,
                           "an HDR file that is not RGBE is not read; save it as RGB");
    if (!read_line(&cursor, line))
        return false;

    nb_layout *layout = &decoder->layout;
    *layout = (nb_layout){ .sample = NB_SAMPLE_F32, .number = NB_FLOAT, .channels = 3 };
    char *text = line;
    char slow;
    char fast;
    if (!parse_axis(&text, &slow, &layout->height, &layout->orientation) ||
        !parse_axis(&text, &fast, &layout->width, &layout->orientation) || slow == fast)
        return nb_fail_damaged(decoder, "its size is missing", error);
    layout->orientation |= slow == 'X' ? NB_TRANSPOSED : 0;

    nb_stb_input *input = decoder->state;
    input->head_size = (size_t)snprintf((char *)input->head, sizeof input->head,
                                        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %u +X %u\n", layout->height,
                                        layout->width);
    input->body = decoder->source;
    input->body_offset = cursor.position;
    /* At best, 127 pixels take two bytes in each of four channels. */
    decoder->least_size = cursor.position + (uint64_t)layout->width * layout->height / 127 * 8;
    return true;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    return nb_stb_decode(decoder, decoder->state, raster, error);
}

const nb_reader nb_hdr_reader = { "HDR", recognises, sizeof(nb_stb_input), open_hdr, decode, NULL };
