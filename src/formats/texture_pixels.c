#include "formats/texture_pixels.h"

#include "base/cursor.h"
#include "codec/decoders.h"

#include <string.h>

/* Whether a raster takes its texels as they are. */
static bool is_plain(const nb_codec *codec)
{
    return codec->decode == nb_decode_texels && (codec->number == NB_UNORM || codec->bits == 32);
}

void nb_describe_texture(nb_decoder *decoder, const nb_codec *codec, uint32_t width, uint32_t height,
                         bool is_srgb)
{
    decoder->codec_name = codec->name;
    decoder->layout = (nb_layout){ .width = width ? nb_level_side(width, decoder->level) : 0,
                                   .height = height ? nb_level_side(height, decoder->level) : 0,
                                   .is_srgb = is_srgb,
                                   .is_lossy = codec->block_side > 1,
                                   .sample = codec->number != NB_UNORM             ? NB_SAMPLE_F32
                                             : is_plain(codec) && codec->bits == 8 ? NB_SAMPLE_U8
                                                                                   : NB_SAMPLE_U16,
                                   .number = codec->number,
                                   .channels = nb_channel_count(codec),
                                   .order = codec->order,
                                   .is_planar = !is_plain(codec),
                                   .bits = codec->bits };
}

typedef struct workspace {
    uint8_t *blocks;
    nb_row rows[NB_MAX_BLOCK_SIDE];
    uint8_t *planar;
} workspace;

static workspace take_workspace(nb_arena *arena, const nb_codec *codec, const nb_layout *layout)
{
    workspace space = { .blocks = nb_arena_take(arena, nb_row_bytes(codec, layout->width)) };
    for (unsigned y = 0; !is_plain(codec) && y < codec->block_side; y++)
        space.rows[y] = nb_take_row(arena, layout->width, (1U << NB_VALUE) | NB_VECTOR);
    space.planar = nb_arena_take(arena, layout->width * nb_pixel_size(layout));
    return space;
}

static void to_samples(uint8_t *planar, const nb_row *row, const nb_layout *layout)
{
    const size_t width = layout->width;
    for (const char *channel = layout->order; *channel;
         channel++, planar += width * nb_sample_size(layout->sample)) {
        const float *values = row->of[nb_component_of(*channel)];
        if (layout->sample == NB_SAMPLE_F32)
            memcpy(planar, values, width * sizeof(float));
        for (size_t x = 0; layout->sample == NB_SAMPLE_U16 && x < width;
             x++) /* A damaged ASTC block is NaN. */
            ((nb_loose_u16 *)planar)[x] =
                (uint16_t)(int32_t)(values[x] > 0 ? values[x] * NB_FULL_16 + 0.5f : 0);
    }
}

static bool read_rows(const nb_coder *coder, const workspace *space, nb_fetch_function *fetch, void *context,
                      nb_raster *raster, nb_error *error)
{
    const nb_codec *codec = coder->codec;
    const nb_layout *layout = &raster->layout;
    for (uint32_t y = 0; y < layout->height; y++) {
        const bool starts_block = y % codec->block_side == 0;
        if (starts_block && !fetch(context, space->blocks, nb_row_bytes(codec, layout->width), error))
            return false;
        if (starts_block && !is_plain(codec))
            codec->decode(space->rows, space->blocks, layout->width, coder);
        if (!is_plain(codec))
            to_samples(space->planar, &space->rows[y % codec->block_side], layout);
        if (!nb_raster_store_rows(raster, y, 1, is_plain(codec) ? space->blocks : space->planar, 0, error))
            return false;
    }
    return true;
}

bool nb_read_texture_pixels(const nb_codec *codec, nb_fetch_function *fetch, void *context, nb_raster *raster,
                            nb_error *error)
{
    nb_arena arena = { 0 };
    nb_coder coder = { 0 };
    take_workspace(&arena, codec, &raster->layout);
    bool ok = nb_arena_open(&arena, error) &&
              nb_coder_open(&coder, codec, NB_EFFORT_FAST, raster->layout.width, error);
    if (ok) {
        const workspace space = take_workspace(&arena, codec, &raster->layout);
        ok = read_rows(&coder, &space, fetch, context, raster, error);
    }
    nb_coder_close(&coder);
    free(arena.block);
    return ok;
}

bool nb_fetch_from_cursor(void *cursor, void *bytes, size_t size, nb_error *error)
{
    (void)error; /* The cursor has its own. */
    return nb_cursor_read(cursor, bytes, size);
}
