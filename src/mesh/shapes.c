#include "mesh/shapes.h"

/* The point of a patch at (s, t), each from 0 to 1 and from the top left. Patches that meet must agree to the
 * bit. */
typedef nb_vertex place_function(unsigned patch, float s, float t);

static bool make_patches(nb_mesh *mesh, place_function *place, unsigned count, uint32_t across, uint32_t down,
                         nb_error *error)
{
    if (!nb_mesh_allocate(mesh, (uint64_t)count * (across + 1) * (down + 1),
                          2 * (uint64_t)count * across * down, error))
        return false;
    mesh->has_uvs = true;
    uint32_t *index = mesh->indices;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const uint32_t x = v % (across + 1);
        const uint32_t y = v / (across + 1) % (down + 1);
        mesh->vertices[v] =
            place(v / (across + 1) / (down + 1), (float)x / (float)across, (float)y / (float)down);
        const uint32_t below = v + across + 1;
        const uint32_t cell[6] = { v, below, v + 1, v + 1, below, below + 1 };
        for (int i = 0; x < across && y < down && i < 6; i++)
            *index++ = cell[i];
    }
    return true;
}

static nb_vertex on_plane(unsigned patch, float s, float t)
{
    (void)patch;
    return (nb_vertex){ .position = { 2 * s - 1, 1 - 2 * t, 0 }, .u = s, .v = t };
}

/* Round the Y axis, with the seam at the back. */
static nb_vec3 on_circle(float s, float radius, float y)
{
    const float angle = 2 * (float)NB_PI * (s < 1 ? s : 0);
    return (nb_vec3){ -radius * sinf(angle), y, -radius * cosf(angle) };
}

static nb_vertex on_sphere(unsigned patch, float s, float t)
{
    (void)patch;
    const float angle = (float)NB_PI * t;
    return (
        nb_vertex){ .position = on_circle(s, t < 1 ? sinf(angle) : 0, cosf(angle)), .u = 4 * s, .v = 2 * t };
}

static nb_vertex on_cube(unsigned patch, float s, float t)
{
    nb_vertex vertex = on_plane(0, s, t);
    const float x = vertex.position.x;
    const float y = vertex.position.y;
    const nb_vec3 faces[] = { { x, y, 1 },  { 1, y, -x }, { -x, y, -1 },
                              { -1, y, x }, { x, 1, -y }, { x, -1, y } };
    vertex.position = faces[patch];
    return vertex;
}

static nb_vertex on_cylinder(unsigned patch, float s, float t)
{
    const float radius = 3 / (float)NB_PI; /* Three copies of the image go round it. */
    if (patch == 0)
        return (nb_vertex){ .position = on_circle(s, radius, 1 - 2 * t), .u = 3 * s, .v = t };
    const float y = patch == 1 ? 1 : -1;
    const nb_vec3 at = on_circle(s, radius * (patch == 1 ? t : 1 - t), y);
    return (nb_vertex){ .position = at, .u = (1 + at.x) / 2, .v = (1 + y * at.z) / 2 };
}

bool nb_make_plane(nb_mesh *mesh, uint32_t across, uint32_t down, nb_error *error)
{
    return make_patches(mesh, on_plane, 1, across, down, error);
}

bool nb_make_sphere(nb_mesh *mesh, uint32_t cells, nb_error *error)
{
    return make_patches(mesh, on_sphere, 1, 4 * cells, 2 * cells, error);
}

bool nb_make_cube(nb_mesh *mesh, uint32_t cells, nb_error *error)
{
    /* With a power of two, faces that count from opposite ends still meet exactly. */
    cells = 1U << (31 - __builtin_clz(cells));
    return make_patches(mesh, on_cube, 6, cells, cells, error);
}

bool nb_make_cylinder(nb_mesh *mesh, uint32_t cells, nb_error *error)
{
    return make_patches(mesh, on_cylinder, 3, 3 * cells, cells, error);
}
