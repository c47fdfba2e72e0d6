/* The files of a tile set, from a pattern with {x} and {y}, or <UDIM>. */
#ifndef NB_CLI_TILES_H
#define NB_CLI_TILES_H

#include "base/string_list.h"

#include <stdint.h>

bool nb_is_tile_pattern(const char *pattern);
bool nb_is_udim_pattern(const char *pattern);

/* Adds their paths. Fails if the pattern is wrong, or nothing matches it. */
bool nb_find_tiles(const char *pattern, nb_strings *paths, nb_error *error);

/* Where a path lies in the set, with y growing downward; false if it does not match. */
bool nb_place_tile(const char *pattern, const char *path, bool y_is_up, int32_t *x, int32_t *y);

#endif
