/* Which way a normal map's green points, from its texels alone. */
#ifndef NB_MAPS_DIRECTION_H
#define NB_MAPS_DIRECTION_H

#include "maps/map.h"

/* The slopes of a real surface have no curl: d(nx/nz)/dy is d(ny/nz)/dx if green is down, and its negative if
 * green is up. Finds their correlation, from -1 to 1, over a sample of the rows. */
bool nb_correlate_slopes(const nb_map *map, double *correlation, nb_error *error);

/* NB_Y_DEFAULT if the correlation is too weak to tell. */
nb_y nb_direction_of(double correlation);

#endif
