/* TIFF, through libtiff: the first image, of any depth, in strips or tiles. */
#include "formats/reader.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "formats/geotiff.h"
#include "image/storage.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SAMPLES = 64, LARGEST_WHOLE_STRIP = 32 << 20 };

typedef struct tiff_state {
    TIFF *tiff;
    const nb_decoder *decoder;
    uint64_t position;
    bool has_failed;
    nb_error failure; /* The first since the last call that went well. */

    nb_storage storage;
    uint16_t samples, photometric;
    unsigned planes; /* 1 if the samples of a pixel lie together. */
    const uint16_t *palette[3];
    bool palette_is_8_bit;
    char order[MOST_SAMPLES + 1];
    uint32_t chunk_width, chunk_height; /* Of a strip, a tile or a scanline. */
    bool reads_scanlines;
} tiff_state;

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t size)
{
    tiff_state *state = handle;
    nb_error cause;
    if (nb_source_read(state->decoder->source, state->position, bytes, (size_t)size, &cause)) {
        state->position += (uint64_t)size;
        return size;
    }
    state->failure = cause;
    state->has_failed = true;
    return 0;
}

static toff_t seek(thandle_t handle, toff_t offset, int origin)
{
    tiff_state *state = handle;
    state->position = offset + (origin == SEEK_CUR   ? state->position
                                : origin == SEEK_END ? state->decoder->source->size
                                                     : 0);
    return state->position;
}

static toff_t size_of(thandle_t handle)
{
    return ((const tiff_state *)handle)->decoder->source->size;
}

static int close_nothing(thandle_t handle)
{
    (void)handle;
    return 0;
}

NB_PRINTF_LIKE(4, 0)
static int on_error(TIFF *tiff, void *user, const char *module, const char *format, va_list arguments)
{
    (void)tiff;
    (void)module;
    tiff_state *state = user;
    char cause[256];
    if (state && !state->has_failed) {
        (void)vsnprintf(cause, sizeof cause, format, arguments);
        state->has_failed = !nb_fail_damaged(state->decoder, cause, &state->failure);
    }
    return 1;
}

static bool fail(const tiff_state *state, nb_error *error)
{
    if (!state->has_failed)
        return nb_fail_damaged(state->decoder, "its pixels do not decode", error);
    *error = state->failure;
    return false;
}

static uint16_t get_short(const tiff_state *state, uint32_t tag, uint16_t otherwise)
{
    TIFFGetFieldDefaulted(state->tiff, tag, &otherwise);
    return otherwise;
}

