#include "maps/field.h"

#include <math.h>
#include <string.h>

int64_t nb_resolve_line(int64_t line, nb_cell cell, nb_edge edge)
{
    const int64_t count = cell.last - cell.first + 1;
    if (line >= cell.first && line <= cell.last)
        return line;
    if (edge == NB_EDGE_WRAP)
        return cell.first + ((line - cell.first) % count + count) % count;
    return edge == NB_EDGE_OPEN ? -1 : line < cell.first ? cell.first : cell.last;
}

void nb_pad_cell(float *padded, const float *row, nb_cell cell, int64_t margin, nb_edge edge)
{
    const int64_t count = cell.last + 1 - cell.first;
    memcpy(padded, row + cell.first, (size_t)count * sizeof *row);
    for (int64_t i = 0; i < 2 * margin; i++) {
        const int64_t x = i < margin ? i - margin : count + i - margin;
        const int64_t source = nb_resolve_line(cell.first + x, cell, edge);
        padded[x] = source < 0 ? NAN : row[source];
    }
}

typedef struct row_loop {
    uint32_t count, rows_a_step;
    size_t length;
    nb_row_function *run;
    void *context;
} row_loop;

static bool run_rows(void *context, uint32_t step, unsigned thread, nb_error *error)
{
    (void)thread;
    const row_loop *loop = context;
    nb_arena arena = { 0 };
    float *spare[NB_SPARE_ROWS];
    for (int i = 0; i < NB_SPARE_ROWS; i++)
        nb_take_floats(&arena, loop->length);
    if (!nb_arena_open(&arena, error))
        return false;
    for (int i = 0; i < NB_SPARE_ROWS; i++)
        spare[i] = nb_take_floats(&arena, loop->length);
    const uint32_t first = step * loop->rows_a_step;
    for (uint32_t y = first; y < NB_MIN(first + loop->rows_a_step, loop->count); y++)
        loop->run(loop->context, y, spare);
    free(arena.block);
    return true;
}

bool nb_for_each_row(nb_worker *worker, uint32_t count, size_t length, nb_row_function *run, void *context,
                     nb_error *error)
{
    row_loop loop = { count, (uint32_t)NB_MAX(16, (1 << 19) / NB_MAX(length, 1)), length, run, context };
    return nb_parallel_for(worker, nb_divide_up(count, loop.rows_a_step), run_rows, &loop, error);
}

bool nb_field_spare_plane(const nb_field *field, nb_plane *plane, nb_error *error)
{
    /* Rows a power of two apart would fight over a few cache sets. */
    const uint32_t padded = (uint32_t)nb_round_up(field->plane.width, NB_MAX_LANES) | NB_MAX_LANES;
    const bool ok = nb_plane_create(plane, field->plane.width < 256 ? field->plane.width : padded,
                                    field->plane.height, NB_SAMPLE_F32, field->plane.unit, error);
    plane->width = field->plane.width;
    return ok;
}

void nb_field_replace(nb_field *field, nb_plane *plane)
{
    nb_plane_destroy(&field->plane);
    field->plane = *plane;
    *plane = (nb_plane){ 0 };
}

typedef struct widening {
    const nb_field *field;
    nb_plane floats;
} widening;

static void widen_row(void *context, uint32_t y, float *const spare[NB_SPARE_ROWS])
{
    (void)spare;
    const widening *work = context;
    nb_plane_load(&work->field->plane, work->field->isa, 0, y, work->floats.width,
                  nb_plane_row(&work->floats, y));
}

bool nb_field_to_floats(nb_field *field, nb_worker *worker, nb_error *error)
{
    if (field->plane.sample == NB_SAMPLE_F32 && field->plane.block)
        return true;
    widening work = { .field = field };
    const bool ok = nb_field_spare_plane(field, &work.floats, error) &&
                    nb_for_each_row(worker, field->plane.height, field->plane.width, widen_row, &work, error);
    if (ok)
        nb_field_replace(field, &work.floats);
    nb_plane_destroy(&work.floats);
    return ok;
}
