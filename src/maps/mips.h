/* One mip level from the level above: the area-weighted box average of unnormalised vectors. */
#ifndef NB_MAPS_MIPS_H
#define NB_MAPS_MIPS_H

#include "image/row.h"

/* Texel i of the next level covers this many texels of a side, from 2i on. */
static inline unsigned nb_mip_taps(uint32_t side)
{
    return side == 1 ? 1 : 2 + side % 2;
}

/* Makes row `y` of the level below one of `width` x `height`, from its nb_mip_taps(height) rows.
 * `spare` is a row of `width` floats to work in. */
void nb_reduce_row(const nb_row *reduced, const nb_row *const rows[3], uint32_t width, uint32_t height,
                   uint32_t y, float *spare, nb_isa isa);

#endif
