/* What a bake means. Each field is the command-line option of the same name: see docs/baking.md. */
#ifndef NORMBAKE_OPTIONS_H
#define NORMBAKE_OPTIONS_H

#include <normbake/status.h>

#include <limits.h>
#include <stdint.h>

#define NB_MAX_SIDE 131072U
#define NB_MAX_LEVELS 18U /* The chain of the longest side. */
#define NB_ALL_MIPS UINT_MAX

/* Where green points. */
typedef enum nb_y {
    NB_Y_DEFAULT,
    NB_Y_DOWN, /* DirectX, and the default. */
    NB_Y_UP    /* OpenGL. */
} nb_y;

typedef enum nb_kernel { NB_KERNEL_PREWITT, NB_KERNEL_SOBEL, NB_KERNEL_SCHARR, NB_KERNEL_CENTRAL } nb_kernel;

/* What lies past the border. */
typedef enum nb_edge {
    NB_EDGE_DEFAULT,
    NB_EDGE_AUTO, /* Wrap where the map tiles, else open. The default. */
    NB_EDGE_WRAP,
    NB_EDGE_CLAMP, /* The edge texel again: D3DX's "mirror". */
    NB_EDGE_OPEN   /* The slope carries on. */
} nb_edge;

typedef enum nb_channel {
    NB_CHANNEL_DEFAULT, /* Red, with a note if the image is not grey. */
    NB_CHANNEL_R,
    NB_CHANNEL_G,
    NB_CHANNEL_B,
    NB_CHANNEL_A,
    NB_CHANNEL_LUMA /* 0.2125 R + 0.7154 G + 0.0721 B. */
} nb_channel;

/* What the output's alpha holds. */
typedef enum nb_alpha {
    NB_ALPHA_DEFAULT,
    NB_ALPHA_NONE, /* Opaque or absent. The default. */
    NB_ALPHA_HEIGHT,
    NB_ALPHA_OCCLUSION, /* D3DX's term: 1 open, 0 hidden. */
    NB_ALPHA_SOURCE     /* The input's own alpha. */
} nb_alpha;

/* How texels are stored. Integer formats hold n/2 + 1/2, float formats n itself. */
typedef enum nb_format {
    NB_FORMAT_DEFAULT, /* 8-bit RGB or RGBA, whichever suits the file type; RGBA8 in memory. */
    NB_FORMAT_RGBA8,
    NB_FORMAT_RGB8,
    NB_FORMAT_RG8,
    NB_FORMAT_RG16,
    NB_FORMAT_RGB16,
    NB_FORMAT_RGBA16,
    NB_FORMAT_RGBA16F,
    NB_FORMAT_RGBA32F
} nb_format;

typedef enum nb_type {
    NB_TYPE_DEFAULT, /* What the output's extension says, else PNG. */
    NB_TYPE_PNG,
    NB_TYPE_DDS,
    NB_TYPE_TGA,
    NB_TYPE_BMP
} nb_type;

/* Time against size. */
typedef enum nb_effort { NB_EFFORT_NORMAL, NB_EFFORT_FAST, NB_EFFORT_BEST } nb_effort;

/* Start from nb_default_options(). A double that is NaN is not set. */
typedef struct nb_options {
    /* The rise from height 0 to height 1: set at most one. With none, it is 1% of the width and at least
     * 4 texels; or one metre, if `size_x` is set and the samples are float or signed. */
    double strength;     /* In texels: D3DX's amplitude. */
    double depth;        /* As a share of the width. */
    double depth_metres; /* Needs `size_x`. */
    double size_x;       /* The map's width in metres. */
    double size_y;       /* Its extent down the image, where texels are not square. */

    nb_y y;
    nb_kernel kernel;
    nb_edge edge_x, edge_y;
    nb_channel channel;
    bool invert;      /* Black is high. */
    bool invert_sign; /* Negates X, Y and Z, as D3DX_NORMALMAP_INVERTSIGN does. */
    nb_alpha alpha;

    nb_format format;
    nb_type type;
    unsigned mips; /* Levels, the top one included, or NB_ALL_MIPS; 0 for all where the type holds them. */
    nb_effort effort;

    bool overwrite;      /* Lets a name that normbake chose replace a file that it did not write. */
    bool rebuild;        /* Writes an output even if its stamp says that it is current. */
    uint64_t max_texels; /* Larger inputs are refused. 0 for 2^31. */
    nb_control control;
} nb_options;

NB_API nb_options nb_default_options(void);

/* Each gives a value's command-line spelling as a static string, or NULL for the default and past the end. */
NB_API const char *nb_format_name(nb_format format);
NB_API const char *nb_type_name(nb_type type);

#endif
