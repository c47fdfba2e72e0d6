/* Allocation. Everything here is released with free(), and sets the error when it returns NULL. */
#ifndef NB_BASE_MEMORY_H
#define NB_BASE_MEMORY_H

#include "base/error.h"

#include <stdint.h>
#include <stdlib.h>

/* `count` zeroed elements. */
void *nb_allocate(size_t count, size_t size, nb_error *error);

/* Room for bulk data, not zeroed. Large blocks get huge pages, which spare most page faults. */
void *nb_allocate_bulk(size_t size, nb_error *error);

/* Makes `*array` hold at least `count` elements, doubling `*capacity` as needed. */
bool nb_reserve(void *array, size_t *capacity, size_t count, size_t size, nb_error *error);

/* A new string, as printf would make it. */
char *nb_print(nb_error *error, const char *format, ...) NB_PRINTF(2);

/* Hands out cache-aligned parts of one zeroed block, so that a set of buffers has one owner and one failure.
 * Run the code that takes the parts twice: with a zeroed arena to measure, and after nb_arena_open(). */
typedef struct nb_arena {
    uint8_t *block;
    size_t used;
} nb_arena;

void *nb_arena_take(nb_arena *arena, size_t size);
void *nb_arena_copy(nb_arena *arena, const void *bytes, size_t size);
bool nb_arena_open(nb_arena *arena, nb_error *error);

#endif
