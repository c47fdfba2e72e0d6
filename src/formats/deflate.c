#include "formats/deflate.h"

#include "formats/huffman.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

enum {
    TABLE_SIZE = ISAL_DEF_LVL1_DEFAULT,
    LEAST_TRIAL = 8 << 10,
    MOST_TRIAL = 32 << 10,
    ROOM_BEFORE = 64,
    TIGHT_LEVEL = 7
};

static size_t room_for(size_t size)
{
    return 2 * size + 1024;
}

bool nb_start_deflater(nb_deflater *deflater, nb_writer *writer, unsigned thread, size_t size,
                       size_t row_bytes, nb_error *error)
{
    const size_t plain_room = size + NB_STRIP_SLACK + ROOM_BEFORE;
    uint8_t *scratch =
        nb_writer_scratch(writer, thread, TABLE_SIZE + plain_room + room_for(size) + ROOM_BEFORE, error);
    if (!scratch)
        return false;
    *deflater = (nb_deflater){ &writer->texture, scratch + TABLE_SIZE, scratch + TABLE_SIZE + plain_room,
                               scratch, row_bytes };
    return true;
}

/* Cannot fail, as there is room to store the bytes as they are. Higher levels gain nothing here. */
__attribute__((noinline)) static size_t deflate_quickly(const nb_deflater *deflater, uint8_t *out,
                                                        size_t start, size_t size)
{
    struct isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.next_in = deflater->plain + start;
    stream.avail_in = (uint32_t)size;
    stream.next_out = out;
    stream.avail_out = (uint32_t)room_for(size);
    stream.level = 1;
    stream.level_buf = deflater->tables;
    stream.level_buf_size = TABLE_SIZE;
    stream.flush = FULL_FLUSH;
    isal_deflate_stateless(&stream);
#if defined(_WIN32) && defined(__x86_64__)
    /* ISA-L 2.30 saves these on top of each other, so they come back wrong. */
    __asm__ volatile("" ::
                         : "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14",
                           "xmm15");
#endif
    return stream.total_out;
}

static size_t deflate_tightly(const nb_deflater *deflater, uint8_t *out, size_t size, int level)
{
    z_stream stream = {
        .next_in = deflater->plain, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room_for(size)
    };
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_FILTERED) != Z_OK)
        return 0;
    deflate(&stream, Z_SYNC_FLUSH);
    deflateEnd(&stream);
    return stream.total_out;
}

size_t nb_deflated_size(const nb_deflater *deflater, size_t size)
{
    /* Where the bytes are very regular, the quick search is a poor guide and the thorough one is cheap. */
    const size_t quick = deflate_quickly(deflater, deflater->out, 0, size);
    const size_t tight = quick < size / 4 ? deflate_tightly(deflater, deflater->out, size, TIGHT_LEVEL) : 0;
    return tight ? tight : quick;
}

/* Whether the bytes are regular enough to be worth a search for matches. */
static bool has_matches(const nb_deflater *deflater, uint8_t *out, size_t whole, const nb_huffman_code *code)
{
    const size_t size = NB_MIN(NB_MAX(deflater->row_bytes, LEAST_TRIAL), MOST_TRIAL);
    if (whole < 2 * size)
        return true;
    const size_t start = (whole - size) / 2;
    const size_t without = nb_huffman_size(code, deflater->plain + start, size);
    if (deflater->texture->effort == NB_EFFORT_FAST)
        return without < size / 6;
    return deflate_quickly(deflater, out, start, size) < without;
}

size_t nb_deflate_blocks(const nb_deflater *deflater, uint8_t *out, size_t size)
{
    nb_huffman_code code;
    nb_fit_huffman_code(&code, deflater->plain, size);
    if (deflater->texture->effort == NB_EFFORT_BEST) {
        size_t tight = deflate_tightly(deflater, out, size, TIGHT_LEVEL);
        if (tight < size / 32) /* Only then is the longest search worth its time. */
            tight = deflate_tightly(deflater, out, size, Z_BEST_COMPRESSION);
        if (tight < nb_huffman_size(&code, deflater->plain, size) + NB_SYMBOLS)
            return tight;
    } else if (has_matches(deflater, out, size, &code)) {
        return deflate_quickly(deflater, out, 0, size);
    }
    return NB_FOR_ISA(nb_huffman_deflate, deflater->texture->isa)(out, &code, deflater->plain, size);
}

size_t nb_deflate_stream(const nb_deflater *deflater, uint8_t *out, size_t size)
{
    const size_t blocks = nb_deflate_blocks(deflater, out + NB_ZLIB_HEAD, size);
    nb_begin_zlib(out);
    nb_end_zlib(out + NB_ZLIB_HEAD + blocks, isal_adler32(1, deflater->plain, size));
    return blocks ? NB_ZLIB_HEAD + blocks + NB_ZLIB_TAIL : 0;
}
