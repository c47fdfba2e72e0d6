#include "codec/codec.h"

#include "codec/astc.h"
#include "codec/bc_kernels.h"
#include "codec/decoders.h"
#include "codec/texel_kernels.h"

#include <string.h>

#define PLAIN(bytes, order, normal, number, bits) \
    1, bytes, order, normal, number, bits, .decode = nb_decode_texels
#define ENCODER(name) .encode = { NB_EACH_ISA(nb_encode_##name) }
#define ASTC(side)                                                                                           \
    side, 16, "rgba", "ra", NB_UNORM, 8, nb_decode_astc, { nb_encode_astc, nb_encode_astc, nb_encode_astc }, \
        .open = nb_open_astc, .close = nb_close_astc
#define READ_ONLY NB_FORMAT_DEFAULT

// clang-format off
static const nb_codec codecs[] = {
    { "rgba8",   NB_FORMAT_RGBA8,   PLAIN(4, "rgba", "rgb", NB_UNORM, 8),   ENCODER(rgba8) },
    { "bgra8",   NB_FORMAT_BGRA8,   PLAIN(4, "bgra", "rgb", NB_UNORM, 8),   ENCODER(bgra8) },
    { "rgb8",    NB_FORMAT_RGB8,    PLAIN(3, "rgb", "rgb", NB_UNORM, 8),    ENCODER(rgb8) },
    { "rg8",     NB_FORMAT_RG8,     PLAIN(2, "rg", "rg", NB_UNORM, 8),      ENCODER(rg8) },
    { "r8",      NB_FORMAT_R8,      PLAIN(1, "r", "", NB_UNORM, 8),         ENCODER(r8) },
    { "rgba16",  NB_FORMAT_RGBA16,  PLAIN(8, "rgba", "rgb", NB_UNORM, 16),  ENCODER(rgba16) },
    { "rgb16",   NB_FORMAT_RGB16,   PLAIN(6, "rgb", "rgb", NB_UNORM, 16),   ENCODER(rgb16) },
    { "rg16",    NB_FORMAT_RG16,    PLAIN(4, "rg", "rg", NB_UNORM, 16),     ENCODER(rg16) },
    { "r16",     NB_FORMAT_R16,     PLAIN(2, "r", "", NB_UNORM, 16),        ENCODER(r16) },
    { "rgba16f", NB_FORMAT_RGBA16F, PLAIN(8, "rgba", "rgb", NB_FLOAT, 16),  ENCODER(rgba16f) },
    { "rgba32f", NB_FORMAT_RGBA32F, PLAIN(16, "rgba", "rgb", NB_FLOAT, 32), ENCODER(rgba32f) },
    { "r32f",    NB_FORMAT_R32F,    PLAIN(4, "r", "", NB_FLOAT, 32),        ENCODER(r32f) },
    { "bc5",     NB_FORMAT_BC5,     4, 16, "rg", "rg", NB_UNORM, 8,    nb_decode_bc4_bc5, ENCODER(bc5) },
    { "bc5s",    NB_FORMAT_BC5S,    4, 16, "rg", "rg", NB_SNORM, 8,    nb_decode_bc4_bc5, ENCODER(bc5) },
    { "bc4",     NB_FORMAT_BC4,     4, 8, "r", "", NB_UNORM, 8,        nb_decode_bc4_bc5, ENCODER(bc4) },
    { "bc3",     NB_FORMAT_BC3,     4, 16, "rgba", "rgb", NB_UNORM, 8, nb_decode_bc3,     ENCODER(bc3) },
    { "bc3n",    NB_FORMAT_BC3N,    4, 16, "rgba", "ag", NB_UNORM, 8,  nb_decode_bc3,     ENCODER(bc3n) },
    { "astc4x4", NB_FORMAT_ASTC4X4, ASTC(4) },
    { "astc6x6", NB_FORMAT_ASTC6X6, ASTC(6) },

    { "bgrx8",   READ_ONLY, PLAIN(4, "bgrx", "rgb", NB_UNORM, 8) },
    { "bgr8",    READ_ONLY, PLAIN(3, "bgr", "rgb", NB_UNORM, 8) },
    { "la8",     READ_ONLY, PLAIN(2, "ra", "", NB_UNORM, 8) },
    { "r8s",     READ_ONLY, PLAIN(1, "r", "", NB_SNORM, 8) },
    { "rg8s",    READ_ONLY, PLAIN(2, "rg", "rg", NB_SNORM, 8) },
    { "rgba8s",  READ_ONLY, PLAIN(4, "rgba", "rgb", NB_SNORM, 8) },
    { "r16s",    READ_ONLY, PLAIN(2, "r", "", NB_SNORM, 16) },
    { "rg16s",   READ_ONLY, PLAIN(4, "rg", "rg", NB_SNORM, 16) },
    { "rgba16s", READ_ONLY, PLAIN(8, "rgba", "rgb", NB_SNORM, 16) },
    { "r16f",    READ_ONLY, PLAIN(2, "r", "", NB_FLOAT, 16) },
    { "rg16f",   READ_ONLY, PLAIN(4, "rg", "rg", NB_FLOAT, 16) },
    { "rg32f",   READ_ONLY, PLAIN(8, "rg", "rg", NB_FLOAT, 32) },
    { "rgb32f",  READ_ONLY, PLAIN(12, "rgb", "rgb", NB_FLOAT, 32) },
    { "rgb10a2", READ_ONLY, 1, 4, "rgba", "rgb", NB_UNORM, 10, nb_decode_masked,
                 .masks = { 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000 } },
    { "b5g6r5",  READ_ONLY, 1, 2, "rgb", "rgb", NB_UNORM, 5, nb_decode_masked, .masks = { 0xF800, 0x7E0, 0x1F } },
    { "bc1",     READ_ONLY, 4, 8, "rgba", "rgb", NB_UNORM, 8,  .decode = nb_decode_bc1 },
    { "bc2",     READ_ONLY, 4, 16, "rgba", "rgb", NB_UNORM, 8, .decode = nb_decode_bc2 },
    { "bc4s",    READ_ONLY, 4, 8, "r", "", NB_SNORM, 8,        .decode = nb_decode_bc4_bc5 },
};
// clang-format on

