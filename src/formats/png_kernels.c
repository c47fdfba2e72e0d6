/* Undoing a filter is serial along a row, so a vector holds one byte from each of many rows instead. Each row
 * runs a pixel behind the one above, which has then just finished the bytes that it needs. */
#include "formats/png_kernels.h"

#include "simd/vector.h"

enum {
    TILE = 16,        /* Bytes that the cheap shuffles reach across. */
    TILES_A_RUN = 12, /* A run is whole pixels of any size, and stays in the first cache. */
    RUN = TILE * TILES_A_RUN,
    MAX_PIXEL = 8
};

NB_INLINE nb_vb is_at_most(nb_vb a, nb_vb b)
{
    return (nb_vb)(nb_min_bytes(a, b) == a);
}

/* Paeth's choice without wide arithmetic. The estimate mirrors the corner about the middle of the other two,
 * so it is nearest the higher one if the corner lies in their lowest third, and the other way about. */
NB_INLINE nb_vb paeth(nb_vb left, nb_vb above, nb_vb corner)
{
    const nb_vb low = nb_min_bytes(left, above);
    const nb_vb high = nb_max_bytes(left, above);
    const nb_vb over_low = nb_excess_bytes(corner, low);
    const nb_vb under_high = nb_excess_bytes(high, corner);
    const nb_vb picks_high = is_at_most(over_low, nb_excess_bytes(under_high, over_low));
    const nb_vb picks_low = is_at_most(under_high, nb_excess_bytes(over_low, under_high));
    return nb_select_bytes(picks_high, high, nb_select_bytes(picks_low, low, corner));
}

NB_INLINE nb_vb average(nb_vb a, nb_vb b)
{
    return (a & b) + ((a ^ b) >> 1);
}

/* The filter of each lane, as masks. Paeth with some inputs zeroed serves as None, Sub and Up. */
typedef struct lane_filters {
    nb_vb uses_left, uses_above, uses_corner, averages;
} lane_filters;

NB_INLINE lane_filters masks_of(nb_vb filters)
{
    const nb_vb is_paeth = (nb_vb)(filters == (uint8_t)NB_FILTER_PAETH);
    return (lane_filters){ .uses_left = is_paeth | (nb_vb)(filters == (uint8_t)NB_FILTER_SUB),
                           .uses_above = is_paeth | (nb_vb)(filters == (uint8_t)NB_FILTER_UP),
                           .uses_corner = is_paeth,
                           .averages = (nb_vb)(filters == (uint8_t)NB_FILTER_AVERAGE) };
}

NB_INLINE nb_vb predict(const lane_filters *lanes, nb_vb left, nb_vb above, nb_vb corner)
{
    return paeth(left & lanes->uses_left, above & lanes->uses_above, corner & lanes->uses_corner) |
           (average(left, above) & lanes->averages);
}

#define INTERLEAVE(i, half) ((i) / TILE * TILE + (half) + (i) % TILE / 2 + (i) % 2 * NB_VECTOR_BYTES)

/* Transposes each 16x16 square of bytes. */
NB_INLINE void transpose_tile(nb_vb *tile)
{
    nb_vb now[TILE];
    nb_vb next[TILE];
#pragma GCC unroll 16
    for (int i = 0; i < TILE; i++)
        now[i] = tile[i];
#pragma GCC unroll 4
    for (int round = 0; round < 4; round++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < TILE / 2; i++) {
            next[2 * i] = NB_SHUFFLE(nb_vb, now[i], now[i + TILE / 2], NB_EACH_BYTE(INTERLEAVE, 0));
            next[2 * i + 1] =
                NB_SHUFFLE(nb_vb, now[i], now[i + TILE / 2], NB_EACH_BYTE(INTERLEAVE, TILE / 2));
        }
#pragma GCC unroll 16
        for (int i = 0; i < TILE; i++)
            now[i] = next[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < TILE; i++)
        tile[i] = now[i];
}

static void transpose(nb_vb *run)
{
    for (size_t t = 0; t < RUN; t += TILE)
        transpose_tile(run + t);
}

/* Moves every byte up one lane, and puts `first` in the lowest. */
NB_INLINE nb_vb shift_in(nb_vb bytes, uint8_t first)
{
    const nb_vw words = (nb_vw)bytes;
    const nb_vw incoming = (nb_vw)((nb_vb){ 0 } + first);
    const nb_vw before = NB_SHUFFLE(nb_vw, incoming, words, NB_EACH_WORD(NB_COUNT_FROM, NB_LANES / 2 - 1));
    return (nb_vb)(words << 8 | before >> 56);
}

