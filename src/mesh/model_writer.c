/* GLB, OBJ, PLY and STL. assimp's own exporters lose tangents, or add files. */
#include "base/path.h"
#include "base/sink.h"
#include "base/text_buffer.h"
#include "mesh/mesh.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* With a decimal point, whatever the locale. */
static void put_numbers(nb_text_buffer *out, const char *before, const float *numbers, int count,
                        const char *between)
{
    for (int i = 0; i < count; i++) {
        char digits[32];
        const int length = snprintf(digits, sizeof digits, "%.9g", (double)numbers[i]);
        char *comma = strchr(digits, ',');
        if (comma)
            *comma = '.';
        nb_append_bytes(out, i ? between : before, strlen(i ? between : before));
        nb_append_bytes(out, digits, (size_t)length);
    }
}

static void put_vector(nb_text_buffer *out, const char *before, nb_vec3 vector, const char *between)
{
    put_numbers(out, before, (const float[]){ vector.x, vector.y, vector.z }, 3, between);
}

static void put_gltf(nb_text_buffer *out, const nb_mesh *mesh, size_t vertex_bytes, size_t index_bytes)
{
    static const struct {
        size_t offset;
        int size;
    } attributes[] = { { offsetof(nb_vertex, normal), 3 },
                       { offsetof(nb_vertex, u), 2 },
                       { offsetof(nb_vertex, tangent), 4 } };
    nb_vec3 bounds[2];
    nb_mesh_bounds(mesh, bounds);
    nb_append(out,
              "{\"asset\":{\"version\":\"2.0\",\"generator\":\"normbake\"},\"scene\":0,\"scenes\":[{"
              "\"nodes\":[0]}],"
              "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"indices\":0,\"attributes\":"
              "{\"POSITION\":1,\"NORMAL\":2%s}}]}],\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":["
              "{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":%zu,\"target\":34962},"
              "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":34963}],\"accessors\":["
              "{\"bufferView\":1,\"componentType\":5125,\"count\":%u,\"type\":\"SCALAR\"},"
              "{\"bufferView\":0,\"componentType\":5126,\"count\":%u,\"type\":\"VEC3\"",
              mesh->has_uvs ? ",\"TEXCOORD_0\":3,\"TANGENT\":4" : "", vertex_bytes + index_bytes,
              vertex_bytes, sizeof(nb_vertex), vertex_bytes, index_bytes, 3 * mesh->triangle_count,
              mesh->vertex_count);
    put_vector(out, ",\"min\":[", bounds[0], ",");
    put_vector(out, "],\"max\":[", bounds[1], ",");
    nb_append(out, "]}");
    for (size_t i = 0; i < (mesh->has_uvs ? NB_COUNT(attributes) : 1); i++)
        nb_append(
            out,
            ",{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%u,\"type\":\"VEC%d\"}",
            attributes[i].offset, mesh->vertex_count, attributes[i].size);
    nb_append(out, "]}");
    nb_append_bytes(out, "   ", nb_round_up(out->size, 4) - out->size);
}

static void put_glb(nb_text_buffer *out, const nb_mesh *mesh)
{
    enum { HEAD_SIZE = 20 };
    const size_t vertex_bytes = mesh->vertex_count * sizeof(nb_vertex);
    const size_t index_bytes = 3 * sizeof(uint32_t) * mesh->triangle_count;
    const uint32_t data_size = (uint32_t)(vertex_bytes + index_bytes);
    nb_append_bytes(out, "glTF\2\0\0\0sizesizeJSON", HEAD_SIZE);
    put_gltf(out, mesh, vertex_bytes, index_bytes);
    const size_t json_size = out->size - HEAD_SIZE;
    nb_append_bytes(out, &data_size, sizeof data_size);
    nb_append_bytes(out, "BIN", 4);
    nb_append_bytes(out, mesh->vertices, vertex_bytes);
    nb_append_bytes(out, mesh->indices, index_bytes);
    if (out->has_failed)
        return;
    nb_put_le32((uint8_t *)out->bytes + 8, (uint32_t)out->size);
    nb_put_le32((uint8_t *)out->bytes + 12, (uint32_t)json_size);
}

