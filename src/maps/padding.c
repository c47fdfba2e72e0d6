#include "maps/padding.h"

#include <math.h>

enum { BAND_ROWS = 64 };

typedef struct rim_list {
    nb_rim_texel *texels;
    size_t count, capacity;
} rim_list;

typedef struct rim_search {
    const nb_map *source;
    const nb_field *field;
    rim_list *bands;
} rim_search;

static bool search_row(const rim_search *search, void *scratch, const nb_row *row, uint32_t y, rim_list *list,
                       nb_error *error)
{
    const nb_plane *plane = &search->field->plane;
    const float *here = nb_plane_row(plane, y);
    const float *above = nb_plane_row(plane, y - (y > 0));
    const float *below = nb_plane_row(plane, y + (y + 1 < plane->height));
    bool has_row = false;
    for (uint32_t x = 0; x < plane->width; x++) {
        if (isnan(here[x]) ||
            !isnan(above[x] + below[x] + here[x - (x > 0)] + here[x + (x + 1 < plane->width)]))
            continue;
        if (!has_row)
            search->source->give_row(search->source, scratch, search->field->edges, y, row);
        has_row = true;
        if (!nb_reserve(&list->texels, &list->capacity, list->count + 1, sizeof *list->texels, error))
            return false;
        nb_rim_texel *texel = &list->texels[list->count++];
        *texel = (nb_rim_texel){ .x = x, .y = y };
        for (int c = 0; c < NB_COVERAGE; c++)
            texel->of[c] = row->of[c] ? row->of[c][x] : 0;
    }
    return true;
}

static bool search_band(void *context, uint32_t band, unsigned thread, nb_error *error)
{
    (void)thread;
    const rim_search *search = context;
    nb_map_reader reader;
    bool ok = nb_map_reader_open(&reader, search->source, error);
    for (uint32_t y = band * BAND_ROWS; ok && y < NB_MIN((band + 1) * BAND_ROWS, search->source->height); y++)
        ok = search_row(search, reader.scratch, &reader.row, y, &search->bands[band], error);
    free(reader.arena.block);
    return ok;
}

static bool sort_by_column(nb_padded_map *padded, const rim_list *bands, uint32_t band_count, nb_error *error)
{
    size_t *starts = padded->column_starts =
        nb_allocate((size_t)padded->map.width + 2, sizeof *starts, error);
    if (!starts)
        return false;
    for (const rim_list *band = bands; band < bands + band_count; band++)
        for (size_t i = 0; i < band->count; i++)
            starts[band->texels[i].x + 2]++;
    for (uint32_t x = 0; x < padded->map.width; x++)
        starts[x + 2] += starts[x + 1];
    padded->rim = nb_allocate(starts[padded->map.width + 1], sizeof *padded->rim, error);
    for (const rim_list *band = bands; padded->rim && band < bands + band_count; band++)
        for (size_t i = 0; i < band->count; i++)
            padded->rim[starts[band->texels[i].x + 1]++] = band->texels[i];
    return padded->rim != NULL;
}

/* A rim texel that is the nearest from column `from` until the next candidate's. */
typedef struct candidate {
    const nb_rim_texel *texel;
    int64_t from, rise; /* The square of its distance from the row. */
} candidate;

typedef struct padding_scratch {
    void *source_scratch;
    candidate *envelope;
    uint32_t *passed; /* For each column, how many of its rim texels lie above the last row. */
} padding_scratch;

static void *take_scratch(const nb_map *map, nb_arena *arena)
{
    padding_scratch made = { .source_scratch = nb_take_scratch(((const nb_padded_map *)map)->source, arena) };
    made.envelope = nb_arena_take(arena, map->width * sizeof(candidate));
    made.passed = nb_arena_take(arena, map->width * sizeof(uint32_t));
    return nb_arena_copy(arena, &made, sizeof made);
}

