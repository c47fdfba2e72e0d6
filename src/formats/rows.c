#include "formats/rows.h"

#include "base/memory.h"
#include "base/numbers.h"

void nb_describe_rows(nb_decoder *decoder, uint64_t width, uint64_t height, unsigned channels)
{
    const nb_stored_rows *rows = decoder->state;
    nb_layout *layout = &decoder->layout;
    *layout = (nb_layout){ .width = (uint32_t)NB_MIN(width, UINT32_MAX),
                           .height = (uint32_t)NB_MIN(height, UINT32_MAX),
                           .channels = channels };
    nb_describe_samples(layout, rows->storage);
    decoder->least_size =
        rows->offset + nb_stored_size(rows->storage, (uint64_t)layout->width * channels) * layout->height;
}

bool nb_decode_rows(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    enum { READ_SIZE = 1 << 18 };
    const nb_stored_rows *rows = decoder->state;
    const nb_layout *layout = &decoder->layout;
    const size_t count = (size_t)layout->width * layout->channels;
    const size_t stride = nb_stored_size(rows->storage, count) + rows->padding;
    const uint32_t most = (uint32_t)NB_MIN(1 + READ_SIZE / stride, layout->height);
    uint8_t *stored = nb_allocate_bulk(most * stride + count * sizeof(float), error);
    bool ok = stored != NULL;
    /* Always from the top of the picture, so that other threads can follow. */
    for (uint32_t y = 0; ok && y < layout->height; y++) {
        const uint32_t held = NB_MIN(most, layout->height - y / most * most);
        if (y % most == 0)
            ok = nb_source_read(decoder->source,
                                rows->offset +
                                    stride * (rows->is_bottom_first ? layout->height - y - held : y),
                                stored, held * stride - rows->padding, error);
        const uint8_t *row = stored + stride * (rows->is_bottom_first ? held - 1 - y % most : y % most);
        if (ok && !nb_is_plain(rows->storage)) {
            nb_unpack(stored + most * stride, row, count, rows->storage, raster->isa);
            row = stored + most * stride;
        }
        ok = ok && nb_raster_store_rows(raster, y, 1, row, 0, error);
    }
    free(stored);
    return ok;
}
