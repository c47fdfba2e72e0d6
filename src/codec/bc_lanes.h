/* The BC encoders keep one 4x4 block in each vector lane. Only *_kernels.c files include this. */
#ifndef NB_CODEC_BC_LANES_H
#define NB_CODEC_BC_LANES_H

#include "codec/codec.h"
#include "simd/vector.h"

enum {
    NB_BLOCK_TEXELS = 16,
    NB_GROUP_WIDTH = 4 * NB_LANES,
    NB_GROUPS_AT_ONCE =
        4 /* Each step of a fit waits on the last, so several groups take each step together. */
};

/* One channel of a group of blocks, in reading order. */
typedef struct nb_block_channel {
    nb_vf at[NB_BLOCK_TEXELS];
} nb_block_channel;

/* Eight bytes of each block. */
typedef struct nb_half_blocks {
    nb_vu words[2];
} nb_half_blocks;

typedef struct nb_ramp_fit {
    nb_block_channel values;  /* Given; they become the errors: decoded less given. */
    nb_block_channel weights; /* How much each texel's squared error counts. */
    nb_half_blocks blocks;
} nb_ramp_fit;

/* BC4's ramp between two ends, for up to NB_GROUPS_AT_ONCE groups. Values run from 0 to `full`, which is 255,
 * or 254 for a signed block. */
void NB_PER_ISA(nb_fit_ramps)(nb_ramp_fit *fits, size_t count, float full, nb_effort effort);

/* BC1's four colours, from red, green and blue in 0..255. */
nb_half_blocks NB_PER_ISA(nb_fit_colours)(const nb_block_channel colours[3], nb_effort effort);

#endif
