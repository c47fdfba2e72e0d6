#include "preview/sheet.h"

#include "preview/scene.h"

#include <stdio.h>
#include <string.h>

#include <stb_easy_font.h>

enum { COLUMNS = 3, ROWS = 2 };

typedef struct area {
    float left, top, width, height;
} area;

/* As large as fits, in the middle. */
static area fit(const nb_picture *panel, float aspect)
{
    const float width = 0.875f * fminf((float)panel->width, (float)panel->height / aspect);
    return (area){ ((float)panel->width - width) / 2, ((float)panel->height - width * aspect) / 2, width,
                   width * aspect };
}

/* Shows each texel times `gain`, plus `offset`. */
static void paste(const nb_picture *panel, area to, nb_sampler sampler, float gain, float offset)
{
    const float level = log2f((float)sampler.levels->width / to.width);
    for (uint32_t y = (uint32_t)to.top; (float)y < to.top + to.height - 0.5f && y < panel->height; y++)
        for (uint32_t x = (uint32_t)to.left; (float)x < to.left + to.width - 0.5f && x < panel->width; x++)
            panel->pixels[(size_t)y * panel->width + x] =
                nb_add_scaled(nb_grey(offset),
                              nb_sample_at(&sampler, ((float)x + 0.5f - to.left) / to.width,
                                           ((float)y + 0.5f - to.top) / to.height, level),
                              gain);
}

static void paste_heights(const nb_picture *panel, const nb_surface *surface)
{
    const nb_picture *top = surface->heights.levels;
    float low = INFINITY;
    float high = -INFINITY;
    for (size_t i = 0; i < (size_t)top->width * top->height; i++) {
        low = NB_MIN(low, top->pixels[i].x);
        high = NB_MAX(high, top->pixels[i].x);
    }
    const float gain = high > low ? 1 / (high - low) : 0;
    paste(panel, fit(panel, surface->aspect), nb_sampler_of(&surface->heights, NB_FILTER_TRILINEAR, true),
          gain, high > low ? -low * gain : 0.5f);
}

/* Levels 1 to 9, all at one size, so that each texel can be seen. */
static void paste_mips(const nb_picture *panel, const nb_surface *surface)
{
    const area all = fit(panel, surface->aspect);
    for (unsigned level = 1; level < NB_MIN(surface->normals.count, 10); level++) {
        const unsigned column = (level - 1) % 3;
        const unsigned row = (level - 1) / 3;
        const area cell = { all.left + all.width * 0.34f * (float)column,
                            all.top + all.height * 0.34f * (float)row, all.width * 0.32f,
                            all.height * 0.32f };
        paste(panel, cell, (nb_sampler){ &surface->normals.levels[level], 1, NB_FILTER_NEAREST, true }, 0.5f,
              0.5f);
    }
}

static void write_label(const nb_picture *panel, char *text)
{
    struct {
        float x, y, z;
        uint8_t colour[4];
    } corners[2048];
    const uint32_t zoom = NB_MAX(panel->height / 256, 1);
    const int count =
        stb_easy_font_print((float)panel->width / 16 / (float)zoom, 4, text, NULL, corners, sizeof corners);
    for (int i = 0; i < 4 * count; i += 4)
        for (uint32_t y = zoom * (uint32_t)corners[i].y;
             y < NB_MIN(zoom * (uint32_t)corners[i + 2].y, panel->height); y++)
            for (uint32_t x = zoom * (uint32_t)corners[i].x;
                 x < NB_MIN(zoom * (uint32_t)corners[i + 2].x, panel->width); x++)
                panel->pixels[(size_t)y * panel->width + x] = nb_grey(0.92f);
}

static bool draw_panel(const nb_picture *panel, unsigned number, const nb_surface *surface, nb_view view,
                       const nb_control *control, nb_error *error)
{
    const char *const labels[] = { "Height",
                                   surface->report.y == NB_Y_UP ? "Normal, green up" : "Normal, green down",
                                   "Mips, from level 1",
                                   "Lit, head-on",
                                   "Lit, on the shape",
                                   "Displaced" };
    nb_paint_backdrop(panel);
    if (number == 0)
        paste_heights(panel, surface);
    if (number == 1)
        paste(panel, fit(panel, surface->aspect), nb_sampler_of(&surface->normals, NB_FILTER_TRILINEAR, true),
              0.5f, 0.5f);
    if (number == 2)
        paste_mips(panel, surface);
    if (number == 3) {
        view.shape = "plane";
        view.turn[0] = view.turn[1] = 0;
    }
    view.mode = number == 5 ? NB_MODE_DISPLACE : view.mode;
    if (number >= COLUMNS && !nb_draw_scene(panel, surface, &view, control, error))
        return false;
    char label[32];
    (void)snprintf(label, sizeof label, "%s", labels[number]);
    write_label(panel, label);
    return true;
}

bool nb_draw_sheet(nb_picture *sheet, const nb_surface *surface, const nb_view *view,
                   const nb_control *control, nb_error *error)
{
    nb_picture panel;
    bool ok =
        nb_picture_create(&panel, nb_divide_up(view->size[0], 2), nb_divide_up(view->size[1], 2), error) &&
        nb_picture_create(sheet, COLUMNS * panel.width, ROWS * panel.height, error);
    for (unsigned i = 0; ok && i < COLUMNS * ROWS; i++) {
        ok = draw_panel(&panel, i, surface, *view, control, error);
        for (size_t y = 0; ok && y < panel.height; y++)
            memcpy(sheet->pixels + (i / COLUMNS * panel.height + y) * sheet->width +
                       i % COLUMNS * panel.width,
                   panel.pixels + y * panel.width, panel.width * sizeof(nb_vec3));
    }
    free(panel.pixels);
    return ok;
}
