#include "image/raster.h"

#include "base/numbers.h"
#include "image/sample_kernels.h"

#include <math.h>
#include <string.h>

enum {
    RUN = 1024, /* Pixels handled at a time where they need a stop on the way. */
    COLOUR_ROW_STEP = 31
};

static const char *order_of(const nb_layout *layout)
{
    static const char *const usual[] = { "", "r", "ra", "rgb", "rgba" };
    return layout->order ? layout->order : usual[layout->channels];
}

bool nb_has_channel(const nb_layout *layout, char name)
{
    return strchr(order_of(layout), name) != NULL;
}

/* Where a channel lies in a pixel, or -1. Luma is at red's place. */
static int find_channel(const nb_layout *layout, nb_channel channel)
{
    const char *order = order_of(layout);
    const bool is_grey = !nb_has_channel(layout, 'g');
    if (layout->channels == 1)
        return 0;
    if (channel == NB_CHANNEL_LUMA && !is_grey && !nb_has_channel(layout, 'b'))
        return -1;
    const char *found = strchr(order, is_grey && channel != NB_CHANNEL_A ? 'r' : "rrgbar"[channel]);
    return found ? (int)(found - order) : -1;
}

static bool has_colours(const nb_layout *layout)
{
    return nb_has_channel(layout, 'r') && nb_has_channel(layout, 'g') && nb_has_channel(layout, 'b');
}

static bool is_luma(const nb_raster *raster, unsigned plane)
{
    return raster->channels[plane] == NB_CHANNEL_LUMA && has_colours(&raster->layout);
}

static float unit_of(const nb_layout *layout)
{
    return layout->unit > 0 ? layout->unit : layout->sample == NB_SAMPLE_F32 ? 1 : NB_FULL_16;
}

unsigned nb_orientation_of_tag(unsigned tag)
{
    static const unsigned mirrors[4] = { 0, NB_MIRRORED_X, NB_MIRRORED_X | NB_MIRRORED_Y, NB_MIRRORED_Y };
    return tag < 1 || tag > 8 ? 0 : mirrors[(tag - 1) % 4] | (tag > 4 ? NB_TRANSPOSED : 0);
}

bool nb_raster_prepare(nb_raster *raster, const nb_image *view, nb_error *error)
{
    const nb_layout *layout = &raster->layout;
    raster->is_view = view != NULL;
    raster->range[0] = INFINITY;
    raster->range[1] = -INFINITY;
    for (unsigned p = 0; p < raster->plane_count; p++) {
        if (find_channel(layout, raster->channels[p]) < 0)
            return nb_fail(error, NB_ERROR_UNSUPPORTED, "it has no %s, only %s; choose another --channel",
                           raster->channels[p] == NB_CHANNEL_A ? "alpha channel" : "such channel",
                           order_of(layout));
        if (view)
            raster->planes[p] =
                (nb_plane){ .samples = (uint8_t *)(uintptr_t)view->pixels, // NOLINT: never written
                            .stride = view->stride,
                            .width = view->width,
                            .height = view->height,
                            .sample = view->sample,
                            .unit = unit_of(layout) };
        else if (!nb_plane_create(&raster->planes[p], nb_upright_width(layout), nb_upright_height(layout),
                                  is_luma(raster, p) ? NB_SAMPLE_F32 : layout->sample, unit_of(layout),
                                  error))
            return false;
    }
    return true;
}

void nb_raster_destroy(nb_raster *raster)
{
    for (unsigned p = 0; p < raster->plane_count; p++)
        nb_plane_destroy(&raster->planes[p]);
}

static void pick(const nb_raster *raster, nb_channel channel, const uint8_t *pixels, size_t count,
                 void *picked)
{
    const nb_layout *layout = &raster->layout;
    const size_t apart = nb_sample_size(layout->sample) * (layout->is_planar ? layout->width : 1);
    NB_FOR_ISA(nb_pick, raster->isa)
    (picked, pixels + (size_t)find_channel(layout, channel) * apart, layout->sample,
     layout->is_planar ? 1 : layout->channels, layout->is_big_endian, count);
}

static void load_colours(const nb_raster *raster, const uint8_t *pixels, size_t count, float colours[3][RUN])
{
    float picked[RUN];
    for (unsigned c = 0; c < 3; c++) {
        pick(raster, (nb_channel)(NB_CHANNEL_R + c), pixels, count, picked);
        NB_FOR_ISA(nb_widen, raster->isa)(colours[c], picked, raster->layout.sample, count);
    }
}

static void look_for_colour(nb_raster *raster, const uint8_t *pixels, size_t count)
{
    float colours[3][RUN];
    load_colours(raster, pixels, count, colours);
    const float unit = unit_of(&raster->layout);
    for (size_t i = 0; i < count; i += 3) {
        const float red = colours[0][i];
        const float gap = NB_MAX(fabsf(red - colours[1][i]), fabsf(red - colours[2][i]));
        raster->pixels_coloured += gap > 0.04f * NB_MAX(unit, fabsf(red));
        raster->pixels_sampled++;
    }
}

