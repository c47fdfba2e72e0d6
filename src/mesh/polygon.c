#include "mesh/polygon.h"

#include <string.h>

nb_vec3 nb_polygon_normal(const nb_vec3 *corners, size_t count)
{
    /* Measured from the first corner, so that a polygon far from the origin keeps its precision. */
    nb_vec3 areas = { 0 };
    for (size_t i = 2; i < count; i++)
        areas =
            nb_add(areas, nb_cross(nb_subtract(corners[i - 1], *corners), nb_subtract(corners[i], *corners)));
    return nb_unit(areas);
}

static float turn(nb_vec3 a, nb_vec3 b, nb_vec3 c, nb_vec3 normal)
{
    return nb_dot(nb_cross(nb_subtract(b, a), nb_subtract(c, a)), normal);
}

static bool is_ear(const nb_vec3 *corners, const uint32_t *ring, uint32_t count, const uint32_t ear[3],
                   nb_vec3 normal)
{
    const nb_vec3 tips[3] = { corners[ear[0]], corners[ear[1]], corners[ear[2]] };
    if (turn(tips[0], tips[1], tips[2], normal) <= 0)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const nb_vec3 point = corners[ring[i]];
        bool is_inside = true;
        /* A polygon that reaches in to a hole visits some points twice. */
        for (int k = 0; is_inside && k < 3; k++)
            is_inside = turn(tips[k], tips[(k + 1) % 3], point, normal) >= 0 &&
                        !nb_is_zero(nb_subtract(point, tips[k]));
        if (is_inside)
            return false;
    }
    return true;
}

void nb_triangulate(const nb_vec3 *corners, uint32_t count, uint32_t *places)
{
    const nb_vec3 normal = nb_polygon_normal(corners, count);
    uint32_t ring[NB_MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++)
        ring[i] = i;
    /* A polygon that crosses itself runs out of ears, and the rest becomes a fan. */
    bool has_ears = true;
    for (uint32_t at = 1, misses = 0; count >= 3; at %= count) {
        const uint32_t ear[3] = { ring[(at + count - 1) % count], ring[at], ring[(at + 1) % count] };
        has_ears = has_ears && misses < count;
        if (has_ears && count > 3 && !is_ear(corners, ring, count, ear, normal)) {
            misses++;
            at++;
            continue;
        }
        memcpy(places, ear, sizeof ear);
        places += 3;
        count--;
        memmove(ring + at, ring + at + 1, (count - at) * sizeof *ring);
        misses = 0;
    }
}
