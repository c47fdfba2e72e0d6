/* The fast PNG path must give back what libpng was given to write. */
#include "support.h"

#include "formats/reader.h"

#include <png.h>

typedef struct picture {
    uint32_t width, height;
    unsigned channels, sample_size;
    bool is_interlaced;
    uint8_t *pixels, *file;
    size_t file_size;
} picture;

static void append(png_structp png, png_bytep bytes, size_t size)
{
    picture *image = png_get_io_ptr(png);
    memcpy(image->file + image->file_size, bytes, size);
    image->file_size += size;
}

static void flush(png_structp png)
{
    (void)png;
}

static picture random_picture(uint64_t *seed, uint32_t width, uint32_t height)
{
    static const int types[] = { PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                 PNG_COLOR_TYPE_RGBA };
    picture image = { .width = width, .height = height };
    image.channels = 1 + random_below(seed, 4);
    image.sample_size = 1 + random_below(seed, 2);
    image.is_interlaced = random_below(seed, 4) == 0;
    const size_t stride = (size_t)width * image.channels * image.sample_size;
    image.pixels = must_allocate(height, stride);
    image.file = must_allocate(4 * (size_t)height + 1000, stride + 8);
    const uint32_t spread = random_below(seed, 2) ? 256 : 5; /* Few values make Paeth's ties. */
    for (size_t i = 0; i < height * stride; i++)
        image.pixels[i] = (uint8_t)random_below(seed, spread);

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &image, append, flush);
    png_set_IHDR(png, info, width, height, 8 * (int)image.sample_size, types[image.channels - 1],
                 image.is_interlaced, 0, 0);
    png_set_compression_buffer_size(png, 6 + random_below(seed, 1U << random_below(seed, 18)));
    png_set_compression_level(png, (int)random_below(seed, 4));
    png_set_filter(png, 0, PNG_ALL_FILTERS);
    png_write_info(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (uint32_t y = 0; y < height; y++) {
            png_write_row(png, image.pixels + y * stride);
            if (width > 1 && height > 1)
                png_set_filter(png, 0, PNG_FILTER_NONE << random_below(seed, 5));
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return image;
}

typedef struct decoding {
    nb_source source;
    nb_raster *raster;
} decoding;

static bool run_decoder(void *context, nb_worker *worker, nb_error *error)
{
    const decoding *job = context;
    const nb_options options = nb_default_options();
    nb_decoder decoder;
    bool ok = nb_decoder_open(&decoder, &job->source, &options, error);
    job->raster->layout = decoder.layout;
    job->raster->worker = worker;
    ok = ok && nb_raster_prepare(job->raster, NULL, error) &&
         decoder.reader->decode(&decoder, job->raster, error);
    nb_decoder_close(&decoder);
    return ok;
}

static bool decode(const picture *image, size_t size, nb_isa isa, nb_raster *raster, nb_error *error)
{
    *raster = (nb_raster){ .isa = isa, .plane_count = image->channels };
    for (unsigned c = 0; c < image->channels; c++)
        raster->channels[c] = image->channels == 2 && c == 1 ? NB_CHANNEL_A : (nb_channel)(NB_CHANNEL_R + c);
    decoding job = { nb_source_of_memory("", image->file, size), raster };
    return nb_pool_run_one(NULL, run_decoder, &job, error);
}

static void check_pixels(const picture *image, const nb_raster *raster)
{
    const size_t size = image->sample_size;
    for (size_t i = 0; i < (size_t)image->width * image->height * image->channels * size; i++) {
        const size_t sample = i / size;
        const uint8_t *plane = raster->planes[sample % image->channels].samples;
        if (plane[sample / image->channels * size + (size - 1 - i % size)] != image->pixels[i])
            fail_msg("%ux%u, %u channels of %zu bytes: byte %zu", image->width, image->height,
                     image->channels, size, i);
    }
}

static void every_layout_and_filter_decodes(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < 300; i++) {
        const uint32_t width = 1 + random_below(&seed, i % 3 ? 40 : 700);
        const picture image = random_picture(&seed, width, 1 + random_below(&seed, i % 2 ? 20 : 200));
        for (int isa = 0; isa < NB_ISA_COUNT && nb_isa_is_supported((nb_isa)isa); isa++) {
            nb_raster raster;
            nb_error error;
            if (decode(&image, image.file_size, (nb_isa)isa, &raster, &error))
                check_pixels(&image, &raster);
            else
                fail_msg("%s", error.message);
            nb_raster_destroy(&raster);
        }
        free(image.pixels);
        free(image.file);
    }
}

static void every_cut_and_every_flipped_byte_is_noticed(void **state)
{
    (void)state;
    uint64_t seed = 5;
    const picture image = random_picture(&seed, 9, 7);
    for (size_t at = 0; at < image.file_size; at++) {
        nb_raster raster;
        nb_error error;
        assert_false(decode(&image, at, NB_ISA_BASELINE, &raster, &error));
        nb_raster_destroy(&raster);

        image.file[at] ^= 0x10;
        const bool decodes = decode(&image, image.file_size, NB_ISA_BASELINE, &raster, &error);
        assert_true(!decodes || at + 4 >= image.file_size); /* IEND's checksum guards nothing. */
        nb_raster_destroy(&raster);
        image.file[at] ^= 0x10;
    }
    free(image.pixels);
    free(image.file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_and_filter_decodes),
        cmocka_unit_test(every_cut_and_every_flipped_byte_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
