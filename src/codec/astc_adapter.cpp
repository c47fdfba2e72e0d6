#include "codec/astc_adapter.h"

#include <astcenc.h>
#include <new>

namespace
{
size_t bytes_of(unsigned width, unsigned side)
{
    return static_cast<size_t>((width + side - 1) / side) * 16;
}
} // namespace

nb_astcenc *nb_astcenc_create(unsigned block_side, float quality)
{
    astcenc_config config;
    astcenc_context *context = nullptr;
    try {
        if (astcenc_config_init(ASTCENC_PRF_LDR, block_side, block_side, 1, quality, ASTCENC_FLG_MAP_NORMAL,
                                &config) == ASTCENC_SUCCESS &&
            astcenc_context_alloc(&config, 1, &context) == ASTCENC_SUCCESS)
            return context;
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
    return nullptr;
}

void nb_astcenc_destroy(nb_astcenc *context)
{
    astcenc_context_free(context);
}

// These two fail only on wrong arguments.

void nb_astcenc_compress(nb_astcenc *context, float *texels, unsigned width, unsigned side, uint8_t *blocks)
{
    void *slice = texels;
    astcenc_image image = { width, side, 1, ASTCENC_TYPE_F32, &slice };
    const astcenc_swizzle swizzle = { ASTCENC_SWZ_R, ASTCENC_SWZ_R, ASTCENC_SWZ_R, ASTCENC_SWZ_G };
    astcenc_compress_image(context, &image, &swizzle, blocks, bytes_of(width, side), 0);
    astcenc_compress_reset(context);
}

void nb_astcenc_decompress(nb_astcenc *context, float *texels, unsigned width, unsigned side,
                           const uint8_t *blocks)
{
    void *slice = texels;
    astcenc_image image = { width, side, 1, ASTCENC_TYPE_F32, &slice };
    const astcenc_swizzle swizzle = { ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A };
    astcenc_decompress_image(context, blocks, bytes_of(width, side), &image, &swizzle, 0);
    astcenc_decompress_reset(context);
}
