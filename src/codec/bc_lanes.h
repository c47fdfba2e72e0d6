/* The BC encoders keep one 4x4 block in each vector lane. Only *_kernels.c files include this. */
#ifndef NB_CODEC_BC_LANES_H
#define NB_CODEC_BC_LANES_H

#include "codec/codec.h"
#include "simd/vector.h"

enum { NB_BLOCK_TEXELS = 16, NB_GROUP_WIDTH = 4 * NB_LANES };

/* One channel of a group of blocks, in reading order. */
typedef struct nb_block_channel {
    nb_vf at[NB_BLOCK_TEXELS];
} nb_block_channel;

/* Eight bytes of each block. */
typedef struct nb_half_blocks {
    nb_vu words[2];
} nb_half_blocks;

/* BC4's ramp between two ends. Values run from 0 to `full`, which is 255, or 254 for a signed block.
 * `weights` says how much each texel's squared error counts. `errors`, if not NULL, gets decoded less given.
 */
nb_half_blocks NB_PER_ISA(nb_fit_ramp)(const nb_block_channel *values, const nb_block_channel *weights,
                                       float full, nb_effort effort, nb_block_channel *errors);

/* BC1's four colours, from red, green and blue in 0..255. */
nb_half_blocks NB_PER_ISA(nb_fit_colours)(const nb_block_channel colours[3], nb_effort effort);

#endif
