/* MikkTSpace's rules: corners share a tangent if they agree in place, UV and normal, and are linked by edges
 * between triangles that map the image the same way round. */
#include "mesh/fans.h"

typedef struct mapping {
    nb_vec3 along_u;
    float handedness; /* 0 where the UVs have no area. */
} mapping;

static mapping mapping_of(const nb_mesh *mesh, uint32_t triangle)
{
    const uint32_t first = 3 * triangle;
    const nb_vertex *a = nb_vertex_at(mesh, first);
    const nb_vertex *b = nb_vertex_at(mesh, first + 1);
    const nb_vertex *c = nb_vertex_at(mesh, first + 2);
    const float up_b = a->v - b->v;
    const float up_c = a->v - c->v;
    const float area = (b->u - a->u) * up_c - (c->u - a->u) * up_b;
    const float sign = area > 0 ? 1.0f : area < 0 ? -1.0f : 0.0f;
    const nb_vec3 along =
        nb_add_scaled(nb_scale(nb_side_from(mesh, first, 1), up_c), nb_side_from(mesh, first, 2), -up_b);
    return (mapping){ nb_scale(nb_unit(along), sign), sign };
}

static bool maps_alike(const void *context, uint32_t first, uint32_t second)
{
    const mapping *mappings = context;
    return mappings[first].handedness * mappings[second].handedness > 0;
}

static nb_vec3 any_tangent(nb_vec3 normal)
{
    return nb_flatten(fabsf(normal.x) < 0.9f ? (nb_vec3){ 1, 0, 0 } : (nb_vec3){ 0, 1, 0 }, normal);
}

static bool compute(nb_mesh *mesh, const mapping *mappings, nb_fans *fans, nb_error *error)
{
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c++) {
        const nb_vec3 normal = nb_vertex_at(mesh, c)->normal;
        const float angle = nb_angle_between(nb_flatten(nb_side_from(mesh, c, 1), normal),
                                             nb_flatten(nb_side_from(mesh, c, 2), normal));
        nb_vec3 *sum = &fans->sums[fans->of_corner[c]];
        *sum = nb_add_scaled(*sum, nb_flatten(mappings[c / 3].along_u, normal), angle);
    }
    for (uint32_t fan = 0; fan < fans->count; fan++)
        fans->sums[fan] = nb_unit(fans->sums[fan]);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        mesh->vertices[v].tangent = any_tangent(mesh->vertices[v].normal);
        mesh->vertices[v].handedness = 1;
    }
    if (!nb_split_fans(fans, mesh, error))
        return false;
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c++) {
        nb_vertex *vertex = nb_vertex_at(mesh, c);
        const nb_vec3 tangent = fans->sums[fans->of_corner[c]];
        /* Where the parts cancel, rounding leaves a direction that means nothing. */
        if (nb_is_zero(tangent) || fabsf(nb_dot(tangent, vertex->normal)) > 1e-4f)
            continue;
        vertex->tangent = tangent;
        vertex->handedness = mappings[c / 3].handedness;
    }
    return true;
}

nb_status nb_mesh_compute_tangents(nb_mesh *mesh, nb_error *error)
{
    nb_error cause;
    nb_fans fans = { 0 };
    mapping *mappings = nb_allocate(mesh->triangle_count + 1, sizeof *mappings, &cause);
    for (uint32_t t = 0; mappings && t < mesh->triangle_count; t++)
        mappings[t] = mapping_of(mesh, t);
    const bool ok = mappings &&
                    nb_find_fans(&fans, mesh, NB_SAME_PLACE_UV_AND_NORMAL, maps_alike, mappings, &cause) &&
                    compute(mesh, mappings, &fans, &cause);
    nb_fans_destroy(&fans);
    free(mappings);
    return nb_hand_over(ok, &cause, error);
}
