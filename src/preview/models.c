#include "preview/models.h"

#include "base/path.h"
#include "mesh/shapes.h"

#include <strings.h>

static bool make_square(nb_mesh *mesh, uint32_t cells, nb_error *error)
{
    return nb_make_plane(mesh, cells, cells, error);
}

const nb_shape nb_shapes[NB_SHAPE_COUNT] = { { "plane", make_square, 8, 1024, { 0, -45 } },
                                             { "sphere", nb_make_sphere, 24, 256, { 20, 12 } },
                                             { "cube", nb_make_cube, 4, 256, { -35, 25 } },
                                             { "cylinder", nb_make_cylinder, 24, 256, { 20, 22 } } };

static const nb_shape *const plane = nb_shapes;

const nb_shape *nb_shape_for(const nb_view *view, const nb_surface *surface)
{
    /* A sphere repeats the map, so one that does not tile would show its seams. */
    const bool suits_plane = surface->report.edge_x > NB_EDGE_WRAP || surface->report.edge_y > NB_EDGE_WRAP ||
                             fabsf(surface->aspect - 1) > 0.1f;
    const char *name = view->shape ? view->shape : suits_plane ? "plane" : "sphere";
    for (size_t i = 0; i < NB_SHAPE_COUNT; i++)
        if (strcasecmp(name, nb_shapes[i].name) == 0)
            return &nb_shapes[i];
    return NULL;
}

const float *nb_usual_turn(const nb_model *model)
{
    static const float three_quarters[2] = { -30, 15 };
    return model->shape ? model->shape->turn : three_quarters;
}

bool nb_refresh_normals(nb_mesh *mesh, const nb_view *view, double default_crease, nb_error *error)
{
    return nb_mesh_compute_normals(mesh, view->weight, isnan(view->crease) ? default_crease : view->crease,
                                   error) == NB_OK;
}

static void fit_unit_sphere(nb_mesh *mesh)
{
    nb_vec3 bounds[2];
    nb_mesh_bounds(mesh, bounds);
    const nb_vec3 centre = nb_mix(bounds[0], bounds[1], 0.5f);
    double radius = 1e-30;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        radius = fmax(radius, nb_length(nb_subtract(mesh->vertices[v].position, centre)));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        mesh->vertices[v].position =
            nb_scale(nb_subtract(mesh->vertices[v].position, centre), (float)(1 / radius));
}

bool nb_make_model(nb_model *model, const nb_surface *surface, const nb_view *view, nb_error *error)
{
    const nb_shape *shape = nb_shape_for(view, surface);
    nb_mesh *mesh = &model->mesh;
    unsigned dropped;
    *model = (nb_model){ .shape = shape };
    if (shape) {
        const uint32_t usual = view->mode == NB_MODE_DISPLACE ? shape->displaced_cells : shape->cells;
        const bool shows_cells = view->wireframe || view->show_normals;
        model->cells = view->grid ? view->grid : shows_cells ? NB_MIN(usual, 8) : usual;
    }
    if (!shape && !*nb_extension(view->shape))
        return nb_fail(error, NB_ERROR_ARGUMENT,
                       "--shape takes plane, sphere, cube, cylinder or a model's file, not '%s'",
                       view->shape);
    if (shape ? !shape->make(mesh, model->cells, error)
              : nb_mesh_read(mesh, view->shape, &dropped, error) != NB_OK)
        return false;
    if (!mesh->has_uvs && view->mode != NB_MODE_NONE)
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "%s: it has no UVs to carry a map; unwrap it, or use --mode none", view->shape);
    for (uint32_t v = 0; shape == plane && v < mesh->vertex_count; v++)
        mesh->vertices[v].position.y *= surface->aspect;
    fit_unit_sphere(mesh);
    return view->mode == NB_MODE_DISPLACE
               ? nb_mesh_compute_normals(mesh, view->weight, NB_NO_CREASE, error) == NB_OK
               : nb_refresh_normals(mesh, view, NB_MODEL_CREASE, error) &&
                     nb_mesh_compute_tangents(mesh, error) == NB_OK;
}

/* How wide one copy of the map lies on the mesh, on average. */
static float map_width_on(const nb_mesh *mesh, float aspect)
{
    double areas[2] = { 0, 1e-30 };
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        const nb_vertex *a = nb_vertex_at(mesh, 3 * t);
        const nb_vertex *b = nb_vertex_at(mesh, 3 * t + 1);
        const nb_vertex *c = nb_vertex_at(mesh, 3 * t + 2);
        areas[0] += nb_length(nb_area_vector(mesh, t));
        areas[1] += (double)(aspect * fabsf((b->u - a->u) * (c->v - a->v) - (c->u - a->u) * (b->v - a->v)));
    }
    return (float)sqrt(areas[0] / areas[1]);
}

bool nb_displace(nb_model *model, const nb_surface *surface, const nb_view *view, nb_error *error)
{
    nb_mesh *mesh = &model->mesh;
    const nb_sampler heights = nb_sampler_of(&surface->heights, NB_FILTER_TRILINEAR, model->shape == plane);
    const float level = model->shape ? log2f((float)heights.levels->width / (float)model->cells) : 0;
    const float rise = surface->rise * map_width_on(mesh, surface->aspect);
    /* The two sides of a UV seam move as one, so that no crack opens. */
    uint32_t *first = nb_weld(mesh, NB_SAME_PLACE, error);
    if (!first)
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        nb_vertex *vertex = &mesh->vertices[v];
        const float height = nb_sample_at(&heights, vertex->u, vertex->v, level).x - nb_mean_height(surface);
        vertex->position = first[v] == v ? nb_add_scaled(vertex->position, vertex->normal, height * rise)
                                         : mesh->vertices[first[v]].position;
    }
    free(first);
    return nb_refresh_normals(mesh, view, NB_NO_CREASE, error);
}

bool nb_make_terrain(nb_mesh *mesh, const nb_surface *surface, const nb_view *view, float width, bool z_is_up,
                     nb_error *error)
{
    const nb_sampler heights = nb_sampler_of(&surface->heights, NB_FILTER_BILINEAR, true);
    const float sides[2] = { (float)heights.levels->width, (float)heights.levels->height };
    const float longest = fmaxf(fmaxf(sides[0], sides[1]) - 1, 1);
    const float share = (view->grid ? (float)view->grid : fminf(longest, 1024)) / longest;
    if (!nb_make_plane(mesh, (uint32_t)fmaxf(roundf((sides[0] - 1) * share), 1),
                       (uint32_t)fmaxf(roundf((sides[1] - 1) * share), 1), error))
        return false;
    for (nb_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        vertex->u = sides[0] > 1 ? (0.5f + vertex->u * (sides[0] - 1)) / sides[0] : vertex->u;
        vertex->v = sides[1] > 1 ? (0.5f + vertex->v * (sides[1] - 1)) / sides[1] : vertex->v;
        const float east = vertex->u - 0.5f;
        const float north = (0.5f - vertex->v) * surface->aspect;
        const float up = nb_sample_at(&heights, vertex->u, vertex->v, 0).x * surface->rise;
        vertex->position =
            nb_scale(z_is_up ? (nb_vec3){ east, north, up } : (nb_vec3){ east, up, -north }, width);
        if (!nb_is_finite_vertex(vertex))
            return nb_fail(error, NB_ERROR_LIMIT,
                           "the terrain is too large for floats; lower --strength or --size");
    }
    return nb_refresh_normals(mesh, view, NB_NO_CREASE, error);
}
