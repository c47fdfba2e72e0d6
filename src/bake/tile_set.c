#include "bake/tile_set.h"

#include "bake/filters.h"
#include "bake/fingerprint.h"

#include <errno.h>
#include <string.h>

/* A member's files, opened. */
typedef struct opened_tile {
    nb_source source;
    nb_decoder decoder;
    nb_side_inputs sides;
} opened_tile;

static bool open_tile(opened_tile *tile, const nb_tile_set *set, const nb_set_member *member, nb_error *error)
{
    const char *path = member->job->input;
    *tile = (opened_tile){ 0 };
    if (!nb_source_open(&tile->source, path, error) ||
        !nb_decoder_open(&tile->decoder, &tile->source, &set->plan.options, error))
        return nb_blame(error, path);
    return nb_open_side_inputs(&tile->sides, &set->plan.options, path, &tile->decoder.layout, error);
}

static void close_tile(opened_tile *tile)
{
    nb_close_side_inputs(&tile->sides);
    nb_decoder_close(&tile->decoder);
    nb_source_close(&tile->source);
}

static int compare_members(const void *a, const void *b)
{
    const int64_t *first = ((const nb_set_member *)a)->place;
    const int64_t *second = ((const nb_set_member *)b)->place;
    const int axis = first[1] != second[1];
    return (first[axis] > second[axis]) - (first[axis] < second[axis]);
}

static bool arrange(nb_tile_set *set, nb_error *error)
{
    qsort(set->members, set->count, sizeof *set->members, compare_members);
    for (size_t i = 0; i < set->count; i++) {
        nb_set_member *member = &set->members[i];
        for (int axis = 0; axis < 2; axis++) {
            set->first[axis] = i == 0 ? member->place[axis] : NB_MIN(set->first[axis], member->place[axis]);
            set->last[axis] = i == 0 ? member->place[axis] : NB_MAX(set->last[axis], member->place[axis]);
        }
        if (i > 0 && compare_members(member - 1, member) == 0)
            return nb_fail(error, NB_ERROR_ARGUMENT, "%s and %s are the same tile", member[-1].job->input,
                           member->job->input);
    }
    return true;
}

bool nb_tile_set_create(nb_tile_set *set, const nb_job *jobs, size_t job_count, nb_error *error)
{
    *set = (nb_tile_set){ .key = jobs->options,
                          .verdict_lock = PTHREAD_MUTEX_INITIALIZER,
                          .rim_file = NB_NO_FILE };
    size_t capacity = 0;
    for (const nb_job *job = jobs; job < jobs + job_count; job++) {
        if (!job->is_tile || job->options != set->key)
            continue;
        if (!nb_reserve(&set->members, &capacity, set->count + 1, sizeof *set->members, error))
            return false;
        set->members[set->count++] = (nb_set_member){ .job = job,
                                                      .place = { job->tile_x, job->tile_y },
                                                      .lock = PTHREAD_MUTEX_INITIALIZER };
    }
    if (!arrange(set, error) || !nb_plan_begin(&set->plan, set->key, error))
        return false;
    if (set->plan.options.cell_width)
        return nb_fail(error, NB_ERROR_ARGUMENT, "--cell parts what --tiles joins; give one of them");
    set->rim_file = nb_os_create_scratch();
    if (set->rim_file == NB_NO_FILE)
        return nb_fail(error, NB_ERROR_IO, "cannot make a temporary file for the tiles' rims: %s",
                       strerror(errno));

    /* A tile that does not open fails in its own job. */
    for (size_t i = 0; i < set->count && !set->has_layout; i++) {
        opened_tile tile;
        nb_error ignored;
        set->has_layout = open_tile(&tile, set, &set->members[i], &ignored);
        set->layout = tile.decoder.layout;
        set->layout.order = NULL;
        close_tile(&tile);
    }
    return true;
}

void nb_tile_set_destroy(nb_tile_set *set)
{
    if (set->rim_file != NB_NO_FILE)
        nb_os_close(set->rim_file);
    for (size_t i = 0; i < set->count; i++)
        pthread_mutex_destroy(&set->members[i].lock);
    pthread_mutex_destroy(&set->verdict_lock);
    free(set->members);
}

nb_set_member *nb_member_at(const nb_tile_set *set, const int64_t place[2])
{
    const nb_set_member key = { .place = { place[0], place[1] } };
    return bsearch(&key, set->members, set->count, sizeof key, compare_members);
}

