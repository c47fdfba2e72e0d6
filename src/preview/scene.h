/* One lit view of a surface on its shape. */
#ifndef NB_PREVIEW_SCENE_H
#define NB_PREVIEW_SCENE_H

#include "preview/surface.h"

/* The set of nb_layer that a view draws from. */
unsigned nb_layers_for(const nb_view *view);

void nb_paint_backdrop(const nb_picture *picture);

bool nb_draw_scene(const nb_picture *picture, const nb_surface *surface, const nb_view *view,
                   const nb_control *control, nb_error *error);

#endif
