/* KTX2: one 2D texture, plain or under Zstandard. */
#include "formats/texture_pixels.h"

#include "base/cursor.h"
#include "formats/ktx2.h"
#include "formats/texture_ids.h"

#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef struct ktx2_state {
    const nb_codec *codec;
    uint64_t offset;
    bool is_compressed, is_srgb;
    const nb_decoder *decoder;
    nb_cursor cursor;
    ZSTD_DCtx *zstd;
    ZSTD_inBuffer input;
    uint8_t buffer[1 << 16];
} ktx2_state;

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    return memcmp(head, NB_KTX2_MAGIC, NB_KTX2_FORMAT) == 0;
}

static bool find_codec(ktx2_state *state, const uint8_t *header, nb_error *error)
{
    const char *advice = "is not read; convert it with ktx extract";
    const uint32_t format = nb_get_le32(header + NB_KTX2_FORMAT);
    const uint32_t scheme = nb_get_le32(header + NB_KTX2_SCHEME);
    const nb_texture_ids *ids = nb_texture_id_table;
    while (ids->codec && (!format || ids->vulkan != format))
        ids++;
    if (!ids->codec && nb_unread_vulkan_name(format))
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a KTX2 of %s %s", nb_unread_vulkan_name(format), advice);
    if (!ids->codec)
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a KTX2 of Vulkan format %u %s", format, advice);
    if (scheme != NB_KTX2_PLAIN && scheme != NB_KTX2_ZSTD)
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a KTX2 with supercompression scheme %u%s %s", scheme,
                       scheme == 3 ? " (zlib)" : "", advice);
    if (nb_get_le32(header + NB_KTX2_DEPTH) > 1 || nb_get_le32(header + NB_KTX2_LAYERS) > 1 ||
        nb_get_le32(header + NB_KTX2_FACES) > 1)
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a KTX2 cube map, array or volume %s", advice);
    state->codec = nb_codec_named(ids->codec);
    state->is_srgb = ids->is_srgb;
    state->is_compressed = scheme == NB_KTX2_ZSTD;
    return true;
}

static bool open_ktx2(nb_decoder *decoder, nb_error *error)
{
    enum { ZSTD_BEST_RATIO = 32768 };
    ktx2_state *state = decoder->state;
    uint8_t header[NB_KTX2_HEADER + NB_KTX2_LEVEL_ENTRY];
    if (!nb_source_read(decoder->source, 0, header, NB_KTX2_HEADER, error) ||
        !nb_source_read(decoder->source, NB_KTX2_HEADER + decoder->level * NB_KTX2_LEVEL_ENTRY,
                        header + NB_KTX2_HEADER, NB_KTX2_LEVEL_ENTRY, error) ||
        !find_codec(state, header, error))
        return false;
    nb_layout *layout = &decoder->layout;
    nb_describe_texture(decoder, state->codec, nb_get_le32(header + NB_KTX2_WIDTH),
                        NB_MAX(nb_get_le32(header + NB_KTX2_HEIGHT), 1), state->is_srgb);
    decoder->level_count = nb_get_le32(header + NB_KTX2_LEVELS);
    char orientation[4] = "rd";
    nb_ktx2_find_value(decoder->source, "KTXorientation", orientation, sizeof orientation);
    layout->orientation =
        (orientation[0] == 'l' ? NB_MIRRORED_X : 0) | (orientation[1] == 'u' ? NB_MIRRORED_Y : 0);

    state->offset = NB_MIN(nb_get_le64(header + NB_KTX2_HEADER), decoder->source->size);
    const uint64_t size = nb_image_bytes(state->codec, layout->width, layout->height);
    const uint64_t stored = NB_MIN(nb_get_le64(header + NB_KTX2_HEADER + 8), decoder->source->size);
    decoder->least_size =
        state->offset + NB_MAX(stored, state->is_compressed ? size / ZSTD_BEST_RATIO : size);
    return true;
}

static bool fetch_compressed(void *context, void *bytes, size_t size, nb_error *error)
{
    ktx2_state *state = context;
    for (ZSTD_outBuffer output = { bytes, size, 0 };;) {
        const size_t result = ZSTD_decompressStream(state->zstd, &output, &state->input);
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
            return nb_fail_memory(error);
        if (ZSTD_isError(result))
            return nb_fail_damaged(state->decoder, ZSTD_getErrorName(result), error);
        if (output.pos == size)
            return true;
        if (state->input.pos < state->input.size)
            continue;
        const uint64_t remaining = nb_cursor_remaining(&state->cursor);
        state->input =
            (ZSTD_inBuffer){ state->buffer, NB_MAX(1, NB_MIN(sizeof state->buffer, remaining)), 0 };
        if (!nb_cursor_read(&state->cursor, state->buffer, state->input.size))
            return false;
    }
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    ktx2_state *state = decoder->state;
    nb_cursor_start(&state->cursor, decoder->source, state->offset, error);
    if (!state->is_compressed)
        return nb_read_texture_pixels(state->codec, nb_fetch_from_cursor, &state->cursor, raster, error);
    state->decoder = decoder;
    state->input = (ZSTD_inBuffer){ state->buffer, 0, 0 };
    state->zstd = ZSTD_createDCtx();
    const bool ok = state->zstd ? nb_read_texture_pixels(state->codec, fetch_compressed, state, raster, error)
                                : nb_fail_memory(error);
    ZSTD_freeDCtx(state->zstd);
    return ok;
}

const nb_reader nb_ktx2_reader = { "KTX2", recognises, sizeof(ktx2_state), open_ktx2, decode, NULL };
