/* KTX2. Plain levels are written in place; under Zstandard they are gathered, and each becomes one frame. */
#include "formats/writer.h"

#include "formats/ktx2.h"
#include "formats/ktx2_descriptor.h"
#include "formats/texture_ids.h"

#include <stdio.h>
#include <string.h>
#include <zstd.h>

/* The stamp ends the writer's name, in hexadecimal, because validators warn of any key of one's own. */
#define WRITER_NAME "normbake " NB_VERSION " stamp "

enum { LARGEST_HEAD = NB_KTX2_HEADER + NB_MAX_LEVELS * NB_KTX2_LEVEL_ENTRY + NB_LARGEST_DESCRIPTOR + 256 };

/* Everything before the texels, and where they go. */
typedef struct ktx2_head {
    uint8_t bytes[LARGEST_HEAD];
    size_t size;
    uint64_t offsets[NB_MAX_LEVELS], file_size;
} ktx2_head;

static bool holds(const nb_codec *codec)
{
    return nb_ids_of(codec)->vulkan != 0;
}

static size_t plain_size(const nb_texture *texture, unsigned level)
{
    return nb_level_size(texture->codec->format, texture->width, texture->height, level);
}

static size_t stored_size(const nb_writer *writer, unsigned level)
{
    return writer->texture.zstd ? writer->pieces[level].size : plain_size(&writer->texture, level);
}

static void add_key(ktx2_head *head, const char *key, const char *value)
{
    char *text = (char *)head->bytes + head->size + 4;
    const size_t length =
        1 + (size_t)snprintf(text, LARGEST_HEAD - head->size - 4, "%s%c%s", key, '\0', value);
    nb_put_le32(head->bytes + head->size, (uint32_t)length);
    head->size += 4 + nb_round_up(length, 4);
}

static void note_section(ktx2_head *head, size_t entry, size_t start)
{
    nb_put_le32(head->bytes + entry, (uint32_t)start);
    nb_put_le32(head->bytes + entry + 4, (uint32_t)(head->size - start));
}

static void lay_out(ktx2_head *head, const nb_writer *writer, const uint8_t stamp[NB_STAMP_SIZE])
{
    const nb_texture *texture = &writer->texture;
    const nb_codec *codec = texture->codec;
    *head =
        (ktx2_head){ .bytes = NB_KTX2_MAGIC, .size = NB_KTX2_HEADER + texture->levels * NB_KTX2_LEVEL_ENTRY };
    nb_put_le32(head->bytes + NB_KTX2_FORMAT, nb_ids_of(codec)->vulkan);
    nb_put_le32(head->bytes + NB_KTX2_TYPE_SIZE, codec->bits / 8);
    nb_put_le32(head->bytes + NB_KTX2_WIDTH, texture->width);
    nb_put_le32(head->bytes + NB_KTX2_HEIGHT, texture->height);
    nb_put_le32(head->bytes + NB_KTX2_FACES, 1);
    nb_put_le32(head->bytes + NB_KTX2_LEVELS, texture->levels);
    nb_put_le32(head->bytes + NB_KTX2_SCHEME, texture->zstd ? NB_KTX2_ZSTD : NB_KTX2_PLAIN);

    size_t start = head->size;
    head->size += nb_describe_format(head->bytes + start, codec);
    note_section(head, NB_KTX2_DESCRIPTOR, start);

    char name[sizeof WRITER_NAME + NB_STAMP_TEXT_SIZE] = WRITER_NAME;
    nb_spell_stamp(name + strlen(name), stamp);
    start = head->size;
    add_key(head, "KTXorientation", "rd");
    add_key(head, "KTXwriter", name);
    note_section(head, NB_KTX2_KEYS, start);

    /* Smallest first, each on a multiple of both four bytes and its block. */
    const size_t bytes = codec->block_bytes;
    const size_t alignment = texture->zstd ? 1 : bytes * (bytes % 2 ? 4 : bytes % 4 ? 2 : 1);
    head->file_size = head->size;
    for (unsigned level = texture->levels; level-- > 0;) {
        uint8_t *entry = head->bytes + NB_KTX2_HEADER + level * NB_KTX2_LEVEL_ENTRY;
        head->offsets[level] = nb_round_up(head->file_size, alignment);
        head->file_size = head->offsets[level] + stored_size(writer, level);
        nb_put_le64(entry, head->offsets[level]);
        nb_put_le64(entry + 8, stored_size(writer, level));
        nb_put_le64(entry + 16, plain_size(texture, level));
    }
}

