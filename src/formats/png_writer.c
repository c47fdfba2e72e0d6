/* PNG. Each strip is filtered and deflated by itself into one IDAT chunk; as each ends on a whole byte, they
 * join into one stream. No colour tag is written. */
#include "formats/writer.h"

#include "formats/deflate.h"
#include "formats/png_kernels.h"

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
    return nb_is_picture_format(codec) && codec->number == NB_UNORM;
}

/* Frames the `size` bytes already at chunk + CHUNK_HEAD, and returns the end of the chunk. */
static uint8_t *frame_chunk(uint8_t *chunk, const char *name, size_t size)
{
    nb_put_be32(chunk, (uint32_t)size);
    memcpy(chunk + 4, name, 4);
    nb_put_be32(chunk + CHUNK_HEAD + size, crc32_gzip_refl(0, chunk + 4, 4 + size));
    return chunk + CHUNK_EXTRA + size;
}

enum { FILTER_BY_ROW = NB_FILTER_PAETH + 1 };

static void filter_row(uint8_t *out, const nb_texture *texture, const nb_strip *strip, uint32_t y, int filter)
{
    const size_t size = strip->row_bytes;
    const uint8_t *row = strip->bytes + y * size;
    /* The row above the strip is another thread's. */
    out[0] = (uint8_t)(y == 0 && filter != NB_FILTER_NONE ? NB_FILTER_SUB : filter);
    NB_FOR_ISA(nb_filter, texture->isa)
    (out + 1, row, y ? row - size : row, size, texture->codec->block_bytes, (nb_png_filter)out[0]);
}

/* The specification's heuristic: the one whose bytes, taken as signed, are smallest. */
static int filter_for_row(uint8_t *out, const nb_texture *texture, const nb_strip *strip, uint32_t y)
{
    int best = NB_FILTER_NONE;
    uint32_t least = UINT32_MAX;
    for (int filter = NB_FILTER_NONE; filter <= NB_FILTER_PAETH; filter++) {
        filter_row(out, texture, strip, y, filter);
        uint32_t sum = 0;
        for (size_t i = 1; i <= strip->row_bytes; i++)
            sum += NB_MIN(out[i], (uint8_t)-out[i]);
        best = sum < least ? filter : best;
        least = NB_MIN(sum, least);
    }
    return best;
}

/* Returns the size of the filtered rows. */
static size_t filter_rows(const nb_deflater *deflater, const nb_strip *strip, int filter)
{
    uint8_t *out = deflater->plain;
    for (uint32_t y = 0; y < strip->row_count; y++, out += strip->row_bytes + 1)
        filter_row(out, deflater->texture, strip, y,
                   filter == FILTER_BY_ROW ? filter_for_row(out, deflater->texture, strip, y) : filter);
    return (size_t)(out - deflater->plain);
}

static int choose_filter(const nb_deflater *deflater, const nb_strip *strip)
{
    int best = NB_FILTER_PAETH;
    size_t least = SIZE_MAX;
    for (int filter = FILTER_BY_ROW; deflater->texture->effort == NB_EFFORT_BEST && filter >= NB_FILTER_NONE;
         filter--) {
        const size_t size = nb_deflated_size(deflater, filter_rows(deflater, strip, filter));
        best = size < least ? filter : best;
        least = NB_MIN(size, least);
    }
    return best;
}

static bool put(nb_writer *writer, const nb_strip *strip, unsigned thread, nb_error *error)
{
    nb_deflater deflater;
    if (!nb_start_deflater(&deflater, writer, thread, (strip->row_bytes + 1) * strip->row_count,
                           strip->row_bytes, error))
        return false;
    nb_loose_u16 *samples = (nb_loose_u16 *)strip->bytes;
    const size_t deep_count = writer->texture.codec->bits == 16 ? strip->row_bytes * strip->row_count / 2 : 0;
    for (size_t i = 0; i < deep_count; i++)
        samples[i] = __builtin_bswap16(samples[i]);

    nb_piece piece = { .bytes = deflater.out - CHUNK_HEAD,
                       .plain_size = filter_rows(&deflater, strip, choose_filter(&deflater, strip)) };
    piece.checksum = isal_adler32(1, deflater.plain, piece.plain_size);
    const size_t size = nb_deflate_blocks(&deflater, deflater.out, piece.plain_size);
    piece.size = (size_t)(frame_chunk(piece.bytes, "IDAT", size) - piece.bytes);
    return (size || nb_fail_memory(error)) && nb_keep_piece(writer, strip->first_row, piece, error);
}

static bool finish(nb_writer *writer, const nb_stamp *stamp, nb_worker *worker, nb_error *error)
{
    (void)worker;
    const nb_texture *texture = &writer->texture;
    uLong adler = adler32(0, NULL, 0);
    for (const nb_piece *piece = writer->pieces; piece < writer->pieces + texture->height; piece++)
        if (piece->bytes)
            adler = adler32_combine(adler, piece->checksum, (z_off_t)piece->plain_size);

    uint8_t tail[2 * CHUNK_EXTRA + NB_ZLIB_TAIL];
    nb_end_zlib(tail + CHUNK_HEAD, (uint32_t)adler);
    frame_chunk(frame_chunk(tail, "IDAT", NB_ZLIB_TAIL), "IEND", 0);

    uint8_t head[STAMP_OFFSET + NB_STAMP_SIZE + 4 + CHUNK_EXTRA + NB_ZLIB_HEAD] = "\x89PNG\r\n\x1A\n";
    uint8_t *chunk = head + SIGNATURE_SIZE;
    nb_put_be32(chunk + CHUNK_HEAD, texture->width);
    nb_put_be32(chunk + CHUNK_HEAD + 4, texture->height);
    chunk[CHUNK_HEAD + 8] = (uint8_t)texture->codec->bits;
    chunk[CHUNK_HEAD + 9] = (const uint8_t[]){ [1] = 0, [3] = 2, [4] = 6 }[nb_channel_count(texture->codec)];
    chunk = frame_chunk(chunk, "IHDR", HEADER_SIZE);
    nb_pack_stamp(chunk + CHUNK_HEAD, stamp, sizeof head + nb_pieces_size(writer) + sizeof tail);
    chunk = frame_chunk(chunk, stamp_chunk, NB_STAMP_SIZE);
    nb_begin_zlib(chunk + CHUNK_HEAD);
    frame_chunk(chunk, "IDAT", NB_ZLIB_HEAD);
    return nb_write_pieces(writer, head, sizeof head, false, tail, sizeof tail, error);
}

static bool read_stamp(const nb_source *source, nb_stamp *stamp)
{
    return nb_read_stamp_at(source, STAMP_OFFSET, stamp);
}

const nb_container nb_png_container = { .type = NB_TYPE_PNG,
                                        .name = "png",
                                        .best_strip_size = 3 << 19,
                                        .opaque_format = NB_FORMAT_RGB8,
                                        .holds = holds,
                                        .begin = nb_begin_pieces,
                                        .put = put,
                                        .finish = finish,
                                        .read_stamp = read_stamp };
