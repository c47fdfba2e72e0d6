#include "bake/neighbours.h"

#include "bake/hash_kernels.h"
#include "maps/seams.h"

#include <math.h>
#include <string.h>

static nb_edge asked_edge(const nb_tile_set *set, int axis)
{
    return axis == 0 ? set->plan.options.edge_x : set->plan.options.edge_y;
}

static bool is_on_border(const nb_tile_set *set, int axis, int64_t place)
{
    return place == set->first[axis] || place == set->last[axis];
}

/* The neighbour in direction `way`, which is -1, 0 or 1 on each axis. */
typedef struct neighbour {
    nb_set_member *member;
    int way[2];
    bool is_wrapped[2]; /* It comes from the far side of the set. */
} neighbour;

/* `index` runs over a 3x3 square in reading order. */
static neighbour find_neighbour(const nb_tile_set *set, const nb_job *job, int index, const nb_edge edges[2])
{
    neighbour found = { .way = { index % 3 - 1, index / 3 - 1 } };
    int64_t place[2] = { job->tile_x, job->tile_y };
    for (int axis = 0; axis < 2; axis++) {
        place[axis] += found.way[axis];
        found.is_wrapped[axis] = place[axis] < set->first[axis] || place[axis] > set->last[axis];
        if (found.is_wrapped[axis] && (edges[axis] == NB_EDGE_WRAP || edges[axis] == NB_EDGE_AUTO))
            place[axis] = found.way[axis] < 0 ? set->last[axis] : set->first[axis];
    }
    found.member = nb_member_at(set, place);
    return found;
}

bool nb_visit_surroundings(const nb_tile_set *set, const nb_job *job, nb_visit_member_function *visit,
                           void *context, nb_error *error)
{
    const nb_edge edges[2] = { asked_edge(set, 0), asked_edge(set, 1) };
    bool ok = true;
    for (int index = 0; ok && index < 9; index++)
        ok = visit(context, find_neighbour(set, job, index, edges).member, error);
    for (int axis = 0; axis < 2; axis++) {
        const bool is_judged =
            edges[axis] == NB_EDGE_AUTO && is_on_border(set, axis, axis == 0 ? job->tile_x : job->tile_y);
        for (size_t i = 0; ok && is_judged && i < set->count; i++)
            ok = !is_on_border(set, axis, set->members[i].place[axis]) ||
                 visit(context, &set->members[i], error);
    }
    return ok;
}

typedef struct running_hash {
    nb_tile_set *set;
    uint8_t hashes[2][NB_HASH_SIZE]; /* So far, and of the next member. */
} running_hash;

static bool add_to_hash(void *context, nb_set_member *member, nb_error *error)
{
    running_hash *running = context;
    if (member && !nb_need_hash(running->set, member, error))
        return false;
    memcpy(running->hashes[1], member ? member->hash : (const uint8_t[NB_HASH_SIZE]){ 0 }, NB_HASH_SIZE);
    const nb_source both = nb_source_of_memory("", running->hashes, sizeof running->hashes);
    return NB_FOR_ISA(nb_hash, running->set->plan.isa)(running->hashes[0], &both, 1, error);
}

bool nb_hash_surroundings(nb_tile_set *set, const nb_job *job, uint8_t hash[NB_HASH_SIZE], nb_error *error)
{
    running_hash running = { .set = set };
    const bool ok = nb_visit_surroundings(set, job, add_to_hash, &running, error);
    memcpy(hash, running.hashes[0], NB_HASH_SIZE);
    return ok;
}

static float sample_at(const nb_plane *rim, int axis, uint32_t line, uint32_t along)
{
    return ((const float *)nb_plane_row(rim, axis == 0 ? along : line))[axis == 0 ? line : along] / rim->unit;
}

enum { JUDGED_LINES = 8, JUDGED_STEPS = 2 * JUDGED_LINES - 1, SEAM = JUDGED_LINES - 1 };

/* Tallies the steps from line to line, over the last lines of one tile and on into the first lines of
 * another. */
