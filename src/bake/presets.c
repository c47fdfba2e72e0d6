#include "bake/presets.h"

#include <math.h>

enum {
    NEEDS_WHOLE_BLOCKS = 1 << 0,
    LIKES_POW2 = 1 << 1,
    MIPS_NEED_POW2 = 1 << 2, /* In a DDS, and a whole chain too. */
    LARGEST_GPU_SIDE = 16384,
    USUAL_WEBGPU_SIDE = 8192
};

typedef struct target_needs {
    const char *name;
    nb_y y;
    nb_type type;
    nb_format format;
    unsigned rules;
    uint32_t largest_side;
    nb_edge edge;
} target_needs;

// clang-format off
static const target_needs presets[] = {
    [NB_PRESET_NONE]   = { 0 },
    [NB_PRESET_D3DX]   = { "d3dx", NB_Y_DOWN, NB_TYPE_DDS, NB_FORMAT_RGBA8, NEEDS_WHOLE_BLOCKS, LARGEST_GPU_SIDE,
                           .edge = NB_EDGE_WRAP },
    [NB_PRESET_UNREAL] = { "unreal", NB_Y_DOWN, NB_TYPE_PNG, .rules = LIKES_POW2 },
    [NB_PRESET_UNITY]  = { "unity", NB_Y_UP, NB_TYPE_PNG, .rules = LIKES_POW2 | NEEDS_WHOLE_BLOCKS,
                           .largest_side = LARGEST_GPU_SIDE },
    [NB_PRESET_GODOT]  = { "godot", NB_Y_UP, NB_TYPE_DDS, NB_FORMAT_BC5, NEEDS_WHOLE_BLOCKS | MIPS_NEED_POW2,
                           .largest_side = LARGEST_GPU_SIDE },
    [NB_PRESET_GLTF]   = { "gltf", NB_Y_UP, .type = NB_TYPE_PNG },
    [NB_PRESET_SPRITE] = { "sprite", NB_Y_UP, NB_TYPE_PNG, .edge = NB_EDGE_OPEN },
    [NB_PRESET_WEBGPU] = { "webgpu", NB_Y_UP, NB_TYPE_KTX2, NB_FORMAT_BC5, NEEDS_WHOLE_BLOCKS,
                           .largest_side = LARGEST_GPU_SIDE },
};
// clang-format on

static const target_needs *preset_of(nb_preset preset)
{
    return &presets[(size_t)preset < NB_COUNT(presets) ? preset : NB_PRESET_NONE];
}

const char *nb_preset_name(nb_preset preset)
{
    return preset_of(preset)->name;
}

void nb_apply_preset(nb_options *options)
{
    const target_needs *wanted = preset_of(options->preset);
    options->y = options->y ? options->y : wanted->y;
    options->edge_x = options->edge_x ? options->edge_x : wanted->edge;
    options->edge_y = options->edge_y ? options->edge_y : wanted->edge;
    if (options->preset != NB_PRESET_SPRITE)
        return;
    options->mask = options->mask ? options->mask : NB_MASK_ALPHA;
    const nb_codec *codec = nb_codec_of(options->format);
    if (!options->alpha && (!codec || nb_has_spare_alpha(codec)))
        options->alpha = NB_ALPHA_SOURCE;
    if (isnan(options->strength) && isnan(options->depth) && isnan(options->size_x))
        options->strength = 4;
}

nb_type nb_preset_type(nb_preset preset)
{
    return preset_of(preset)->type;
}

nb_format nb_preset_format(nb_preset preset, bool has_alpha)
{
    const nb_format format = preset_of(preset)->format;
    return has_alpha && format == NB_FORMAT_BC5 ? NB_FORMAT_BC3 : format;
}

bool nb_check_for_target(const nb_options *options, const nb_container *container, const nb_texture *texture,
                         unsigned *notes, nb_error *error)
{
    const target_needs *target = preset_of(options->preset);
    const uint32_t width = texture->width;
    const uint32_t height = texture->height;
    const unsigned side = texture->codec->block_side;
    const bool is_pow2 = (width & (width - 1)) == 0 && (height & (height - 1)) == 0;
    const bool has_whole_blocks = nb_round_up(width, side) == width && nb_round_up(height, side) == height;
    const bool has_fussy_mips =
        target->rules & MIPS_NEED_POW2 && container == &nb_dds_container && texture->levels > 1;

    const char *refusal = NULL;
    if (target->largest_side && NB_MAX(width, height) > target->largest_side)
        refusal = "a side over 16384; use --resize";
    else if (has_fussy_mips && !is_pow2)
        refusal = "mips in a DDS whose sides are not powers of two; use --resize pow2, or --type png";
    else if (has_fussy_mips && texture->levels < nb_level_count(width, height))
        refusal = "part of a mip chain; use --mips all or none";
    else if (target->rules & NEEDS_WHOLE_BLOCKS && !has_whole_blocks)
        refusal = side == 4 ? "sides that are not whole blocks; use --resize mult4"
                            : "sides that are not whole blocks; use --resize WxH";
    if (refusal)
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "the output would be %ux%u, and %s refuses %s", width,
                       height, target->name, refusal);

    *notes |= has_whole_blocks ? 0 : NB_NOTE_PARTIAL_BLOCKS;
    *notes |= target->rules & LIKES_POW2 && !is_pow2 ? NB_NOTE_NOT_POW2 : 0;
    *notes |= options->preset == NB_PRESET_UNITY && options->alpha != NB_ALPHA_NONE ? NB_NOTE_UNITY_ALPHA : 0;
    *notes |= options->preset == NB_PRESET_WEBGPU && NB_MAX(width, height) > USUAL_WEBGPU_SIDE
                  ? NB_NOTE_WEBGPU_LIMIT
                  : 0;
    return true;
}
