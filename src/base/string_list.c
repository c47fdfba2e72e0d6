#include "base/string_list.h"

#include "base/memory.h"

#include <string.h>

bool nb_strings_add(nb_strings *list, char *string, nb_error *error)
{
    if (!string || !nb_reserve(&list->items, &list->capacity, list->count + 1, sizeof *list->items, error)) {
        free(string);
        return false;
    }
    list->items[list->count++] = string;
    return true;
}

static int compare(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void nb_strings_sort(nb_strings *list, size_t first)
{
    if (list->count > first)
        qsort(list->items + first, list->count - first, sizeof *list->items, compare);
}

void nb_strings_destroy(nb_strings *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (nb_strings){ 0 };
}
