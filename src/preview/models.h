/* The meshes that carry a surface. Destroy each whether or not it was made.
 */
#ifndef NB_PREVIEW_MODELS_H
#define NB_PREVIEW_MODELS_H

#include "preview/surface.h"

typedef struct nb_shape {
    const char *name;
    bool (*make)(nb_mesh *mesh, uint32_t cells, nb_error *error);
    uint32_t cells, displaced_cells;
    float turn[2]; /* That shows it best, in degrees. */
} nb_shape;

enum { NB_SHAPE_COUNT = 4 };

/* The first is the plane. */
extern const nb_shape nb_shapes[NB_SHAPE_COUNT];

/* NULL if the view names a model. */
const nb_shape *nb_shape_for(const nb_view *view, const nb_surface *surface);

typedef struct nb_model {
    nb_mesh mesh;
    const nb_shape *shape; /* Or NULL. */
    uint32_t cells;
} nb_model;

const float *nb_usual_turn(const nb_model *model);

/* Round the origin, and reaching 1 from it, with normals and any tangents that the view needs. */
bool nb_make_model(nb_model *model, const nb_surface *surface, const nb_view *view, nb_error *error);

/* Moves the vertices along their normals, about the mean height, and gives them new normals. */
bool nb_displace(nb_model *model, const nb_surface *surface, const nb_view *view, nb_error *error);

/* `width` across, with a vertex on each corner texel, lying in X and Y or else facing +Y. */
bool nb_make_terrain(nb_mesh *mesh, const nb_surface *surface, const nb_view *view, float width, bool z_is_up,
                     nb_error *error);

bool nb_refresh_normals(nb_mesh *mesh, const nb_view *view, double default_crease, nb_error *error);

enum { NB_MODEL_CREASE = 60, NB_NO_CREASE = 180 };

#endif
