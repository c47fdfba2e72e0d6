/* Arithmetic on nb_vec3. */
#ifndef NB_MESH_VEC3_H
#define NB_MESH_VEC3_H

#include <normbake/mesh.h>

#include <math.h>

static inline nb_vec3 nb_add(nb_vec3 a, nb_vec3 b)
{
    return (nb_vec3){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline nb_vec3 nb_subtract(nb_vec3 a, nb_vec3 b)
{
    return (nb_vec3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline nb_vec3 nb_scale(nb_vec3 a, float by)
{
    return (nb_vec3){ a.x * by, a.y * by, a.z * by };
}

static inline nb_vec3 nb_add_scaled(nb_vec3 a, nb_vec3 b, float by)
{
    return nb_add(a, nb_scale(b, by));
}

static inline nb_vec3 nb_mix(nb_vec3 a, nb_vec3 b, float share)
{
    return nb_add_scaled(a, nb_subtract(b, a), share);
}

static inline float nb_dot(nb_vec3 a, nb_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline nb_vec3 nb_cross(nb_vec3 a, nb_vec3 b)
{
    return (nb_vec3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

/* In doubles, where the squares of tiny and huge vectors still fit. */
static inline double nb_length(nb_vec3 a)
{
    return sqrt((double)a.x * (double)a.x + (double)a.y * (double)a.y + (double)a.z * (double)a.z);
}

static inline bool nb_is_zero(nb_vec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* Zero if it has no direction. */
static inline nb_vec3 nb_unit(nb_vec3 a)
{
    const double inverse = 1 / nb_length(a);
    return isnormal((float)inverse)
               ? (nb_vec3){ (float)((double)a.x * inverse), (float)((double)a.y * inverse),
                            (float)((double)a.z * inverse) }
               : (nb_vec3){ 0 };
}

/* The unit vector along the part of `a` that is perpendicular to the unit vector `normal`. */
static inline nb_vec3 nb_flatten(nb_vec3 a, nb_vec3 normal)
{
    return nb_unit(nb_add_scaled(a, normal, -nb_dot(a, normal)));
}

/* Radians, between unit vectors, to a float's precision: Abramowitz and Stegun, 4.4.46. */
static inline float nb_angle_between(nb_vec3 a, nb_vec3 b)
{
    const float cosine = nb_dot(a, b);
    const float c = fabsf(cosine) < 1 ? fabsf(cosine) : 1;
    const float series =
        1.5707963050f +
        c * (-0.2145988016f +
             c * (0.0889789874f + c * (-0.0501743046f +
                                       c * (0.0308918810f + c * (-0.0170881256f +
                                                                 c * (0.0066700901f - c * 0.0012624911f))))));
    return cosine < 0 ? 3.14159265f - sqrtf(1 - c) * series : sqrtf(1 - c) * series;
}

#endif
