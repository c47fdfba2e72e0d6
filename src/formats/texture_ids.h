/* What DDS and KTX2 call each texel format. */
#ifndef NB_FORMATS_TEXTURE_IDS_H
#define NB_FORMATS_TEXTURE_IDS_H

#include "codec/codec.h"

/* Zero where there is no such name. */
typedef struct nb_texture_ids {
    const char *codec;
    uint32_t vulkan, dxgi;
    uint32_t fourcc; /* The legacy DDS header has either this, */
    uint32_t flags;  /* or these flags with the masks of red, green, blue and alpha. */
    uint32_t masks[4];
    bool is_srgb;
} nb_texture_ids;

/* Ends with a row that has no codec. A codec's first row says how it is written. */
extern const nb_texture_ids nb_texture_id_table[];

const nb_texture_ids *nb_ids_of(const nb_codec *codec);

/* For messages: the name of a format that is not read, or NULL. */
const char *nb_unread_dxgi_name(uint32_t dxgi);
const char *nb_unread_vulkan_name(uint32_t vulkan);

#endif