static const nb_rim_texel *nearest_in_column(const nb_padded_map *padded, uint32_t *passed, uint32_t x,
                                             uint32_t y)
{
    const nb_rim_texel *column = padded->rim + padded->column_starts[x];
    const size_t count = padded->column_starts[x + 1] - padded->column_starts[x];
    while (*passed > 0 && column[*passed - 1].y >= y)
        --*passed;
    while (*passed < count && column[*passed].y < y)
        ++*passed;
    const nb_rim_texel *next = column + *passed;
    return count == 0                                                           ? NULL
           : *passed == count || (*passed > 0 && y - next[-1].y <= next->y - y) ? next - 1
                                                                                : next;
}

/* The lower envelope of the columns' parabolas: Felzenszwalb and Huttenlocher, "Distance Transforms of
 * Sampled Functions". */
static size_t find_envelope(const nb_padded_map *padded, padding_scratch *scratch, uint32_t y)
{
    size_t count = 0;
    for (int64_t x = 0; x < padded->map.width; x++) {
        candidate next = { .texel = nearest_in_column(padded, &scratch->passed[x], (uint32_t)x, y) };
        const int64_t gap = next.texel ? llabs((int64_t)next.texel->y - y) : INT64_MAX;
        if (gap > padded->distance)
            continue;
        next.rise = gap * gap;
        for (; count > 0; count--) {
            const candidate *last = &scratch->envelope[count - 1];
            const int64_t other = last->texel->x;
            const int64_t lead = next.rise + x * x - last->rise - other * other;
            next.from = lead < 0 ? 0 : lead / (2 * (x - other)) + 1;
            if (next.from > last->from)
                break;
        }
        scratch->envelope[count++] = next;
    }
    return count;
}

static void give_row(const nb_map *map, void *memory, nb_edges edges, uint32_t y, const nb_row *row)
{
    const nb_padded_map *padded = (const nb_padded_map *)map;
    padding_scratch *scratch = memory;
    padded->source->give_row(padded->source, scratch->source_scratch, edges, y, row);
    const candidate *nearest = scratch->envelope;
    const candidate *end = nearest + find_envelope(padded, scratch, y);
    for (int64_t x = 0; x < map->width && nearest < end; x++) {
        while (nearest + 1 < end && nearest[1].from <= x)
            nearest++;
        const int64_t across = x - nearest->texel->x;
        if (row->of[NB_COVERAGE][x] == 1 ||
            across * across + nearest->rise > (int64_t)padded->distance * padded->distance)
            continue;
        row->of[NB_COVERAGE][x] = NB_PADDED_WEIGHT;
        for (int c = 0; c < NB_COVERAGE; c++)
            if (row->of[c])
                row->of[c][x] = nearest->texel->of[c] * NB_PADDED_WEIGHT;
    }
}

bool nb_padded_map_create(nb_padded_map *padded, const nb_map *source, const nb_field *field,
                          uint32_t distance, nb_worker *worker, nb_error *error)
{
    *padded =
        (nb_padded_map){ .map = nb_map_like(source, source->width, source->height, take_scratch, give_row),
                         .source = source,
                         .distance = NB_MIN(distance, 2 * NB_MAX_SIDE) };
    padded->map.is_unit = source->is_unit;
    const uint32_t band_count = nb_divide_up(source->height, BAND_ROWS);
    rim_search search = { source, field, nb_allocate(band_count, sizeof *search.bands, error) };
    const bool ok = search.bands && nb_parallel_for(worker, band_count, search_band, &search, error) &&
                    sort_by_column(padded, search.bands, band_count, error);
    for (uint32_t band = 0; search.bands && band < band_count; band++)
        free(search.bands[band].texels);
    free(search.bands);
    return ok;
}

void nb_padded_map_destroy(nb_padded_map *padded)
{
    free(padded->rim);
    free(padded->column_starts);
    *padded = (nb_padded_map){ 0 };
}