const nb_codec *nb_codec_of(nb_format format)
{
    for (size_t i = 0; format != NB_FORMAT_DEFAULT && i < NB_COUNT(codecs); i++)
        if (codecs[i].format == format)
            return &codecs[i];
    return NULL;
}

const nb_codec *nb_codec_named(const char *name)
{
    for (size_t i = 0; i < NB_COUNT(codecs); i++)
        if (strcmp(codecs[i].name, name) == 0)
            return &codecs[i];
    return NULL;
}

unsigned nb_channel_count(const nb_codec *codec)
{
    return (unsigned)strlen(codec->order);
}

bool nb_has_spare_alpha(const nb_codec *codec)
{
    return strchr(codec->order, 'a') && !strchr(codec->normal, 'a');
}

nb_component nb_component_of(char channel)
{
    return channel == 'r' ? NB_X : channel == 'g' ? NB_Y : channel == 'b' ? NB_Z : NB_VALUE;
}

bool nb_coder_open(nb_coder *coder, const nb_codec *codec, nb_effort effort, uint32_t width, nb_error *error)
{
    *coder = (nb_coder){ .codec = codec, .effort = effort };
    return !codec->open || codec->open(coder, width, error);
}

void nb_coder_close(nb_coder *coder)
{
    if (coder->state)
        coder->codec->close(coder);
    *coder = (nb_coder){ 0 };
}

void nb_unpack_normals(const nb_codec *codec, bool is_biased, const nb_row *row, size_t width, nb_isa isa)
{
    const float *stored[3] = { NULL };
    for (int axis = 0; axis < 3 && codec->normal[axis]; axis++)
        stored[axis] = row->of[nb_component_of(codec->normal[axis])];
    NB_FOR_ISA(nb_unbias, isa)(row, stored, is_biased ? 2 : 1, is_biased ? -1 : 0, width);
}

const char *nb_format_name(nb_format format)
{
    const nb_codec *codec = nb_codec_of(format);
    return codec ? codec->name : NULL;
}

unsigned nb_format_channels(nb_format format)
{
    const nb_codec *codec = nb_codec_of(format);
    return codec ? nb_channel_count(codec) : 0;
}

size_t nb_level_size(nb_format format, uint32_t width, uint32_t height, unsigned level)
{
    const nb_codec *codec = nb_codec_of(format == NB_FORMAT_DEFAULT ? NB_FORMAT_RGBA8 : format);
    return codec ? nb_image_bytes(codec, nb_level_side(width, level), nb_level_side(height, level)) : 0;
}
