#include "cli/tiles.h"

#include "base/folder.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/path.h"
#include "base/words.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

enum { X, Y, UDIM, FIELD_COUNT };
static const char *const fields[FIELD_COUNT] = { "{x}", "{y}", "<UDIM>" };

/* FIELD_COUNT if none starts here. */
static int field_at(const char *pattern)
{
    int field = 0;
    while (field < FIELD_COUNT && strncasecmp(pattern, fields[field], strlen(fields[field])) != 0)
        field++;
    return field;
}

static bool has_field(const char *pattern, int field)
{
    while (*pattern && field_at(pattern) != field)
        pattern++;
    return *pattern;
}

bool nb_is_udim_pattern(const char *pattern)
{
    return has_field(pattern, UDIM);
}

bool nb_is_tile_pattern(const char *pattern)
{
    return has_field(pattern, X) || has_field(pattern, Y) || has_field(pattern, UDIM);
}

bool nb_place_tile(const char *pattern, const char *path, bool y_is_up, int32_t *x, int32_t *y)
{
    long long numbers[FIELD_COUNT] = { 0, 0, -1 };
    while (*pattern) {
        const int field = field_at(pattern);
        if (field < FIELD_COUNT) {
            char *end;
            numbers[field] =
                nb_is_digit(path[*path == '-' && field != UDIM]) ? strtoll(path, &end, 10) : LLONG_MAX;
            if (numbers[field] > INT32_MAX || numbers[field] < -INT32_MAX)
                return false;
            path = end;
            pattern += strlen(fields[field]);
        } else if (tolower((unsigned char)*pattern) == tolower((unsigned char)*path) ||
                   (nb_is_separator(*pattern) && nb_is_separator(*path))) {
            pattern++;
            path++;
        } else {
            return false;
        }
    }
    /* UDIMs count from 1001, ten to a row, and upward. */
    const bool is_udim = numbers[UDIM] >= 0;
    *x = (int32_t)(is_udim ? (numbers[UDIM] - 1001) % 10 : numbers[X]);
    *y = (int32_t)(is_udim ? -((numbers[UDIM] - 1001) / 10) : y_is_up ? -numbers[Y] : numbers[Y]);
    return !*path && (!is_udim || (numbers[UDIM] > 1000 && numbers[UDIM] < 10000));
}

bool nb_find_tiles(const char *pattern, nb_strings *paths, nb_error *error)
{
    if (nb_is_udim_pattern(pattern) == (has_field(pattern, X) || has_field(pattern, Y)))
        return nb_fail(error, NB_ERROR_ARGUMENT,
                       "--tiles needs {x} and {y}, or <UDIM>, where the tiles' numbers are");
    char *wildcard = nb_allocate(strlen(pattern) + 1, 1, error);
    if (!wildcard)
        return false;
    char *end = wildcard;
    for (const char *at = pattern; *at;) {
        const int field = field_at(at);
        *end++ = (char)(field < FIELD_COUNT ? '*' : *at);
        at += field < FIELD_COUNT ? strlen(fields[field]) : 1;
    }
    nb_strings found = { 0 };
    const size_t before = paths->count;
    bool ok = nb_expand_wildcard(wildcard, &found, error);
    int32_t place[2];
    for (size_t i = 0; ok && i < found.count; i++)
        ok = !nb_place_tile(pattern, found.items[i], false, &place[0], &place[1]) ||
             nb_strings_add(paths, nb_print(error, "%s", found.items[i]), error);
    nb_strings_destroy(&found);
    free(wildcard);
    return ok && (paths->count > before || nb_fail(error, NB_ERROR_IO, "%s: no file matches it", pattern));
}
