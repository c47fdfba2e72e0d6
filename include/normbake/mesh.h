/* Triangle meshes: their normals, their tangents and their files. Front faces wind anticlockwise. */
#ifndef NORMBAKE_MESH_H
#define NORMBAKE_MESH_H

#include <normbake/status.h>

#include <stddef.h>
#include <stdint.h>

typedef struct nb_vec3 {
    float x, y, z;
} nb_vec3;

typedef struct nb_vertex {
    nb_vec3 position;
    float u, v; /* From the image's top left, as in glTF. */
    nb_vec3 normal;
    nb_vec3 tangent;  /* Toward growing u. */
    float handedness; /* 1 or -1: times normal x tangent, it points up the image. */
} nb_vertex;

/* A mesh owns its arrays. Whether or not a call succeeds, the mesh is the caller's to destroy. */
typedef struct nb_mesh {
    nb_vertex *vertices;
    uint32_t *indices;  /* Three a triangle. */
    uint32_t *polygons; /* The same number for each triangle of a run that is one polygon; or NULL. */
    uint32_t vertex_count, triangle_count;
    bool has_uvs;
} nb_mesh;

typedef enum nb_topology {
    NB_TRIANGLES,
    NB_TRIANGLE_STRIP,
    NB_TRIANGLE_FAN,
    NB_LINES, /* These two can be drawn, but make no mesh. */
    NB_POINTS
} nb_topology;

/* The order in which vertices make primitives. */
typedef struct nb_primitives {
    nb_topology topology;
    const uint32_t *indices; /* Borrowed. NULL for 0, 1, 2... */
    uint32_t count;          /* Of indices. */
} nb_primitives;

/* What each face round a vertex counts for. */
typedef enum nb_weight { NB_WEIGHT_ANGLE, NB_WEIGHT_AREA, NB_WEIGHT_UNIFORM } nb_weight;

/* Copies the vertices. Fails with NB_ERROR_ARGUMENT if an index is out of range or a position or UV is not
 * finite, NB_ERROR_LIMIT past 2^28 vertices or triangles, or NB_ERROR_MEMORY. */
NB_API nb_status nb_mesh_create(nb_mesh *mesh, const nb_vertex *vertices, uint32_t vertex_count,
                                const nb_primitives *primitives, nb_error *error);
NB_API void nb_mesh_destroy(nb_mesh *mesh);

/* The unit normal of a polygon, which may be concave, by Newell's projected areas; zero if it has no area. */
NB_API nb_vec3 nb_polygon_normal(const nb_vec3 *corners, size_t count);

/* Gives each vertex the normalised sum of the faces round its position, whatever their UVs. Vertices are
 * split along edges that bend by more than `crease` degrees. Faces with no area add nothing, and a vertex
 * with no other gets +Z. Fails with NB_ERROR_MEMORY. */
NB_API nb_status nb_mesh_compute_normals(nb_mesh *mesh, nb_weight weight, double crease, nb_error *error);

/* By MikkTSpace's rules, from the normals and UVs. Splits vertices where UVs are mirrored. Fails with
 * NB_ERROR_MEMORY. */
NB_API nb_status nb_mesh_compute_tangents(nb_mesh *mesh, nb_error *error);

/* What a model has that a mesh does not keep. */
typedef enum nb_dropped {
    NB_DROPPED_MATERIALS = 1 << 0,
    NB_DROPPED_COLOURS = 1 << 1,
    NB_DROPPED_UV_SETS = 1 << 2,
    NB_DROPPED_ANIMATION = 1 << 3,
    NB_DROPPED_LINES = 1 << 4,
    NB_DROPPED_PARTS = 1 << 5,
    NB_DROPPED_SCENERY = 1 << 6,
    NB_DROPPED_POLYGONS = 1 << 7
} nb_dropped;

/* A static phrase, or NULL past the last. */
NB_API const char *nb_dropped_text(nb_dropped dropped);

/* Reads the positions and UVs of all a model's parts, as they are placed, and no file outside its folder.
 * `*dropped` gets a set of nb_dropped. Fails with NB_ERROR_IO, _DAMAGED, _UNSUPPORTED, _LIMIT or _MEMORY. */
NB_API nb_status nb_mesh_read(nb_mesh *mesh, const char *path, unsigned *dropped, nb_error *error);

/* Writes .glb, .obj, .ply or .stl, whole or not at all. The mesh needs normals and, for a GLB with UVs,
 * tangents. Fails with NB_ERROR_ARGUMENT for another extension, or NB_ERROR_IO, _LIMIT or _MEMORY. */
NB_API nb_status nb_mesh_write(const nb_mesh *mesh, const char *path, nb_error *error);

#endif
