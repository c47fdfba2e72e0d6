/* DDS. A format has the legacy header, which more readers take, unless that would be ambiguous. */
#include "formats/writer.h"

#include "formats/dds.h"
#include "formats/texture_ids.h"

/* The one 24-bit form that Direct3D knows has blue first. */
static const nb_texture_ids *ids_of(const nb_codec *codec)
{
    return nb_ids_of(codec->format == NB_FORMAT_RGB8 ? nb_codec_named("bgr8") : codec);
}

static bool has_legacy_header(const nb_texture *texture)
{
    const nb_texture_ids *ids = ids_of(texture->codec);
    return (ids->fourcc || ids->flags) && !(texture->dx10 && ids->dxgi);
}

static bool holds(const nb_codec *codec)
{
    return ids_of(codec)->flags || ids_of(codec)->dxgi;
}

/* Past the last level, that is the size of the file. */
static uint64_t level_offset(const nb_texture *texture, unsigned level)
{
    uint64_t offset = has_legacy_header(texture) ? NB_DDS_HEADER : NB_DDS_DX10_HEADER;
    for (unsigned k = 0; k < level; k++)
        offset += nb_level_size(texture->codec->format, texture->width, texture->height, k);
    return offset;
}

static bool begin(nb_writer *writer, nb_error *error)
{
    return nb_sink_set_size(&writer->sink, level_offset(&writer->texture, writer->texture.levels), error);
}

static bool put(nb_writer *writer, const nb_strip *strip, unsigned thread, nb_error *error)
{
    (void)thread;
    const size_t size = strip->row_bytes * strip->row_count;
    if (writer->texture.codec->format == NB_FORMAT_RGB8) {
        for (uint8_t *texel = strip->bytes; texel < strip->bytes + size; texel += 3) {
            const uint8_t red = texel[0];
            texel[0] = texel[2];
            texel[2] = red;
        }
    }
    const uint64_t offset =
        level_offset(&writer->texture, strip->level) + strip->first_row * strip->row_bytes;
    return nb_sink_write(&writer->sink, offset, strip->bytes, size, error);
}

static void describe_format(uint8_t *header, const nb_texture *texture)
{
    const nb_codec *codec = texture->codec;
    const nb_texture_ids dx10 = { .dxgi = ids_of(codec)->dxgi, .fourcc = NB_DDS_DX10 };
    const nb_texture_ids *ids = has_legacy_header(texture) ? ids_of(codec) : &dx10;
    nb_put_le32(header + NB_DDS_FORMAT_SIZE, 32);
    nb_put_le32(header + NB_DDS_FORMAT_FLAGS, ids->flags ? ids->flags : NB_DDS_HAS_FOURCC);
    nb_put_le32(header + NB_DDS_FOURCC, ids->fourcc);
    nb_put_le32(header + NB_DDS_BITS, ids->flags ? 8 * codec->block_bytes : 0);
    for (size_t c = 0; c < 4; c++)
        nb_put_le32(header + NB_DDS_MASKS + 4 * c, ids->masks[c]);
    nb_put_le32(header + NB_DDS_DXGI, ids->dxgi);
    nb_put_le32(header + NB_DDS_DIMENSION, 3); /* Two, counted from one for a buffer. */
    nb_put_le32(header + NB_DDS_ARRAY_SIZE, 1);
}

static bool finish(nb_writer *writer, const nb_stamp *stamp, nb_worker *worker, nb_error *error)
{
    enum {
        ALWAYS = 0x1007,
        HAS_LEVELS = 0x20000,
        HAS_PITCH = 0x8,
        HAS_LINEAR_SIZE = 0x80000,
        TEXTURE = 0x1000,
        MIPMAPPED = 0x400008
    };
    (void)worker;
    const nb_texture *texture = &writer->texture;
    const bool has_blocks = texture->codec->block_side > 1;
    uint8_t header[NB_DDS_DX10_HEADER] = { 0 };
    nb_put_le32(header, NB_DDS_MAGIC);
    nb_put_le32(header + NB_DDS_SIZE, NB_DDS_HEADER - 4);
    nb_put_le32(header + NB_DDS_FLAGS, ALWAYS | HAS_LEVELS | (has_blocks ? HAS_LINEAR_SIZE : HAS_PITCH));
    nb_put_le32(header + NB_DDS_HEIGHT, texture->height);
    nb_put_le32(header + NB_DDS_WIDTH, texture->width);
    nb_put_le32(header + NB_DDS_PITCH,
                (uint32_t)nb_image_bytes(texture->codec, texture->width, has_blocks ? texture->height : 1));
    nb_put_le32(header + NB_DDS_DEPTH, 1);
    nb_put_le32(header + NB_DDS_LEVELS, texture->levels);
    nb_put_le32(header + NB_DDS_CAPS, TEXTURE | (texture->levels > 1 ? MIPMAPPED : 0));
    nb_pack_stamp(header + NB_DDS_RESERVED, stamp, writer->sink.size);
    describe_format(header, texture);
    return nb_sink_write(&writer->sink, 0, header, level_offset(texture, 0), error);
}

static bool read_stamp(const nb_source *source, nb_stamp *stamp)
{
    return nb_read_stamp_at(source, NB_DDS_RESERVED, stamp);
}

const nb_container nb_dds_container = { .type = NB_TYPE_DDS,
                                        .name = "dds",
                                        .holds_mips = true,
                                        .opaque_format = NB_FORMAT_RGBA8,
                                        .holds = holds,
                                        .begin = begin,
                                        .put = put,
                                        .finish = finish,
                                        .read_stamp = read_stamp };
