/* JPEG, through libjpeg. stb_image's decoder writes outside its memory on some damaged files, and cannot give
 * rows as it goes. */
#include "formats/reader.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

enum { EXIF = JPEG_APP0 + 1, MOST_SCANS = 500 };

typedef struct jpeg_state {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_source_mgr input;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    const nb_decoder *decoder;
    nb_error *error;
    uint64_t position; /* Of what follows the buffer. */
    uint8_t *row;
    uint8_t buffer[1 << 15];
} jpeg_state;

static bool recognises(const uint8_t head[NB_HEAD_SIZE])
{
    return head[0] == 0xFF && head[1] == 0xD8 && head[2] == 0xFF;
}

static void on_error(j_common_ptr jpeg)
{
    jpeg_state *state = (jpeg_state *)jpeg;
    const int code = jpeg->err->msg_code;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    if (code == JERR_OUT_OF_MEMORY)
        nb_fail_memory(state->error);
    else if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED)
        nb_set_error(state->error, NB_ERROR_UNSUPPORTED,
                     "a 12-bit or lossless JPEG is not read; save it as PNG");
    else
        nb_fail_damaged(state->decoder, cause, state->error);
    longjmp(state->escape, 1);
}

/* After most of its warnings, libjpeg would make up pixels. */
static void on_message(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM &&
        code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

/* Each scan of a progressive file costs a pass over the whole image, and may take only a few bytes. */
static void count_scans(j_common_ptr jpeg)
{
    jpeg_state *state = (jpeg_state *)jpeg;
    if (state->jpeg.input_scan_number > MOST_SCANS &&
        !nb_fail_damaged(state->decoder, "it has over 500 scans", state->error))
        longjmp(state->escape, 1);
}

static boolean fill_buffer(j_decompress_ptr jpeg)
{
    jpeg_state *state = (jpeg_state *)jpeg;
    const nb_source *source = state->decoder->source;
    const size_t size =
        state->position < source->size ? NB_MIN(sizeof state->buffer, source->size - state->position) : 1;
    if (!nb_source_read(source, state->position, state->buffer, size, state->error))
        longjmp(state->escape, 1);
    state->position += size;
    state->input.next_input_byte = state->buffer;
    state->input.bytes_in_buffer = size;
    return TRUE;
}

static void skip_bytes(j_decompress_ptr jpeg, long wanted)
{
    jpeg_state *state = (jpeg_state *)jpeg;
    const size_t count = (size_t)NB_MAX(wanted, 0);
    const size_t held = NB_MIN(count, state->input.bytes_in_buffer);
    state->input.next_input_byte += held;
    state->input.bytes_in_buffer -= held;
    state->position += count - held;
}

static void do_nothing(j_decompress_ptr jpeg)
{
    (void)jpeg;
}

/* Exif is a TIFF directory, in either byte order. Returns 0 if it gives no orientation. */
static unsigned orientation_in_exif(const uint8_t *exif, size_t size)
{
    enum { START = 6, ENTRY = 12, ORIENTATION = 274 };
    if (size < START + 8 || memcmp(exif, "Exif", 5) != 0)
        return 0;
    const size_t high = exif[START] == 'I';
    size_t at = START + (size_t)(high ? nb_get_le32(exif + START + 4) : nb_get_be32(exif + START + 4)) + 2;
    for (size_t count = at <= size ? exif[at - 1 - high] : 0; count > 0 && at + ENTRY <= size;
         count--, at += ENTRY)
        if (exif[at + high] * 256 + exif[at + !high] == ORIENTATION)
            return nb_orientation_of_tag(exif[at + 8 + !high]);
    return 0;
}

static void read_header(jpeg_state *state, nb_decoder *decoder)
{
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    jpeg_create_decompress(jpeg);
    state->input =
        (struct jpeg_source_mgr){ NULL,      0, do_nothing, fill_buffer, skip_bytes, jpeg_resync_to_restart,
                                  do_nothing };
    state->progress.progress_monitor = count_scans;
    jpeg->src = &state->input;
    jpeg->progress = &state->progress;
    jpeg_save_markers(jpeg, EXIF, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    const unsigned channels = (unsigned)NB_MIN(jpeg->num_components, 4);
    decoder->layout = (nb_layout){ .width = jpeg->image_width,
                                   .height = jpeg->image_height,
                                   .sample = NB_SAMPLE_U8,
                                   .channels = channels,
                                   .order = channels == 4 ? "rgbx" : NULL,
                                   .is_lossy = true };
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        decoder->layout.orientation |= orientation_in_exif(marker->data, marker->data_length);
    /* In a Huffman code, a block of 64 pixels takes at least one bit. */
    decoder->least_size = jpeg->arith_code ? 0 : (uint64_t)jpeg->image_width * jpeg->image_height / 64 / 8;
}

static bool open_jpeg(nb_decoder *decoder, nb_error *error)
{
    jpeg_state *state = decoder->state;
    state->decoder = decoder;
    state->error = error;
    state->jpeg.err = jpeg_std_error(&state->errors);
    state->errors.error_exit = on_error;
    state->errors.emit_message = on_message;
    if (setjmp(state->escape))
        return false;
    read_header(state, decoder);
    return true;
}

static bool read_rows(jpeg_state *state, nb_raster *raster, nb_error *error)
{
    const size_t width = raster->layout.width;
    jpeg_start_decompress(&state->jpeg);
    state->row = nb_allocate(width, (size_t)state->jpeg.output_components, error);
    bool ok = state->row != NULL;
    for (uint32_t y = 0; ok && y < raster->layout.height; y++) {
        jpeg_read_scanlines(&state->jpeg, &state->row, 1);
        /* CMYK is stored as what each ink leaves of white. */
        for (size_t i = 0; state->jpeg.out_color_space == JCS_CMYK && i < 4 * width; i++)
            state->row[i] = (uint8_t)((state->row[i] * state->row[i | 3] + 127) / 255);
        ok = nb_raster_store_rows(raster, y, 1, state->row, 0, error);
    }
    return ok;
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    jpeg_state *state = decoder->state;
    state->error = error;
    if (setjmp(state->escape))
        return false;
    return read_rows(state, raster, error);
}

static void close_jpeg(nb_decoder *decoder)
{
    jpeg_state *state = decoder->state;
    jpeg_destroy_decompress(&state->jpeg);
    free(state->row);
}

const nb_reader nb_jpeg_reader = { "JPEG", recognises, sizeof(jpeg_state), open_jpeg, decode, close_jpeg };
