#include "formats/writer.h"

#include "base/words.h"

#include <string.h>

static const nb_container *const containers[] = { &nb_png_container, &nb_dds_container, &nb_ktx2_container,
                                                  &nb_tga_container, &nb_bmp_container, &nb_tiff_container,
                                                  &nb_exr_container };

const nb_container *nb_container_of(nb_type type)
{
    for (size_t i = 0; i < NB_COUNT(containers); i++)
        if (containers[i]->type == type)
            return containers[i];
    return NULL;
}

const nb_container *nb_container_named(const char *name)
{
    for (size_t i = 0; i < NB_COUNT(containers); i++)
        if (nb_is_one_of(nb_text_of(name),
                         (const char *const[]){ containers[i]->name, containers[i]->other_name, NULL }))
            return containers[i];
    return NULL;
}

const char *nb_type_name(nb_type type)
{
    const nb_container *container = nb_container_of(type);
    return container ? container->name : NULL;
}

bool nb_read_stamp(const nb_source *source, nb_stamp *stamp)
{
    for (size_t i = 0; i < NB_COUNT(containers); i++)
        if (containers[i]->read_stamp(source, stamp))
            return true;
    return false;
}

bool nb_writer_open(nb_writer *writer, const nb_container *container, const nb_texture *texture,
                    const char *path, nb_error *error)
{
    *writer = (nb_writer){ .container = container, .texture = *texture };
    return nb_sink_open(&writer->sink, path, error) && (!container->begin || container->begin(writer, error));
}

void nb_writer_close(nb_writer *writer)
{
    for (size_t i = 0; i < writer->piece_count; i++)
        free(writer->pieces[i].bytes);
    free(writer->pieces);
    for (unsigned thread = 0; thread < NB_MAX_THREADS; thread++)
        free(writer->scratch[thread].bytes);
    nb_sink_close(&writer->sink);
}

uint8_t *nb_writer_scratch(nb_writer *writer, unsigned thread, size_t size, nb_error *error)
{
    if (writer->scratch[thread].size < size) {
        free(writer->scratch[thread].bytes);
        writer->scratch[thread].bytes = nb_allocate(1, size, error);
        writer->scratch[thread].size = writer->scratch[thread].bytes ? size : 0;
    }
    return writer->scratch[thread].bytes;
}

bool nb_create_pieces(nb_writer *writer, size_t count, nb_error *error)
{
    writer->pieces = nb_allocate(count, sizeof *writer->pieces, error);
    writer->piece_count = writer->pieces ? count : 0;
    return writer->pieces != NULL;
}

bool nb_begin_pieces(nb_writer *writer, nb_error *error)
{
    return nb_create_pieces(writer, writer->texture.height, error);
}

bool nb_keep_piece(nb_writer *writer, size_t index, nb_piece piece, nb_error *error)
{
    uint8_t *copy = nb_allocate_bulk(piece.size, error);
    if (!copy)
        return false;
    piece.bytes = memcpy(copy, piece.bytes, piece.size);
    free(writer->pieces[index].bytes);
    writer->pieces[index] = piece;
    return true;
}

uint64_t nb_pieces_size(const nb_writer *writer)
{
    uint64_t size = 0;
    for (size_t i = 0; i < writer->piece_count; i++)
        size += writer->pieces[i].size;
    return size;
}

bool nb_write_pieces(nb_writer *writer, const void *head, size_t head_size, bool last_first, const void *tail,
                     size_t tail_size, nb_error *error)
{
    nb_sink *sink = &writer->sink;
    const size_t count = writer->piece_count;
    if (!nb_sink_set_size(sink, head_size + nb_pieces_size(writer) + tail_size, error) ||
        !nb_sink_write(sink, 0, head, head_size, error))
        return false;
    uint64_t offset = head_size;
    for (size_t i = 0; i < count; i++) {
        const nb_piece *piece = &writer->pieces[last_first ? count - 1 - i : i];
        if (piece->bytes && !nb_sink_write(sink, offset, piece->bytes, piece->size, error))
            return false;
        offset += piece->size;
    }
    return tail_size == 0 || nb_sink_write(sink, offset, tail, tail_size, error);
}

bool nb_write_pieces_and_stamp(nb_writer *writer, const void *head, size_t head_size, bool last_first,
                               const nb_stamp *stamp, nb_error *error)
{
    uint8_t tail[NB_STAMP_SIZE];
    nb_pack_stamp(tail, stamp, head_size + nb_pieces_size(writer) + sizeof tail);
    return nb_write_pieces(writer, head, head_size, last_first, tail, sizeof tail, error);
}

bool nb_read_last_stamp(const nb_source *source, nb_stamp *stamp)
{
    return source->size > NB_STAMP_SIZE && nb_read_stamp_at(source, source->size - NB_STAMP_SIZE, stamp);
}

bool nb_fail_too_large(const nb_writer *writer, const char *limit, nb_error *error)
{
    nb_set_error(error, NB_ERROR_LIMIT, "%s; write PNG or DDS", limit);
    return writer->sink.path ? nb_blame(error, writer->sink.path) : false;
}
