/* Shapes about two units across, round the origin, with +Y up. They have UVs but no normals yet. */
#ifndef NB_MESH_SHAPES_H
#define NB_MESH_SHAPES_H

#include "mesh/mesh.h"

/* From -1 to 1 in X and Y, facing +Z, with so many cells each way. Vertices run in rows from the top. */
bool nb_make_plane(nb_mesh *mesh, uint32_t across, uint32_t down, nb_error *error);

/* `cells` is roughly how many span one copy of the image. */
bool nb_make_sphere(nb_mesh *mesh, uint32_t cells, nb_error *error);
bool nb_make_cube(nb_mesh *mesh, uint32_t cells, nb_error *error);
bool nb_make_cylinder(nb_mesh *mesh, uint32_t cells, nb_error *error);

#endif
