/* Cutting polygons into triangles. */
#ifndef NB_MESH_POLYGON_H
#define NB_MESH_POLYGON_H

#include "mesh/vec3.h"

enum { NB_MOST_CORNERS = 4096 };

/* Stores 3 * (count - 2) places among the corners, of which there are 3 to NB_MOST_CORNERS. */
void nb_triangulate(const nb_vec3 *corners, uint32_t count, uint32_t *places);

#endif
