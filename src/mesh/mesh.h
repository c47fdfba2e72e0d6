/* Making meshes, and finding their way round them. A corner is a place in `indices`. */
#ifndef NB_MESH_MESH_H
#define NB_MESH_MESH_H

#include "base/memory.h"
#include "base/numbers.h"
#include "mesh/vec3.h"

enum { NB_MESH_LIMIT = 1 << 28 };

unsigned nb_primitive_size(nb_topology topology);
uint32_t nb_primitive_count(const nb_primitives *primitives);
bool nb_check_primitives(const nb_primitives *primitives, uint32_t vertex_count, nb_error *error);

/* Points and lines repeat their last vertex. */
void nb_assemble_primitive(const nb_primitives *primitives, uint32_t number, uint32_t vertices[3]);

/* The arrays are zeroed, and there are no polygons. */
bool nb_mesh_allocate(nb_mesh *mesh, uint64_t vertex_count, uint64_t triangle_count, nb_error *error);

bool nb_is_finite_vertex(const nb_vertex *vertex);

/* The corner so many steps further round the triangle. */
static inline uint32_t nb_corner_after(uint32_t corner, uint32_t steps)
{
    return corner - corner % 3 + (corner + steps) % 3;
}

static inline nb_vertex *nb_vertex_at(const nb_mesh *mesh, uint32_t corner)
{
    return &mesh->vertices[mesh->indices[corner]];
}

/* From a corner to the one so many steps on. */
static inline nb_vec3 nb_side_from(const nb_mesh *mesh, uint32_t corner, uint32_t steps)
{
    return nb_subtract(nb_vertex_at(mesh, nb_corner_after(corner, steps))->position,
                       nb_vertex_at(mesh, corner)->position);
}

/* Along a triangle's normal, and twice its area long. */
static inline nb_vec3 nb_area_vector(const nb_mesh *mesh, uint32_t triangle)
{
    return nb_cross(nb_side_from(mesh, 3 * triangle, 1), nb_side_from(mesh, 3 * triangle, 2));
}

/* The lowest and the highest of each coordinate. */
void nb_mesh_bounds(const nb_mesh *mesh, nb_vec3 bounds[2]);

/* How many floats, from the start of a vertex, must agree. */
typedef enum nb_likeness {
    NB_SAME_PLACE = 3,
    NB_SAME_PLACE_AND_UV = 5,
    NB_SAME_PLACE_UV_AND_NORMAL = 8
} nb_likeness;

/* For each vertex, the first that is like it. The caller frees it. */
uint32_t *nb_weld(const nb_mesh *mesh, nb_likeness likeness, nb_error *error);

#endif
