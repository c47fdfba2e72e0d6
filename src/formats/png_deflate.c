#include "formats/png_deflate.h"

#include "formats/png_kernels.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

enum { TABLE_SIZE = ISAL_DEF_LVL2_DEFAULT };

typedef struct deflate_job {
    const nb_strip *strip;
    const nb_texture *texture;
    uint8_t *tables, *filtered;
    nb_piece *piece;
} deflate_job;

size_t nb_deflated_bound(size_t plain_size)
{
    return plain_size + plain_size / 8 + 1024;
}

size_t nb_png_scratch_size(size_t plain_size)
{
    return TABLE_SIZE + plain_size + NB_STRIP_SLACK;
}

/* Returns the size of the filtered rows. */
static size_t filter_rows(const deflate_job *job, nb_png_filter filter, uint32_t first, uint32_t count)
{
    const size_t size = job->strip->row_bytes;
    uint8_t *out = job->filtered;
    for (uint32_t y = first; y < first + count; y++, out += size + 1) {
        const uint8_t *row = job->strip->bytes + y * size;
        /* The row above the strip is another thread's. */
        out[0] = (uint8_t)(y == 0 && filter != NB_FILTER_NONE ? NB_FILTER_SUB : filter);
        NB_FOR_ISA(nb_filter, job->texture->isa)
        (out + 1, row, y ? row - size : row, size, job->texture->codec->block_bytes, (nb_png_filter)out[0]);
    }
    return (size_t)(out - job->filtered);
}

/* Cannot fail, as there is room to store the bytes as they are. Level 3 would differ between processors. */
static size_t deflate_quickly(const deflate_job *job, size_t size, unsigned level)
{
    struct isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.next_in = job->filtered;
    stream.avail_in = (uint32_t)size;
    stream.next_out = job->piece->bytes;
    stream.avail_out = (uint32_t)nb_deflated_bound(job->piece->plain_size);
    stream.level = level;
    stream.level_buf = job->tables;
    stream.level_buf_size = TABLE_SIZE;
    stream.flush = FULL_FLUSH;
    isal_deflate_stateless(&stream);
    return stream.total_out;
}

static bool deflate_tightly(const deflate_job *job, nb_error *error)
{
    z_stream stream = { .next_in = job->filtered,
                        .avail_in = (uInt)job->piece->plain_size,
                        .next_out = job->piece->bytes,
                        .avail_out = (uInt)nb_deflated_bound(job->piece->plain_size) };
    if (deflateInit2(&stream, 7, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_FILTERED) != Z_OK)
        return nb_fail_memory(error);
    deflate(&stream, Z_SYNC_FLUSH);
    job->piece->size = stream.total_out;
    deflateEnd(&stream);
    return true;
}

/* The filter that deflates `count` rows from the middle of the strip smallest. */
static nb_png_filter try_filters(const deflate_job *job, uint32_t count)
{
    nb_png_filter best = NB_FILTER_PAETH;
    size_t least = SIZE_MAX;
    for (int filter = NB_FILTER_PAETH; filter >= NB_FILTER_NONE; filter--) {
        const size_t filtered =
            filter_rows(job, (nb_png_filter)filter, (job->strip->row_count - count) / 2, count);
        const size_t size = deflate_quickly(job, filtered, 1);
        if (size < least) {
            least = size;
            best = (nb_png_filter)filter;
        }
    }
    return best;
}

bool nb_png_deflate(nb_piece *piece, const nb_strip *strip, const nb_texture *texture, uint8_t *scratch,
                    nb_error *error)
{
    const deflate_job job = { .strip = strip,
                              .texture = texture,
                              .tables = scratch,
                              .filtered = scratch + TABLE_SIZE,
                              .piece = piece };
    const bool is_best = texture->effort == NB_EFFORT_BEST;
    nb_png_filter filter = is_best ? try_filters(&job, strip->row_count) : NB_FILTER_PAETH;
    if (getenv("F"))
        filter = atoi(getenv("F"));
    filter_rows(&job, filter, 0, strip->row_count);
    piece->checksum = isal_adler32(1, job.filtered, piece->plain_size);
    if (is_best)
        return deflate_tightly(&job, error);
    piece->size = deflate_quickly(&job, piece->plain_size, texture->effort == NB_EFFORT_FAST ? 1 : 2);
    return true;
}
