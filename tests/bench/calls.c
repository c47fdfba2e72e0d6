/* Times one library call, and prints its milliseconds.
 *
 *   bench_calls decode FILE...                        the bare decode by its format's library
 *   bench_calls encode FILE.png                       instead, the bytes that libpng would write for it
 *   bench_calls image FILE.png FORMAT THREADS EFFORT  nb_bake_image() with every level, at strength 16 */
#include "base/os.h"

#include <normbake/normbake.h>

#include <png.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

#include <jpeglib.h>

void decode_exr(const char *path);

static void *need(void *pointer)
{
    if (!pointer)
        abort();
    return pointer;
}

/* Keeps PNG's byte order unless `native` is set. Returns the pixels, to be freed. */
static void *decode(const char *path, bool native, nb_image *image)
{
    FILE *file = need(fopen(path, "rb"));
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_info(png, info);
    if (native)
        png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = (nb_image){ .width = png_get_image_width(png, info),
                         .height = png_get_image_height(png, info),
                         .sample = png_get_bit_depth(png, info) == 16 ? NB_SAMPLE_U16 : NB_SAMPLE_U8,
                         .channels = png_get_channels(png, info),
                         .stride = png_get_rowbytes(png, info) };
    uint8_t *pixels = need(malloc(image->stride * image->height));
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < image->height; y++)
            png_read_row(png, pixels + y * image->stride, NULL);
    png_destroy_read_struct(&png, &info, NULL);
    (void)fclose(file);
    image->pixels = pixels;
    return pixels;
}

static void count_bytes(png_structp png, png_bytep bytes, size_t size)
{
    (void)bytes;
    *(size_t *)png_get_io_ptr(png) += size;
}

static size_t encoded_size(const nb_image *image)
{
    size_t size = 0;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &size, count_bytes, NULL);
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
    png_write_info(png, info);
    for (size_t y = 0; y < image->height; y++)
        png_write_row(png, (const uint8_t *)image->pixels + y * image->stride);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return size;
}

/* The best of several calls into the same levels, as a program that bakes often would make them. */
static double time_bake(const nb_image *image, const char *format, const char *threads, const char *effort)
{
    nb_options options = nb_default_options();
    options.strength = 16;
    options.effort = strcmp(effort, "fast") == 0   ? NB_EFFORT_FAST
                     : strcmp(effort, "best") == 0 ? NB_EFFORT_BEST
                                                   : NB_EFFORT_NORMAL;
    options.control.threads = (unsigned)strtoul(threads, NULL, 10);
    for (options.format = NB_FORMAT_RGBA8; strcmp(nb_format_name(options.format), format) != 0;)
        options.format++;
    const unsigned count = nb_level_count(image->width, image->height);
    nb_level levels[NB_MAX_LEVELS] = { { 0 } };
    for (unsigned k = 0; k < count; k++)
        levels[k].texels = need(malloc(nb_level_size(options.format, image->width, image->height, k)));
    double best = 1e9;
    for (int i = 0; i < 4; i++) {
        nb_report report;
        if (nb_bake_image(image, levels, count, &options, &report, NULL) != NB_OK)
            abort();
        best = report.seconds < best ? report.seconds : best;
    }
    for (unsigned k = 0; k < count; k++)
        free(levels[k].texels);
    return best;
}

static void decode_tiff(const char *path)
{
    TIFF *tiff = need(TIFFOpen(path, "r"));
    const bool is_tiled = TIFFIsTiled(tiff);
    const size_t size = (size_t)(is_tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff));
    const uint32_t count = is_tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    uint8_t *pixels = need(malloc(size * count));
    for (uint32_t i = 0; i < count; i++)
        (is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, i, pixels + i * size, -1);
    TIFFClose(tiff);
    free(pixels);
}

static void decode_jpeg(const char *path)
{
    FILE *file = need(fopen(path, "rb"));
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = { .err = jpeg_std_error(&errors) };
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, file);
    jpeg_read_header(&jpeg, TRUE);
    jpeg_start_decompress(&jpeg);
    const size_t stride = jpeg.output_width * (size_t)jpeg.output_components;
    uint8_t *pixels = need(malloc(stride * jpeg.output_height));
    while (jpeg.output_scanline < jpeg.output_height)
        jpeg_read_scanlines(&jpeg, &(uint8_t *){ pixels + jpeg.output_scanline * stride }, 1);
    jpeg_destroy_decompress(&jpeg);
    (void)fclose(file);
    free(pixels);
}

static void decode_other(const char *path)
{
    int width;
    int height;
    int channels;
    if (strstr(path, ".tif"))
        decode_tiff(path);
    else if (strstr(path, ".exr"))
        decode_exr(path);
    else if (strstr(path, ".jpg"))
        decode_jpeg(path);
    else if (strstr(path, ".hdr"))
        free(need(stbi_loadf(path, &width, &height, &channels, 0)));
    else
        free(need(stbi_load(path, &width, &height, &channels, 0)));
}

int main(int count, char **arguments)
{
    if (count < 3)
        return 2;
    const double start = nb_os_seconds();
    nb_image image = { 0 };
    for (int i = 3; i < count && strcmp(arguments[1], "decode") == 0; i++)
        free(decode(arguments[i], false, &image));
    void *pixels = NULL;
    if (strstr(arguments[2], ".png"))
        pixels = decode(arguments[2], strcmp(arguments[1], "image") == 0, &image);
    else
        decode_other(arguments[2]);
    if (strcmp(arguments[1], "decode") == 0)
        printf("%f\n", (nb_os_seconds() - start) * 1e3);
    else if (strcmp(arguments[1], "encode") == 0)
        printf("%zu\n", encoded_size(&image));
    else if (count == 6)
        printf("%f\n", time_bake(&image, arguments[3], arguments[4], arguments[5]) * 1e3);
    free(pixels);
    return 0;
}
