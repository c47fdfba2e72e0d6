/* A small software renderer with OpenGL's rules, except that row 0 of a picture is the top. */
#ifndef NORMBAKE_RENDER_H
#define NORMBAKE_RENDER_H

#include <normbake/mesh.h>

#define NB_VARYINGS 16
#define NB_LARGEST_PICTURE 8192U

/* Packed rows of pixels. */
typedef struct nb_picture {
    nb_vec3 *pixels;
    uint32_t width, height;
} nb_picture;

typedef struct nb_clip_vertex {
    float position[4]; /* x, y and z are visible from -w to w. Smaller z is nearer. */
    float varyings[NB_VARYINGS];
} nb_clip_vertex;

/* Perspective-correct varyings, and how they change from pixel to pixel. */
typedef struct nb_fragment {
    float varyings[NB_VARYINGS], across[NB_VARYINGS], down[NB_VARYINGS];
} nb_fragment;

/* All of it is borrowed. */
typedef struct nb_draw {
    const nb_clip_vertex *vertices;
    uint32_t vertex_count;
    nb_primitives primitives;
    bool culls;  /* Drops triangles that appear clockwise. */
    float width; /* Of lines and points, in pixels; 1 to 64. */
    nb_vec3 (*shade)(const void *user, const nb_fragment *fragment); /* Called from many threads at once. */
    const void *user;
} nb_draw;

/* Draws over what `target` holds, with a fresh depth buffer. `smooth` takes four samples of coverage a pixel.
 * Primitives that are not finite are dropped. `control` may be NULL. Fails with NB_ERROR_ARGUMENT for a bad
 * index or a side past NB_LARGEST_PICTURE, or with NB_ERROR_LIMIT, NB_ERROR_MEMORY or NB_ERROR_CANCELLED. */
NB_API nb_status nb_render(const nb_picture *target, const nb_draw *draws, unsigned draw_count, bool smooth,
                           const nb_control *control, nb_error *error);

typedef enum nb_filter { NB_FILTER_TRILINEAR, NB_FILTER_BILINEAR, NB_FILTER_NEAREST } nb_filter;

typedef struct nb_sampler {
    const nb_picture *levels; /* A mip chain of at least one level, borrowed. */
    unsigned level_count;
    nb_filter filter; /* All but trilinear use the nearest level. */
    bool clamps;      /* Or else repeats. */
} nb_sampler;

/* The log2 of a pixel's footprint in texels, given how (u, v) change across it and down it. */
NB_API float nb_footprint_level(const nb_sampler *sampler, const float across[2], const float down[2]);

/* (0, 0) is the top left corner and (1, 1) the bottom right. `level` is clamped to the chain. */
NB_API nb_vec3 nb_sample_at(const nb_sampler *sampler, float u, float v, float level);

#endif
