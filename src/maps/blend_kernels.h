/* The arithmetic on existing normals. Rows come from nb_take_floats(). */
#ifndef NB_MAPS_BLEND_KERNELS_H
#define NB_MAPS_BLEND_KERNELS_H

#include "image/row.h"

/* codes * scale + offset, in place; the code `flat`, and what is not finite, give zero. */
typedef void nb_decode_axis_kernel(float *codes, float scale, float offset, float flat, size_t width);
NB_DECLARE_PER_ISA(nb_decode_axis);

typedef void nb_rebuild_z_kernel(const nb_row *vectors, size_t width);
NB_DECLARE_PER_ISA(nb_rebuild_z);

/* Turns `detail` by the rotation that takes the Z axis to `base`: Barre-Brisebois and Hill, "Blending in
 * Detail". */
typedef void nb_reorient_kernel(const nb_row *detail, const nb_row *base, size_t width);
NB_DECLARE_PER_ISA(nb_reorient);

/* Turns X and Y of unit normals into -X/Z and -Y/Z, in place. Z counts as `least_z` at least. */
typedef void nb_to_slopes_kernel(const nb_row *normals, float least_z, size_t width);
NB_DECLARE_PER_ISA(nb_to_slopes);

/* The negated divergence of three rows of slopes, by a kernel whose weights sum to one. Writes only `width`
 * floats. */
typedef void nb_converge_kernel(float *restrict out, const nb_row slopes[3], float side, float middle,
                                size_t width);
NB_DECLARE_PER_ISA(nb_converge);

#endif
