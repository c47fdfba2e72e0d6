#include "formats/reader.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <string.h>

/* TGA has no signature, so it comes last. */
static const nb_reader *const readers[] = { &nb_png_reader, &nb_jpeg_reader, &nb_bmp_reader, &nb_hdr_reader,
                                            &nb_dds_reader, &nb_ktx2_reader, &nb_tga_reader };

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
    for (size_t i = 0; i < NB_COUNT(readers); i++) {
        if (readers[i]->recognises(head)) {
            decoder->reader = readers[i];
            return true;
        }
    }
    if (memcmp(head, "version https://git-lfs", 23) == 0)
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "it is a Git LFS pointer, not the image; run git lfs pull");
    return nb_fail(error, NB_ERROR_UNSUPPORTED,
                   "not an image that normbake reads: PNG, JPEG, TGA, BMP, HDR, DDS or KTX2");
}

bool nb_decoder_open(nb_decoder *decoder, const nb_source *source, const nb_options *options, nb_error *error)
{
    *decoder = (nb_decoder){ .source = source };
    if (!choose_reader(decoder, error))
        return false;
    decoder->state = nb_allocate(1, decoder->reader->state_size, error);
    if (!decoder->state || !decoder->reader->open(decoder, error) ||
        !nb_check_extent(decoder->layout.width, decoder->layout.height, options, error))
        return false;
    return source->size >= decoder->least_size || nb_fail_cut_short(error);
}

void nb_decoder_close(nb_decoder *decoder)
{
    if (decoder->state && decoder->reader->close)
        decoder->reader->close(decoder);
    free(decoder->state);
    *decoder = (nb_decoder){ 0 };
}
