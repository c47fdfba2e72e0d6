/* PNG. Each strip is filtered and deflated by itself into one IDAT chunk; as each ends on a whole byte, they
 * join into one stream. No colour tag is written. */
#include "formats/writer.h"

#include "formats/png_deflate.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>
#include <zlib.h>

enum { CHUNK_HEAD = 8, CHUNK_EXTRA = 12, SIGNATURE_SIZE = 8, HEADER_SIZE = 13 };
enum { STAMP_OFFSET = SIGNATURE_SIZE + CHUNK_EXTRA + HEADER_SIZE + CHUNK_HEAD };

/* Ancillary, private and unsafe to copy: an editor drops it. */
static const char stamp_chunk[] = "nbAK";

static bool holds(const nb_codec *codec)
{
    return codec->block_side == 1 && codec->number == NB_UNORM && nb_channel_count(codec) != 2;
}

/* Frames the `size` bytes already at chunk + CHUNK_HEAD, and returns the end of the chunk. */
static uint8_t *frame_chunk(uint8_t *chunk, const char *name, size_t size)
{
    nb_put_be32(chunk, (uint32_t)size);
    memcpy(chunk + 4, name, 4);
    nb_put_be32(chunk + CHUNK_HEAD + size, crc32_gzip_refl(0, chunk + 4, 4 + size));
    return chunk + CHUNK_EXTRA + size;
}

static bool put(nb_writer *writer, const nb_strip *strip, unsigned thread, nb_error *error)
{
    const nb_texture *texture = &writer->texture;
    const size_t plain_size = (strip->row_bytes + 1) * strip->row_count;
    const size_t chunk_room = nb_round_up(CHUNK_EXTRA + nb_deflated_bound(plain_size), 64);
    uint8_t *chunk = nb_writer_scratch(writer, thread, chunk_room + nb_png_scratch_size(plain_size), error);
    if (!chunk)
        return false;
    nb_loose_u16 *samples = (nb_loose_u16 *)strip->bytes;
    for (size_t i = 0, count = strip->row_bytes * strip->row_count / 2;
         texture->codec->bits == 16 && i < count; i++)
        samples[i] = __builtin_bswap16(samples[i]);

    nb_piece piece = { .bytes = chunk + CHUNK_HEAD, .plain_size = plain_size };
    if (!nb_png_deflate(&piece, strip, texture, chunk + chunk_room, error))
        return false;
    piece.size = (size_t)(frame_chunk(chunk, "IDAT", piece.size) - chunk);
    piece.bytes = chunk;
    return nb_keep_piece(writer, strip->first_row, piece, error);
}

static bool finish(nb_writer *writer, const nb_stamp *stamp, nb_worker *worker, nb_error *error)
{
    (void)worker;
    const nb_texture *texture = &writer->texture;
    uLong adler = adler32(0, NULL, 0);
    for (const nb_piece *piece = writer->pieces; piece < writer->pieces + texture->height; piece++)
        if (piece->bytes)
            adler = adler32_combine(adler, piece->checksum, (z_off_t)piece->plain_size);

    /* An empty final block and the checksum end the stream. */
    uint8_t tail[2 * CHUNK_EXTRA + 6] = { [CHUNK_HEAD] = 3 };
    nb_put_be32(tail + CHUNK_HEAD + 2, (uint32_t)adler);
    frame_chunk(frame_chunk(tail, "IDAT", 6), "IEND", 0);

    uint8_t head[STAMP_OFFSET + NB_STAMP_SIZE + 4 + CHUNK_EXTRA + 2] = "\x89PNG\r\n\x1A\n";
    uint8_t *chunk = head + SIGNATURE_SIZE;
    nb_put_be32(chunk + CHUNK_HEAD, texture->width);
    nb_put_be32(chunk + CHUNK_HEAD + 4, texture->height);
    chunk[CHUNK_HEAD + 8] = (uint8_t)texture->codec->bits;
    chunk[CHUNK_HEAD + 9] = (const uint8_t[]){ [1] = 0, [3] = 2, [4] = 6 }[nb_channel_count(texture->codec)];
    chunk = frame_chunk(chunk, "IHDR", HEADER_SIZE);
    nb_pack_stamp(chunk + CHUNK_HEAD, stamp, sizeof head + nb_pieces_size(writer) + sizeof tail);
    chunk = frame_chunk(chunk, stamp_chunk, NB_STAMP_SIZE);
    nb_put_le16(chunk + CHUNK_HEAD, 0x0178); /* The zlib header. */
    frame_chunk(chunk, "IDAT", 2);
    return nb_write_pieces(writer, head, sizeof head, false, tail, sizeof tail, error);
}

static bool read_stamp(const nb_source *source, nb_stamp *stamp)
{
    return nb_read_stamp_at(source, STAMP_OFFSET, stamp);
}

const nb_container nb_png_container = { .type = NB_TYPE_PNG,
                                        .name = "png",
                                        .opaque_format = NB_FORMAT_RGB8,
                                        .holds = holds,
                                        .begin = nb_begin_pieces,
                                        .put = put,
                                        .finish = finish,
                                        .read_stamp = read_stamp };
