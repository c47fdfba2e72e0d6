/* libastcenc, whose header is C++, for C. Texels are one row of blocks, as RGBA floats. */
#ifndef NB_CODEC_ASTC_ADAPTER_H
#define NB_CODEC_ASTC_ADAPTER_H

#include <stdint.h>

typedef struct astcenc_context nb_astcenc;

#if NB_HAS_ASTCENC
#ifdef __cplusplus
extern "C" {
#endif

/* NULL if memory is short. */
nb_astcenc *nb_astcenc_create(unsigned block_side, float quality);
void nb_astcenc_destroy(nb_astcenc *context);

/* From X in red and Y in green. */
void nb_astcenc_compress(nb_astcenc *context, float *texels, unsigned width, unsigned side, uint8_t *blocks);
void nb_astcenc_decompress(nb_astcenc *context, float *texels, unsigned width, unsigned side,
                           const uint8_t *blocks);

#ifdef __cplusplus
}
#endif
#else
/* Never reached, as no coder can be opened. */
#define nb_astcenc_create(side, quality) ((void)(quality), NULL)
#define nb_astcenc_destroy(context) (void)0
#define nb_astcenc_compress(context, texels, width, side, blocks) (void)(blocks)
#define nb_astcenc_decompress(context, texels, width, side, blocks) (void)(blocks)
#endif

#endif