static void put_obj(nb_text_buffer *out, const nb_mesh *mesh)
{
    nb_append(out, "# normbake");
    for (const nb_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        put_vector(out, "\nv ", vertex->position, " ");
        put_numbers(out, "\nvt ", (const float[]){ vertex->u, 1 - vertex->v }, mesh->has_uvs ? 2 : 0, " ");
        put_vector(out, "\nvn ", vertex->normal, " ");
    }
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c++) {
        const uint32_t number = mesh->indices[c] + 1;
        /* A precision of 0 prints nothing for 0. */
        nb_append(out, "%s %u/%.0u/%u", c % 3 ? "" : "\nf", number, mesh->has_uvs ? number : 0, number);
    }
    nb_append(out, "\n");
}

static void put_ply(nb_text_buffer *out, const nb_mesh *mesh)
{
    nb_append(out,
              "ply\nformat binary_little_endian 1.0\nelement vertex %u\n"
              "property float x\nproperty float y\nproperty float z\n"
              "property float nx\nproperty float ny\nproperty float nz\n%s"
              "element face %u\nproperty list uchar uint vertex_indices\nend_header\n",
              mesh->vertex_count, mesh->has_uvs ? "property float s\nproperty float t\n" : "",
              mesh->triangle_count);
    for (const nb_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        nb_append_bytes(out, (const nb_vec3[]){ vertex->position, vertex->normal }, 2 * sizeof(nb_vec3));
        nb_append_bytes(out, (const float[]){ vertex->u, 1 - vertex->v },
                        mesh->has_uvs ? 2 * sizeof(float) : 0);
    }
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        nb_append_bytes(out, "\3", 1);
        nb_append_bytes(out, mesh->indices + 3 * t, 3 * sizeof(uint32_t));
    }
}

static void put_stl(nb_text_buffer *out, const nb_mesh *mesh)
{
    nb_append(out, "%-80s", "normbake");
    nb_append_bytes(out, &mesh->triangle_count, sizeof mesh->triangle_count);
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        nb_vec3 facet[4] = { nb_unit(nb_area_vector(mesh, t)) };
        for (uint32_t i = 0; i < 3; i++)
            facet[i + 1] = nb_vertex_at(mesh, 3 * t + i)->position;
        nb_append_bytes(out, facet, sizeof facet);
        nb_append_bytes(out, "\0", 2);
    }
}

static bool put_model(nb_text_buffer *out, const nb_mesh *mesh, const char *path, nb_error *error)
{
    static const struct {
        const char *extension;
        void (*put)(nb_text_buffer *out, const nb_mesh *mesh);
    } types[] = { { ".glb", put_glb }, { ".obj", put_obj }, { ".ply", put_ply }, { ".stl", put_stl } };
    if (mesh->triangle_count == 0)
        return nb_fail(error, NB_ERROR_ARGUMENT, "the mesh has no triangles");
    for (size_t i = 0; i < NB_COUNT(types); i++) {
        if (strcasecmp(nb_extension(path), types[i].extension) != 0)
            continue;
        types[i].put(out, mesh);
        return nb_text_is_whole(out, error) &&
               (types[i].put != put_glb || out->size <= UINT32_MAX ||
                nb_fail(error, NB_ERROR_LIMIT, "a GLB holds at most 4 GB; use PLY"));
    }
    return nb_fail(error, NB_ERROR_ARGUMENT, "a mesh is written as .glb, .obj, .ply or .stl");
}

nb_status nb_mesh_write(const nb_mesh *mesh, const char *path, nb_error *error)
{
    nb_error cause;
    nb_text_buffer out = { 0 };
    const bool ok = (put_model(&out, mesh, path, &cause) || nb_blame(&cause, path)) &&
                    nb_save(path, out.bytes, out.size, &cause);
    free(out.bytes);
    return nb_hand_over(ok, &cause, error);
}
