/* The DDS header, as byte offsets and flags. */
#ifndef NB_FORMATS_DDS_H
#define NB_FORMATS_DDS_H

#include <stdint.h>

#define NB_FOURCC(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define NB_DDS_MAGIC NB_FOURCC('D', 'D', 'S', ' ')
#define NB_DDS_DX10 NB_FOURCC('D', 'X', '1', '0')

enum {
    NB_DDS_SIZE = 4,
    NB_DDS_FLAGS = 8,
    NB_DDS_HEIGHT = 12,
    NB_DDS_WIDTH = 16,
    NB_DDS_PITCH = 20,
    NB_DDS_DEPTH = 24,
    NB_DDS_LEVELS = 28,
    NB_DDS_RESERVED = 32,
    NB_DDS_FORMAT_SIZE = 76,
    NB_DDS_FORMAT_FLAGS = 80,
    NB_DDS_FOURCC = 84,
    NB_DDS_BITS = 88,
    NB_DDS_MASKS = 92,
    NB_DDS_CAPS = 108,
    NB_DDS_CAPS2 = 112,
    NB_DDS_HEADER = 128,
    NB_DDS_DXGI = 128,
    NB_DDS_DIMENSION = 132,
    NB_DDS_MISC = 136,
    NB_DDS_ARRAY_SIZE = 140,
    NB_DDS_DX10_HEADER = 148
};

enum {
    NB_DDS_HAS_ALPHA = 0x1,
    NB_DDS_ONLY_ALPHA = 0x2,
    NB_DDS_HAS_FOURCC = 0x4,
    NB_DDS_RGB = 0x40,
    NB_DDS_LUMINANCE = 0x20000,
    NB_DDS_SIGNED = 0x80000
};

#endif
