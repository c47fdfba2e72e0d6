/* PNG. libpng reads the header, and the pixels of the layouts that need expanding: palettes, depths under 8
 * and colour keys. The rest take the fast path. No colour tag is applied: heights are data. */
#include "formats/reader.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "formats/png_pixels.h"

#include <png.h>
#include <string.h>

typedef struct png_state {
    png_structp png;
    png_infop info;
    nb_decoder *decoder;
    nb_error *error;
    uint64_t position;
    bool is_srgb, is_interlaced, needs_expanding, is_short_of_memory;
    uint8_t *row;
} png_state;

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    return memcmp(head, "\x89PNG", 4) == 0;
}

static void on_error(png_structp png, png_const_charp message)
{
    png_state *state = png_get_error_ptr(png);
    if (state->is_short_of_memory)
        nb_fail_memory(state->error);
    else
        nb_fail_damaged(state->decoder, message, state->error);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    void *memory = malloc(size);
    ((png_state *)png_get_mem_ptr(png))->is_short_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory)
{
    (void)png;
    free(memory);
}

/* libpng skips the colour tags unparsed, so they are noted as their names go by. */
static void note_colour_tag(png_state *state, const uint8_t *name)
{
    uint8_t start[32] = { 0 };
    nb_error ignored;
    const bool is_gamma = memcmp(name, "gAMA", 4) == 0;
    const bool is_profile = memcmp(name, "iCCP", 4) == 0;
    if (is_gamma || is_profile)
        nb_source_read(state->decoder->source, state->position, start, sizeof start - 1, &ignored);
    state->is_srgb |= memcmp(name, "sRGB", 4) == 0 || (is_gamma && nb_get_be32(start) / 1000 == 45) ||
                      (is_profile && strstr((char *)start, "sRGB"));
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    png_state *state = png_get_io_ptr(png);
    if (!nb_source_read(state->decoder->source, state->position, bytes, size, state->error))
        png_longjmp(png, 1);
    state->position += size;
    if (png_get_io_state(png) & PNG_IO_CHUNK_HDR && size == 8)
        note_colour_tag(state, bytes + 4);
}

static void read_header(png_state *state)
{
    png_structp png = state->png;
    png_infop info = state->info;
    png_set_read_fn(png, state, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* Ours give the better message. */
    png_set_chunk_malloc_max(png, 0);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* Skips all but tRNS unparsed. */
    png_read_info(png, info);

    const unsigned depth = png_get_bit_depth(png, info);
    const bool has_palette = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    const bool has_key = png_get_valid(png, info, PNG_INFO_tRNS);
    const unsigned channels = png_get_channels(png, info);
    state->is_interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    state->needs_expanding = has_palette || has_key || depth < 8;

    nb_layout *layout = &state->decoder->layout;
    *layout = (nb_layout){ .width = png_get_image_width(png, info),
                           .height = png_get_image_height(png, info),
                           .sample = depth == 16 ? NB_SAMPLE_U16 : NB_SAMPLE_U8,
                           .channels = (has_palette ? 3 : channels) + has_key,
                           .is_big_endian = true,
                           .is_srgb = state->is_srgb,
                           .bits = has_palette ? 8 : depth };
    /* Deflate shrinks by 1032 at most. */
    state->decoder->least_size = (uint64_t)layout->width * layout->height / 8 * depth * channels / 1032;
}

static bool open_png(nb_decoder *decoder, nb_error *error)
{
    png_state *state = decoder->state;
    state->decoder = decoder;
    state->error = error;
    state->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, state, on_error, on_warning, state, allocate,
                                          release);
    state->info = png_create_info_struct(state->png);
    if (!state->info)
        return nb_fail_memory(error);
    if (setjmp(png_jmpbuf(state->png)))
        return false;
    read_header(state);
    return true;
}

static bool read_expanded(png_state *state, nb_raster *raster, nb_error *error)
{
    png_set_expand(state->png);
    png_read_update_info(state->png, state->info);
    state->row = nb_allocate(1, png_get_rowbytes(state->png, state->info), error);
    if (!state->row)
        return false;
    for (unsigned p = 0; p < nb_png_pass_count(state->is_interlaced); p++) {
        const nb_png_pass pass = nb_png_pass_of(&raster->layout, state->is_interlaced, p);
        for (uint32_t y = 0; y < pass.height; y++) {
            png_read_row(state->png, state->row, NULL);
            const uint32_t complete = nb_png_store_row(raster, &pass, y, state->row);
            if (nb_is_time_to_announce(y + 1) && !nb_raster_announce(raster, complete, error))
                return false;
        }
    }
    png_read_end(state->png, NULL);
    return true;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    png_state *state = decoder->state;
    /* libpng stops after the length and the name of the first IDAT chunk. */
    if (!state->needs_expanding)
        return nb_png_read_pixels(decoder, state->position - 8, state->is_interlaced, raster, error);
    state->error = error;
    if (setjmp(png_jmpbuf(state->png)))
        return false;
    return read_expanded(state, raster, error);
}

static void close_png(nb_decoder *decoder)
{
    png_state *state = decoder->state;
    png_destroy_read_struct(&state->png, &state->info, NULL);
    free(state->row);
}

const nb_reader nb_png_reader = { "PNG", recognises, sizeof(png_state), open_png, decode, close_png };
