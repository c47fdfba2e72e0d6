#include "mesh/mesh.h"

#include <string.h>

unsigned nb_primitive_size(nb_topology topology)
{
    return topology == NB_POINTS ? 1 : topology == NB_LINES ? 2 : 3;
}

static bool shares_vertices(nb_topology topology)
{
    return topology == NB_TRIANGLE_STRIP || topology == NB_TRIANGLE_FAN;
}

uint32_t nb_primitive_count(const nb_primitives *primitives)
{
    return shares_vertices(primitives->topology)
               ? NB_MAX(primitives->count, 2) - 2
               : primitives->count / nb_primitive_size(primitives->topology);
}

bool nb_check_primitives(const nb_primitives *primitives, uint32_t vertex_count, nb_error *error)
{
    if ((unsigned)primitives->topology > NB_POINTS)
        return nb_fail(error, NB_ERROR_ARGUMENT, "there is no such topology");
    for (uint32_t i = 0; i < primitives->count; i++)
        if ((primitives->indices ? primitives->indices[i] : i) >= vertex_count)
            return nb_fail(error, NB_ERROR_ARGUMENT, "index %u is past the last vertex", i);
    return true;
}

void nb_assemble_primitive(const nb_primitives *primitives, uint32_t number, uint32_t vertices[3])
{
    const nb_topology topology = primitives->topology;
    const unsigned size = nb_primitive_size(topology);
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t place = shares_vertices(topology) ? number + i : number * size + NB_MIN(i, size - 1);
        if (topology == NB_TRIANGLE_FAN && i == 0)
            place = 0;
        if (topology == NB_TRIANGLE_STRIP && number % 2 && i < 2)
            place = number + 1 - i;
        vertices[i] = primitives->indices ? primitives->indices[place] : place;
    }
}

bool nb_mesh_allocate(nb_mesh *mesh, uint64_t vertex_count, uint64_t triangle_count, nb_error *error)
{
    *mesh = (nb_mesh){ 0 };
    if (vertex_count > NB_MESH_LIMIT || triangle_count > NB_MESH_LIMIT)
        return nb_fail(error, NB_ERROR_LIMIT, "a mesh may have at most 2^28 vertices and triangles");
    mesh->vertices = nb_allocate(vertex_count + 1, sizeof *mesh->vertices, error);
    mesh->indices = nb_allocate(3 * triangle_count + 1, sizeof *mesh->indices, error);
    mesh->vertex_count = (uint32_t)vertex_count;
    mesh->triangle_count = (uint32_t)triangle_count;
    return mesh->vertices && mesh->indices;
}

bool nb_is_finite_vertex(const nb_vertex *vertex)
{
    return isfinite(nb_length(vertex->position)) && isfinite(vertex->u) && isfinite(vertex->v);
}

nb_status nb_mesh_create(nb_mesh *mesh, const nb_vertex *vertices, uint32_t vertex_count,
                         const nb_primitives *primitives, nb_error *error)
{
    nb_error cause;
    *mesh = (nb_mesh){ 0 };
    bool ok = (nb_primitive_size(primitives->topology) == 3 ||
               nb_fail(&cause, NB_ERROR_ARGUMENT, "a mesh is made of triangles")) &&
              nb_check_primitives(primitives, vertex_count, &cause) &&
              nb_mesh_allocate(mesh, vertex_count, nb_primitive_count(primitives), &cause);
    for (uint32_t i = 0; ok && i < vertex_count; i++) {
        mesh->vertices[i] = vertices[i];
        mesh->has_uvs |= vertices[i].u != 0 || vertices[i].v != 0;
        ok = nb_is_finite_vertex(&vertices[i]) ||
             nb_fail(&cause, NB_ERROR_ARGUMENT, "vertex %u is not finite", i);
    }
    for (uint32_t t = 0; ok && t < mesh->triangle_count; t++)
        nb_assemble_primitive(primitives, t, mesh->indices + 3 * t);
    return nb_hand_over(ok, &cause, error);
}

void nb_mesh_destroy(nb_mesh *mesh)
{
    free(mesh->vertices);
    free(mesh->indices);
    free(mesh->polygons);
    *mesh = (nb_mesh){ 0 };
}

void nb_mesh_bounds(const nb_mesh *mesh, nb_vec3 bounds[2])
{
    nb_vec3 low = mesh->vertices->position;
    nb_vec3 high = low;
    for (uint32_t i = 1; i < mesh->vertex_count; i++) {
        const nb_vec3 at = mesh->vertices[i].position;
        low = (nb_vec3){ NB_MIN(low.x, at.x), NB_MIN(low.y, at.y), NB_MIN(low.z, at.z) };
        high = (nb_vec3){ NB_MAX(high.x, at.x), NB_MAX(high.y, at.y), NB_MAX(high.z, at.z) };
    }
    bounds[0] = low;
    bounds[1] = high;
}

/* The bits of one of a vertex's floats, with both zeros alike. */
static uint32_t word_of(const nb_vertex *vertex, unsigned index)
{
    const uint32_t word = nb_get_le32((const uint8_t *)vertex + index * sizeof(float));
    return word << 1 ? word : 0;
}

static bool are_alike(const nb_vertex *a, const nb_vertex *b, nb_likeness likeness)
{
    for (unsigned i = 0; i < likeness; i++)
        if (word_of(a, i) != word_of(b, i))
            return false;
    return true;
}

uint32_t *nb_weld(const nb_mesh *mesh, nb_likeness likeness, nb_error *error)
{
    enum { AHEAD = 16 };
    const uint32_t count = mesh->vertex_count;
    const uint64_t slot_count = 2 * (uint64_t)count + 1;
    uint32_t *slots = nb_allocate(slot_count, sizeof *slots, error); /* A vertex's number, plus one. */
    uint32_t *first = slots ? nb_allocate(count + AHEAD, sizeof *first, error) : NULL;
    /* Each vertex's slot is worked out beforehand, so that it can be fetched early. */
    for (uint32_t v = 0; first && v < count; v++) {
        uint64_t hash = 0;
        for (unsigned i = 0; i < likeness; i++)
            hash = (hash ^ hash >> 29 ^ word_of(&mesh->vertices[v], i)) * 0x9E3779B97F4A7C15U;
        first[v] = (uint32_t)((hash >> 32) * slot_count >> 32);
    }
    for (uint32_t v = 0; first && v < count; v++) {
        __builtin_prefetch(&slots[first[v + AHEAD]]);
        uint64_t slot = first[v];
        while (slots[slot] && !are_alike(&mesh->vertices[slots[slot] - 1], &mesh->vertices[v], likeness))
            slot = slot + 1 == slot_count ? 0 : slot + 1;
        slots[slot] = slots[slot] ? slots[slot] : v + 1;
        first[v] = slots[slot] - 1;
    }
    free(slots);
    return first;
}
