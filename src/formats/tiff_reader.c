/* TIFF, through libtiff: the first image, of any depth, in strips or tiles. */
#include "formats/tiff_pixels.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "formats/geotiff.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_WHOLE_STRIP = 32 << 20 };

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t size)
{
    nb_tiff_state *state = handle;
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
    nb_tiff_state *state = handle;
    state->position = offset + (origin == SEEK_CUR   ? state->position
                                : origin == SEEK_END ? state->decoder->source->size
                                                     : 0);
    return state->position;
}

static toff_t size_of(thandle_t handle)
{
    return ((const nb_tiff_state *)handle)->decoder->source->size;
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
    nb_tiff_state *state = user;
    char cause[256];
    if (state && !state->has_failed) {
        (void)vsnprintf(cause, sizeof cause, format, arguments);
        state->has_failed = !nb_fail_damaged(state->decoder, cause, &state->failure);
    }
    return 1;
}

static uint16_t get_short(const nb_tiff_state *state, uint32_t tag, uint16_t otherwise)
{
    TIFFGetFieldDefaulted(state->tiff, tag, &otherwise);
    return otherwise;
}

static bool read_samples(nb_tiff_state *state, nb_error *error)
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
        state->samples > NB_MOST_TIFF_SAMPLES ||
        (format == SAMPLEFORMAT_IEEEFP && bits != 16 && bits != 24 && bits != 32 && bits != 64))
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "a TIFF of %u samples of %u bits in sample format %u is not read", state->samples,
                       bits, format);
    const unsigned colours = state->photometric == PHOTOMETRIC_RGB && state->samples >= 3 ? 3 : 1;
    memset(state->order, 'x', state->samples);
    memcpy(state->order, colours == 3 ? "rgba" : "ra", NB_MIN(colours + 1, state->samples));
    return true;
}

static bool read_palette(nb_tiff_state *state, nb_layout *layout, nb_error *error)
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

static bool read_chunking(nb_tiff_state *state, nb_decoder *decoder, nb_error *error)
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
    nb_tiff_state *state = decoder->state;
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
        return nb_fail_tiff(state, error);
    /* libtiff passes over a tag that the file is too short for. */
    if (state->has_failed && state->failure.status != NB_ERROR_DAMAGED)
        return nb_fail_tiff(state, error);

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

static void close_tiff(nb_decoder *decoder)
{
    const nb_tiff_state *state = decoder->state;
    if (state->tiff)
        TIFFClose(state->tiff);
    free(state->arena.block);
}

const nb_reader nb_tiff_reader = { "TIFF",    nb_is_tiff,     sizeof(nb_tiff_state),
                                   open_tiff, nb_decode_tiff, close_tiff };
