/* Where a reader puts its pixels. The raster keeps the channels that were asked for, each as an upright
 * plane, and tells its owner as rows arrive. */
#ifndef NB_IMAGE_RASTER_H
#define NB_IMAGE_RASTER_H

#include "base/pool.h"
#include "image/plane.h"

/* How stored rows lie in the picture: transposed first, then mirrored. */
enum { NB_MIRRORED_X = 1, NB_MIRRORED_Y = 2, NB_TRANSPOSED = 4 };

/* From the orientation tag of TIFF and Exif. */
unsigned nb_orientation_of_tag(unsigned tag);

/* Metres: of a texel each way, and from height 0 to height 1. All zero if the file does not say. */
typedef struct nb_ground {
    double x, y, rise;
} nb_ground;

/* The pixels that a reader gives. */
typedef struct nb_layout {
    uint32_t width, height; /* As stored. */
    nb_sample sample;
    unsigned channels; /* As in nb_image. */
    const char *order; /* Such as "bgra", where that differs from nb_image. Grey is r, and x is unused. */
    bool is_planar;    /* A row is all of one channel, then all of the next. */
    bool is_big_endian;
    unsigned orientation;
    unsigned bits; /* Of a sample in the file, where that differs from `sample`. */
    nb_number number;
    double largest_code; /* Of an unsigned sample in the file, where that is not 2^bits - 1. */
    float unit;          /* As in nb_plane, where that is not the usual one for `sample`. */

    /* What else the file says. */
    nb_ground ground;
    bool has_nodata;
    double nodata; /* As the file stores it. */
    bool has_named_channels, is_cropped, is_srgb, is_lossy;
    nb_raw_type raw_type;
    bool is_inferred;
} nb_layout;

static inline unsigned nb_sample_bits(const nb_layout *layout)
{
    return layout->bits ? layout->bits : 8 * (unsigned)nb_sample_size(layout->sample);
}

static inline double nb_largest_code(const nb_layout *layout)
{
    return layout->largest_code > 0 ? layout->largest_code
                                    : (double)(UINT64_MAX >> (64 - nb_sample_bits(layout)));
}

static inline uint32_t nb_upright_width(const nb_layout *layout)
{
    return layout->orientation & NB_TRANSPOSED ? layout->height : layout->width;
}

static inline uint32_t nb_upright_height(const nb_layout *layout)
{
    return layout->orientation & NB_TRANSPOSED ? layout->width : layout->height;
}

static inline size_t nb_pixel_size(const nb_layout *layout)
{
    return layout->channels * nb_sample_size(layout->sample);
}

/* Whether there is a channel named r, g, b or a. */
bool nb_has_channel(const nb_layout *layout, char name);

enum { NB_MAX_PLANES = 4 };

typedef struct nb_raster {
    /* The owner sets these, then calls nb_raster_prepare(). */
    nb_layout layout;
    nb_isa isa;
    nb_worker *worker; /* For readers that can share out their work. */
    unsigned plane_count;
    nb_channel channels[NB_MAX_PLANES];
    /* Told how many rows from the top of the planes are final. Failing stops the reader. May be NULL. */
    bool (*rows_arrived)(void *owner, uint32_t count, nb_error *error);
    void *owner;

    nb_plane planes[NB_MAX_PLANES];
    float
        range[2]; /* The lowest and the highest finite value of the first plane, if the samples are floats. */
    bool has_missing; /* Some of those values are not finite. */
    bool is_view, alpha_varies;
    uint64_t pixels_sampled, pixels_coloured;
    float first_alpha;
} nb_raster;

/* `view`, if not NULL, is the whole image, of one channel: it is borrowed, and storing it copies nothing.
 * Destroy the raster whether or not this succeeds. */
bool nb_raster_prepare(nb_raster *raster, const nb_image *view, nb_error *error);
void nb_raster_destroy(nb_raster *raster);

/* Takes `count` pixels of stored row `y`, for the columns x, x + step... */
void nb_raster_store(nb_raster *raster, uint32_t x, uint32_t step, uint32_t y, const void *pixels,
                     size_t count);

/* Often enough to keep other threads fed: just after the rows that a band needs. */
static inline bool nb_is_time_to_announce(uint32_t count)
{
    return count % 32 == 2;
}

/* Says that the first `count` stored rows are complete. */
bool nb_raster_announce(nb_raster *raster, uint32_t count, nb_error *error);

/* Stores and announces `count` whole rows, from row `y`. */
bool nb_raster_store_rows(nb_raster *raster, uint32_t y, uint32_t count, const void *pixels, size_t stride,
                          nb_error *error);

/* Whether red, green and blue differ by more than noise or a stray pixel would explain. */
bool nb_raster_is_coloured(const nb_raster *raster);

#endif
