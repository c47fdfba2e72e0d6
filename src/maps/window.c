#include "maps/window.h"

struct nb_window {
    float *rows[3];
    bool is_loaded;
    uint32_t y;
    nb_edges edges;
};

nb_window *nb_take_window(nb_arena *arena, uint32_t width)
{
    nb_window *window = nb_arena_take(arena, sizeof *window);
    for (int i = 0; i < 3; i++) {
        float *row = nb_take_floats(arena, width);
        if (window)
            window->rows[i] = row;
    }
    return window;
}

/* What lies one past `border`, given the texel inside it and the one at the far border. */
static float past(nb_edge edge, float border, float inside, float far)
{
    return edge == NB_EDGE_WRAP ? far : edge == NB_EDGE_CLAMP ? border : border + (border - inside);
}

static void load_row(float *row, const nb_plane *plane, nb_isa isa, nb_edge edge, uint32_t y)
{
    const uint32_t last = plane->width - 1;
    nb_plane_load(plane, isa, 0, y, plane->width, row);
    row[-1] = past(edge, row[0], row[NB_MIN(1, last)], row[last]);
    row[last + 1] = past(edge, row[last], row[last - NB_MIN(1, last)], row[0]);
}

/* Loads the row one step (-1 or 1) from the centre row. */
static void load_neighbour(const nb_window *window, const nb_plane *plane, nb_isa isa, int step)
{
    float *row = window->rows[1 + step];
    const float *centre = window->rows[1];
    const int64_t last = plane->height - 1;
    const int64_t y = (int64_t)window->y + step;
    if (y >= 0 && y <= last) {
        load_row(row, plane, isa, window->edges.x, (uint32_t)y);
        return;
    }
    const int64_t inside = last > 0 ? y - 2 * (int64_t)step : 0;
    const int64_t far = y < 0 ? last : 0;
    load_row(row, plane, isa, window->edges.x, (uint32_t)(window->edges.y == NB_EDGE_WRAP ? far : inside));
    for (int64_t x = -1; x <= plane->width; x++)
        row[x] = past(window->edges.y, centre[x], row[x], row[x]);
}

nb_neighbourhood nb_move_window(nb_window *window, const nb_plane *plane, nb_isa isa, nb_edges edges,
                                uint32_t y)
{
    const bool steps_down = window->is_loaded && y == window->y + 1 && edges.x == window->edges.x;
    window->is_loaded = true;
    window->y = y;
    window->edges = edges;
    if (steps_down) {
        float *spent = window->rows[0];
        window->rows[0] = window->rows[1];
        window->rows[1] = window->rows[2];
        window->rows[2] = spent;
    } else {
        load_row(window->rows[1], plane, isa, edges.x, y);
        load_neighbour(window, plane, isa, -1);
    }
    load_neighbour(window, plane, isa, 1);

    nb_neighbourhood around;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            around.at[row][column] = window->rows[row] + column - 1;
    return around;
}
