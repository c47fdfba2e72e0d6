/* Marks the texels that have no height. */
#ifndef NB_MAPS_MISSING_H
#define NB_MAPS_MISSING_H

#include "maps/field.h"

/* What is not finite is always missing. */
typedef struct nb_missing_rule {
    float nodata;             /* As the plane loads it, or NaN. */
    const nb_plane *alpha;    /* Missing where it is zero. Each may be NULL. */
    const nb_plane *masks[2]; /* Missing where either is under a half. */
} nb_missing_rule;

/* Also finds the lowest and the highest of the heights that remain. */
bool nb_mark_missing(nb_field *field, const nb_missing_rule *rule, float range[2], nb_worker *worker,
                     nb_error *error);

#endif