static void measure(ktx2_head *head, const nb_writer *writer)
{
    lay_out(head, writer, (const uint8_t[NB_STAMP_SIZE]){ 0 });
}

static bool begin(nb_writer *writer, nb_error *error)
{
    const nb_texture *texture = &writer->texture;
    if (!texture->zstd) {
        ktx2_head head;
        measure(&head, writer);
        return nb_sink_set_size(&writer->sink, head.file_size, error);
    }
    bool ok = nb_create_pieces(writer, texture->levels, error);
    for (unsigned level = 0; ok && level < texture->levels; level++) {
        writer->pieces[level].bytes = nb_allocate_bulk(plain_size(texture, level), error);
        ok = writer->pieces[level].bytes != NULL;
    }
    return ok;
}

static bool put(nb_writer *writer, const nb_strip *strip, unsigned thread, nb_error *error)
{
    (void)thread;
    const size_t start = strip->first_row * strip->row_bytes;
    const size_t size = strip->row_count * strip->row_bytes;
    if (writer->texture.zstd) {
        memcpy(writer->pieces[strip->level].bytes + start, strip->bytes, size);
        return true;
    }
    ktx2_head head;
    measure(&head, writer);
    return nb_sink_write(&writer->sink, head.offsets[strip->level] + start, strip->bytes, size, error);
}

static bool compress_level(ZSTD_CCtx *zstd, nb_piece *piece, size_t size, nb_error *error)
{
    uint8_t *frame = nb_allocate_bulk(ZSTD_compressBound(size), error);
    if (!frame)
        return false;
    piece->size = ZSTD_compress2(zstd, frame, ZSTD_compressBound(size), piece->bytes, size);
    free(piece->bytes);
    piece->bytes = frame;
    return !ZSTD_isError(piece->size) ||
           nb_fail(error, NB_ERROR_MEMORY, "Zstandard failed: %s", ZSTD_getErrorName(piece->size));
}

static bool compress_levels(nb_writer *writer, nb_worker *worker, nb_error *error)
{
    const nb_texture *texture = &writer->texture;
    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    bool ok = zstd || nb_fail_memory(error);
    if (ok) {
        const int level = texture->effort == NB_EFFORT_FAST     ? 1
                          : texture->effort == NB_EFFORT_NORMAL ? 3
                                                                : 17;
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, level);
        /* One frame needs the library's own threads. Its bytes are the same for any number of them. */
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_nbWorkers, (int)nb_spare_threads(worker) + 1);
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_jobSize, 2 << 20);
    }
    for (unsigned level = 0; ok && level < texture->levels; level++)
        ok = compress_level(zstd, &writer->pieces[level], plain_size(texture, level), error) &&
             nb_keep_going(worker, error);
    ZSTD_freeCCtx(zstd);
    return ok;
}

static bool finish(nb_writer *writer, const nb_stamp *stamp, nb_worker *worker, nb_error *error)
{
    const bool is_compressed = writer->texture.zstd;
    if (is_compressed && !compress_levels(writer, worker, error))
        return false;
    ktx2_head head;
    uint8_t packed[NB_STAMP_SIZE];
    measure(&head, writer);
    nb_pack_stamp(packed, stamp, head.file_size);
    lay_out(&head, writer, packed);
    if (is_compressed)
        return nb_write_pieces(writer, head.bytes, head.size, true, NULL, 0, error);

    bool ok = nb_sink_write(&writer->sink, 0, head.bytes, head.size, error);
    uint64_t end = head.size;
    for (unsigned level = writer->texture.levels; ok && level-- > 0;) {
        ok = nb_sink_write(&writer->sink, end, (const uint8_t[16]){ 0 }, head.offsets[level] - end, error);
        end = head.offsets[level] + stored_size(writer, level);
    }
    return ok;
}

static bool read_stamp(const nb_source *source, nb_stamp *stamp)
{
    char name[128];
    const char *last_word =
        nb_ktx2_find_value(source, "KTXwriter", name, sizeof name) ? strrchr(name, ' ') : NULL;
    return last_word && nb_read_stamp_text(last_word + 1, source->size, stamp);
}

const nb_container nb_ktx2_container = { .type = NB_TYPE_KTX2,
                                         .name = "ktx2",
                                         .holds_mips = true,
                                         .opaque_format = NB_FORMAT_RGBA8,
                                         .holds = holds,
                                         .begin = begin,
                                         .put = put,
                                         .finish = finish,
                                         .read_stamp = read_stamp };
