/* How a lit point looks. All is in the eye's space: the eye at the origin, looking down -Z. */
#ifndef NB_PREVIEW_SHADING_H
#define NB_PREVIEW_SHADING_H

#include "preview/surface.h"

typedef struct nb_material {
    const nb_surface *surface;
    const nb_view *view;
    nb_vec3 light; /* Toward it. */
    bool clamps;
} nb_material;

/* What a vertex hands to its fragments. */
void nb_fill_varyings(float varyings[NB_VARYINGS], const nb_material *material, const nb_vertex *vertex);

/* Takes an nb_material, and gives an sRGB colour. */
nb_vec3 nb_shade_surface(const void *user, const nb_fragment *fragment);

#endif
