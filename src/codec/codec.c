#include "codec/codec.h"

#include "codec/texel_kernels.h"

static const nb_codec codecs[] = {
    { NB_FORMAT_RGBA8, "rgba8", 1, 4, 4, 8, false, { NB_EACH_ISA(nb_encode_rgba8) } },
    { NB_FORMAT_RGB8, "rgb8", 1, 3, 3, 8, false, { NB_EACH_ISA(nb_encode_rgb8) } },
    { NB_FORMAT_RG8, "rg8", 1, 2, 2, 8, false, { NB_EACH_ISA(nb_encode_rg8) } },
    { NB_FORMAT_RG16, "rg16", 1, 4, 2, 16, false, { NB_EACH_ISA(nb_encode_rg16) } },
    { NB_FORMAT_RGB16, "rgb16", 1, 6, 3, 16, false, { NB_EACH_ISA(nb_encode_rgb16) } },
    { NB_FORMAT_RGBA16, "rgba16", 1, 8, 4, 16, false, { NB_EACH_ISA(nb_encode_rgba16) } },
    { NB_FORMAT_RGBA16F, "rgba16f", 1, 8, 4, 16, true, { NB_EACH_ISA(nb_encode_rgba16f) } },
    { NB_FORMAT_RGBA32F, "rgba32f", 1, 16, 4, 32, true, { NB_EACH_ISA(nb_encode_rgba32f) } },
};

const nb_codec *nb_codec_of(nb_format format)
{
    for (size_t i = 0; i < NB_COUNT(codecs); i++)
        if (codecs[i].format == format)
            return &codecs[i];
    return NULL;
}

const char *nb_format_name(nb_format format)
{
    const nb_codec *codec = nb_codec_of(format);
    return codec ? codec->name : NULL;
}

size_t nb_level_size(nb_format format, uint32_t width, uint32_t height, unsigned level)
{
    const nb_codec *codec = nb_codec_of(format == NB_FORMAT_DEFAULT ? NB_FORMAT_RGBA8 : format);
    if (!codec)
        return 0;
    return nb_row_bytes(codec, nb_level_side(width, level)) *
           nb_divide_up(nb_level_side(height, level), codec->block_side);
}