static bool read_samples(tiff_state *state, nb_error *error)
{
    const uint16_t format = get_short(state, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const uint16_t compression = get_short(state, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    const unsigned bits = get_short(state, TIFFTAG_BITSPERSAMPLE, 1);
    state->storage = (nb_storage){ format == SAMPLEFORMAT_IEEEFP ? NB_FLOAT
                                   : format == SAMPLEFORMAT_INT  ? NB_SNORM
                                                                 : NB_UNORM,
                                   bits, false };
    state->storage.is_big_endian =
        bits > 32 && bits < 64; /* libtiff orders the bytes only of the usual depths. */
    state->samples = get_short(state, TIFFTAG_SAMPLESPERPIXEL, 1);
    state->photometric = get_short(state, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (state->photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG &&
        TIFFSetField(state->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
        state->photometric = PHOTOMETRIC_RGB;

    if (!TIFFIsCODECConfigured(compression))
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "this libtiff lacks TIFF compression %u; save it with LZW or ZIP", compression);
    if (state->photometric > PHOTOMETRIC_PALETTE)
        return nb_fail(
            error, NB_ERROR_UNSUPPORTED,
            "a CMYK, Lab, YCbCr or camera TIFF (photometric %u) is not read; save it as grey or RGB",
            state->photometric);
    if (format > SAMPLEFORMAT_VOID || bits == 0 || bits > 64 || state->samples == 0 ||
        state->samples > MOST_SAMPLES ||
        (format == SAMPLEFORMAT_IEEEFP && bits != 16 && bits != 24 && bits != 32 && bits != 64))
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "a TIFF of %u samples of %u bits in sample format %u is not read", state->samples,
                       bits, format);
    const unsigned colours = state->photometric == PHOTOMETRIC_RGB && state->samples >= 3 ? 3 : 1;
    memset(state->order, 'x', state->samples);
    memcpy(state->order, colours == 3 ? "rgba" : "ra", NB_MIN(colours + 1, state->samples));
    return true;
}

static bool read_palette(tiff_state *state, nb_layout *layout, nb_error *error)
{
    const uint16_t **palette = state->palette;
    if (state->storage.bits > 16 || state->storage.number != NB_UNORM || state->samples > 2 ||
        !TIFFGetField(state->tiff, TIFFTAG_COLORMAP, &palette[0], &palette[1], &palette[2]))
        return nb_fail_damaged(state->decoder, "its palette is missing, or does not suit its samples", error);
    /* Many writers put 8-bit colours in one byte of the 16-bit entries. */
    unsigned used = 0;
    for (size_t i = 0; i < (size_t)3 << state->storage.bits; i++)
        used |= palette[i % 3][i / 3];
    state->palette_is_8_bit = used >> 8 == 0 || used % 256 == 0;
    *layout = (nb_layout){ .width = layout->width,
                           .height = layout->height,
                           .sample = NB_SAMPLE_U16,
                           .channels = state->samples + 2U,
                           .is_planar = true,
                           .bits = 8 };
    return true;
}

static bool read_chunking(tiff_state *state, nb_decoder *decoder, nb_error *error)
{
    const nb_layout *layout = &decoder->layout;
    state->chunk_width = layout->width;
    if (TIFFIsTiled(state->tiff)) {
        TIFFGetField(state->tiff, TIFFTAG_TILEWIDTH, &state->chunk_width);
        TIFFGetField(state->tiff, TIFFTAG_TILELENGTH, &state->chunk_height);
    } else {
        TIFFGetFieldDefaulted(state->tiff, TIFFTAG_ROWSPERSTRIP, &state->chunk_height);
        state->chunk_height = NB_MIN(state->chunk_height, layout->height);
        state->reads_scanlines = state->planes == 1 && TIFFStripSize64(state->tiff) > LARGEST_WHOLE_STRIP;
        state->chunk_height = state->reads_scanlines ? 1 : state->chunk_height;
    }
    const uint64_t chunk_texels = (uint64_t)state->chunk_width * state->chunk_height;
    if (chunk_texels == 0 || chunk_texels > NB_MAX(4 * (uint64_t)layout->width * layout->height, 1 << 24))
        return nb_fail_damaged(decoder, "its tiles are empty, or far larger than the image", error);

    /* Of the usual compressions, LZW can shrink the most: by under 4096. */
    const uint16_t compression = get_short(state, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    if (compression == COMPRESSION_NONE || compression == COMPRESSION_LZW ||
        compression == COMPRESSION_PACKBITS || compression == COMPRESSION_DEFLATE ||
        compression == COMPRESSION_ADOBE_DEFLATE)
        decoder->least_size =
            (TIFFIsTiled(state->tiff) ? TIFFTileSize64 : TIFFStripSize64)(state->tiff) / 4096;

    /* With no compression, libtiff has made sure that the counts add up. */
    const uint32_t count =
        TIFFIsTiled(state->tiff) ? TIFFNumberOfTiles(state->tiff) : TIFFNumberOfStrips(state->tiff);
    if (count > decoder->source->size)
        return nb_fail_cut_short(error);
    for (uint32_t i = 0; i < count; i++)
        decoder->least_size = NB_MAX(decoder->least_size, TIFFGetStrileOffset(state->tiff, i) +
                                                              TIFFGetStrileByteCount(state->tiff, i));
    return true;
}

static bool open_tiff(nb_decoder *decoder, nb_error *error)
{
    tiff_state *state = decoder->state;
    state->decoder = decoder;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return nb_fail_memory(error);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, state);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_error, NULL);
    state->tiff = TIFFClientOpenExt("", "rm", state, read_bytes, read_bytes, seek, close_nothing, size_of,
                                    NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!state->tiff)
        return fail(state, error);
    /* libtiff passes over a tag that the file is too short for. */
    if (state->has_failed && state->failure.status != NB_ERROR_DAMAGED)
        return fail(state, error);

    nb_layout *layout = &decoder->layout;
    TIFFGetField(state->tiff, TIFFTAG_IMAGEWIDTH, &layout->width);
    TIFFGetField(state->tiff, TIFFTAG_IMAGELENGTH, &layout->height);
    if (!nb_check_extent(layout->width, layout->height, decoder->options, error) ||
        !read_samples(state, error))
        return false;
    state->planes = get_short(state, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE
                        ? state->samples
                        : 1;
    layout->channels = state->samples;
    layout->order = state->order;
    layout->is_planar = state->planes > 1;
    nb_describe_samples(layout, state->storage);
    nb_read_geotiff_tags(state->tiff, layout);
    if (state->photometric == PHOTOMETRIC_PALETTE && !read_palette(state, layout, error))
        return false;
    layout->orientation = nb_orientation_of_tag(get_short(state, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT));
    return read_chunking(state, decoder, error);
}

/* One row of chunks, unpacked, on its way to the raster. */
typedef struct shelf {
    nb_layout layout; /* Of the unpacked samples. */
    uint8_t *chunk, *rows;
    uint16_t *colours;
    size_t chunk_stride, stride;
} shelf;

static bool is_read_in_place(const tiff_state *state)
{
    return nb_is_plain(state->storage) && state->planes == 1 && !TIFFIsTiled(state->tiff);
}

static void take_shelf(shelf *space, const tiff_state *state, nb_arena *arena)
{
    const nb_layout *layout = &state->decoder->layout;
    space->layout =
        (nb_layout){ .width = layout->width, .channels = state->samples, .is_planar = state->planes > 1 };
    nb_describe_samples(&space->layout, state->storage);
    space->chunk_stride =
        nb_stored_size(state->storage, (uint64_t)state->chunk_width * state->samples / state->planes);
    space->stride = layout->width * nb_pixel_size(&space->layout);
    space->chunk = nb_arena_take(arena, space->chunk_stride * state->chunk_height);
    space->rows = is_read_in_place(state)
                      ? space->chunk
                      : nb_arena_take(arena, space->stride * NB_MIN(state->chunk_height, layout->height));
    space->colours = nb_arena_take(arena, 4 * sizeof(uint16_t) * layout->width);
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

static bool read_chunk(tiff_state *state, shelf *space, uint32_t x, uint32_t y, uint32_t rows, uint16_t plane,
                       nb_isa isa)
{
    TIFF *tiff = state->tiff;
    const uint32_t index =
        TIFFIsTiled(tiff) ? TIFFComputeTile(tiff, x, y, 0, plane) : TIFFComputeStrip(tiff, y, plane);
    const tmsize_t size = (tmsize_t)(space->chunk_stride * (TIFFIsTiled(tiff) ? state->chunk_height : rows));
    const bool is_absent = TIFFGetStrileByteCount(tiff, index) == 0 &&
                           TIFFGetStrileOffset(tiff, index) == 0 && state->decoder->layout.ground.x > 0;
    state->has_failed = false;
    if (!is_absent &&
        !(state->reads_scanlines
              ? (uint64_t)size >= TIFFScanlineSize64(tiff) && TIFFReadScanline(tiff, space->chunk, y, 0) == 1
              : (TIFFIsTiled(tiff) ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, space->chunk,
                                                                                 size) == size))
        return false;

    const size_t per_pixel = state->samples / state->planes;
    const size_t count = NB_MIN(state->chunk_width, space->layout.width - x) * per_pixel;
    const size_t start =
        (plane * (size_t)space->layout.width + x * per_pixel) * nb_sample_size(space->layout.sample);
    space->layout.has_nodata = state->decoder->layout.has_nodata;
    space->layout.nodata = state->decoder->layout.nodata;
    for (size_t i = 0; i < rows; i++) {
        if (is_absent)
            fill_absent(space->rows + i * space->stride + start, count, &space->layout);
        else if (!is_read_in_place(state))
            nb_unpack(space->rows + i * space->stride + start, space->chunk + i * space->chunk_stride, count,
                      state->storage, isa);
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

static void look_up_row(uint16_t *colours, const uint8_t *row, const nb_layout *layout,
                        const tiff_state *state)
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

static bool read_shelf(tiff_state *state, shelf *space, uint32_t y, nb_raster *raster, nb_error *error)
{
    const uint32_t rows = NB_MIN(state->chunk_height, raster->layout.height - y);
    for (unsigned plane = 0; plane < state->planes; plane++)
        for (uint64_t x = 0; x < raster->layout.width; x += state->chunk_width)
            if (!read_chunk(state, space, (uint32_t)x, y, rows, (uint16_t)plane, raster->isa))
                return fail(state, error);
    for (uint32_t i = 0; i < rows; i++) {
        uint8_t *row = space->rows + i * space->stride;
        if (state->photometric == PHOTOMETRIC_MINISWHITE && state->storage.number == NB_UNORM)
            invert_row(row, &space->layout);
        if (state->palette[0])
            look_up_row(space->colours, row, &space->layout, state);
        if (!nb_raster_store_rows(raster, y + i, 1, state->palette[0] ? (void *)space->colours : row, 0,
                                  error))
            return false;
    }
    return true;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    tiff_state *state = decoder->state;
    nb_arena arena = { 0 };
    shelf space;
    take_shelf(&space, state, &arena);
    bool ok = nb_arena_open(&arena, error);
    take_shelf(&space, state, &arena);
    for (uint64_t y = 0; ok && y < decoder->layout.height; y += state->chunk_height)
        ok = read_shelf(state, &space, (uint32_t)y, raster, error);
    free(arena.block);
    return ok;
}

static void close_tiff(nb_decoder *decoder)
{
    const tiff_state *state = decoder->state;
    if (state->tiff)
        TIFFClose(state->tiff);
}

const nb_reader nb_tiff_reader = { "TIFF", nb_is_tiff, sizeof(tiff_state), open_tiff, decode, close_tiff };
