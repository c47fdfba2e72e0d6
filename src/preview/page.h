/* One HTML file that holds the viewer, the shapes and the bakes. */
#ifndef NB_PREVIEW_PAGE_H
#define NB_PREVIEW_PAGE_H

#include "preview/surface.h"

/* `surface` is the source's own normals and colours; it is baked again at other strengths. */
bool nb_append_page(nb_text_buffer *out, const nb_surface *surface, const nb_source *source,
                    const nb_options *options, const nb_view *view, nb_error *error);

/* The files in viewer/, which the build turns into strings. */
extern const unsigned char nb_viewer_html[], nb_viewer_js[];

#endif
