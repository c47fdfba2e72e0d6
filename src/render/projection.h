/* From primitives to triangles on the screen: assembly, clipping, projection and culling. */
#ifndef NB_RENDER_PROJECTION_H
#define NB_RENDER_PROJECTION_H

#include "mesh/mesh.h"

#include <normbake/render.h>

enum { NB_SUBPIXELS = 256 };

typedef struct nb_screen_point {
    int32_t x, y; /* In subpixels, from the top left. */
    float depth;
    nb_vec3 weights; /* Of the primitive's three vertices, over w: what is linear on the screen. */
} nb_screen_point;

/* Its doubled area, by nb_edge_value(), is above zero. */
typedef struct nb_screen_triangle {
    nb_screen_point points[3];
    uint32_t draw, primitive;
} nb_screen_triangle;

/* Start it zeroed, and free its items. */
typedef struct nb_screen_triangles {
    nb_screen_triangle *items;
    size_t count, capacity;
} nb_screen_triangles;

static inline int64_t nb_edge_value(const nb_screen_point *a, const nb_screen_point *b, int64_t x, int64_t y)
{
    return (int64_t)(b->x - a->x) * (y - a->y) - (int64_t)(b->y - a->y) * (x - a->x);
}

bool nb_project_draw(nb_screen_triangles *triangles, const nb_picture *target, const nb_draw *draws,
                     uint32_t number, nb_error *error);

#endif
