/* A list that owns its strings. Start it zeroed. */
#ifndef NB_BASE_STRING_LIST_H
#define NB_BASE_STRING_LIST_H

#include "base/error.h"

#include <stddef.h>

typedef struct nb_strings {
    char **items;
    size_t count, capacity;
} nb_strings;

/* Takes `string`, even on failure. NULL is taken for a failure whose error is set, so calls can nest. */
bool nb_strings_add(nb_strings *list, char *string, nb_error *error);

/* Sorts the strings from index `first` on, by their bytes. */
void nb_strings_sort(nb_strings *list, size_t first);
void nb_strings_destroy(nb_strings *list);

#endif
