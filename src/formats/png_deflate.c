#include "formats/png_deflate.h"

#include "formats/huffman.h"
#include "formats/png_kernels.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

enum { TABLE_SIZE = ISAL_DEF_LVL1_DEFAULT, LEAST_TRIAL = 8 << 10, MOST_TRIAL = 32 << 10 };

typedef struct deflate_job {
    const nb_strip *strip;
    const nb_texture *texture;
    uint8_t *tables, *filtered;
    nb_piece *piece;
} deflate_job;

size_t nb_deflated_bound(size_t plain_size)
{
    return 2 * plain_size + 1024;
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

/* Cannot fail, as there is room to store the bytes as they are. Higher levels gain nothing here. */
static size_t deflate_quickly(const deflate_job *job, size_t start, size_t size)
{
    struct isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.next_in = job->filtered + start;
    stream.avail_in = (uint32_t)size;
    stream.next_out = job->piece->bytes;
    stream.avail_out = (uint32_t)nb_deflated_bound(job->piece->plain_size);
    stream.level = 1;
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
        const size_t size = deflate_quickly(job, 0, filtered);
        if (size < least) {
            least = size;
            best = (nb_png_filter)filter;
        }
    }
    return best;
}

/* Whether the strip is regular enough to be worth a search for matches. */
static bool has_matches(const deflate_job *job, const nb_huffman_code *code)
{
    const size_t whole = job->piece->plain_size;
    const size_t size = NB_MIN(NB_MAX(job->strip->row_bytes, LEAST_TRIAL), MOST_TRIAL);
    if (whole < 2 * size)
        return true;
    const size_t start = (whole - size) / 2;
    const size_t without = nb_huffman_size(code, job->filtered + start, size);
    if (job->texture->effort == NB_EFFORT_FAST)
        return without < size / 6;
    return deflate_quickly(job, start, size) < without;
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
    filter_rows(&job, is_best ? try_filters(&job, strip->row_count) : NB_FILTER_PAETH, 0, strip->row_count);
    piece->checksum = isal_adler32(1, job.filtered, piece->plain_size);
    if (is_best)
        return deflate_tightly(&job, error);

    nb_huffman_code code;
    nb_fit_huffman_code(&code, job.filtered, piece->plain_size);
    piece->size = has_matches(&job, &code) ? deflate_quickly(&job, 0, piece->plain_size)
                                           : NB_FOR_ISA(nb_huffman_deflate, texture->isa)(
                                                 piece->bytes, &code, job.filtered, piece->plain_size);
    return true;
}
