#include "cli/file_kinds.h"

#include "base/path.h"
#include "base/words.h"

static const char *const extensions[] = { ".png",  ".tif", ".tiff", ".exr", ".psd", ".psb", ".jpg", ".jpeg",
                                          ".tga",  ".bmp", ".hdr",  ".pgm", ".ppm", ".pnm", ".pfm", ".dds",
                                          ".ktx2", ".raw", ".r8",   ".r16", ".r32", NULL };
static const char *const other_words[] = {
    "color",        "colour",    "col",       "basecolor", "albedo",           "diffuse",    "diff",
    "roughness",    "metalness", "metallic",  "gloss",     "glossiness",       "smoothness", "spec",
    "specular",     "refl",      "ao",        "occlusion", "ambientocclusion", "arm",        "orm",
    "opacity",      "alpha",     "mask",      "emission",  "emissive",         "curvature",  "cavity",
    "translucency", "preview",   "thumbnail", NULL
};
/* These also name materials, as in rough_wood and metal_plate, so they count only after the first word. */
static const char *const later_words[] = { "rough", "metal", NULL };

nb_file_kind nb_kind_of_file(const char *path)
{
    const char *extension = nb_extension(path);
    const nb_text stem = { nb_file_name(path), (size_t)(extension - nb_file_name(path)) };
    if (!nb_is_one_of(nb_text_of(extension), extensions))
        return NB_NO_IMAGE;
    nb_file_kind kind = NB_UNNAMED_IMAGE;
    bool says_height = false;
    for (nb_text word = nb_next_word(stem, NULL); word.length > 0; word = nb_next_word(stem, &word)) {
        /* In speed_bump_Color the last such word is the one that counts. */
        const bool is_other = nb_is_one_of(word, other_words) ||
                              (word.start > stem.start && !says_height && nb_is_one_of(word, later_words));
        says_height |= nb_is_one_of(word, nb_height_words);
        kind = nb_is_one_of(word, nb_height_words)   ? NB_HEIGHT_MAP
               : nb_is_one_of(word, nb_normal_words) ? NB_NORMAL_MAP
               : is_other                            ? NB_OTHER_MAP
                                                     : kind;
    }
    return kind;
}

nb_file_kind nb_sought_kind(const nb_options *options)
{
    return options->operation == NB_BAKE ? NB_HEIGHT_MAP : NB_NORMAL_MAP;
}

bool nb_is_own_output(const char *path, const nb_options *options)
{
    nb_origin origin;
    return nb_read_origin(path, &origin) &&
           (origin.operation == options->operation ||
            origin.kind != (options->operation == NB_BAKE ? NB_MAP_HEIGHT : NB_MAP_NORMAL));
}
