/* Each tile finds the nearest triangle at every sample, then shades each that is left once a pixel. */
#include "base/pool.h"
#include "render/projection.h"

enum { TILE = 32, MOST_SAMPLES = 4 };

/* Where in a pixel its samples are, in subpixels. */
typedef struct pattern {
    unsigned count;
    int x[MOST_SAMPLES], y[MOST_SAMPLES];
} pattern;

typedef struct frame {
    const nb_picture *target;
    const nb_draw *draws;
    pattern samples;
    nb_screen_triangles triangles;
    uint32_t across; /* Tiles. */
    size_t *starts;  /* Of each tile's part of `binned`. */
    uint32_t *binned;
} frame;

typedef struct box {
    int left, top, right, bottom; /* Pixels, inclusive. */
} box;

typedef struct tile {
    box area;
    float depths[TILE * TILE][MOST_SAMPLES];
    uint32_t nearest[TILE * TILE][MOST_SAMPLES]; /* A triangle's number plus one, or zero. */
} tile;

static box bounds_within(const nb_screen_triangle *triangle, box limit)
{
    const nb_screen_point *p = triangle->points;
    const box own = { NB_MIN(p[0].x, NB_MIN(p[1].x, p[2].x)) / NB_SUBPIXELS,
                      NB_MIN(p[0].y, NB_MIN(p[1].y, p[2].y)) / NB_SUBPIXELS,
                      NB_MAX(p[0].x, NB_MAX(p[1].x, p[2].x)) / NB_SUBPIXELS,
                      NB_MAX(p[0].y, NB_MAX(p[1].y, p[2].y)) / NB_SUBPIXELS };
    return (box){ NB_MAX(own.left, limit.left), NB_MAX(own.top, limit.top), NB_MIN(own.right, limit.right),
                  NB_MIN(own.bottom, limit.bottom) };
}

/* Barycentric coordinates, times the doubled area. */
static inline void edge_values(const nb_screen_triangle *triangle, int x, int y, int64_t values[3])
{
    const nb_screen_point *p = triangle->points;
    values[0] = nb_edge_value(&p[1], &p[2], x, y);
    values[1] = nb_edge_value(&p[2], &p[0], x, y);
    values[2] = nb_edge_value(&p[0], &p[1], x, y);
}

static void cover(tile *to, const frame *work, uint32_t number)
{
    const nb_screen_triangle *triangle = &work->triangles.items[number];
    const nb_screen_point *p = triangle->points;
    const box area = bounds_within(triangle, to->area);
    const float inverse = 1 / (float)nb_edge_value(&p[0], &p[1], p[2].x, p[2].y);
    const float slopes[2] = { (p[1].depth - p[0].depth) * inverse, (p[2].depth - p[0].depth) * inverse };
    int64_t least[3];
    int64_t steps[3];
    for (int i = 0; i < 3; i++) {
        /* A sample on an edge belongs to the triangle whose top or left edge it is. */
        const nb_screen_point *a = &p[(i + 1) % 3];
        const nb_screen_point *b = &p[(i + 2) % 3];
        least[i] = !(b->y < a->y || (b->y == a->y && b->x > a->x));
        steps[i] = (int64_t)(a->y - b->y) * NB_SUBPIXELS;
    }
    for (int y = area.top; y <= area.bottom; y++) {
        for (unsigned s = 0; s < work->samples.count; s++) {
            int64_t e[3];
            edge_values(triangle, area.left * NB_SUBPIXELS + work->samples.x[s],
                        y * NB_SUBPIXELS + work->samples.y[s], e);
            for (int x = area.left; x <= area.right;
                 x++, e[0] += steps[0], e[1] += steps[1], e[2] += steps[2]) {
                if (e[0] < least[0] || e[1] < least[1] || e[2] < least[2])
                    continue;
                const int at = (y - to->area.top) * TILE + x - to->area.left;
                const float depth = p[0].depth + slopes[0] * (float)e[1] + slopes[1] * (float)e[2];
                if (to->nearest[at][s] && depth >= to->depths[at][s])
                    continue;
                to->depths[at][s] = depth;
                to->nearest[at][s] = number + 1;
            }
        }
    }
}

static inline nb_vec3 weights_at(const nb_screen_triangle *triangle, int x, int y)
{
    int64_t e[3];
    edge_values(triangle, x, y, e);
    nb_vec3 sum = { 0 };
    for (int i = 0; i < 3; i++)
        sum = nb_add_scaled(sum, triangle->points[i].weights, (float)e[i]);
    return nb_scale(sum, 1 / (sum.x + sum.y + sum.z));
}

static inline void interpolate(float *restrict values, const nb_draw *draw, const uint32_t vertices[3],
                               nb_vec3 weights)
{
    const float *a = draw->vertices[vertices[0]].varyings;
    const float *b = draw->vertices[vertices[1]].varyings;
    const float *c = draw->vertices[vertices[2]].varyings;
    for (int i = 0; i < NB_VARYINGS; i++)
        values[i] = a[i] * weights.x + b[i] * weights.y + c[i] * weights.z;
}

