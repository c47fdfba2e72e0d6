/* What a bake means. Each field is the command-line option of the same name: see docs/baking.md. */
#ifndef NORMBAKE_OPTIONS_H
#define NORMBAKE_OPTIONS_H

#include <normbake/status.h>

#include <limits.h>
#include <stdint.h>

#define NB_MAX_SIDE 131072U
#define NB_MAX_LEVELS 18U /* The chain of the longest side. */
#define NB_ALL_MIPS UINT_MAX
#define NB_PAD_ALL UINT_MAX
#define NB_MAX_OCTAVES 12U

/* What is done to an input: the command of the same name. */
typedef enum nb_operation {
    NB_BAKE,    /* Heights to normals. */
    NB_CONVERT, /* Normals to normals. */
    NB_HEIGHT,  /* Normals to heights. */
    NB_CHECK    /* Normals to a report, with no output. */
} nb_operation;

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

typedef enum nb_raw_type {
    NB_RAW_INFER,
    NB_RAW_U8,
    NB_RAW_I8,
    NB_RAW_U16LE,
    NB_RAW_U16BE,
    NB_RAW_I16LE,
    NB_RAW_I16BE,
    NB_RAW_F16LE,
    NB_RAW_F16BE,
    NB_RAW_F32LE,
    NB_RAW_F32BE
} nb_raw_type;

/* Heights with no header, top row first. What is zero is inferred. */
typedef struct nb_raw {
    uint32_t width, height;
    nb_raw_type type;
} nb_raw;

/* Where texels are missing, besides those that are not finite or hold the no-data value. */
typedef enum nb_mask {
    NB_MASK_DEFAULT,
    NB_MASK_NONE,  /* The default. */
    NB_MASK_ALPHA, /* Where the input's alpha is zero. */
    NB_MASK_FILE   /* Where `mask_file` is darker, or more transparent, than a half. Setting that file is
                      enough. */
} nb_mask;

/* What the output's alpha holds. */
typedef enum nb_alpha {
    NB_ALPHA_DEFAULT,
    NB_ALPHA_NONE, /* Opaque or absent. The default. */
    NB_ALPHA_HEIGHT,
    NB_ALPHA_OCCLUSION, /* D3DX's term: 1 open, 0 hidden. */
    NB_ALPHA_SOURCE,    /* The input's own alpha. */
    NB_ALPHA_AO,        /* These three are the companion maps. */
    NB_ALPHA_ROUGHNESS,
    NB_ALPHA_CURVATURE
} nb_alpha;

/* How texels are stored. Unsigned formats hold n/2 + 1/2; signed and float formats, n itself, except in EXR
 * and TIFF. */
typedef enum nb_format {
    NB_FORMAT_DEFAULT, /* 8-bit RGB or RGBA, whichever suits the file type; RGBA8 in memory. */
    NB_FORMAT_RGBA8,
    NB_FORMAT_RGB8,
    NB_FORMAT_RG8,
    NB_FORMAT_RG16,
    NB_FORMAT_RGB16,
    NB_FORMAT_RGBA16,
    NB_FORMAT_RGBA16F,
    NB_FORMAT_RGBA32F,
    NB_FORMAT_BC5,
    NB_FORMAT_BC5S,    /* Signed. */
    NB_FORMAT_BC3N,    /* DXT5nm: X in alpha, Y in green. */
    NB_FORMAT_BC3,     /* The normal in RGB, and alpha. */
    NB_FORMAT_ASTC4X4, /* X in RGB, Y in alpha. */
    NB_FORMAT_ASTC6X6,
    NB_FORMAT_BGRA8,
    NB_FORMAT_R8, /* From here on, for one-channel maps. */
    NB_FORMAT_R16,
    NB_FORMAT_R32F,
    NB_FORMAT_BC4
} nb_format;

typedef enum nb_type {
    NB_TYPE_DEFAULT, /* What the output's extension says, else the first of PNG, DDS and KTX2 that suits. */
    NB_TYPE_PNG,
    NB_TYPE_DDS,
    NB_TYPE_TGA,
    NB_TYPE_BMP,
    NB_TYPE_KTX2,
    NB_TYPE_TIFF,
    NB_TYPE_EXR
} nb_type;

/* Defaults that suit a target. Options that are set win. */
typedef enum nb_preset {
    NB_PRESET_NONE,
    NB_PRESET_D3DX,
    NB_PRESET_UNREAL,
    NB_PRESET_UNITY,
    NB_PRESET_GODOT,
    NB_PRESET_GLTF,
    NB_PRESET_WEBGPU,
    NB_PRESET_SPRITE
} nb_preset;

typedef enum nb_resize_rule {
    NB_RESIZE_NONE,
    NB_RESIZE_EXACT,
    NB_RESIZE_SCALE,
    NB_RESIZE_POW2, /* Each side to the nearest power of two. */
    NB_RESIZE_MULT4 /* Each side to the nearest multiple of four. */
} nb_resize_rule;

typedef struct nb_resize {
    nb_resize_rule rule;
    uint32_t width, height; /* For NB_RESIZE_EXACT. */
    double scale;           /* For NB_RESIZE_SCALE. */
} nb_resize;

