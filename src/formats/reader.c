#include "formats/reader.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "formats/raw_reader.h"

#include <inttypes.h>
#include <string.h>

bool nb_is_tiff(const uint8_t head[NB_HEAD_SIZE])
{
    const unsigned version = memcmp(head, "II", 2) == 0 && !head[3]   ? head[2]
                             : memcmp(head, "MM", 2) == 0 && !head[2] ? head[3]
                                                                      : 0;
    return version == 42 || version == 43;
}

bool nb_is_exr(const uint8_t head[NB_HEAD_SIZE])
{
    return nb_get_le32(head) == 20000630;
}

#if !NB_HAS_TIFF
const nb_reader nb_tiff_reader = { .name = "libtiff", .recognises = nb_is_tiff };
#endif
#if !NB_HAS_OPENEXR
const nb_reader nb_exr_reader = { .name = "OpenEXR", .recognises = nb_is_exr };
#endif

/* Those whose signatures headerless heights could hardly start with, and then the rest. TGA has none. */
static const nb_reader *const sure_readers[] = {
    &nb_png_reader, &nb_tiff_reader, &nb_exr_reader, &nb_psd_reader, &nb_dds_reader, &nb_ktx2_reader, NULL
};
static const nb_reader *const other_readers[] = { &nb_jpeg_reader, &nb_bmp_reader, &nb_hdr_reader,
                                                  &nb_pnm_reader,  &nb_tga_reader, NULL };

static const nb_reader *find_reader(const nb_reader *const *readers, const uint8_t head[NB_HEAD_SIZE])
{
    while (*readers && !(*readers)->recognises(head))
        readers++;
    return *readers;
}

bool nb_check_extent(uint64_t width, uint64_t height, const nb_options *options, nb_error *error)
{
    const uint64_t max_texels = options->max_texels ? options->max_texels : (uint64_t)1 << 31;
    if (width == 0 || height == 0)
        return nb_fail(error, NB_ERROR_DAMAGED, "the image is empty (%" PRIu64 "x%" PRIu64 ")", width,
                       height);
    if (width > NB_MAX_SIDE || height > NB_MAX_SIDE)
        return nb_fail(error, NB_ERROR_LIMIT,
                       "the image is %" PRIu64 "x%" PRIu64
                       ", and a side may be at most %u; cut it into tiles",
                       width, height, NB_MAX_SIDE);
    if (width * height > max_texels)
        return nb_fail(error, NB_ERROR_LIMIT,
                       "the image is %" PRIu64 "x%" PRIu64 ", over the limit of %" PRIu64
                       " texels; --max-texels raises it",
                       width, height, max_texels);
    return true;
}

static bool choose_reader(nb_decoder *decoder, nb_error *error)
{
    const nb_source *source = decoder->source;
    uint8_t head[NB_HEAD_SIZE] = { 0 };
    if (source->size == 0)
        return nb_fail(error, NB_ERROR_DAMAGED, "the file is empty");
    if (!nb_source_read(source, 0, head, NB_MIN(sizeof head, source->size), error))
        return false;
    if (memcmp(head, "version https://git-lfs", 23) == 0)
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "it is a Git LFS pointer, not the image; run git lfs pull");
    const nb_raw *raw = &decoder->options->raw;
    const nb_reader *reader = find_reader(sure_readers, head);
    if (!reader)
        reader = raw->width || raw->type || nb_is_raw_name(source->name) ? &nb_raw_reader
                                                                         : find_reader(other_readers, head);
    if (!reader)
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "not an image that normbake reads: PNG, TIFF, EXR, PSD, JPEG, TGA, BMP, HDR, PGM, "
                       "PPM, PFM, DDS or KTX2; "
                       "if it has no header, give --raw WxH:TYPE");
    decoder->reader = reader;
    return reader->open || nb_fail(error, NB_ERROR_UNSUPPORTED,
                                   "it needs %s, and this normbake was built without it", reader->name);
}

bool nb_decoder_open(nb_decoder *decoder, const nb_source *source, const nb_options *options, nb_error *error)
{
    return nb_decoder_open_level(decoder, source, options, 0, error);
}

bool nb_decoder_open_level(nb_decoder *decoder, const nb_source *source, const nb_options *options,
                           unsigned level, nb_error *error)
{
    *decoder = (nb_decoder){ .source = source, .options = options, .level = level };
    if (!choose_reader(decoder, error))
        return false;
    decoder->state = nb_allocate(1, decoder->reader->state_size, error);
    if (!decoder->state || !decoder->reader->open(decoder, error) ||
        !nb_check_extent(decoder->layout.width, decoder->layout.height, options, error))
        return false;
    decoder->layout.orientation ^=
        (options->flip_x ? NB_MIRRORED_X : 0) | (options->flip_y ? NB_MIRRORED_Y : 0);
    return source->size >= decoder->least_size || nb_fail_cut_short(error);
}

void nb_decoder_close(nb_decoder *decoder)
{
    if (decoder->state && decoder->reader->close)
        decoder->reader->close(decoder);
    free(decoder->state);
    *decoder = (nb_decoder){ 0 };
}
