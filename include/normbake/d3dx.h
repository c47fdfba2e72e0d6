/* For code that called D3DXComputeNormalMap. The constants have the values of their D3DX namesakes. */
#ifndef NORMBAKE_D3DX_H
#define NORMBAKE_D3DX_H

#include <normbake/image.h>

#define NB_D3DX_NORMALMAP_MIRROR_U 0x10000U
#define NB_D3DX_NORMALMAP_MIRROR_V 0x20000U
#define NB_D3DX_NORMALMAP_MIRROR 0x30000U
#define NB_D3DX_NORMALMAP_INVERTSIGN 0x80000U
#define NB_D3DX_NORMALMAP_COMPUTE_OCCLUSION 0x100000U

#define NB_D3DX_CHANNEL_RED 1U
#define NB_D3DX_CHANNEL_BLUE 2U
#define NB_D3DX_CHANNEL_GREEN 4U
#define NB_D3DX_CHANNEL_ALPHA 8U
#define NB_D3DX_CHANNEL_LUMINANCE 16U

/* Fills the caller's `level_count` RGBA8 levels from `height`, with D3DXComputeNormalMap's flags, channel
 * and amplitude (texels of rise from 0 to 1). Edges wrap unless mirrored. Fails as nb_bake_image() does, and
 * with NB_ERROR_ARGUMENT for an unknown flag or anything but one channel. `error` may be NULL. */
NB_API nb_status nb_d3dx_compute_normal_map(const nb_level *levels, unsigned level_count,
                                            const nb_image *height, uint32_t flags, uint32_t channel,
                                            float amplitude, nb_error *error);

#endif