uint32_t nb_tile_margin(const nb_tile_set *set)
{
    const nb_options *options = &set->plan.options;
    const double radius =
        nb_wants_occlusion(options) && set->has_layout ? nb_occlusion_radius(options, &set->layout) : 0;
    return 1 + (uint32_t)radius + nb_filter_reach(options) + (options->pad == NB_PAD_ALL ? 0 : options->pad);
}

bool nb_need_hash(nb_tile_set *set, nb_set_member *member, nb_error *error)
{
    pthread_mutex_lock(&member->lock);
    if (!member->has_hash) {
        opened_tile tile;
        member->has_hash = open_tile(&tile, set, member, error) &&
                           nb_hash_files(member->hash, &tile.source, &tile.sides, set->plan.isa, error);
        close_tile(&tile);
    }
    const bool ok = member->has_hash;
    pthread_mutex_unlock(&member->lock);
    return ok;
}

/* The four parts of a rim lie in the file in the order of `2 * axis + is_last`. */
static nb_rectangle rim_area(const nb_set_member *member, int part, uint64_t *offset)
{
    nb_rectangle area = { 0 };
    *offset = member->rim_offset;
    for (int i = 0; i <= part; i++) {
        *offset += (uint64_t)area.width * area.height * sizeof(float);
        const uint32_t start = i % 2 ? member->sides[i / 2 % 2] - member->depths[i / 2 % 2] : 0;
        area = i < 2 ? (nb_rectangle){ start, 0, member->depths[0], member->sides[1] }
                     : (nb_rectangle){ 0, start, member->sides[0], member->depths[1] };
    }
    return area;
}

static bool fail_with_rim_file(nb_error *error)
{
    return nb_fail(error, NB_ERROR_IO, "cannot use the temporary file of the tiles' rims: %s",
                   strerror(errno));
}

static bool save_rim(nb_tile_set *set, nb_set_member *member, const nb_field *field, nb_error *error)
{
    enum { LEAST_DEPTH = 8 }; /* Enough to judge a seam by. */
    const uint64_t depth = NB_MAX((uint64_t)nb_tile_margin(set) + set->plan.options.overlap, LEAST_DEPTH);
    member->sides[0] = field->plane.width;
    member->sides[1] = field->plane.height;
    member->unit = field->plane.unit;
    for (int axis = 0; axis < 2; axis++)
        member->depths[axis] = (uint32_t)NB_MIN(depth, member->sides[axis]);
    uint64_t size;
    member->rim_offset = 0;
    rim_area(member, 4, &size);
    member->rim_offset = (set->rim_file_size += size) - size;

    bool ok = true;
    for (int part = 0; ok && part < 4; part++) {
        uint64_t offset;
        const nb_rectangle area = rim_area(member, part, &offset);
        nb_plane rim;
        ok = nb_plane_create(&rim, area.width, area.height, NB_SAMPLE_F32, 1, error);
        for (uint32_t y = 0; ok && y < area.height; y++)
            nb_plane_load(&field->plane, field->isa, area.x, area.y + y, area.width, nb_plane_row(&rim, y));
        ok = ok && (nb_os_write_at(set->rim_file, offset, rim.samples, rim.stride * rim.height) ||
                    fail_with_rim_file(error));
        nb_plane_destroy(&rim);
    }
    return ok;
}

bool nb_need_rim(nb_tile_set *set, nb_set_member *member, nb_worker *worker, nb_error *error)
{
    pthread_mutex_lock(&member->lock);
    if (!member->has_rim) {
        opened_tile tile;
        nb_input input = { 0 };
        member->has_rim = open_tile(&tile, set, member, error) &&
                          nb_input_begin(&input, &set->plan.options, &tile.decoder, &tile.sides, NULL,
                                         set->plan.isa, worker, error) &&
                          nb_input_decode(&input, error) && nb_input_mark_missing(&input, error) &&
                          save_rim(set, member, &input.field, error);
        nb_input_destroy(&input);
        close_tile(&tile);
    }
    const bool ok = member->has_rim;
    pthread_mutex_unlock(&member->lock);
    return ok;
}

bool nb_load_rim(const nb_tile_set *set, const nb_set_member *member, int axis, bool is_last, nb_plane *rim,
                 nb_rectangle *area, nb_error *error)
{
    uint64_t offset;
    *area = rim_area(member, 2 * axis + is_last, &offset);
    return nb_plane_create(rim, area->width, area->height, NB_SAMPLE_F32, member->unit, error) &&
           (nb_os_read_at(set->rim_file, offset, rim->samples, rim->stride * rim->height) >= 0 ||
            fail_with_rim_file(error));
}
