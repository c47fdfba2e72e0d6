/* The file formats that can be written, behind one table. */
#ifndef NB_FORMATS_WRITER_H
#define NB_FORMATS_WRITER_H

#include "base/pool.h"
#include "base/sink.h"
#include "codec/codec.h"
#include "formats/stamp.h"

/* What one file holds. */
typedef struct nb_texture {
    const nb_codec *codec;
    uint32_t width, height;
    unsigned levels;
    nb_effort effort;
    bool zstd, dx10;
    nb_isa isa;
} nb_texture;

/* Some rows of blocks of one level. The writer may change the bytes, and NB_STRIP_SLACK more after them. */
typedef struct nb_strip {
    unsigned level;
    uint32_t first_row, row_count;
    size_t row_bytes;
    uint8_t *bytes;
} nb_strip;

enum { NB_STRIP_SLACK = 64 };

/* A strip that a writer has compressed, and holds until it knows where it goes. */
typedef struct nb_piece {
    uint8_t *bytes;
    size_t size;
    size_t plain_size;
    uint32_t checksum;
} nb_piece;

typedef struct nb_writer nb_writer;

typedef struct nb_container {
    nb_type type;
    const char *name; /* Also the extension. */
    const char *other_name;
    bool holds_mips;
    bool is_picture;         /* Paint programs open it, so even floats hold n/2 + 1/2. */
    unsigned strip_multiple; /* Strips start on multiples of this many rows. 0 for any. */
    size_t best_strip_size;  /* If not 0, the bytes that a strip should have at the best effort. */
    nb_format opaque_format; /* The default where no alpha is asked for. */
    bool (*holds)(const nb_codec *codec);
    bool (*begin)(nb_writer *writer, nb_error *error); /* May be NULL. */
    /* Strips come from any thread and in any order, and one may come again to replace itself. */
    bool (*put)(nb_writer *writer, const nb_strip *strip, unsigned thread, nb_error *error);
    bool (*finish)(nb_writer *writer, const nb_stamp *stamp, nb_worker *worker, nb_error *error);
    bool (*read_stamp)(const nb_source *source, nb_stamp *stamp);
} nb_container;

struct nb_writer {
    const nb_container *container;
    nb_texture texture;
    nb_sink sink;
    nb_piece *pieces; /* In the order of their rows, or by level. */
    size_t piece_count;
    struct {
        uint8_t *bytes;
        size_t size;
    } scratch[NB_MAX_THREADS];
};

/* Each gives NULL if there is none. */
const nb_container *nb_container_of(nb_type type);
const nb_container *nb_container_named(const char *name);

/* The stamp of a file of any type; false if it has none. */
bool nb_read_stamp(const nb_source *source, nb_stamp *stamp);

/* `path` is as for nb_sink_open(). Close the writer whether or not this succeeds. */
bool nb_writer_open(nb_writer *writer, const nb_container *container, const nb_texture *texture,
                    const char *path, nb_error *error);
void nb_writer_close(nb_writer *writer);

/* The rest serves the containers. */

/* Uncompressed grey, RGB or RGBA. */
static inline bool nb_is_picture_format(const nb_codec *codec)
{
    return codec->block_side == 1 && codec->order[0] == 'r' && nb_channel_count(codec) != 2;
}

/* The thread's working memory, of at least `size` bytes. */
uint8_t *nb_writer_scratch(nb_writer *writer, unsigned thread, size_t size, nb_error *error);

bool nb_create_pieces(nb_writer *writer, size_t count, nb_error *error);

/* One for each row. */
bool nb_begin_pieces(nb_writer *writer, nb_error *error);

/* Keeps a copy of the piece's bytes. */
bool nb_keep_piece(nb_writer *writer, size_t index, nb_piece piece, nb_error *error);
uint64_t nb_pieces_size(const nb_writer *writer);

/* Writes the whole file: `head`, the pieces in order or from the last, and `tail`. */
bool nb_write_pieces(nb_writer *writer, const void *head, size_t head_size, bool last_first, const void *tail,
                     size_t tail_size, nb_error *error);

/* For formats whose readers ignore what follows the image: there the stamp goes. */
bool nb_write_pieces_and_stamp(nb_writer *writer, const void *head, size_t head_size, bool last_first,
                               const nb_stamp *stamp, nb_error *error);
bool nb_read_last_stamp(const nb_source *source, nb_stamp *stamp);

bool nb_fail_too_large(const nb_writer *writer, const char *limit, nb_error *error);

extern const nb_container nb_tiff_container, nb_exr_container;
extern const nb_container nb_png_container, nb_dds_container, nb_ktx2_container, nb_tga_container,
    nb_bmp_container;

#endif
