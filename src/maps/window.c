#include "maps/window.h"

#include <string.h>

/* The heights to the left of, at and to the right of each texel: one row three times, unless there are cells.
 */
typedef struct line {
    float *at[3];
} line;

struct nb_window {
    line lines[3];
    bool is_loaded;
    uint32_t y;
    nb_edges edges;
};

nb_window *nb_take_window(nb_arena *arena, const nb_field *field)
{
    nb_window made = { 0 };
    for (line *next = made.lines; next < made.lines + 3; next++) {
        float *centre = next->at[1] = nb_take_floats(arena, field->plane.width);
        for (int side = 0; side <= 2; side += 2)
            next->at[side] = field->cell_width ? nb_take_floats(arena, field->plane.width)
                             : centre          ? centre + side - 1
                                               : NULL;
    }
    return nb_arena_copy(arena, &made, sizeof made);
}

/* What lies one past `border`, given the texel inside it and the one at the far border. */
static float past(nb_edge edge, float border, float inside, float far)
{
    return edge == NB_EDGE_WRAP ? far : edge == NB_EDGE_CLAMP ? border : border + (border - inside);
}

static void add_sides(const line *to, const nb_field *field, nb_edge edge)
{
    const uint32_t width = field->plane.width;
    const float *row = to->at[1];
    if (field->cell_width) {
        memcpy(to->at[0], row - 1, width * sizeof *row);
        memcpy(to->at[2], row + 1, width * sizeof *row);
    }
    for (int64_t first = 0, last; first < width; first = last + 1) {
        last = NB_MIN(first + (field->cell_width ? field->cell_width : width), width) - 1;
        to->at[0][first] = past(edge, row[first], row[first + (last > first)], row[last]);
        to->at[2][last] = past(edge, row[last], row[last - (last > first)], row[first]);
    }
}

/* Loads the row that lies `step` (-1, 0 or 1) from the centre row. */
static void load_line(const nb_window *window, const nb_field *field, nb_cell cell, int step)
{
    const line *to = &window->lines[1 + step];
    const uint32_t width = field->plane.width;
    int64_t y = (int64_t)window->y + step;
    const bool is_outside = y < cell.first || y > cell.last;
    if (is_outside && window->edges.y == NB_EDGE_WRAP)
        y = step < 0 ? cell.last : cell.first;
    else if (is_outside)
        y = (int64_t)window->y - (cell.last > cell.first ? step : 0);
    float *row = to->at[1];
    nb_plane_load(&field->plane, field->isa, 0, (uint32_t)y, width, row);
    for (uint32_t x = 0; is_outside && x < width; x++)
        row[x] = past(window->edges.y, window->lines[1].at[1][x], row[x], row[x]);
    add_sides(to, field, window->edges.x);
}

nb_neighbourhood nb_move_window(nb_window *window, const nb_field *field, nb_edges edges, uint32_t y)
{
    const nb_cell cell = nb_cell_at(y, field->cell_height, field->plane.height);
    const bool steps_down =
        window->is_loaded && y == window->y + 1 && y > cell.first && edges.x == window->edges.x;
    window->is_loaded = true;
    window->y = y;
    window->edges = edges;
    if (steps_down) {
        const line spent = window->lines[0];
        window->lines[0] = window->lines[1];
        window->lines[1] = window->lines[2];
        window->lines[2] = spent;
    } else {
        load_line(window, field, cell, 0);
        load_line(window, field, cell, -1);
    }
    load_line(window, field, cell, 1);

    nb_neighbourhood around;
    for (int i = 0; i < 9; i++)
        around.at[i / 3][i % 3] = window->lines[i / 3].at[i % 3];
    return around;
}
