#include "formats/tiff_pixels.h"

#include "base/numbers.h"
#include "formats/shelves.h"

bool nb_fail_tiff(const nb_tiff_state *state, nb_error *error)
{
    if (!state->has_failed)
        return nb_fail_damaged(state->decoder, "its pixels do not decode", error);
    *error = state->failure;
    return false;
}

static size_t chunk_stride(const nb_tiff_state *state)
{
    return nb_stored_size(state->storage, (uint64_t)state->chunk_width * state->samples / state->planes);
}

static size_t stride_of(const nb_layout *layout)
{
    return layout->width * nb_pixel_size(layout);
}

static bool is_read_in_place(const nb_tiff_state *state)
{
    return nb_is_plain(state->storage) && state->planes == 1 && !TIFFIsTiled(state->tiff);
}

static void take_room(nb_tiff_state *state)
{
    const nb_layout *layout = &state->decoder->layout;
    state->unpacked = (nb_layout){ .width = layout->width,
                                   .channels = state->samples,
                                   .is_planar = state->planes > 1,
                                   .has_nodata = layout->has_nodata,
                                   .nodata = layout->nodata };
    nb_describe_samples(&state->unpacked, state->storage);
    state->chunk =
        nb_arena_take(&state->arena, is_read_in_place(state) ? 0 : chunk_stride(state) * state->chunk_height);
    state->indices = nb_arena_take(
        &state->arena,
        state->palette[0] ? stride_of(&state->unpacked) * NB_MIN(state->chunk_height, layout->height) : 0);
}

/* GDAL leaves out the chunks that hold no data. */
static void fill_absent(uint8_t *samples, size_t count, const nb_layout *layout)
{
    const double nodata = layout->has_nodata ? layout->nodata : 0;
    const unsigned code = nodata > 0 && nodata <= UINT16_MAX ? (unsigned)nodata : 0;
    for (size_t i = 0; i < count; i++) {
        if (layout->sample == NB_SAMPLE_F32)
            ((nb_loose_f32 *)samples)[i] = layout->has_nodata ? __builtin_nanf("") : 0;
        else if (layout->sample == NB_SAMPLE_U16)
            ((nb_loose_u16 *)samples)[i] = (uint16_t)code;
        else
            samples[i] = (uint8_t)code;
    }
}

/* Into its place among `count` unpacked rows, the first of which is row `y`. */
static bool read_chunk(nb_tiff_state *state, nb_isa isa, uint32_t x, uint32_t y, uint16_t plane,
                       uint32_t count, uint8_t *rows)
{
    TIFF *tiff = state->tiff;
    const nb_layout *layout = &state->unpacked;
    const uint32_t index =
        TIFFIsTiled(tiff) ? TIFFComputeTile(tiff, x, y, 0, plane) : TIFFComputeStrip(tiff, y, plane);
    const tmsize_t size = (tmsize_t)(chunk_stride(state) * (TIFFIsTiled(tiff) ? state->chunk_height : count));
    const bool is_absent = TIFFGetStrileByteCount(tiff, index) == 0 &&
                           TIFFGetStrileOffset(tiff, index) == 0 && state->decoder->layout.ground.x > 0;
    uint8_t *chunk = is_read_in_place(state) ? rows : state->chunk;
    state->has_failed = false;
    if (!is_absent &&
        !(state->reads_scanlines
              ? (uint64_t)size >= TIFFScanlineSize64(tiff) && TIFFReadScanline(tiff, chunk, y, 0) == 1
              : (TIFFIsTiled(tiff) ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, chunk, size) ==
                    size))
        return false;

    const size_t per_pixel = state->samples / state->planes;
    const size_t samples = NB_MIN(state->chunk_width, layout->width - x) * per_pixel;
    rows += (plane * (size_t)layout->width + x * per_pixel) * nb_sample_size(layout->sample);
    for (size_t i = 0; i < count; i++) {
        if (is_absent)
            fill_absent(rows + i * stride_of(layout), samples, layout);
        else if (!is_read_in_place(state))
            nb_unpack(rows + i * stride_of(layout), chunk + i * chunk_stride(state), samples, state->storage,
                      isa);
    }
    return true;
}

