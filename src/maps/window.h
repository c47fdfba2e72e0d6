/* Three rows of a plane as floats, carried one texel past its borders by the edge rules. */
#ifndef NB_MAPS_WINDOW_H
#define NB_MAPS_WINDOW_H

#include "image/plane.h"
#include "maps/map.h"

/* at[1][1][x] is the height of texel x, at[0][1][x] of the one above it, at[1][0][x] of the one to its left.
 */
typedef struct nb_neighbourhood {
    const float *at[3][3];
} nb_neighbourhood;

typedef struct nb_window nb_window;

nb_window *nb_take_window(nb_arena *arena, uint32_t width);

/* Centres the window on row `y`. A step down loads only one row. */
nb_neighbourhood nb_move_window(nb_window *window, const nb_plane *plane, nb_isa isa, nb_edges edges,
                                uint32_t y);

#endif
