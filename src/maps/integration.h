/* The heights whose slopes, by a given kernel, come nearest to those of a normal map. */
#ifndef NB_MAPS_INTEGRATION_H
#define NB_MAPS_INTEGRATION_H

#include "maps/field.h"

/* `normals` has green down. Settles an `auto` among `edges`, given where the normals have seams. The heights
 * run from 0 to 1, which is a rise of `*strength` texels. Destroy them whether or not this succeeds. */
bool nb_integrate(nb_plane *heights, double *strength, const nb_map *normals, nb_kernel kernel,
                  nb_edges *edges, const bool has_seam[2], nb_worker *worker, nb_error *error);

#endif
