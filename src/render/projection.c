#include "render/projection.h"

#include <string.h>

/* Each of the six planes adds a point; rounding may make a sliver cross one more often. */
enum { PLANES = 6, MOST_POINTS = 24 };

typedef struct clip_point {
    float at[4];
    nb_vec3 weights;
} clip_point;

typedef struct projection {
    nb_screen_triangles *triangles;
    const nb_picture *target;
    const nb_draw *draw;
    uint32_t number, primitive;
} projection;

static float distance_inside(const clip_point *point, unsigned plane)
{
    return point->at[3] + (plane % 2 ? point->at[plane / 2] : -point->at[plane / 2]);
}

/* Always from the inside, so that neighbours cut their shared edge at the very same point. */
static clip_point cut(const clip_point *inside, const clip_point *outside, unsigned plane)
{
    const float near = distance_inside(inside, plane);
    const float share = near / (near - distance_inside(outside, plane));
    clip_point point = { .weights = nb_mix(inside->weights, outside->weights, share) };
    for (int i = 0; i < 4; i++)
        point.at[i] = inside->at[i] + share * (outside->at[i] - inside->at[i]);
    return point;
}

/* A polygon is closed; a line or a point is not. */
static unsigned clip(clip_point *points, unsigned count, unsigned plane, bool is_closed)
{
    clip_point kept[2 * MOST_POINTS];
    unsigned kept_count = 0;
    for (unsigned i = 0; i < count; i++) {
        const clip_point *next = &points[i + 1 < count ? i + 1 : is_closed ? 0 : i];
        const bool is_inside = distance_inside(&points[i], plane) >= 0;
        if (is_inside)
            kept[kept_count++] = points[i];
        if (is_inside != (distance_inside(next, plane) >= 0))
            kept[kept_count++] = is_inside ? cut(&points[i], next, plane) : cut(next, &points[i], plane);
    }
    kept_count = NB_MIN(kept_count, MOST_POINTS);
    memcpy(points, kept, kept_count * sizeof *kept);
    return kept_count;
}

static int32_t to_subpixels(float coordinate, uint32_t side)
{
    const double share = coordinate > -1 ? (double)NB_MIN(coordinate, 1) / 2 + 0.5 : 0;
    return (int32_t)(share * side * NB_SUBPIXELS + 0.5);
}

static nb_screen_point to_screen(const clip_point *point, const nb_picture *target)
{
    const float inverse = 1 / point->at[3];
    return (nb_screen_point){ to_subpixels(point->at[0] * inverse, target->width),
                              to_subpixels(-point->at[1] * inverse, target->height), point->at[2] * inverse,
                              nb_scale(point->weights, inverse) };
}

static bool add_polygon(const projection *work, const nb_screen_point *points, unsigned count, bool culls,
                        nb_error *error)
{
    nb_screen_triangles *list = work->triangles;
    for (unsigned i = 2; i < count; i++) {
        /* With y down, a front face has a negative area. */
        const int64_t area = nb_edge_value(&points[0], &points[i - 1], points[i].x, points[i].y);
        if (area == 0 || (culls && area > 0))
            continue;
        if (list->count >= NB_MESH_LIMIT)
            return nb_fail(error, NB_ERROR_LIMIT, "at most 2^28 triangles can be drawn");
        if (!nb_reserve(&list->items, &list->capacity, list->count + 1, sizeof *list->items, error))
            return false;
        list->items[list->count++] =
            (nb_screen_triangle){ { points[0], points[area > 0 ? i - 1 : i], points[area > 0 ? i : i - 1] },
                                  work->number,
                                  work->primitive };
    }
    return true;
}

/* A line becomes a rectangle, and a point a square. */
static bool add_stroke(const projection *work, nb_screen_point from, nb_screen_point to, bool is_point,
                       nb_error *error)
{
    const float radius = (work->draw->width > 1 ? NB_MIN(work->draw->width, 64) : 1) * NB_SUBPIXELS / 2;
    if (is_point) {
        from.x -= (int32_t)radius;
        to.x += (int32_t)radius;
    }
    const nb_vec3 aside =
        nb_scale(nb_unit((nb_vec3){ (float)(from.y - to.y), (float)(to.x - from.x), 0 }), radius);
    nb_screen_point corners[4] = { from, to, to, from };
    for (int i = 0; i < 4; i++) {
        corners[i].x += (int32_t)(i < 2 ? aside.x : -aside.x);
        corners[i].y += (int32_t)(i < 2 ? aside.y : -aside.y);
    }
    return add_polygon(work, corners, 4, false, error);
}

static bool project_primitive(const projection *work, nb_error *error)
{
    const unsigned size = nb_primitive_size(work->draw->primitives.topology);
    uint32_t vertices[3];
    clip_point points[MOST_POINTS];
    unsigned crossed = 0;
    nb_assemble_primitive(&work->draw->primitives, work->primitive, vertices);
    for (unsigned i = 0; i < size; i++) {
        const float *at = work->draw->vertices[vertices[i]].position;
        points[i] = (clip_point){ { at[0], at[1], at[2], at[3] },
                                  { (float)(i == 0), (float)(i == 1), (float)(i == 2) } };
        if (!isfinite(at[0] + at[1] + at[2] + at[3]))
            return true;
        for (unsigned plane = 0; plane < PLANES; plane++)
            crossed |= distance_inside(&points[i], plane) < 0;
    }
    unsigned count = size;
    for (unsigned plane = 0; crossed && plane < PLANES; plane++)
        count = clip(points, count, plane, size == 3);

    nb_screen_point screen[MOST_POINTS];
    for (unsigned i = 0; i < count; i++) {
        if (!(points[i].at[3] > 0))
            return true;
        screen[i] = to_screen(&points[i], work->target);
    }
    return count == 0 || (size == 3 ? add_polygon(work, screen, count, work->draw->culls, error)
                                    : add_stroke(work, screen[0], screen[count - 1], size == 1, error));
}

bool nb_project_draw(nb_screen_triangles *triangles, const nb_picture *target, const nb_draw *draws,
                     uint32_t number, nb_error *error)
{
    projection work = { triangles, target, &draws[number], number, 0 };
    const uint32_t count = nb_primitive_count(&work.draw->primitives);
    bool ok = nb_check_primitives(&work.draw->primitives, work.draw->vertex_count, error);
    for (; ok && work.primitive < count; work.primitive++)
        ok = project_primitive(&work, error);
    return ok;
}
