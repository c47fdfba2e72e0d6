/* A plane of heights, with what is known of its borders and its gaps. */
#ifndef NB_MAPS_FIELD_H
#define NB_MAPS_FIELD_H

#include "base/pool.h"
#include "image/plane.h"
#include "maps/map.h"

typedef struct nb_field {
    nb_plane plane;
    uint32_t cell_width, cell_height; /* The edge rules apply round each cell. 0 for the whole side. */
    bool has_missing;                 /* The samples are floats, and NaN marks a texel with no height. */
    nb_edges edges;
    nb_isa isa;
} nb_field;

/* The lines `first` to `last`. */
typedef struct nb_cell {
    int64_t first, last;
} nb_cell;

static inline nb_cell nb_cell_at(uint32_t line, uint32_t cell_side, uint32_t side)
{
    const uint32_t first = cell_side ? line - line % cell_side : 0;
    return (nb_cell){ first, (cell_side ? NB_MIN(first + cell_side, side) : side) - 1 };
}

/* The line that stands for `line`, or -1 past an open edge. */
int64_t nb_resolve_line(int64_t line, nb_cell cell, nb_edge edge);

/* Copies a cell's part of `row` to `padded`, and carries it `margin` past both ends; past an open edge, as
 * NaN. */
void nb_pad_cell(float *padded, const float *row, nb_cell cell, int64_t margin, nb_edge edge);

/* Makes the samples floats that the field owns. */
bool nb_field_to_floats(nb_field *field, nb_worker *worker, nb_error *error);

/* A float plane of the field's size and unit, not cleared. */
bool nb_field_spare_plane(const nb_field *field, nb_plane *plane, nb_error *error);

/* The field takes `plane`, and its old one is destroyed. */
void nb_field_replace(nb_field *field, nb_plane *plane);

/* Work on one row, given NB_SPARE_ROWS rows of its own from nb_take_floats(). */
enum { NB_SPARE_ROWS = 3 };
typedef void nb_row_function(void *context, uint32_t y, float *const spare[NB_SPARE_ROWS]);

/* Shares `count` rows out. The spare rows have `length` floats. */
bool nb_for_each_row(nb_worker *worker, uint32_t count, size_t length, nb_row_function *run, void *context,
                     nb_error *error);

#endif
