#include "base/memory.h"

#include "base/numbers.h"
#include "base/os.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static void *checked(void *memory, nb_error *error)
{
    if (!memory)
        nb_fail_memory(error);
    return memory;
}

void *nb_allocate(size_t count, size_t size, nb_error *error)
{
    return checked(calloc(NB_MAX(count, 1), NB_MAX(size, 1)), error);
}

void *nb_allocate_bulk(size_t size, nb_error *error)
{
    void *memory = malloc(NB_MAX(size, 1));
    if (memory)
        nb_os_prefer_huge_pages(memory, size);
    else
        nb_set_error(error, NB_ERROR_MEMORY, "out of memory: %zu MB more is needed", (size >> 20) + 1);
    return memory;
}

bool nb_reserve(void *array, size_t *capacity, size_t count, size_t size, nb_error *error)
{
    if (count <= *capacity)
        return true;
    const size_t wanted = NB_MAX(count, 2 * *capacity);
    void *elements;
    memcpy(&elements, array, sizeof elements);
    elements = checked(wanted <= SIZE_MAX / size ? realloc(elements, wanted * size) : NULL, error);
    if (!elements)
        return false;
    memcpy(array, &elements, sizeof elements);
    *capacity = wanted;
    return true;
}

char *nb_print(nb_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text, error);
}

void *nb_arena_take(nb_arena *arena, size_t size)
{
    const size_t start = arena->used;
    /* The spare line keeps equal rows from sharing cache sets. */
    arena->used += nb_round_up(size, CACHE_LINE) + CACHE_LINE;
    return arena->block ? arena->block + start : NULL;
}

void *nb_arena_copy(nb_arena *arena, const void *bytes, size_t size)
{
    void *copy = nb_arena_take(arena, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

bool nb_arena_open(nb_arena *arena, nb_error *error)
{
    arena->block = nb_allocate(arena->used + CACHE_LINE, 1, error);
    arena->used = -(uintptr_t)arena->block % CACHE_LINE;
    return arena->block != NULL;
}
