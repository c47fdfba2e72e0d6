/* Seeing a map: lit pictures, pages and displaced meshes. Each field is the option of that name in
 * docs/preview.md. */
#ifndef NORMBAKE_PREVIEW_H
#define NORMBAKE_PREVIEW_H

#include <normbake/render.h>
#include <normbake/report.h>

#define NB_LARGEST_GRID 4096U

typedef enum nb_shading { NB_SHADING_PHONG, NB_SHADING_GOURAUD, NB_SHADING_FLAT } nb_shading;

typedef enum nb_mode {
    NB_MODE_NORMAL,
    NB_MODE_DOT3,
    NB_MODE_EMBOSS,
    NB_MODE_PARALLAX,
    NB_MODE_DISPLACE,
    NB_MODE_NONE
} nb_mode;

/* Start from nb_default_view(). A double that is NaN is not set. Angles are degrees. Strings are borrowed. */
typedef struct nb_view {
    bool is_normal_map, is_model; /* What the input is, if not heights. */
    const char *shape; /* "plane", "sphere", "cube", "cylinder" or a model's path; NULL to suit the map. */
    const char *colour_file;
    double light[2]; /* Clockwise from the top of the picture, and up from its plane. */
    double turn[2];  /* Of the shape: to the right, and then top toward the eye. */
    nb_shading shading;
    nb_mode mode;
    nb_filter filter;
    bool wireframe, show_normals, sheet;
    uint32_t size[2];    /* Of the picture, in pixels. */
    const char *command; /* For a page to show, with --strength and --y added. May be NULL. */

    unsigned grid; /* Cells across one copy of the map; 0 to suit it. */
    nb_weight weight;
    double crease;
} nb_view;

NB_API nb_view nb_default_view(void);

/* Draws the map at `input`, baked with `options` if it is heights, into a .png ("-" for standard output) or a
 * .html. The output appears whole or not at all, and never replaces an input. `options`, `view`, `report` and
 * `error` may be NULL. Can fail with any nb_status. */
NB_API nb_status nb_preview_file(const char *input, const char *output, const nb_options *options,
                                 const nb_view *view, nb_report *report, nb_error *error);

typedef struct nb_mesh_report {
    uint32_t vertices, triangles;
    unsigned dropped; /* A set of nb_dropped. */
    unsigned notes;   /* A set of nb_note, about heights. */
    double seconds;
} nb_mesh_report;

/* Writes heights as a terrain, or a model with fresh normals and tangents. Otherwise as nb_preview_file(). */
NB_API nb_status nb_mesh_file(const char *input, const char *output, const nb_options *options,
                              const nb_view *view, nb_mesh_report *report, nb_error *error);

#endif