static bool tally_seam(nb_tile_set *set, nb_set_member *const tiles[2], int axis,
                       double tallies[JUDGED_STEPS][2], nb_worker *worker, nb_error *error)
{
    nb_plane rims[2] = { { 0 } };
    nb_rectangle area;
    bool ok = true;
    for (int i = 0; ok && i < 2; i++)
        ok = nb_need_rim(set, tiles[i], worker, error) &&
             nb_load_rim(set, tiles[i], axis, i == 0, &rims[i], &area, error);
    const uint32_t length =
        ok && tiles[0]->sides[!axis] == tiles[1]->sides[!axis] ? tiles[0]->sides[!axis] : 0;
    for (uint32_t along = 0; along < length; along++) {
        float before = NAN;
        for (int64_t i = -JUDGED_LINES; i < JUDGED_LINES; i++) {
            const int64_t depth = tiles[i >= 0]->depths[axis];
            const int64_t line = i < 0 ? depth + i : i;
            const float height =
                line >= 0 && line < depth ? sample_at(&rims[i >= 0], axis, (uint32_t)line, along) : NAN;
            if (!isnan(height - before)) {
                tallies[i + SEAM][0] += (double)fabsf(height - before);
                tallies[i + SEAM][1]++;
            }
            before = height;
        }
    }
    nb_plane_destroy(&rims[0]);
    nb_plane_destroy(&rims[1]);
    return ok;
}

/* The rule of seams.h, but by the lines near the set's border alone. */
static bool judge_seam(nb_tile_set *set, int axis, nb_worker *worker, nb_error *error)
{
    double tallies[JUDGED_STEPS][2] = { { 0 } };
    for (nb_set_member *member = set->members; member < set->members + set->count; member++) {
        int64_t place[2] = { member->place[0], member->place[1] };
        place[axis] = set->first[axis];
        nb_set_member *const tiles[2] = { member, nb_member_at(set, place) };
        if (member->place[axis] == set->last[axis] && tiles[1] &&
            !tally_seam(set, tiles, axis, tallies, worker, error))
            return false;
    }
    set->verdicts[axis] = NB_EDGE_OPEN;
    for (int i = 0; i < JUDGED_STEPS && tallies[SEAM][1] > 0; i++)
        if (i != SEAM && nb_excuses_seam(tallies[SEAM][0] / tallies[SEAM][1], tallies[i][0], tallies[i][1]))
            set->verdicts[axis] = NB_EDGE_WRAP;
    return true;
}

static bool settle_edge(nb_tile_set *set, int axis, int64_t place, nb_edge *edge, nb_worker *worker,
                        nb_error *error)
{
    *edge = asked_edge(set, axis) == NB_EDGE_AUTO ? NB_EDGE_OPEN : asked_edge(set, axis);
    if (asked_edge(set, axis) != NB_EDGE_AUTO || !is_on_border(set, axis, place))
        return true;
    pthread_mutex_lock(&set->verdict_lock);
    const bool ok = set->verdicts[axis] || judge_seam(set, axis, worker, error);
    *edge = set->verdicts[axis];
    pthread_mutex_unlock(&set->verdict_lock);
    return ok;
}

/* Line `i` of the tile's own axis, counted from its first, as a fractional line of a neighbour's rim. */
static double rim_line(const nb_tile_set *set, const neighbour *other, int axis, uint32_t own_side, int64_t i,
                       uint32_t rim_start)
{
    const double side = other->member->sides[axis];
    const double scale = set->plan.options.udim ? side / own_side : 1;
    const double shared = other->is_wrapped[axis] ? 0 : set->plan.options.overlap;
    const double start = other->way[axis] < 0   ? side - shared
                         : other->way[axis] > 0 ? shared - own_side * scale
                                                : 0;
    return start + ((double)i + 0.5) * scale - 0.5 - rim_start;
}

/* Linear, and carried on past the rim's ends; exact where the tiles have one resolution. */
static float interpolate(const nb_plane *rim, double x, double y)
{
    const uint32_t left = (uint32_t)NB_MAX(NB_MIN(x, rim->width - 2.0), 0);
    const uint32_t top = (uint32_t)NB_MAX(NB_MIN(y, rim->height - 2.0), 0);
    double sum = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const double weight = (i % 2 ? x - left : 1 - (x - left)) * (i / 2 ? y - top : 1 - (y - top));
        if (weight != 0)
            sum += weight *
                   (double)((const float *)nb_plane_row(
                       rim, NB_MIN(top + i / 2, rim->height - 1)))[NB_MIN(left + i % 2, rim->width - 1)];
    }
    return (float)sum;
}

