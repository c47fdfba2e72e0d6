/* DDS: one 2D texture. */
#include "formats/texture_pixels.h"

#include "base/cursor.h"
#include "codec/decoders.h"
#include "formats/dds.h"
#include "formats/texture_ids.h"

#include <ctype.h>
#include <string.h>

typedef struct dds_state {
    nb_codec codec;
    char order[5]; /* Of a codec made from masks. */
    uint64_t offset;
} dds_state;

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    return nb_get_le32(head) == NB_DDS_MAGIC;
}

static bool matches(const nb_texture_ids *ids, const uint8_t *header)
{
    const uint32_t flags = nb_get_le32(header + NB_DDS_FORMAT_FLAGS);
    const uint32_t fourcc = nb_get_le32(header + NB_DDS_FOURCC);
    if (flags & NB_DDS_HAS_FOURCC && fourcc == NB_DDS_DX10)
        return ids->dxgi && ids->dxgi == nb_get_le32(header + NB_DDS_DXGI);
    if (flags & NB_DDS_HAS_FOURCC)
        return ids->fourcc && ids->fourcc == fourcc;
    return ids->flags &&
           ids->flags == (flags & (NB_DDS_RGB | NB_DDS_HAS_ALPHA | NB_DDS_LUMINANCE | NB_DDS_SIGNED)) &&
           nb_get_le32(header + NB_DDS_BITS) == 8 * nb_codec_named(ids->codec)->block_bytes &&
           memcmp(ids->masks, header + NB_DDS_MASKS, sizeof ids->masks) == 0;
}

/* Any other unsigned layout that masks describe. */
static bool make_masked_codec(dds_state *state, const uint8_t *header)
{
    const uint32_t flags = nb_get_le32(header + NB_DDS_FORMAT_FLAGS);
    const uint32_t bits = nb_get_le32(header + NB_DDS_BITS);
    if (!(flags & (NB_DDS_RGB | NB_DDS_LUMINANCE | NB_DDS_ONLY_ALPHA)) || flags & NB_DDS_HAS_FOURCC ||
        bits % 8 || !bits || bits > 32)
        return false;
    nb_codec *codec = &state->codec;
    *codec = (nb_codec){ .name = "masked",
                         .block_side = 1,
                         .block_bytes = bits / 8,
                         .order = state->order,
                         .normal = "rgb",
                         .decode = nb_decode_masked };
    for (size_t c = 0, count = 0; c < 4; c++) {
        const uint32_t wanted = c == 3   ? NB_DDS_HAS_ALPHA | NB_DDS_ONLY_ALPHA
                                : c == 0 ? NB_DDS_RGB | NB_DDS_LUMINANCE
                                         : NB_DDS_RGB;
        codec->masks[c] = flags & wanted ? nb_get_le32(header + NB_DDS_MASKS + 4 * c) : 0;
        if (codec->masks[c])
            state->order[count++] = "rgba"[c];
        codec->bits = codec->bits ? codec->bits : (unsigned)__builtin_popcount(codec->masks[c]);
    }
    return codec->bits > 0;
}

static bool fail_unread(const uint8_t *header, nb_error *error)
{
    const char *advice = "is not read; convert it to PNG, or to an uncompressed DDS";
    const uint32_t fourcc = nb_get_le32(header + NB_DDS_FOURCC);
    const uint32_t dxgi = nb_get_le32(header + NB_DDS_DXGI);
    const uint32_t flags = nb_get_le32(header + NB_DDS_FORMAT_FLAGS);
    const uint8_t *code = header + NB_DDS_FOURCC;
    if (!(flags & NB_DDS_HAS_FOURCC))
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a DDS with format flags 0x%X and these masks %s", flags,
                       advice);
    if (fourcc == NB_DDS_DX10 && nb_unread_dxgi_name(dxgi))
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a DDS of %s %s", nb_unread_dxgi_name(dxgi), advice);
    if (fourcc == NB_DDS_DX10)
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a DDS of DXGI format %u %s", dxgi, advice);
    if (isalnum(code[0]) && isalnum(code[1]))
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a DDS of %.4s %s", code, advice);
    return nb_fail(error, NB_ERROR_UNSUPPORTED, "a DDS of Direct3D 9 format %u %s", fourcc, advice);
}

static bool check_shape(const uint8_t *header, nb_error *error)
{
    enum { CUBE = 0x200, VOLUME = 0x200000, DX10_CUBE = 0x4, DX10_VOLUME = 4 };
    const uint32_t caps = nb_get_le32(header + NB_DDS_CAPS2);
    const bool is_deep = (caps & VOLUME || nb_get_le32(header + NB_DDS_DIMENSION) == DX10_VOLUME) &&
                         nb_get_le32(header + NB_DDS_DEPTH) > 1;
    const char *shape = caps & CUBE || nb_get_le32(header + NB_DDS_MISC) & DX10_CUBE ? "a cube map"
                        : is_deep                                                    ? "a volume"
                        : nb_get_le32(header + NB_DDS_ARRAY_SIZE) > 1                ? "an array"
                                                                                     : NULL;
    return !shape || nb_fail(error, NB_ERROR_UNSUPPORTED, "it is %s; save each image as a 2D texture", shape);
}

static bool open_dds(nb_decoder *decoder, nb_error *error)
{
    dds_state *state = decoder->state;
    uint8_t header[NB_DDS_DX10_HEADER] = { 0 };
    if (!nb_source_read(decoder->source, 0, header, NB_DDS_HEADER, error))
        return false;
    state->offset = nb_get_le32(header + NB_DDS_FOURCC) == NB_DDS_DX10 ? NB_DDS_DX10_HEADER : NB_DDS_HEADER;
    if (!nb_source_read(decoder->source, 0, header, state->offset, error) || !check_shape(header, error))
        return false;

    const nb_texture_ids *ids = nb_texture_id_table;
    while (ids->codec && !matches(ids, header))
        ids++;
    if (ids->codec)
        state->codec = *nb_codec_named(ids->codec);
    else if (!make_masked_codec(state, header))
        return fail_unread(header, error);

    const uint32_t width = nb_get_le32(header + NB_DDS_WIDTH);
    const uint32_t height = nb_get_le32(header + NB_DDS_HEIGHT);
    nb_describe_texture(decoder, &state->codec, width, height, ids->is_srgb);
    decoder->level_count = nb_get_le32(header + NB_DDS_LEVELS);
    for (unsigned k = 0; k < decoder->level; k++)
        state->offset += nb_image_bytes(&state->codec, nb_level_side(width, k), nb_level_side(height, k));
    decoder->least_size =
        state->offset + nb_image_bytes(&state->codec, decoder->layout.width, decoder->layout.height);
    return true;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    const dds_state *state = decoder->state;
    nb_cursor cursor;
    nb_cursor_start(&cursor, decoder->source, state->offset, error);
    return nb_read_texture_pixels(&state->codec, nb_fetch_from_cursor, &cursor, raster, error);
}

const nb_reader nb_dds_reader = { "DDS", recognises, sizeof(dds_state), open_dds, decode, NULL };