/* Copies the part of bytes start..start + RUN of a row that exists, to or from `run`. */
static void copy_overlap(uint8_t *run, uint8_t *row, ptrdiff_t start, ptrdiff_t size, bool to_run)
{
    const ptrdiff_t first = NB_MAX(start, 0);
    const ptrdiff_t end = NB_MIN(start + RUN, size);
    if (to_run)
        memset(run, 0, RUN);
    if (first < end)
        memcpy(to_run ? run + (first - start) : row + first, to_run ? row + first : run + (first - start),
               (size_t)(end - first));
}

/* Moves a run of each row to or from its place among the tiles. */
NB_INLINE void exchange(nb_vb *tiles, uint8_t *rows, size_t count, size_t stride, size_t pixel_size,
                        ptrdiff_t at, bool to_tiles)
{
    const ptrdiff_t size = (ptrdiff_t)stride - 1;
    for (size_t r = 0; r < count; r++) {
        uint8_t *row = rows + r * stride + 1;
        const ptrdiff_t start = at - (ptrdiff_t)(r * pixel_size);
        const bool is_inside = start >= 0 && start + RUN <= size;
        uint8_t overhanging[RUN];
        uint8_t *run = is_inside ? row + start : overhanging;
        if (!is_inside && to_tiles)
            copy_overlap(run, row, start, size, true);
        for (size_t t = 0; t < TILES_A_RUN; t++) {
            uint8_t *place = (uint8_t *)&tiles[t * TILE + r % TILE] + r / TILE * TILE;
            memcpy(to_tiles ? place : run + t * TILE, to_tiles ? run + t * TILE : place, TILE);
        }
        if (!is_inside && !to_tiles)
            copy_overlap(run, row, start, size, false);
    }
}

/* For each byte of a pixel, what the last step left behind. */
typedef struct history {
    nb_vb left[MAX_PIXEL], corner[MAX_PIXEL];
} history;

/* `top` is the run of the row above the first lane's. */
NB_INLINE void undo_run(nb_vb *columns, const uint8_t *top, lane_filters lanes, history *past,
                        size_t pixel_size)
{
    history now = *past;
    for (size_t i = 0; i < RUN; i += pixel_size) {
#pragma GCC unroll 8
        for (size_t b = 0; b < pixel_size; b++) {
            const nb_vb above = shift_in(now.left[b], top[i + b]);
            columns[i + b] += predict(&lanes, now.left[b], above, now.corner[b]);
            now.left[b] = columns[i + b];
            now.corner[b] = above;
        }
    }
    *past = now;
}

/* As many rows as a vector has bytes. */
static void unfilter_group(uint8_t *rows, size_t count, size_t stride, size_t pixel_size)
{
    nb_vb filters = { 0 };
    for (size_t r = 0; r < count; r++)
        filters[r] = rows[r * stride];
    const lane_filters lanes = masks_of(filters);
    const ptrdiff_t size = (ptrdiff_t)stride - 1;

    nb_vb columns[RUN] = { { 0 } };
    history past = { 0 };
    for (ptrdiff_t at = 0; at < size + (ptrdiff_t)((count - 1) * pixel_size); at += RUN) {
        uint8_t top[RUN];
        copy_overlap(top, rows + 1 - stride, at, size, true);
        exchange(columns, rows, count, stride, pixel_size, at, true);
        transpose(columns);
        /* Small pixels wait on each step, so a constant size must keep their history in registers. */
        if (pixel_size == 1)
            undo_run(columns, top, lanes, &past, 1);
        else if (pixel_size == 2)
            undo_run(columns, top, lanes, &past, 2);
        else
            undo_run(columns, top, lanes, &past, pixel_size);
        transpose(columns);
        exchange(columns, rows, count, stride, pixel_size, at, false);
    }
}

void NB_PER_ISA(nb_unfilter)(uint8_t *rows, size_t count, size_t stride, size_t pixel_size)
{
    for (size_t done = 0; done < count; done += NB_VECTOR_BYTES)
        unfilter_group(rows + done * stride, NB_MIN(count - done, NB_VECTOR_BYTES), stride, pixel_size);
}

void NB_PER_ISA(nb_filter)(uint8_t *filtered, const uint8_t *row, const uint8_t *above, size_t size,
                           size_t pixel_size, nb_png_filter filter)
{
    const lane_filters lanes = masks_of((nb_vb){ 0 } + (uint8_t)filter);
    const nb_vb nothing = { 0 };
    nb_vb bytes = nb_load_bytes(row) - predict(&lanes, nothing, nb_load_bytes(above), nothing);
    memcpy(filtered, &bytes, sizeof bytes);
    for (size_t i = pixel_size; i < size; i += NB_VECTOR_BYTES) {
        bytes =
            nb_load_bytes(row + i) - predict(&lanes, nb_load_bytes(row + i - pixel_size),
                                             nb_load_bytes(above + i), nb_load_bytes(above + i - pixel_size));
        memcpy(filtered + i, &bytes, sizeof bytes);
    }
}
