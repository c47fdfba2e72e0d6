/* TGA, through stb_image. */
#include "formats/stb.h"

#include "base/numbers.h"

enum {
    ID_LENGTH = 0,
    HAS_MAP = 1,
    TYPE = 2,
    MAP_FIRST = 3,
    MAP_LENGTH = 5,
    MAP_BITS = 7,
    WIDTH = 12,
    HEIGHT = 14,
    BITS = 16,
    DESCRIPTOR = 17,
    HEADER_SIZE = 18
};
enum { MAPPED = 1, TRUE_COLOUR = 2, GREY = 3, RUN_LENGTH = 8, RIGHT_TO_LEFT = 0x10 };

static bool is_depth(unsigned bits)
{
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    const unsigned kind = head[TYPE] & ~(unsigned)RUN_LENGTH;
    if (kind == MAPPED)
        return head[HAS_MAP] == 1 && is_depth(head[MAP_BITS]) && (head[BITS] == 8 || head[BITS] == 16);
    return (kind == TRUE_COLOUR || kind == GREY) && head[HAS_MAP] <= 1 && is_depth(head[BITS]);
}

static bool open_tga(nb_decoder *decoder, nb_error *error)
{
    nb_stb_input *input = decoder->state;
    uint8_t *head = input->head;
    if (!nb_source_read(decoder->source, 0, head, HEADER_SIZE, error))
        return false;
    const unsigned kind = head[TYPE] & ~(unsigned)RUN_LENGTH;
    const size_t entry_size = (head[MAP_BITS] + 7U) / 8;
    input->head_size = HEADER_SIZE;
    input->body = decoder->source;
    input->body_offset = (uint64_t)HEADER_SIZE + head[ID_LENGTH];
    head[ID_LENGTH] = 0;
    if (kind != MAPPED) { /* Any map is only a viewing aid. */
        input->body_offset += head[HAS_MAP] ? nb_get_le16(head + MAP_LENGTH) * entry_size : 0;
        head[HAS_MAP] = 0;
    } else { /* stb_image wants a map that starts at index 0, so blank entries lead up to this one. */
        const size_t first = nb_get_le16(head + MAP_FIRST);
        if (first > UINT8_MAX)
            return nb_fail(error, NB_ERROR_UNSUPPORTED,
                           "its TGA colour map starts past index 255; save it as PNG");
        input->head_size += first * entry_size;
        nb_put_le16(head + MAP_LENGTH, (uint16_t)NB_MIN(first + nb_get_le16(head + MAP_LENGTH), UINT16_MAX));
        nb_put_le16(head + MAP_FIRST, 0);
    }

    const unsigned bits = kind == MAPPED ? head[MAP_BITS] : head[BITS];
    const bool is_555 = bits == 15 || (bits == 16 && kind != GREY);
    decoder->layout = (nb_layout){ .width = nb_get_le16(head + WIDTH),
                                   .height = nb_get_le16(head + HEIGHT),
                                   .sample = NB_SAMPLE_U8,
                                   .channels = is_555 ? 3 : bits / 8,
                                   .orientation = head[DESCRIPTOR] & RIGHT_TO_LEFT ? NB_MIRRORED_X : 0,
                                   .bits = is_555 ? 5 : 8 };
    const uint64_t bytes = (uint64_t)decoder->layout.width * decoder->layout.height * ((head[BITS] + 7U) / 8);
    decoder->least_size = input->body_offset + (head[TYPE] & RUN_LENGTH ? bytes / 128 : bytes);
    return true;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    return nb_stb_decode(decoder, decoder->state, raster, error);
}

const nb_reader nb_tga_reader = { "TGA", recognises, sizeof(nb_stb_input), open_tga, decode, NULL };
