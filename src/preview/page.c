/* Everything from the user goes in as Base64, so none of it can be taken for markup or code. */
#include "preview/page.h"

#include "base/path.h"
#include "preview/models.h"

#include <string.h>

enum { LARGEST_SIDE = 1025 };

static void put_base64(nb_text_buffer *out, const char *before, const void *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const uint8_t *bytes = data;
    nb_append(out, "%s\"", before);
    char run[1024];
    for (size_t at = 0, length = 0; at < size; at += 3) {
        const size_t count = NB_MIN(size - at, 3);
        const uint32_t bits = (uint32_t)bytes[at] << 16 | (count > 1 ? (uint32_t)bytes[at + 1] << 8 : 0) |
                              (count > 2 ? bytes[at + 2] : 0);
        for (size_t i = 0; i < 4; i++)
            run[length++] = digits[i <= count ? bits >> (18 - 6 * i) & 63 : 64];
        if (length == sizeof run || at + count == size) {
            nb_append_bytes(out, run, length);
            length = 0;
        }
    }
    nb_append(out, "\"");
}

static unsigned first_level(const nb_pyramid *pyramid)
{
    unsigned level = 0;
    while (level + 1 < pyramid->count &&
           NB_MAX(pyramid->levels[level].width, pyramid->levels[level].height) > LARGEST_SIDE)
        level++;
    return level;
}

static bool put_levels(nb_text_buffer *out, const nb_pyramid *pyramid, bool holds_normals,
                       const nb_control *control, nb_error *error)
{
    nb_text_buffer png = { 0 };
    bool ok = true;
    nb_append(out, "[");
    for (unsigned level = first_level(pyramid); ok && level < pyramid->count; level++) {
        png.size = 0;
        ok = nb_append_png(&png, &pyramid->levels[level], holds_normals, control, error);
        put_base64(out, level == first_level(pyramid) ? "" : ",", png.bytes, png.size);
    }
    nb_append(out, "]");
    free(png.bytes);
    return ok;
}

static bool put_bakes(nb_text_buffer *out, const nb_surface *surface, const nb_source *source,
                      nb_options options, const nb_view *view, nb_error *error)
{
    if (view->is_normal_map) {
        nb_append(out, "{\"strength\":null,\"levels\":");
        const bool ok = put_levels(out, &surface->normals, true, &options.control, error);
        nb_append(out, "}");
        return ok;
    }
    bool ok = true;
    options.depth = options.depth_metres = options.size_x = options.size_y = NAN;
    for (int step = -2; ok && step <= 2; step++) {
        /* Four digits and a power of ten: short to copy, and the same in any locale. */
        const double wanted = ldexp(surface->report.strength_x, step);
        const double power = isnormal(wanted) ? floor(log10(fabs(wanted))) - 3 : 0;
        const double digits = round(wanted / pow(10, power));
        options.strength = power < 0 ? digits / pow(10, -power) : digits * pow(10, power);
        nb_surface other;
        nb_append(out, "%s{\"strength\":%.0fe%.0f,\"levels\":", step > -2 ? "," : "", digits, power);
        ok = nb_surface_load(&other, NB_LAYER_NORMALS, source, &options, view, error) &&
             put_levels(out, &other.normals, true, &options.control, error);
        nb_append(out, "}");
        nb_surface_destroy(&other);
    }
    return ok;
}

static bool put_shapes(nb_text_buffer *out, const nb_surface *surface, const nb_view *view, nb_error *error)
{
    const nb_shape *chosen = nb_shape_for(view, surface);
    bool ok = true;
    nb_append(out, ",\"shape\":%d,\"shapes\":[", chosen ? (int)(chosen - nb_shapes) : NB_SHAPE_COUNT);
    for (unsigned i = 0; ok && i < NB_SHAPE_COUNT + (chosen ? 0U : 1U); i++) {
        nb_view plain = *view;
        nb_model model;
        plain.mode = NB_MODE_NORMAL;
        plain.shape = i < NB_SHAPE_COUNT ? nb_shapes[i].name : view->shape;
        ok = nb_make_model(&model, surface, &plain, error);
        if (ok) {
            const char *name = nb_file_name(plain.shape);
            put_base64(out, i ? ",{\"name\":" : "{\"name\":", name, strlen(name));
            put_base64(out, ",\"vertices\":", model.mesh.vertices,
                       model.mesh.vertex_count * sizeof(nb_vertex));
            put_base64(out, ",\"indices\":", model.mesh.indices,
                       3 * sizeof(uint32_t) * model.mesh.triangle_count);
            nb_append(out, ",\"turn\":[%.0f,%.0f]}", (double)nb_usual_turn(&model)[0],
                      (double)nb_usual_turn(&model)[1]);
        }
        nb_mesh_destroy(&model.mesh);
    }
    nb_append(out, "]");
    return ok;
}

bool nb_append_page(nb_text_buffer *out, const nb_surface *surface, const nb_source *source,
                    const nb_options *options, const nb_view *view, nb_error *error)
{
    const char *name = nb_file_name(source->name);
    nb_append(out, "%s<script type=\"application/json\" id=\"data\">", (const char *)nb_viewer_html);
    put_base64(out, "{\"name\":", name, strlen(name));
    put_base64(out, ",\"command\":", view->command, view->command ? strlen(view->command) : 0);
    nb_append(out, ",\"greenIsUp\":%s,\"light\":[%.0f,%.0f],\"colours\":",
              surface->report.y == NB_Y_UP ? "true" : "false", view->light[0], view->light[1]);
    bool ok = put_levels(out, &surface->colours, false, &options->control, error) &&
              put_shapes(out, surface, view, error);
    nb_append(out, ",\"bakes\":[");
    ok = ok && put_bakes(out, surface, source, *options, view, error);
    nb_append(out, "]}</script>\n<script type=\"module\">\n%s</script>\n", (const char *)nb_viewer_js);
    return ok && nb_text_is_whole(out, error);
}
