#include "preview/scene.h"

#include "preview/models.h"
#include "preview/shading.h"

static const float distance = 4.5f; /* From the eye to the middle of a model that reaches 1. */

typedef struct camera {
    nb_vec3 rows[3]; /* Of the model's rotation. */
    float zoom[2], shift[2];
} camera;

unsigned nb_layers_for(const nb_view *view)
{
    const bool has_heights = view->sheet || view->mode == NB_MODE_EMBOSS || view->mode == NB_MODE_PARALLAX ||
                             view->mode == NB_MODE_DISPLACE;
    return NB_LAYER_NORMALS | NB_LAYER_COLOURS | (has_heights ? NB_LAYER_HEIGHTS : 0);
}

void nb_paint_backdrop(const nb_picture *picture)
{
    for (size_t y = 0; y < picture->height; y++) {
        const nb_vec3 colour = nb_mix((nb_vec3){ 0.17f, 0.19f, 0.23f }, (nb_vec3){ 0.07f, 0.08f, 0.10f },
                                      (float)y / (float)picture->height);
        for (size_t x = 0; x < picture->width; x++)
            picture->pixels[y * picture->width + x] = colour;
    }
}

static float radians(double degrees)
{
    return (float)(degrees / NB_DEGREES_PER_RADIAN);
}

static nb_vec3 rotate(const camera *eye, nb_vec3 vector)
{
    return (nb_vec3){ nb_dot(eye->rows[0], vector), nb_dot(eye->rows[1], vector),
                      nb_dot(eye->rows[2], vector) };
}

static nb_vec3 place(const camera *eye, nb_vec3 position)
{
    return nb_add(rotate(eye, position), (nb_vec3){ 0, 0, -distance });
}

/* Centres the model, and nearly fills the picture with it. */
static camera aim(const nb_model *model, const nb_view *view, const nb_picture *picture)
{
    const float *usual = nb_usual_turn(model);
    const float yaw = radians(isnan(view->turn[0]) ? (double)usual[0] : view->turn[0]);
    const float pitch = radians(isnan(view->turn[1]) ? (double)usual[1] : view->turn[1]);
    camera eye = { .rows = { { cosf(yaw), 0, sinf(yaw) },
                             { sinf(pitch) * sinf(yaw), cosf(pitch), -sinf(pitch) * cosf(yaw) },
                             { -cosf(pitch) * sinf(yaw), sinf(pitch), cosf(pitch) * cosf(yaw) } } };
    float low[2] = { 1, 1 };
    float high[2] = { -1, -1 };
    for (uint32_t v = 0; v < model->mesh.vertex_count; v++) {
        const nb_vec3 at = place(&eye, model->mesh.vertices[v].position);
        for (int i = 0; i < 2; i++) {
            const float seen = (i ? at.y : at.x) / -at.z;
            low[i] = NB_MIN(low[i], seen);
            high[i] = NB_MAX(high[i], seen);
        }
    }
    const float sides[2] = { (float)picture->width, (float)picture->height };
    const float reach = fmaxf((high[0] - low[0]) / sides[0], (high[1] - low[1]) / sides[1]) / 2;
    for (int i = 0; i < 2; i++) {
        eye.zoom[i] = 0.875f / (reach * sides[i]);
        eye.shift[i] = (low[i] + high[i]) / 2;
    }
    return eye;
}

/* `lift` brings it nearer in depth alone, so that lines win over the faces that they lie on. */
static nb_clip_vertex project(const camera *eye, nb_vec3 at, float lift)
{
    const float near = 0.5f;
    const float far = 2 * distance;
    const float w = -at.z;
    return (nb_clip_vertex){
        .position = { (at.x - eye->shift[0] * w) * eye->zoom[0], (at.y - eye->shift[1] * w) * eye->zoom[1],
                      (w * (far + near) - 2 * far * near * w / (w - lift)) / (far - near), w }
    };
}

static nb_vec3 shade_plainly(const void *user, const nb_fragment *fragment)
{
    (void)fragment;
    return *(const nb_vec3 *)user;
}

/* Each of these fills in `vertices`, and gives the draw that borrows them. */

