/* The public calls that show a file. */
#include "bake/guard.h"
#include "base/path.h"
#include "base/sink.h"
#include "base/words.h"
#include "preview/models.h"
#include "preview/page.h"
#include "preview/scene.h"
#include "preview/sheet.h"

nb_view nb_default_view(void)
{
    return (nb_view){ .light = { 315, 35 }, .turn = { NAN, NAN }, .size = { 1024, 1024 }, .crease = NAN };
}

typedef struct request {
    nb_options options;
    nb_view view;
    nb_source source;
    nb_surface surface;
} request;

static bool has_extension(const char *path, const char *const *extensions)
{
    return nb_is_one_of(nb_text_of(nb_extension(path)), extensions);
}

static bool check_view(const nb_view *view, nb_error *error)
{
    const char *fault = NULL;
    if (view->size[0] - 1 >= NB_LARGEST_PICTURE || view->size[1] - 1 >= NB_LARGEST_PICTURE)
        fault = "--picture takes sides of 1 to 8192";
    if (view->grid > NB_LARGEST_GRID)
        fault = "--grid takes 1 to 4096";
    if (view->crease < 0 || view->crease > 180)
        fault = "--crease takes 0 to 180 degrees";
    if (!(fabs(view->light[0]) <= 360 && fabs(view->light[1]) <= 90))
        fault = "--light takes degrees: -360 to 360, then -90 to 90";
    if (fabs(view->turn[0]) > 360 || fabs(view->turn[1]) > 360)
        fault = "--turn takes degrees from -360 to 360";
    if ((unsigned)view->mode > NB_MODE_NONE || (unsigned)view->shading > NB_SHADING_FLAT ||
        (unsigned)view->filter > NB_FILTER_NEAREST || (unsigned)view->weight > NB_WEIGHT_UNIFORM)
        fault = "the view's mode, shading, filter or weight has no choice of that number";
    return !fault || nb_fail(error, NB_ERROR_ARGUMENT, "%s", fault);
}

static bool guard_inputs(const request *work, const char *input, const char *output, nb_error *error)
{
    const char *const paths[] = { input, work->view.shape, work->view.colour_file, work->options.mask_file,
                                  work->options.base_file };
    nb_input_set inputs = { 0 };
    nb_stamp stamp;
    bool is_stamped;
    bool ok = true;
    for (size_t i = 0; ok && i < NB_COUNT(paths); i++)
        ok = !paths[i] || nb_input_set_add(&inputs, paths[i], error);
    nb_input_set_sort(&inputs);
    ok = ok && nb_guard_inspect(&(nb_guard){ .inputs = &inputs }, output, false, &is_stamped, &stamp, error);
    free(inputs.ids);
    return ok;
}

/* End the request whether or not this succeeds. */
static bool begin(request *work, const char *input, const char *output, const nb_options *options,
                  const nb_view *view, nb_error *error)
{
    work->options = options ? *options : nb_default_options();
    work->view = view ? *view : nb_default_view();
    return check_view(&work->view, error) && guard_inputs(work, input, output, error) &&
           (nb_source_open(&work->source, input, error) || nb_blame(error, work->source.name));
}

static void end(request *work)
{
    nb_surface_destroy(&work->surface);
    nb_source_close(&work->source);
}

static bool append_picture(nb_text_buffer *out, const request *work, nb_error *error)
{
    const nb_view *view = &work->view;
    const nb_control *control = &work->options.control;
    nb_picture picture = { 0 };
    const bool ok = (view->sheet ? nb_draw_sheet(&picture, &work->surface, view, control, error)
                                 : nb_picture_create(&picture, view->size[0], view->size[1], error) &&
                                       nb_draw_scene(&picture, &work->surface, view, control, error)) &&
                    nb_append_png(out, &picture, false, control, error);
    free(picture.pixels);
    return ok;
}

nb_status nb_preview_file(const char *input, const char *output, const nb_options *options,
                          const nb_view *view, nb_report *report, nb_error *error)
{
    const double start = nb_os_seconds();
    const bool is_page = has_extension(output, (const char *const[]){ ".html", ".htm", NULL });
    nb_error cause;
    nb_text_buffer out = { 0 };
    request work = { 0 };
    const bool ok =
        (is_page || nb_is_standard_stream(output) ||
         has_extension(output, (const char *const[]){ ".png", NULL }) ||
         nb_fail(&cause, NB_ERROR_ARGUMENT, "%s: a preview is written as .png or .html", output)) &&
        begin(&work, input, output, options, view, &cause) &&
        nb_surface_load(&work.surface, nb_layers_for(&work.view), &work.source, &work.options, &work.view,
                        &cause) &&
        (is_page ? nb_append_page(&out, &work.surface, &work.source, &work.options, &work.view, &cause)
                 : append_picture(&out, &work, &cause)) &&
        nb_save(output, out.bytes, out.size, &cause);
    work.surface.report.seconds = nb_os_seconds() - start;
    if (report)
        *report = work.surface.report;
    free(out.bytes);
    end(&work);
    return nb_hand_over(ok, &cause, error);
}

static bool make_terrain(nb_mesh *mesh, request *work, const char *output, nb_error *error)
{
    if (!nb_surface_load(&work->surface, NB_LAYER_HEIGHTS, &work->source, &work->options, &work->view, error))
        return false;
    const double ground = work->surface.ground_width;
    const double width = !isnan(work->options.size_x) ? work->options.size_x : ground > 0 ? ground : 1;
    const bool z_is_up = has_extension(output, (const char *const[]){ ".ply", ".stl", NULL });
    return nb_make_terrain(mesh, &work->surface, &work->view, (float)width, z_is_up, error);
}

nb_status nb_mesh_file(const char *input, const char *output, const nb_options *options, const nb_view *view,
                       nb_mesh_report *report, nb_error *error)
{
    const double start = nb_os_seconds();
    nb_error cause;
    nb_mesh mesh = { 0 };
    unsigned dropped = 0;
    request work = { 0 };
    const bool ok = begin(&work, input, output, options, view, &cause) &&
                    (work.view.is_model ? nb_mesh_read(&mesh, input, &dropped, &cause) == NB_OK &&
                                              nb_refresh_normals(&mesh, &work.view, NB_MODEL_CREASE, &cause)
                                        : make_terrain(&mesh, &work, output, &cause)) &&
                    (!has_extension(output, (const char *const[]){ ".glb", NULL }) ||
                     nb_mesh_compute_tangents(&mesh, &cause) == NB_OK) &&
                    nb_mesh_write(&mesh, output, &cause) == NB_OK;
    if (report)
        *report = (nb_mesh_report){ mesh.vertex_count, mesh.triangle_count, dropped,
                                    work.surface.report.notes, nb_os_seconds() - start };
    nb_mesh_destroy(&mesh);
    end(&work);
    return nb_hand_over(ok, &cause, error);
}