static nb_vec3 shade(const frame *work, uint32_t number, int x, int y)
{
    const nb_screen_triangle *triangle = &work->triangles.items[number];
    const nb_draw *draw = &work->draws[triangle->draw];
    const nb_vec3 weights = weights_at(triangle, x, y);
    uint32_t vertices[3];
    nb_fragment fragment;
    nb_assemble_primitive(&draw->primitives, triangle->primitive, vertices);
    interpolate(fragment.varyings, draw, vertices, weights);
    interpolate(fragment.across, draw, vertices,
                nb_subtract(weights_at(triangle, x + NB_SUBPIXELS, y), weights));
    interpolate(fragment.down, draw, vertices,
                nb_subtract(weights_at(triangle, x, y + NB_SUBPIXELS), weights));
    return draw->shade(draw->user, &fragment);
}

/* Each triangle is shaded amid its own samples, so never outside itself. */
static void resolve(const frame *work, const uint32_t *nearest, int x, int y)
{
    const pattern *samples = &work->samples;
    nb_vec3 *pixel = &work->target->pixels[(size_t)y * work->target->width + (size_t)x];
    nb_vec3 sum = { 0 };
    for (unsigned s = 0, done = 0; s < samples->count; s++) {
        if (done >> s & 1)
            continue;
        int count = 1;
        int centre[2] = { samples->x[s], samples->y[s] };
        for (unsigned other = s + 1; other < samples->count; other++) {
            if (nearest[other] != nearest[s])
                continue;
            done |= 1U << other;
            count++;
            centre[0] += samples->x[other];
            centre[1] += samples->y[other];
        }
        const nb_vec3 colour = nearest[s] ? shade(work, nearest[s] - 1, x * NB_SUBPIXELS + centre[0] / count,
                                                  y * NB_SUBPIXELS + centre[1] / count)
                                          : *pixel;
        sum = nb_add_scaled(sum, colour, (float)count / (float)samples->count);
    }
    *pixel = sum;
}

static box whole(const nb_picture *target)
{
    return (box){ 0, 0, (int)target->width - 1, (int)target->height - 1 };
}

static bool draw_tile(void *context, uint32_t number, unsigned thread, nb_error *error)
{
    (void)thread;
    (void)error;
    const frame *work = context;
    if (work->starts[number] == work->starts[number + 1])
        return true;
    const int left = (int)(number % work->across) * TILE;
    const int top = (int)(number / work->across) * TILE;
    const box all = whole(work->target);
    tile own = { .area = { left, top, NB_MIN(left + TILE - 1, all.right),
                           NB_MIN(top + TILE - 1, all.bottom) } };
    for (size_t i = work->starts[number]; i < work->starts[number + 1]; i++)
        cover(&own, work, work->binned[i]);
    for (int y = top; y <= own.area.bottom; y++)
        for (int x = left; x <= own.area.right; x++)
            resolve(work, own.nearest[(y - top) * TILE + x - left], x, y);
    return true;
}

/* A counting sort. The first pass counts; the second fills each bin from its end, which keeps the drawing
 * order. */
static void bin(frame *work)
{
    for (size_t i = work->triangles.count; i-- > 0;) {
        const box area = bounds_within(&work->triangles.items[i], whole(work->target));
        for (int y = area.top / TILE; area.top <= area.bottom && y <= area.bottom / TILE; y++) {
            for (int x = area.left / TILE; area.left <= area.right && x <= area.right / TILE; x++) {
                size_t *start = &work->starts[(size_t)y * work->across + (size_t)x];
                if (work->binned)
                    work->binned[--*start] = (uint32_t)i;
                else
                    ++*start;
            }
        }
    }
}

static bool draw_tiles(void *context, nb_worker *worker, nb_error *error)
{
    frame *work = context;
    work->across = nb_divide_up(work->target->width, TILE);
    const uint32_t count = work->across * nb_divide_up(work->target->height, TILE);
    work->starts = nb_allocate(count + 1, sizeof *work->starts, error);
    if (!work->starts)
        return false;
    bin(work);
    for (uint32_t i = 1; i <= count; i++)
        work->starts[i] += work->starts[i - 1];
    work->binned = nb_allocate(work->starts[count] + 1, sizeof *work->binned, error);
    if (!work->binned)
        return false;
    bin(work);
    return nb_parallel_for(worker, count, draw_tile, work, error);
}

nb_status nb_render(const nb_picture *target, const nb_draw *draws, unsigned draw_count, bool smooth,
                    const nb_control *control, nb_error *error)
{
    static const pattern centre = { 1, { 128 }, { 128 } };
    static const pattern rotated_grid = { 4, { 96, 224, 32, 160 }, { 32, 96, 160, 224 } };
    nb_error cause;
    frame work = { .target = target, .draws = draws, .samples = smooth ? rotated_grid : centre };
    bool ok = (target->pixels && target->width - 1 < NB_LARGEST_PICTURE &&
               target->height - 1 < NB_LARGEST_PICTURE) ||
              nb_fail(&cause, NB_ERROR_ARGUMENT, "a picture needs pixels, and sides of 1 to %u",
                      NB_LARGEST_PICTURE);
    for (unsigned i = 0; ok && i < draw_count; i++)
        ok = nb_project_draw(&work.triangles, target, draws, i, &cause);
    ok = ok && nb_pool_run_one(control, draw_tiles, &work, &cause);
    free(work.triangles.items);
    free(work.starts);
    free(work.binned);
    return nb_hand_over(ok, &cause, error);
}
