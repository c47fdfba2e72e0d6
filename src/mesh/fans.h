/* A fan is the corners round a point that share one normal, or one tangent. */
#ifndef NB_MESH_FANS_H
#define NB_MESH_FANS_H

#include "mesh/mesh.h"

/* Whether two triangles that share an edge are smooth across it. */
typedef bool nb_joins_function(const void *context, uint32_t first, uint32_t second);

typedef struct nb_fans {
    uint32_t *of_corner;
    uint32_t count;
    nb_vec3 *sums; /* One a fan, zeroed, for the caller to add to. */
} nb_fans;

/* With no `joins`, all the corners at like vertices are one fan. Destroy the fans either way. */
bool nb_find_fans(nb_fans *fans, const nb_mesh *mesh, nb_likeness likeness, nb_joins_function *joins,
                  const void *context, nb_error *error);

/* Copies vertices until no two fans share one. Fans whose sum is zero take no part. */
bool nb_split_fans(const nb_fans *fans, nb_mesh *mesh, nb_error *error);

void nb_fans_destroy(nb_fans *fans);

#endif
