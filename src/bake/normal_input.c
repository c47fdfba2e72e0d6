#include "bake/normal_input.h"

#include "base/path.h"
#include "base/words.h"
#include "formats/writer.h"
#include "maps/direction.h"
#include "maps/seams.h"

bool nb_read_normals(nb_decoded_map *normals, nb_raster *raster, nb_decoder *decoder, nb_isa isa,
                     nb_worker *worker, bool (*watch)(void *owner, uint32_t rows, nb_error *error),
                     void *owner, nb_error *error)
{
    *raster = (nb_raster){
        .layout = decoder->layout, .isa = isa, .worker = worker, .rows_arrived = watch, .owner = owner
    };
    nb_ask_for_normals(raster);
    if (nb_raster_prepare(raster, NULL, error) && decoder->reader->decode(decoder, raster, error) &&
        nb_make_decoded_map(normals, raster, raster->planes->height, error))
        return true;
    return decoder->source ? nb_blame(error, decoder->source->name) : false;
}

bool nb_read_normal_mip(nb_decoded_map *normals, nb_raster *raster, const nb_raster *top,
                        const nb_decoder *file, unsigned level, nb_error *error)
{
    nb_decoder decoder;
    *raster = (nb_raster){ .isa = top->isa, .worker = top->worker };
    bool ok = nb_decoder_open_level(&decoder, file->source, file->options, level, error);
    if (ok) {
        raster->layout = decoder.layout;
        nb_ask_for_normals(raster);
        ok = nb_raster_prepare(raster, NULL, error) && decoder.reader->decode(&decoder, raster, error);
    }
    nb_decoder_close(&decoder);
    normals->map.width = raster->planes->width;
    normals->map.height = raster->planes->height;
    for (int axis = 0; axis < 3 && normals->axes[axis]; axis++)
        normals->axes[axis] = raster->planes + (normals->axes[axis] - top->planes);
    return ok || nb_blame(error, file->source->name);
}

nb_y nb_labelled_direction(const nb_source *source)
{
    nb_stamp stamp;
    if (!source)
        return NB_Y_DEFAULT;
    if (nb_read_stamp(source, &stamp) && stamp.y)
        return stamp.y;
    const nb_text name = nb_text_of(nb_file_name(source->name));
    nb_y y = NB_Y_DEFAULT;
    for (nb_text word = nb_next_word(name, NULL); word.length > 0; word = nb_next_word(name, &word))
        y = nb_is_one_of(word, nb_opengl_words)    ? NB_Y_UP
            : nb_is_one_of(word, nb_directx_words) ? NB_Y_DOWN
                                                   : y;
    return y;
}

bool nb_settle_direction(nb_y *y, const nb_source *source, const nb_decoded_map *normals, nb_error *error)
{
    double correlation;
    *y = *y ? *y : nb_labelled_direction(source);
    if (*y)
        return true;
    if (!nb_correlate_slopes(&normals->map, &correlation, error))
        return false;
    *y = nb_direction_of(correlation);
    return true;
}

bool nb_find_seams(const nb_decoded_map *normals, bool has_seam[2], nb_worker *worker, nb_error *error)
{
    has_seam[0] = has_seam[1] = false;
    for (int axis = NB_X; axis <= NB_Y; axis++) {
        nb_field field = { .plane = *normals->axes[axis],
                           .edges = { NB_EDGE_AUTO, NB_EDGE_AUTO },
                           .isa = normals->map.isa };
        if (!nb_settle_edges(&field, 0, worker, error))
            return false;
        has_seam[0] |= field.edges.x == NB_EDGE_OPEN;
        has_seam[1] |= field.edges.y == NB_EDGE_OPEN;
    }
    return true;
}
