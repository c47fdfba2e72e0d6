/* A map as pictures to sample. Heights go through a real bake and are read back, so a preview shows just what
 * a file would hold. */
#ifndef NB_PREVIEW_SURFACE_H
#define NB_PREVIEW_SURFACE_H

#include "base/source.h"
#include "preview/pictures.h"

#include <normbake/preview.h>

typedef enum nb_layer { NB_LAYER_NORMALS = 1, NB_LAYER_HEIGHTS = 2, NB_LAYER_COLOURS = 4 } nb_layer;

typedef struct nb_surface {
    nb_pyramid normals; /* As stored: green points the way `report.y` says. */
    nb_pyramid heights;
    nb_pyramid colours; /* Linear light. */
    nb_report report;
    float rise;          /* From height 0 to 1, as a share of the width. */
    float aspect;        /* The extent down the image, as a share of the width. */
    double ground_width; /* In metres, if the file says; else 0. */
} nb_surface;

/* `layers` is a set of nb_layer. Destroy the surface whether or not this succeeds. */
bool nb_surface_load(nb_surface *surface, unsigned layers, const nb_source *source, const nb_options *options,
                     const nb_view *view, nb_error *error);
void nb_surface_destroy(nb_surface *surface);

static inline float nb_mean_height(const nb_surface *surface)
{
    return surface->heights.levels[surface->heights.count - 1].pixels->x;
}

#endif
