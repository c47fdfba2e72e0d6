/* Three rows of a field as floats, carried one texel past the borders of its cells by the edge rules. */
#ifndef NB_MAPS_WINDOW_H
#define NB_MAPS_WINDOW_H

#include "maps/field.h"

/* at[1][1][x] is the height of texel x, at[0][1][x] of the one above it, at[1][0][x] of the one to its left.
 */
typedef struct nb_neighbourhood {
    const float *at[3][3];
} nb_neighbourhood;

typedef struct nb_window nb_window;

nb_window *nb_take_window(nb_arena *arena, const nb_field *field);

/* Centres the window on row `y`. A step down loads only one row. The field's own edges are not used. */
nb_neighbourhood nb_move_window(nb_window *window, const nb_field *field, nb_edges edges, uint32_t y);

#endif
