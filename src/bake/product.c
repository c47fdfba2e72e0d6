#include "bake/product.h"

#include "bake/presets.h"
#include "base/path.h"

#include <stdio.h>
#include <string.h>

const char *nb_map_name(nb_map_kind kind)
{
    static const char *const names[NB_MAP_KIND_COUNT] = { "normal", "roughness", "ao", "curvature",
                                                          "height" };
    return (size_t)kind < NB_COUNT(names) ? names[kind] : NULL;
}

/* Appends to a list that is separated by commas. */
static void add_to_list(char *list, size_t size, const char *name)
{
    const size_t length = strlen(list);
    (void)snprintf(list + length, size - length, "%s%s", length ? ", " : "", name);
}

static bool can_hold(const nb_container *container, nb_format format)
{
    return nb_codec_of(format) && (!container || container->holds(nb_codec_of(format)));
}

static const nb_container *suitable_container(const nb_options *options, nb_map_kind kind)
{
    const nb_format format =
        kind != NB_MAP_NORMAL && options->map_format ? options->map_format : options->format;
    const nb_type types[] = { options->zstd ? NB_TYPE_KTX2 : nb_preset_type(options->preset), NB_TYPE_PNG,
                              NB_TYPE_DDS };
    for (size_t i = 0; i < NB_COUNT(types); i++)
        if (types[i] && (!format || can_hold(nb_container_of(types[i]), format)))
            return nb_container_of(types[i]);
    return &nb_ktx2_container;
}

const nb_container *nb_choose_container(const nb_options *options, nb_map_kind kind, const char *path,
                                        nb_error *error)
{
    const char *extension = path ? nb_extension(path) : "";
    const nb_container *container = *extension ? nb_container_named(extension + 1) : NULL;
    if (!container && (options->type || !*extension))
        container = options->type ? nb_container_of(options->type) : suitable_container(options, kind);
    if (container)
        return container;

    char types[128] = "";
    for (int other = 1; nb_type_name((nb_type)other); other++)
        add_to_list(types, sizeof types, nb_type_name((nb_type)other));
    nb_set_error(error, NB_ERROR_ARGUMENT,
                 "not a type that normbake writes; choose from %s, or end a folder with /", types);
    nb_name_error(error, options->type || !path ? "--type" : path);
    return NULL;
}

static nb_format normal_format(const nb_options *options, const nb_container *container)
{
    const bool has_alpha = options->alpha != NB_ALPHA_NONE;
    const nb_format of_preset = nb_preset_format(options->preset, has_alpha);
    if (options->format)
        return options->format;
    if (container && can_hold(container, of_preset))
        return of_preset;
    return container && (!has_alpha || !can_hold(container, NB_FORMAT_RGBA8)) ? container->opaque_format
                                                                              : NB_FORMAT_RGBA8;
}

/* As deep, or as compressed, as the normal map. */
static nb_format one_channel_format(const nb_options *options, const nb_container *container)
{
    if (options->operation == NB_HEIGHT && !options->map_format)
        return can_hold(container, NB_FORMAT_R16) || !can_hold(container, NB_FORMAT_R32F) ? NB_FORMAT_R16
                                                                                          : NB_FORMAT_R32F;
    const nb_codec *normals = nb_codec_of(normal_format(options, container));
    if (options->map_format || !container || !normals)
        return options->map_format ? options->map_format : NB_FORMAT_R8;
    const bool is_bc = normals->block_side > 1 && nb_dds_container.holds(normals);
    const nb_format formats[] = { is_bc                 ? NB_FORMAT_BC4
                                  : normals->bits == 32 ? NB_FORMAT_R32F
                                                        : NB_FORMAT_DEFAULT,
                                  normals->bits > 8 ? NB_FORMAT_R16 : NB_FORMAT_R8, NB_FORMAT_R8 };
    for (size_t i = 0; i < NB_COUNT(formats); i++)
        if (can_hold(container, formats[i]))
            return formats[i];
    return NB_FORMAT_R32F;
}

static bool check_format(const nb_product *product, const nb_options *options, nb_error *error)
{
    const nb_codec *codec = product->texture.codec;
    const bool is_normal = product->kind == NB_MAP_NORMAL;
    if (is_normal == (nb_channel_count(codec) == 1))
        return nb_fail(error, NB_ERROR_ARGUMENT, "a %s map cannot be stored as %s",
                       nb_map_name(product->kind), codec->name);
    if (is_normal && options->alpha != NB_ALPHA_NONE && !nb_has_spare_alpha(codec))
        return nb_fail(error, NB_ERROR_ARGUMENT,
                       "--alpha needs a format with alpha, such as rgba8 or bc3; %s has none to spare",
                       codec->name);
    if (is_normal && options->dither && !product->dithers)
        return nb_fail(error, NB_ERROR_ARGUMENT, "--dither is for uncompressed 8-bit formats, not %s",
                       codec->name);
    if (is_normal && options->zstd && !product->texture.zstd)
        return nb_fail(error, NB_ERROR_ARGUMENT, "--zstd is for KTX2 files only");
    if (can_hold(product->container, codec->format))
        return true;

    char formats[256] = "";
    for (int other = 1; nb_format_name((nb_format)other); other++)
        if (can_hold(product->container, (nb_format)other) &&
            is_normal == (nb_format_channels((nb_format)other) > 1))
            add_to_list(formats, sizeof formats, nb_format_name((nb_format)other));
    return nb_fail(error, NB_ERROR_ARGUMENT,
                   "a .%s file cannot hold %s; choose another type, or a --format from %s",
                   product->container->name, codec->name, formats);
}

bool nb_plan_product(nb_product *product, const nb_options *options, nb_map_kind kind,
                     const nb_container *container, nb_error *error)
{
    const nb_codec *codec =
        nb_codec_of((kind == NB_MAP_NORMAL ? normal_format : one_channel_format)(options, container));
    if (!codec)
        return nb_fail(error, NB_ERROR_ARGUMENT, "--format has no choice of that number");
    /* Mips are all that a roughness map is baked for. */
    const bool has_mips = (container && container->holds_mips) || kind == NB_MAP_ROUGHNESS;
    *product = (nb_product){
        .kind = kind,
        .value = (const nb_alpha[]){ options->alpha, NB_ALPHA_ROUGHNESS, NB_ALPHA_AO, NB_ALPHA_CURVATURE,
                                     NB_ALPHA_HEIGHT }[kind],
        .container = container,
        .texture = { .codec = codec,
                     .effort = options->effort,
                     .dx10 = options->dx10 && container == &nb_dds_container,
                     .zstd = options->zstd && container == &nb_ktx2_container },
        .most_levels = options->mips ? options->mips
                       : has_mips    ? NB_ALL_MIPS
                                     : 1,
        .dithers = options->dither && codec->block_side == 1 && codec->bits == 8,
    };
    return check_format(product, options, error);
}