typedef enum nb_length_unit { NB_IN_TEXELS, NB_IN_WIDTHS, NB_IN_METRES } nb_length_unit;

/* The maps that a bake can make. */
typedef enum nb_map_kind {
    NB_MAP_NORMAL,
    NB_MAP_ROUGHNESS,
    NB_MAP_AO,
    NB_MAP_CURVATURE,
    NB_MAP_HEIGHT,
    NB_MAP_KIND_COUNT,
    NB_MAP_PREVIEW = 255 /* Only in a stamp. */
} nb_map_kind;

/* Time against size (PNG, Zstandard) or error (block formats). */
typedef enum nb_effort { NB_EFFORT_NORMAL, NB_EFFORT_FAST, NB_EFFORT_BEST } nb_effort;

/* Start from nb_default_options(). A double that is NaN is not set. Strings are borrowed for the call. */
typedef struct nb_options {
    nb_operation operation;

    /* The rise from height 0 to height 1: set at most one. With none, it is one metre if `size_x` is set and
     * the samples are float or signed; else what a GeoTIFF says; else 1% of the width, and at least 4 texels.
     */
    double strength;     /* In texels: D3DX's amplitude. */
    double depth;        /* As a share of the width. */
    double depth_metres; /* Needs `size_x`. */
    double size_x;       /* The map's width in metres. */
    double size_y;       /* Its extent down the image, where texels are not square. */

    nb_y y;      /* NB_CONVERT keeps the direction unless this or a preset is set. */
    nb_y from_y; /* Of normals that are read. By default: their stamp, their name, or else their texels. */
    nb_kernel kernel;
    nb_edge edge_x, edge_y;
    nb_channel channel;
    const char *channel_name; /* An EXR channel or layer, in place of `channel`. */
    bool invert;              /* Black is high. */
    bool invert_sign;         /* Negates X, Y and Z, as D3DX_NORMALMAP_INVERTSIGN does. */
    nb_alpha alpha;

    nb_raw raw;
    double nodata; /* As the file stores it, such as 255 or -9999. By default, what a GeoTIFF declares. */
    nb_mask mask;
    const char *mask_file;            /* As large as the input. May hold {dir} and {name}. */
    uint32_t pad;                     /* How many texels to extend islands by, or NB_PAD_ALL. */
    uint32_t cell_width, cell_height; /* Of an atlas; 0 for none. */
    uint32_t overlap;                 /* How many lines neighbouring tiles share. */
    bool udim;                        /* Tiles cover equal areas, whatever their resolutions. */

    bool flip_x, flip_y; /* Mirror the input. */
    bool deterrace;
    double detail[NB_MAX_OCTAVES]; /* A gain for each of the finest octaves, finest first. */
    unsigned detail_count;
    double blur; /* A Gaussian's sigma, in texels. */

    const char
        *base_file;   /* Normals to lay the bake over, as large as the input. May hold {dir} and {name}. */
    double ao_radius; /* In texels; or, with `ao_radius_unit`, otherwise. By default 5% of the width. */
    nb_length_unit ao_radius_unit;

    /* For NB_CHECK. */
    nb_y expect_y;
    bool expect_tiling;
    const char *against_file; /* May hold {dir} and {name}. */

    double roughness;           /* Perceptual, 0 to 1; */
    const char *roughness_file; /* or a map of it, as large as the input. May hold {dir} and {name}. */

    /* Where the calls on files also write each one-channel map, as -o would say it; NULL for nowhere.
     * The entries for normals and heights are not used. */
    const char *companions[NB_MAP_KIND_COUNT];
    nb_map_kind map; /* Which map the calls on memory make. */

    nb_preset preset;
    nb_resize resize;
    nb_format format;     /* Of the normal map. */
    nb_format map_format; /* Of one-channel maps. By default, as deep or as compressed as `format`. */
    nb_type type;
    unsigned mips; /* Levels, the top one included, or NB_ALL_MIPS; 0 for all where the type holds them. */
    nb_effort effort;
    bool dx10;    /* Gives a DDS the DX10 header, where its format has a DXGI number. */
    bool zstd;    /* Compresses a KTX2 further. */
    bool dither;  /* Of 8-bit formats. */
    bool measure; /* Reports the error of the normal map as it decodes. */

    bool overwrite; /* Lets a name that normbake chose replace a file that it did not write. */
    bool rebuild;   /* Writes an output even if its stamp says that it is current. */
    bool touch;     /* Gives a current output the present time, so that Make and Ninja settle. */
    bool dry_run;   /* Decodes and writes nothing: the report says only whether the outputs are current. */
    uint64_t max_texels; /* Larger inputs are refused. 0 for 2^31. */
    nb_control control;
} nb_options;

NB_API nb_options nb_default_options(void);

/* Each gives a value's command-line spelling as a static string, or NULL for the default and past the end. */
NB_API const char *nb_format_name(nb_format format);
NB_API const char *nb_type_name(nb_type type);
NB_API const char *nb_preset_name(nb_preset preset);
NB_API const char *nb_raw_type_name(nb_raw_type type);
NB_API const char *nb_map_name(nb_map_kind kind);

/* How many channels a format stores; 0 if there is no such format. */
NB_API unsigned nb_format_channels(nb_format format);

#endif
