/* The last arithmetic before encoding, and the measures of what is stored. Rows come from nb_take_floats().
 */
#ifndef NB_MAPS_FINISH_KERNELS_H
#define NB_MAPS_FINISH_KERNELS_H

#include "image/row.h"

/* Unit vectors; a zero vector gives flat. The rows may be the same. */
typedef void nb_normalise_kernel(const nb_row *unit, const nb_row *vectors, size_t width);
NB_DECLARE_PER_ISA(nb_normalise);

typedef void nb_unweigh_kernel(float *values, const float *weighted, const float *coverage, size_t width);
NB_DECLARE_PER_ISA(nb_unweigh);

/* Perceptual roughness, from the mean of its fourth power and the length that the mean normal has lost. */
typedef void nb_roughen_kernel(float *roughness, const float *powers, const nb_row *means, size_t width);
NB_DECLARE_PER_ISA(nb_roughen);

/* Adds under half an 8-bit code of noise that depends only on the place. Flat is left as it is. */
typedef void nb_dither_kernel(float *dithered, const float *values, nb_component component, uint32_t y,
                              size_t width);
NB_DECLARE_PER_ISA(nb_dither);

/* Radians, over some texels. */
typedef struct nb_angles {
    double sum, count, largest;
} nb_angles;

static inline void nb_join_angles(nb_angles *total, const nb_angles *part)
{
    *total = (nb_angles){ total->sum + part->sum, total->count + part->count,
                          NB_MAX(total->largest, part->largest) };
}

static inline double nb_mean_degrees(const nb_angles *angles)
{
    return angles->count > 0 ? angles->sum / angles->count * NB_DEGREES_PER_RADIAN : 0;
}

/* Adds the angles between two rows of unit vectors, or from any vectors to the Z axis if `others` is NULL. If
 * `normals` has coverage, texels with no height are left out. */
typedef void nb_add_angles_kernel(nb_angles *angles, const nb_row *normals, const nb_row *others,
                                  size_t width);
NB_DECLARE_PER_ISA(nb_add_angles);

#endif