static nb_draw draw_faces(nb_clip_vertex *vertices, const nb_model *model, const camera *eye,
                          const nb_material *material)
{
    const nb_mesh *mesh = &model->mesh;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        nb_vertex seen = mesh->vertices[v];
        seen.position = place(eye, seen.position);
        seen.normal = rotate(eye, seen.normal);
        seen.tangent = rotate(eye, seen.tangent);
        vertices[v] = project(eye, seen.position, 0);
        nb_fill_varyings(vertices[v].varyings, material, &seen);
    }
    return (nb_draw){ .vertices = vertices,
                      .vertex_count = mesh->vertex_count,
                      .primitives = { NB_TRIANGLES, mesh->indices, 3 * mesh->triangle_count },
                      .culls = model->shape && model->shape != nb_shapes,
                      .shade = nb_shade_surface,
                      .user = material };
}

static nb_draw draw_strokes(const nb_clip_vertex *vertices, uint32_t count, nb_topology topology, float width,
                            const nb_vec3 *colour)
{
    return (nb_draw){ vertices,      count, { topology, NULL, count }, .width = width, .shade = shade_plainly,
                      .user = colour };
}

static nb_draw draw_edges(nb_clip_vertex *vertices, const nb_mesh *mesh, const camera *eye)
{
    static const nb_vec3 ink = { 0.05f, 0.06f, 0.08f };
    for (uint32_t i = 0; i < 6 * mesh->triangle_count; i++)
        vertices[i] =
            project(eye, place(eye, nb_vertex_at(mesh, nb_corner_after(i / 2, i % 2))->position), 0.01f);
    return draw_strokes(vertices, 6 * mesh->triangle_count, NB_LINES, 1, &ink);
}

static nb_draw draw_normals(nb_clip_vertex *vertices, const nb_mesh *mesh, const camera *eye)
{
    static const nb_vec3 blue = { 0.3f, 0.75f, 1 };
    for (uint32_t i = 0; i < 2 * mesh->vertex_count; i++) {
        const nb_vertex *vertex = &mesh->vertices[i / 2];
        vertices[i] = project(
            eye, place(eye, nb_add_scaled(vertex->position, vertex->normal, i % 2 ? 0.08f : 0)), 0.01f);
    }
    return draw_strokes(vertices, 2 * mesh->vertex_count, NB_LINES, 1, &blue);
}

static bool draw_model(const nb_picture *picture, const nb_model *model, const camera *eye,
                       const nb_material *material, const nb_control *control, nb_error *error)
{
    const nb_mesh *mesh = &model->mesh;
    const size_t edge_ends = material->view->wireframe ? 6 * (size_t)mesh->triangle_count : 0;
    const size_t normal_ends = material->view->show_normals ? 2 * (size_t)mesh->vertex_count : 0;
    nb_clip_vertex *vertices =
        nb_allocate_bulk((mesh->vertex_count + edge_ends + normal_ends) * sizeof *vertices, error);
    if (!vertices)
        return false;
    nb_draw draws[4] = { draw_faces(vertices, model, eye, material) };
    unsigned count = 1;
    if (edge_ends)
        draws[count++] = draw_edges(vertices + mesh->vertex_count, mesh, eye);
    if (normal_ends) {
        const nb_draw lines = draws[count++] =
            draw_normals(vertices + mesh->vertex_count + edge_ends, mesh, eye);
        draws[count++] = draw_strokes(lines.vertices, lines.vertex_count, NB_POINTS, 3, lines.user);
    }
    const bool ok = nb_render(picture, draws, count, true, control, error) == NB_OK;
    free(vertices);
    return ok;
}

bool nb_draw_scene(const nb_picture *picture, const nb_surface *surface, const nb_view *view,
                   const nb_control *control, nb_error *error)
{
    nb_model model;
    bool ok = nb_make_model(&model, surface, view, error);
    if (ok) {
        const float round = radians(view->light[0]);
        const float up = radians(view->light[1]);
        const nb_material material = { surface,
                                       view,
                                       { sinf(round) * cosf(up), cosf(round) * cosf(up), sinf(up) },
                                       model.shape == nb_shapes };
        /* Aimed first, so that a displaced view lines up with a bump-mapped one. */
        const camera eye = aim(&model, view, picture);
        nb_paint_backdrop(picture);
        ok = (view->mode != NB_MODE_DISPLACE || nb_displace(&model, surface, view, error)) &&
             draw_model(picture, &model, &eye, &material, control, error);
    }
    nb_mesh_destroy(&model.mesh);
    return ok;
}
