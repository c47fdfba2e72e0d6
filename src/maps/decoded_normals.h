/* An existing normal map, from the planes of its channels. */
#ifndef NB_MAPS_DECODED_NORMALS_H
#define NB_MAPS_DECODED_NORMALS_H

#include "image/raster.h"
#include "maps/map.h"

typedef struct nb_decoded_map {
    nb_map map;
    const char *packing; /* The channels that hold X, Y and, if it is stored, Z: "rgb", "rg", "ag" or "ra". */
    const nb_plane *axes[3]; /* The last is NULL where Z is rebuilt. */
    const nb_plane *alpha;   /* NULL if there is none to spare. */
    bool is_biased;          /* It holds n/2 + 1/2. */
    float flat;              /* The code that is taken for exactly zero, as a plane loads it. */
    bool flips_y; /* The caller may set this, and clear `map.is_unit` for the vectors as they are stored. */
} nb_decoded_map;

/* Asks a raster for every channel that a normal map may use. */
void nb_ask_for_normals(nb_raster *raster);

/* Tells the packing from the first `rows` rows. The raster is borrowed. Fails if it is grey. */
bool nb_make_decoded_map(nb_decoded_map *decoded, const nb_raster *raster, uint32_t rows, nb_error *error);

#endif
