/* Whether a map tiles. Along an axis it does not if the mean step across the seam is more than twice the
 * largest mean step between two neighbouring interior lines. */
#ifndef NB_MAPS_SEAMS_H
#define NB_MAPS_SEAMS_H

#include "base/pool.h"
#include "image/plane.h"
#include "maps/map.h"

/* Turns each NB_EDGE_AUTO into wrap or open. `likely_column` is only where to look first. */
bool nb_settle_edges(nb_edges *edges, uint32_t likely_column, const nb_plane *plane, nb_isa isa,
                     nb_worker *worker, nb_error *error);

/* A running forecast of the verdict for X, from a sample of the rows read so far. Start it zeroed. */
typedef struct nb_seam_forecast {
    nb_arena arena;
    float *row, *sums, *counts;
    uint32_t next_row;
    uint32_t steepest_column; /* Or one that is steep enough. */
} nb_seam_forecast;

bool nb_forecast_edge(nb_seam_forecast *forecast, const nb_plane *plane, uint32_t row_count, nb_isa isa,
                      nb_edge *edge, nb_error *error);
void nb_forecast_destroy(nb_seam_forecast *forecast);

#endif