/* Fills the part of the widened field that lies toward a neighbour. */
static bool fill_margin(const nb_tile_set *set, const neighbour *other, nb_field *wide, nb_rectangle own,
                        nb_error *error)
{
    const int64_t columns[4] = { 0, own.x, own.x + own.width, wide->plane.width };
    const int64_t rows[4] = { 0, own.y, own.y + own.height, wide->plane.height };
    const int axis = other->way[0] == 0;
    nb_plane rim = { 0 };
    nb_rectangle area;
    if (other->member && !nb_load_rim(set, other->member, axis, other->way[axis] < 0, &rim, &area, error)) {
        nb_plane_destroy(&rim);
        return false;
    }
    for (int64_t y = rows[other->way[1] + 1]; y < rows[other->way[1] + 2]; y++) {
        float *row = nb_plane_row(&wide->plane, (uint32_t)y);
        for (int64_t x = columns[other->way[0] + 1]; x < columns[other->way[0] + 2]; x++) {
            row[x] = !other->member ? NAN
                                    : interpolate(&rim, rim_line(set, other, 0, own.width, x - own.x, area.x),
                                                  rim_line(set, other, 1, own.height, y - own.y, area.y)) *
                                          (wide->plane.unit / rim.unit);
            wide->has_missing |= isnan(row[x]);
        }
    }
    nb_plane_destroy(&rim);
    return true;
}

/* Checks a neighbour that shares a side, and finds how much it can lend. */
static bool measure_margin(const nb_tile_set *set, const nb_job *job, const neighbour *other,
                           const nb_plane *own, uint32_t *margin, nb_error *error)
{
    const int axis = other->way[0] == 0;
    const nb_set_member *member = other->member;
    const uint32_t shared = other->is_wrapped[axis] ? 0 : set->plan.options.overlap;
    *margin = 0;
    if (!member)
        return true;
    if (!set->plan.options.udim && member->sides[!axis] != (axis == 0 ? own->height : own->width))
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "%s: it is %ux%u, so its neighbour %s, of %ux%u, does not line up with it", job->input,
                       own->width, own->height, member->job->input, member->sides[0], member->sides[1]);
    *margin = NB_MIN(nb_tile_margin(set), member->sides[axis] - NB_MIN(shared, member->sides[axis]));
    return true;
}

bool nb_add_margins(nb_tile_set *set, const nb_job *job, nb_field *field, nb_rectangle *own, nb_edges *outer,
                    nb_worker *worker, nb_error *error)
{
    enum { ABOVE = 1, LEFT = 3, SELF, RIGHT, BELOW = 7 };
    nb_edge edges[2];
    neighbour around[9];
    uint32_t margins[9] = { 0 };
    bool ok = settle_edge(set, 0, job->tile_x, &edges[0], worker, error) &&
              settle_edge(set, 1, job->tile_y, &edges[1], worker, error);
    for (int i = 0; ok && i < 9; i++) {
        around[i] = find_neighbour(set, job, i, edges);
        ok = (i == SELF || !around[i].member || nb_need_rim(set, around[i].member, worker, error)) &&
             (i % 2 == 0 || measure_margin(set, job, &around[i], &field->plane, &margins[i], error));
    }
    if (!ok)
        return false;

    *outer = (nb_edges){ edges[0], edges[1] };
    *own = (nb_rectangle){ margins[LEFT], margins[ABOVE], field->plane.width, field->plane.height };
    nb_field wide = *field;
    wide.edges = (nb_edges){ edges[0] == NB_EDGE_CLAMP ? NB_EDGE_CLAMP : NB_EDGE_OPEN,
                             edges[1] == NB_EDGE_CLAMP ? NB_EDGE_CLAMP : NB_EDGE_OPEN };
    ok = nb_plane_create(&wide.plane, own->x + own->width + margins[RIGHT],
                         own->y + own->height + margins[BELOW], NB_SAMPLE_F32, field->plane.unit, error);
    for (uint32_t y = 0; ok && y < own->height; y++)
        nb_plane_load(&field->plane, field->isa, 0, y, own->width,
                      (float *)nb_plane_row(&wide.plane, own->y + y) + own->x);
    for (int i = 0; ok && i < 9; i++)
        ok = i == SELF || fill_margin(set, &around[i], &wide, *own, error);
    nb_plane_destroy(&field->plane);
    *field = wide;
    return ok;
}
