/* Whether a map tiles. Along an axis it does not if the mean step across the seam is more than twice the
 * largest mean step between two neighbouring interior lines. With cells, the seams of all are one mean. */
#ifndef NB_MAPS_SEAMS_H
#define NB_MAPS_SEAMS_H

#include "maps/field.h"

/* Given the mean step across the seam, and the sum of `count` steps between two interior lines. */
static inline bool nb_excuses_seam(double seam, double sum, double count)
{
    return count > 0 && seam <= 2 * sum / count;
}

/* Turns each NB_EDGE_AUTO into wrap or open. `likely_column` is only where to look first. */
bool nb_settle_edges(nb_field *field, uint32_t likely_column, nb_worker *worker, nb_error *error);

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