static void look_at_alpha(nb_raster *raster, const uint8_t *pixels, size_t count, bool is_first)
{
    float picked[RUN];
    float alphas[RUN];
    pick(raster, NB_CHANNEL_A, pixels, count, picked);
    NB_FOR_ISA(nb_widen, raster->isa)(alphas, picked, raster->layout.sample, count);
    raster->first_alpha = is_first ? alphas[0] : raster->first_alpha;
    for (size_t i = 0; i < count; i += 3)
        raster->alpha_varies |= alphas[i] != raster->first_alpha;
}

bool nb_raster_is_coloured(const nb_raster *raster)
{
    return raster->pixels_coloured * 20 > raster->pixels_sampled;
}

/* Where stored pixel (x, y) goes, and the bytes from there to where the next in its row goes. */
static uint8_t *locate(const nb_plane *plane, unsigned orientation, uint32_t x, uint32_t y, ptrdiff_t *onward)
{
    const size_t size = nb_sample_size(plane->sample);
    const bool transposed = orientation & NB_TRANSPOSED;
    const uint32_t column = transposed ? y : x;
    const uint32_t row = transposed ? x : y;
    const bool backward = orientation & (transposed ? NB_MIRRORED_Y : NB_MIRRORED_X);
    *onward = (ptrdiff_t)(transposed ? plane->stride : size) * (backward ? -1 : 1);
    uint8_t *start = nb_plane_row(plane, orientation & NB_MIRRORED_Y ? plane->height - 1 - row : row);
    return start + size * (orientation & NB_MIRRORED_X ? plane->width - 1 - column : column);
}

static void scatter(uint8_t *to, ptrdiff_t step, const uint8_t *from, size_t size, size_t count)
{
    /* Constant sizes make each copy one instruction. */
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        if (size == 1)
            to[i * step] = from[i];
        else if (size == 2)
            memcpy(to + i * step, from + i * 2, 2);
        else
            memcpy(to + i * step, from + i * 4, 4);
    }
}

static void store_run(nb_raster *raster, unsigned p, uint32_t x, uint32_t step, uint32_t y,
                      const uint8_t *pixels, size_t count)
{
    const nb_plane *plane = &raster->planes[p];
    const size_t size = nb_sample_size(plane->sample);
    ptrdiff_t onward;
    uint8_t *to = locate(plane, raster->layout.orientation, x, y, &onward);
    onward *= step;

    float stop[RUN];
    void *samples = onward == (ptrdiff_t)size || raster->is_view ? (void *)to : stop;
    if (is_luma(raster, p)) {
        float colours[3][RUN];
        load_colours(raster, pixels, count, colours);
        NB_FOR_ISA(nb_luma, raster->isa)(samples, colours[0], colours[1], colours[2], count);
    } else if (!raster->is_view) {
        pick(raster, raster->channels[p], pixels, count, samples);
    }
    if (p == 0 && raster->layout.sample == NB_SAMPLE_F32)
        raster->has_missing |= !NB_FOR_ISA(nb_extend_range, raster->isa)(raster->range, samples, count);
    if (samples == stop)
        scatter(to, onward, samples, size, count);
}

void nb_raster_store(nb_raster *raster, uint32_t x, uint32_t step, uint32_t y, const void *pixels,
                     size_t count)
{
    const nb_layout *layout = &raster->layout;
    const bool is_sampled =
        y % COLOUR_ROW_STEP == 0 && raster->channels[0] == NB_CHANNEL_DEFAULT && layout->channels > 1;
    const size_t onward = layout->is_planar ? nb_sample_size(layout->sample) : nb_pixel_size(layout);
    for (size_t done = 0; done < count; done += RUN) {
        const uint8_t *run = (const uint8_t *)pixels + done * onward;
        const size_t length = NB_MIN(count - done, RUN);
        for (unsigned p = 0; p < raster->plane_count; p++)
            store_run(raster, p, x + (uint32_t)done * step, step, y, run, length);
        if (is_sampled && has_colours(layout))
            look_for_colour(raster, run, length);
        if (is_sampled && nb_has_channel(layout, 'a'))
            look_at_alpha(raster, run, length, x + y + done == 0);
    }
}

bool nb_raster_announce(nb_raster *raster, uint32_t count, nb_error *error)
{
    const bool top_first = !(raster->layout.orientation & (NB_MIRRORED_Y | NB_TRANSPOSED));
    return nb_keep_going(raster->worker, error) &&
           (!raster->rows_arrived || !top_first || raster->rows_arrived(raster->owner, count, error));
}

bool nb_raster_store_rows(nb_raster *raster, uint32_t y, uint32_t count, const void *pixels, size_t stride,
                          nb_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        nb_raster_store(raster, 0, 1, y + i, (const uint8_t *)pixels + i * stride, raster->layout.width);
        if (nb_is_time_to_announce(y + i + 1) && !nb_raster_announce(raster, y + i + 1, error))
            return false;
    }
    return true;
}
