#include "formats/shelves.h"

#include "base/memory.h"
#include "base/numbers.h"

enum { LEAST_SHELF = 256 << 10, MOST_HELD = 32 << 20, MOST_SHELVES = 32 };

typedef struct shelving {
    nb_decoder *decoder;
    nb_decoder others[MOST_SHELVES]; /* The first is not used. */
    nb_shelf_function *read;
    nb_isa isa;
    uint32_t y, shelf_rows;
    size_t stride;
    uint8_t *rows;
} shelving;

static bool open_like(nb_decoder *other, const nb_decoder *first, nb_error *error)
{
    return nb_decoder_open(other, first->source, first->options, error) &&
           ((other->reader == first->reader && other->layout.width == first->layout.width &&
             other->layout.height == first->layout.height &&
             nb_pixel_size(&other->layout) == nb_pixel_size(&first->layout)) ||
            nb_fail_damaged(first, "its header changed", error));
}

static bool read_shelf(void *context, uint32_t shelf, unsigned thread, nb_error *error)
{
    (void)thread;
    shelving *work = context;
    nb_decoder *own = shelf ? &work->others[shelf] : work->decoder;
    const uint32_t skipped = shelf * work->shelf_rows;
    return (own->reader || open_like(own, work->decoder, error)) &&
           work->read(own, work->isa, work->y + skipped,
                      NB_MIN(work->shelf_rows, own->layout.height - work->y - skipped),
                      work->rows + skipped * work->stride, error);
}

bool nb_decode_shelves(nb_decoder *decoder, nb_raster *raster, nb_shelf_function *read, uint32_t chunk_rows,
                       bool is_serial, nb_error *error)
{
    const uint32_t height = decoder->layout.height;
    shelving work = { .decoder = decoder,
                      .read = read,
                      .isa = raster->isa,
                      .stride = decoder->layout.width * nb_pixel_size(&decoder->layout) };
    work.shelf_rows = (uint32_t)NB_MIN(nb_round_up(1 + LEAST_SHELF / work.stride, chunk_rows), height);
    const size_t wanted = is_serial ? 1 : 1 + 3 * (size_t)nb_spare_threads(raster->worker);
    const size_t shelves =
        NB_MIN(NB_MIN(wanted, MOST_SHELVES), 1 + MOST_HELD / (work.shelf_rows * work.stride));
    const uint32_t held = (uint32_t)NB_MIN(shelves * work.shelf_rows, height);
    work.rows = nb_allocate(held, work.stride, error);
    bool ok = work.rows != NULL;
    for (; ok && work.y < height; work.y += held) {
        const uint32_t count = NB_MIN(held, height - work.y);
        ok =
            nb_parallel_for(raster->worker, nb_divide_up(count, work.shelf_rows), read_shelf, &work, error) &&
            nb_raster_store_rows(raster, work.y, count, work.rows, work.stride, error);
    }
    for (size_t i = 1; i < shelves; i++)
        nb_decoder_close(&work.others[i]);
    free(work.rows);
    return ok;
}