static void invert_row(uint8_t *row, const nb_layout *layout)
{
    const size_t step = layout->is_planar ? 1 : layout->channels;
    const unsigned unit = (unsigned)layout->unit;
    for (size_t i = 0, end = layout->width * step; i < end; i += step) {
        if (layout->sample == NB_SAMPLE_U8)
            row[i] = (uint8_t)~row[i];
        else if (layout->sample == NB_SAMPLE_U16)
            ((nb_loose_u16 *)row)[i] = (uint16_t)(unit - ((nb_loose_u16 *)row)[i]);
        else
            ((nb_loose_f32 *)row)[i] = 1 - ((nb_loose_f32 *)row)[i];
    }
}

static void look_up_row(nb_loose_u16 *colours, const uint8_t *row, const nb_layout *layout,
                        const nb_tiff_state *state)
{
    const unsigned largest = (1U << state->storage.bits) - 1;
    const size_t width = layout->width;
    for (size_t i = 0; i < width * layout->channels; i++) {
        const size_t x = layout->is_planar ? i % width : i / layout->channels;
        const bool is_alpha = layout->is_planar ? i >= width : i % layout->channels;
        const unsigned code =
            layout->sample == NB_SAMPLE_U8 ? row[i] * largest / 255 : ((const nb_loose_u16 *)row)[i];
        if (is_alpha)
            colours[3 * width + x] = (uint16_t)(code * NB_FULL_16 / largest);
        for (size_t c = 0; c < 3 && !is_alpha; c++) {
            const uint16_t entry = state->palette[c][code];
            colours[c * width + x] = state->palette_is_8_bit ? entry | __builtin_bswap16(entry) : entry;
        }
    }
}

static bool read_row_of_chunks(nb_tiff_state *state, nb_isa isa, uint32_t y, uint32_t count, uint8_t *rows)
{
    const nb_layout *layout = &state->decoder->layout;
    uint8_t *unpacked = state->palette[0] ? state->indices : rows;
    for (unsigned plane = 0; plane < state->planes; plane++)
        for (uint64_t x = 0; x < layout->width; x += state->chunk_width)
            if (!read_chunk(state, isa, (uint32_t)x, y, (uint16_t)plane, count, unpacked))
                return false;
    for (size_t i = 0; i < count; i++, unpacked += stride_of(&state->unpacked)) {
        if (state->photometric == PHOTOMETRIC_MINISWHITE && state->storage.number == NB_UNORM)
            invert_row(unpacked, &state->unpacked);
        if (state->palette[0])
            look_up_row((nb_loose_u16 *)(rows + i * stride_of(layout)), unpacked, &state->unpacked, state);
    }
    return true;
}

static bool read_shelf(nb_decoder *decoder, nb_isa isa, uint32_t y, uint32_t count, uint8_t *rows,
                       nb_error *error)
{
    nb_tiff_state *state = decoder->state;
    if (!state->arena.block) {
        take_room(state);
        if (!nb_arena_open(&state->arena, error))
            return false;
        take_room(state);
    }
    for (uint64_t done = 0; done < count; done += state->chunk_height)
        if (!read_row_of_chunks(state, isa, y + (uint32_t)done,
                                (uint32_t)NB_MIN(state->chunk_height, count - done),
                                rows + done * stride_of(&decoder->layout)))
            return nb_fail_tiff(state, error);
    return true;
}

bool nb_decode_tiff(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    const nb_tiff_state *state = decoder->state;
    return nb_decode_shelves(decoder, raster, read_shelf, state->chunk_height, state->reads_scanlines, error);
}
