#include "formats/texture_ids.h"

#include "formats/dds.h"

#include <string.h>

#define RGB(...) .flags = NB_DDS_RGB, .masks = { __VA_ARGS__ }
#define RGBA(...) .flags = NB_DDS_RGB | NB_DDS_HAS_ALPHA, .masks = { __VA_ARGS__ }
#define GREY(...) .flags = NB_DDS_LUMINANCE, .masks = { __VA_ARGS__ }
#define SIGNED(...) .flags = NB_DDS_SIGNED, .masks = { __VA_ARGS__ }
#define CODE(...) .fourcc = NB_FOURCC(__VA_ARGS__)
#define SRGB .is_srgb = true

// clang-format off
const nb_texture_ids nb_texture_id_table[] = {
    { "rgba8",   37, 28, RGBA(0xFF, 0xFF00, 0xFF0000, 0xFF000000) },
    { "rgba8",   43, 29, SRGB },
    { "rgb8",    23, 0, RGB(0xFF, 0xFF00, 0xFF0000) },
    { "rgb8",    29, 0, SRGB },
    { "rg8",     16, .dxgi = 49 }, /* Its legacy form would mean grey and alpha. */
    { "r8",      9, 61, GREY(0xFF) },
    { "r8",      15, 0, SRGB },
    { "r8",      0, .dxgi = 65 },  /* Alpha alone. */
    { "rgba16",  91, 11, .fourcc = 36 },
    { "rgb16",   84, .dxgi = 0 },
    { "rg16",    77, 35, RGB(0xFFFF, 0xFFFF0000) },
    { "r16",     70, 56, GREY(0xFFFF) },
    { "rgba16f", 97, 10, .fourcc = 113 },
    { "rgba32f", 109, 2, .fourcc = 116 },
    { "r32f",    100, 41, .fourcc = 114 },
    { "bc5",     141, 83, CODE('A', 'T', 'I', '2') },
    { "bc5",     CODE('B', 'C', '5', 'U') },
    { "bc5",     CODE('A', '2', 'X', 'Y') },
    { "bc5s",    142, 84, CODE('B', 'C', '5', 'S') },
    { "bc4",     139, 80, CODE('A', 'T', 'I', '1') },
    { "bc4",     CODE('B', 'C', '4', 'U') },
    { "bc3",     137, 77, CODE('D', 'X', 'T', '5') },
    { "bc3",     138, 78, SRGB },
    { "bc3n",    137, 77, CODE('D', 'X', 'T', '5') },
    { "astc4x4", 157, .dxgi = 0 },
    { "astc4x4", 158, 0, SRGB },
    { "astc6x6", 165, .dxgi = 0 },
    { "astc6x6", 166, 0, SRGB },
    { "bgra8",   44, 87, RGBA(0xFF0000, 0xFF00, 0xFF, 0xFF000000) },
    { "bgra8",   50, 91, SRGB },
    { "bgrx8",   0, 88, RGB(0xFF0000, 0xFF00, 0xFF) },
    { "bgrx8",   0, 93, SRGB },
    { "bgr8",    30, 0, RGB(0xFF0000, 0xFF00, 0xFF) },
    { "la8",     .flags = NB_DDS_LUMINANCE | NB_DDS_HAS_ALPHA, .masks = { 0xFF, 0, 0, 0xFF00 } },
    { "r8s",     10, .dxgi = 63 },
    { "rg8s",    17, 51, SIGNED(0xFF, 0xFF00) },
    { "rgba8s",  38, 31, SIGNED(0xFF, 0xFF00, 0xFF0000, 0xFF000000) },
    { "r16s",    71, .dxgi = 58 },
    { "rg16s",   78, 37, SIGNED(0xFFFF, 0xFFFF0000) },
    { "rgba16s", 92, 13, .fourcc = 110 },
    { "r16f",    76, 54, .fourcc = 111 },
    { "rg16f",   83, 34, .fourcc = 112 },
    { "rg32f",   103, 16, .fourcc = 115 },
    { "rgb32f",  106, .dxgi = 6 },
    { "rgb10a2", 64, .dxgi = 24 },
    { "b5g6r5",  4, .dxgi = 85 },
    { "bc1",     133, 71, CODE('D', 'X', 'T', '1') },
    { "bc1",     134, 72, SRGB },
    { "bc1",     131, .dxgi = 0 },
    { "bc1",     132, 0, SRGB },
    { "bc2",     135, 74, CODE('D', 'X', 'T', '3') },
    { "bc2",     136, 75, SRGB },
    { "bc4s",    140, 81, CODE('B', 'C', '4', 'S') },
    { 0 },
};
// clang-format on

const nb_texture_ids *nb_ids_of(const nb_codec *codec)
{
    const nb_texture_ids *ids = nb_texture_id_table;
    while (ids->codec && strcmp(ids->codec, codec->name) != 0)
        ids++;
    return ids;
}

const char *nb_unread_dxgi_name(uint32_t dxgi)
{
    return dxgi >= 94 && dxgi <= 96 ? "BC6H" : dxgi >= 97 && dxgi <= 99 ? "BC7" : NULL;
}

const char *nb_unread_vulkan_name(uint32_t vulkan)
{
    static const struct {
        uint32_t first, last;
        const char *name;
    } families[] = { { 0, 0, "Basis Universal" }, { 143, 144, "BC6H" },
                     { 145, 146, "BC7" },         { 147, 152, "ETC2" },
                     { 153, 156, "EAC" },         { 157, 184, "ASTC of this block size" } };
    for (size_t i = 0; i < NB_COUNT(families); i++)
        if (vulkan >= families[i].first && vulkan <= families[i].last)
            return families[i].name;
    return NULL;
}
