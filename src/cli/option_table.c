#include "cli/option_table.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

#define AT(field) offsetof(nb_settings, field)
#define BAKING (NB_FOR_BAKE | NB_FOR_BUILD | NB_FOR_RECIPE)
#define NORMALS (BAKING | NB_FOR_CONVERT)
#define WRITING (NORMALS | NB_FOR_HEIGHT)
#define BATCHES (WRITING & ~NB_FOR_RECIPE)
#define SEEING (NB_FOR_PREVIEW | NB_FOR_MESH)
#define COMMON (~NB_FOR_BUILD)
#define UNSEEN (COMMON & ~SEEING)
#define IN_BUILD NB_FOR_BUILD
#define RARE 0

// clang-format off
const nb_option nb_option_table[] = {
    { "output", 'o', WRITING | SEEING, "OUT", &nb_text_value, AT(output), COMMON,
      "a file; in a batch, a folder/ or {dir}/{name} template" },
    { "strength", 's', BAKING | SEEING, "A", &nb_number_value, AT(options.strength), COMMON,
      "black to white rises A texels" },
    { "depth", 'd', BAKING | SEEING, "2%|10cm", &nb_depth_value, AT(options), COMMON,
      "that rise as a share of the width, or a length (1%)" },
    { "size", 0, BAKING | SEEING, "2m|4mx2m", &nb_size_value, AT(options), COMMON,
      "the map's real size" },
    { "y", 0, NORMALS | NB_FOR_PREVIEW, "down|up", &nb_y_value, AT(options.y), UNSEEN,
      "green's direction, or directx, opengl (bakes down)" },
    { "kernel", 0, BAKING | NB_FOR_HEIGHT | NB_FOR_PREVIEW, "K", &nb_kernel_value, AT(options.kernel), RARE,
      "prewitt, sobel, scharr or central (prewitt)" },
    { "edge", 0, BAKING | NB_FOR_HEIGHT | SEEING, "M[,MY]", &nb_edge_value, AT(options), UNSEEN,
      "past the border: auto, wrap, clamp or open (auto)" },
    { "channel", 0, BAKING | SEEING, "C", &nb_channel_value, AT(options), RARE,
      "the height is r, g, b, a, luma or an EXR channel (r)" },
    { "raw", 0, BAKING | SEEING, "WxH:TYPE", &nb_raw_value, AT(options.raw), RARE,
      "the shape of a file with no header, as 513x257:u16le" },
    { "nodata", 0, BAKING | SEEING, "V", &nb_nodata_value, AT(options.nodata), RARE,
      "samples of this value have no height" },
    { "mask", 0, BAKING | SEEING, "FILE|alpha", &nb_mask_value, AT(options), RARE,
      "nor have texels that are black or transparent" },
    { "pad", 0, BAKING | NB_FOR_PREVIEW, "N|all", &nb_pad_value, AT(options.pad), RARE,
      "extend islands outward by N texels" },
    { "cell", 0, BAKING | NB_FOR_PREVIEW, "WxH", &nb_cell_value, AT(options), RARE,
      "apply the edge rule to each cell of an atlas" },
    { "deterrace", 0, BAKING | SEEING, NULL, &nb_switch_value, AT(options.deterrace), RARE,
      "remove the contour steps of 8-bit heights" },
    { "detail", 0, BAKING | SEEING, "G1,G2...", &nb_detail_value, AT(options), RARE,
      "a gain for each octave, finest first" },
    { "blur", 0, BAKING | SEEING, "SIGMA", &nb_number_value, AT(options.blur), RARE,
      "blur the heights, by so many texels" },
    { "tiles", 0, NB_FOR_BAKE, "PATTERN", &nb_text_value, AT(tiles), RARE,
      "bake a set: 't_x{x}_y{y}.r16' or 'skin.<UDIM>.exr'" },
    { "tiles-y", 0, BAKING, "down|up", &nb_y_value, AT(tiles_y), RARE,
      "which way {y} grows (down)" },
    { "overlap", 0, BAKING, "N", &nb_lines_value, AT(options.overlap), RARE,
      "how many border lines neighbouring tiles share (0)" },
    { "invert", 0, BAKING | SEEING, NULL, &nb_switch_value, AT(options.invert), UNSEEN,
      "black is high" },
    { "invert-sign", 0, BAKING, NULL, &nb_switch_value, AT(options.invert_sign), RARE,
      "negate X, Y and Z, as D3DX's flag does" },
    { "alpha", 0, NORMALS, "A", &nb_alpha_value, AT(options.alpha), RARE,
      "height, source, ao, roughness, curvature, occlusion" },
    { "format", 'f', WRITING | NB_FOR_PREVIEW, "F", &nb_format_value, AT(options), COMMON,
      "how texels are stored, such as bc5, rgb16 or r32f" },
    { "preset", 'p', NORMALS | NB_FOR_PREVIEW, "P", &nb_preset_value, AT(options.preset), UNSEEN,
      "d3dx, unreal, unity, godot, gltf, webgpu or sprite" },
    { "resize", 0, NORMALS | NB_FOR_PREVIEW, "R", &nb_resize_value, AT(options.resize), RARE,
      "WxH, 50%, pow2 or mult4, keeping the slopes" },
    { "roughness", 0, NORMALS, "V|FILE", &nb_roughness_value, AT(options), RARE,
      "the surface's perceptual roughness" },
    { "roughness-out", 0, NORMALS, "OUT", &nb_text_value, AT(options.companions[NB_MAP_ROUGHNESS]), RARE,
      "write it with mips that absorb the lost bumps" },
    { "ao", 0, BAKING, "OUT", &nb_text_value, AT(options.companions[NB_MAP_AO]), RARE,
      "also write ambient occlusion" },
    { "ao-radius", 0, BAKING, "R", &nb_radius_value, AT(options), RARE,
      "how far it looks: texels, a share or a length (5%)" },
    { "curvature", 0, BAKING, "OUT", &nb_text_value, AT(options.companions[NB_MAP_CURVATURE]), RARE,
      "also write curvature" },
    { "base", 0, BAKING | NB_FOR_PREVIEW, "NORMAL", &nb_text_value, AT(options.base_file), RARE,
      "lay the detail over this normal map" },
    { "from-y", 0, WRITING | NB_FOR_PREVIEW, "down|up", &nb_from_y_value, AT(options.from_y), NB_FOR_CONVERT | NB_FOR_HEIGHT,
      "green's direction in the normals that are read (auto)" },
    { "expect-y", 0, NB_FOR_CHECK, "down|up", &nb_y_value, AT(options.expect_y), COMMON,
      "the other direction is a fault" },
    { "expect-tiling", 0, NB_FOR_CHECK, NULL, &nb_switch_value, AT(options.expect_tiling), COMMON,
      "a seam is a fault" },
    { "against", 0, NB_FOR_CHECK, "FILE", &nb_text_value, AT(options.against_file), COMMON,
      "report the angles between the two maps" },
    { "dither", 0, NORMALS | NB_FOR_PREVIEW, NULL, &nb_switch_value, AT(options.dither), RARE,
      "hide the banding of 8-bit formats" },
    { "zstd", 0, WRITING, NULL, &nb_switch_value, AT(options.zstd), RARE,
      "compress a KTX2 with Zstandard" },
    { "measure", 0, NORMALS, NULL, &nb_switch_value, AT(options.measure), RARE,
      "report the angular error of what is stored" },
    { "type", 0, WRITING, "T", &nb_type_value, AT(options.type), RARE,
      "the file type, where no extension gives it (png)" },
    { "mips", 0, WRITING | NB_FOR_PREVIEW, "all|none|N", &nb_mips_value, AT(options.mips), UNSEEN,
      "mip levels (all, where the type holds them)" },
    { "effort", 0, WRITING | NB_FOR_PREVIEW, "E", &nb_effort_value, AT(options.effort), RARE,
      "fast, normal or best: time against size or error" },
    { "dx10", 0, WRITING, NULL, &nb_switch_value, AT(options.dx10), RARE,
      "give a DDS the DX10 header" },
    { "flip-x", 0, BAKING | SEEING, NULL, &nb_switch_value, AT(options.flip_x), RARE,
      "mirror the input from left to right" },
    { "flip-y", 0, BAKING | SEEING, NULL, &nb_switch_value, AT(options.flip_y), RARE,
      "turn the input upside down" },
    { "normal", 0, NB_FOR_PREVIEW, NULL, &nb_switch_value, AT(view.is_normal_map), COMMON,
      "the file is a normal map, whatever its name says" },
    { "shape", 0, NB_FOR_PREVIEW, "S", &nb_text_value, AT(view.shape), COMMON,
      "plane, sphere, cube, cylinder or a model's file" },
    { "mode", 0, NB_FOR_PREVIEW, "M", &nb_mode_value, AT(view.mode), COMMON,
      "normal, dot3, emboss, parallax, displace or none" },
    { "light", 0, NB_FOR_PREVIEW, "ROUND,UP", &nb_angles_value, AT(view.light), COMMON,
      "degrees clockwise from the top, and up (315,35)" },
    { "turn", 0, NB_FOR_PREVIEW, "YAW,PITCH", &nb_angles_value, AT(view.turn), COMMON,
      "how the shape is turned; 0,0 is head-on" },
    { "color", 0, NB_FOR_PREVIEW, "FILE", &nb_text_value, AT(view.colour_file), COMMON,
      "a colour map" },
    { "sheet", 0, NB_FOR_PREVIEW, NULL, &nb_switch_value, AT(view.sheet), COMMON,
      "heights, normals, mips and lit views in one picture" },
    { "picture", 0, NB_FOR_PREVIEW, "WxH", &nb_picture_value, AT(view.size), COMMON,
      "its size in pixels (1024x1024)" },
    { "shading", 0, NB_FOR_PREVIEW, "S", &nb_shading_value, AT(view.shading), RARE,
      "phong, gouraud or flat (phong)" },
    { "filter", 0, NB_FOR_PREVIEW, "F", &nb_filter_value, AT(view.filter), RARE,
      "trilinear, bilinear or nearest (trilinear)" },
    { "wireframe", 0, NB_FOR_PREVIEW, NULL, &nb_switch_value, AT(view.wireframe), RARE,
      "draw the triangles' edges" },
    { "show-normals", 0, NB_FOR_PREVIEW, NULL, &nb_switch_value, AT(view.show_normals), RARE,
      "draw the vertices and their normals" },
    { "grid", 0, SEEING, "N", &nb_count_value, AT(view.grid), NB_FOR_MESH,
      "how many cells span the map" },
    { "weight", 0, SEEING, "W", &nb_weight_value, AT(view.weight), NB_FOR_MESH,
      "faces count by angle, area or uniform (angle)" },
    { "crease", 0, SEEING, "DEGREES", &nb_number_value, AT(view.crease), NB_FOR_MESH,
      "sharper edges stay sharp (60 for models, else 180)" },
    { "recursive", 'r', WRITING | NB_FOR_CHECK, NULL, &nb_switch_value, AT(recursive), COMMON,
      "look in subfolders too" },
    { "include", 0, WRITING | NB_FOR_CHECK, "PATTERN", &nb_patterns_value, AT(include), RARE,
      "take only these files, whatever their names say" },
    { "exclude", 0, WRITING | NB_FOR_CHECK, "PATTERN", &nb_patterns_value, AT(exclude), RARE,
      "leave these files and folders out" },
    { "dry-run", 'n', BATCHES, NULL, &nb_switch_value, AT(options.dry_run), IN_BUILD,
      "say what would be written" },
    { "watch", 0, BATCHES, NULL, &nb_switch_value, AT(watch), IN_BUILD,
      "keep running, and rebake what is saved" },
    { "depfile", 0, BATCHES, "FILE", &nb_text_value, AT(depfile), IN_BUILD,
      "write rules for Make and Ninja; touch what is current" },
    { "shard", 0, BATCHES | NB_FOR_CHECK, "I/N", &nb_shard_value, AT(shard), IN_BUILD,
      "do only part I of N, counting from 1" },
    { "memory", 0, BATCHES | NB_FOR_CHECK, "MB", &nb_count_value, AT(options.control.megabytes), RARE,
      "start no more files at once than fit in this (2048)" },
    { "overwrite", 0, WRITING, NULL, &nb_switch_value, AT(options.overwrite), RARE,
      "replace files that normbake did not write" },
    { "rebuild", 0, WRITING, NULL, &nb_switch_value, AT(options.rebuild), IN_BUILD,
      "write outputs even if they are current" },
    { "max-texels", 0, NB_FOR_ALL | NB_FOR_RECIPE, "N", &nb_texels_value, AT(options.max_texels), RARE,
      "refuse larger inputs (2147483648)" },
    { "threads", 'j', NB_FOR_ALL, "N", &nb_count_value, AT(options.control.threads), RARE,
      "use at most N threads (one a core)" },
    { "quiet", 'q', NB_FOR_ALL, NULL, &nb_switch_value, AT(quiet), RARE,
      "print only errors" },
    { "json", 0, NB_FOR_ALL, NULL, &nb_switch_value, AT(json), IN_BUILD,
      "print one JSON object a file" },
    { "version", 0, NB_FOR_ALL, NULL, &nb_switch_value, AT(version), RARE,
      "print the version" },
    { "help", 'h', NB_FOR_ALL, NULL, &nb_switch_value, AT(help), RARE,
      "the common options, with examples" },
    { "help-all", 0, NB_FOR_ALL, NULL, &nb_switch_value, AT(help_all), NB_FOR_ALL,
      "every option" },
    { 0 },
};
// clang-format on

bool nb_set_option(nb_settings *settings, const nb_option *option, const char *text, nb_error *error)
{
    if (option->kind->parse(option->kind, (char *)settings + option->offset, text))
        return true;
    char expected[512];
    nb_describe_value(option->kind, expected, sizeof expected);
    return nb_fail(error, NB_ERROR_ARGUMENT, "--%s takes %s, not '%s'", option->name, expected, text);
}

bool nb_override_option(nb_settings *settings, const nb_option *option, const char *text, nb_error *error)
{
    nb_options *options = &settings->options;
    if (strcmp(option->name, "strength") == 0)
        options->depth = options->depth_metres = options->size_x = options->size_y = NAN;
    else if (option->kind == &nb_depth_value || option->kind == &nb_size_value)
        options->strength = NAN;
    return nb_set_option(settings, option, text, error);
}
