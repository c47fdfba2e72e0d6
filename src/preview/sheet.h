/* Six labelled panels: the heights, the normals and their mips above three lit views. */
#ifndef NB_PREVIEW_SHEET_H
#define NB_PREVIEW_SHEET_H

#include "preview/surface.h"

/* Each panel is half the view's size. The caller frees the pixels either way. */
bool nb_draw_sheet(nb_picture *sheet, const nb_surface *surface, const nb_view *view,
                   const nb_control *control, nb_error *error);

#endif
