#include "bake/band.h"

#include "maps/mip_kernels.h"
#include "maps/mips.h"
#include "maps/normal_kernels.h"

enum {
    LEAST_BAND_ROWS = 64,
    LEAST_BAND_TEXELS = 1 << 15,
    STRIP_BYTES = 384 << 10, /* Fits the second cache, beside what a writer makes of it. */
    LEAST_STRIP_ROWS = 8,
    MAX_RING = 6, /* The tallest block. */
    MAX_STAGES = NB_LEVELS_A_PASS + 1
};

/* One level's part in a band. */
typedef struct stage {
    uint32_t width, height;
    unsigned ring_size;
    nb_row ring[MAX_RING];  /* The latest rows, unnormalised. */
    nb_row block[MAX_RING]; /* The rows of a block as they are stored; some parts lie in the ring. */
    nb_strip strip;
    uint32_t strip_capacity;
} stage;

struct nb_workspace {
    stage stages[MAX_STAGES];
    void *map_scratch;
    float *spare;
};

/* The rows of a level that a band owns, and how far it must go on for the levels below. */
typedef struct span {
    uint32_t first, end, reach;
} span;

static unsigned stage_count(const nb_pass *pass)
{
    return pass->levels + (pass->spill != NULL);
}

nb_pass nb_make_pass(const nb_map *map, const nb_target *target, unsigned first_level, nb_stored_map *spill)
{
    /* Whole blocks on each encoded level, and whole rows on the spilled one. */
    const size_t multiple = (size_t)NB_MAX(target->texture.codec->block_side, 2) << (NB_LEVELS_A_PASS - 1);
    const uint32_t rows =
        (uint32_t)nb_round_up(NB_MAX(LEAST_BAND_ROWS, LEAST_BAND_TEXELS / map->width), multiple);
    return (nb_pass){ .map = map,
                      .target = target,
                      .first_level = first_level,
                      .levels = NB_MIN(NB_LEVELS_A_PASS, target->texture.levels - first_level),
                      .spill = spill,
                      .band_rows = rows,
                      .band_count = nb_divide_up(map->height, rows) };
}

static void find_spans(const nb_pass *pass, uint32_t band, span spans[MAX_STAGES])
{
    for (unsigned k = stage_count(pass); k-- > 0;) {
        const uint32_t height = nb_level_side(pass->map->height, k);
        const uint32_t rows = pass->band_rows >> k;
        span *here = &spans[k];
        here->first = NB_MIN(band * rows, height);
        here->reach = here->end = NB_MIN(here->first + rows, height);
        if (k + 1 < stage_count(pass) && here[1].reach > here[1].first)
            here->reach = NB_MAX(here->end, 2 * (here[1].reach - 1) + nb_mip_taps(height));
    }
}

uint32_t nb_band_reach(const nb_pass *pass, uint32_t band)
{
    span spans[MAX_STAGES] = { { 0 } };
    find_spans(pass, band, spans);
    return spans[0].reach;
}

static bool needs_normalising(const nb_pass *pass, unsigned k)
{
    return k > 0 || !pass->map->is_unit;
}

static stage take_stage(const nb_pass *pass, unsigned k, nb_arena *arena)
{
    const nb_codec *codec = pass->target->texture.codec;
    stage made = { .width = nb_level_side(pass->map->width, k),
                   .height = nb_level_side(pass->map->height, k) };
    made.ring_size = NB_MAX(codec->block_side, k + 1 < stage_count(pass) ? nb_mip_taps(made.height) : 1);
    for (unsigned i = 0; i < made.ring_size; i++)
        made.ring[i] = nb_take_row(arena, made.width, pass->map->components);
    if (k == pass->levels)
        return made;
    for (unsigned i = 0; i < codec->block_side && needs_normalising(pass, k); i++)
        made.block[i] = nb_take_row(arena, made.width, NB_VECTOR);

    const size_t row_bytes = nb_row_bytes(codec, made.width);
    const uint32_t rows = nb_divide_up(NB_MIN(pass->band_rows >> k, made.height), codec->block_side);
    const uint32_t most = (uint32_t)NB_MAX(LEAST_STRIP_ROWS, STRIP_BYTES / row_bytes);
    made.strip_capacity = nb_divide_up(rows, nb_divide_up(rows, most));
    made.strip =
        (nb_strip){ .level = pass->first_level + k,
                    .row_bytes = row_bytes,
                    .bytes = nb_arena_take(arena, made.strip_capacity * row_bytes + NB_STRIP_SLACK) };
    return made;
}

static nb_workspace *take_workspace(const nb_pass *pass, nb_arena *arena)
{
    nb_workspace made = { .spare = nb_take_floats(arena, pass->map->width) };
    made.map_scratch = pass->map->take_scratch ? pass->map->take_scratch(pass->map, arena) : NULL;
    for (unsigned k = 0; k < stage_count(pass); k++)
        made.stages[k] = take_stage(pass, k, arena);
    nb_workspace *space = nb_arena_take(arena, sizeof *space);
    if (space)
        *space = made;
    return space;
}

nb_workspace *nb_create_workspace(const nb_pass *pass, nb_arena *arena, nb_error *error)
{
    take_workspace(pass, arena);
    return nb_arena_open(arena, error) ? take_workspace(pass, arena) : NULL;
}

static const nb_row *ring_row(const stage *level, uint32_t y)
{
    NB_ASSUME(level->ring_size > 0);
    return &level->ring[y % level->ring_size];
}

/* Turns row `y` into what is stored, in its place in the block. */
static const nb_row *finish_row(const nb_pass *pass, stage *level, unsigned k, uint32_t y)
{
    const unsigned side = pass->target->texture.codec->block_side;
    const nb_row *row = ring_row(level, y);
    NB_ASSUME(side > 0);
    nb_row *stored = &level->block[y % side];
    if (needs_normalising(pass, k)) {
        NB_FOR_ISA(nb_normalise, pass->map->isa)(stored, row, level->width);
        stored->of[NB_ALPHA] = row->of[NB_ALPHA];
    } else {
        *stored = *row;
    }
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        for (uint32_t x = level->width; stored->of[c] && x % side != 0; x++)
            stored->of[c][x] = stored->of[c][level->width - 1];
    return stored;
}

/* Encodes the block that ends with row `y`, and passes the strip on if it is full or the band's last. */
static bool encode_block_row(const nb_pass *pass, stage *level, uint32_t y, bool is_last, unsigned thread,
                             nb_error *error)
{
    const nb_texture *texture = &pass->target->texture;
    const unsigned side = texture->codec->block_side;
    nb_row rows[MAX_RING];
    for (unsigned i = 0; i < side; i++)
        rows[i] = level->block[NB_MIN(i, y % side)];

    nb_strip *strip = &level->strip;
    if (strip->row_count == 0)
        strip->first_row = y / side;
    texture->codec->encode[texture->isa](strip->bytes + strip->row_count * strip->row_bytes, rows,
                                         level->width, texture->effort);
    if (++strip->row_count < level->strip_capacity && !is_last)
        return true;
    const bool ok = pass->target->put(pass->target->context, strip, thread, error);
    strip->row_count = 0;
    return ok;
}

/* An eighth of the rows, scattered so that no pattern in the map can line up with them. */
static bool is_sampled(uint32_t y, uint32_t height)
{
    return height <= 256 || (y * 0x9E3779B1U) >> 29 == 0;
}

static bool store_row(const nb_pass *pass, stage *level, unsigned k, uint32_t y, const span *owned,
                      unsigned thread, nb_tally *tally, nb_error *error)
{
    if (k == pass->levels) {
        nb_stored_map_set_row(pass->spill, y, ring_row(level, y));
        return true;
    }
    const nb_row *stored = finish_row(pass, level, k, y);
    if (pass->first_level + k == 0 && is_sampled(y, level->height)) {
        tally->tilt += NB_FOR_ISA(nb_total_tilt, pass->map->isa)(stored->of[NB_Z], level->width);
        tally->tilt_count += level->width;
    }
    const bool is_last = y + 1 == owned->end;
    const bool ends_block = is_last || (y + 1) % pass->target->texture.codec->block_side == 0;
    return !ends_block || encode_block_row(pass, level, y, is_last, thread, error);
}

/* If row `*y` completes one of the next level that is wanted, makes that row and moves `*y` to it. */
static bool reduce(const nb_pass *pass, const nb_workspace *space, unsigned k, const span *next, uint32_t *y)
{
    const stage *level = &space->stages[k];
    const unsigned taps = nb_mip_taps(level->height);
    const uint32_t top = *y + 1 - taps;
    if (*y + 1 < taps || top % 2 != 0 || top / 2 < next->first || top / 2 >= next->reach)
        return false;
    const nb_row *const rows[3] = { ring_row(level, top), ring_row(level, top + 1),
                                    ring_row(level, top + 2) };
    *y = top / 2;
    nb_reduce_row(ring_row(level + 1, *y), rows, level->width, level->height, *y, space->spare,
                  pass->map->isa);
    return true;
}

bool nb_bake_band(const nb_pass *pass, nb_workspace *space, uint32_t band, nb_edges edges, unsigned thread,
                  nb_tally *tally, nb_error *error)
{
    span spans[MAX_STAGES] = { { 0 } };
    find_spans(pass, band, spans);
    *tally = (nb_tally){ 0 };
    for (uint32_t top_y = spans[0].first; top_y < spans[0].reach; top_y++) {
        pass->map->give_row(pass->map, space->map_scratch, edges, top_y, ring_row(space->stages, top_y));
        uint32_t y = top_y;
        for (unsigned k = 0;; k++) {
            if (y < spans[k].end &&
                !store_row(pass, &space->stages[k], k, y, &spans[k], thread, tally, error))
                return false;
            if (k + 1 == stage_count(pass) || !reduce(pass, space, k, &spans[k + 1], &y))
                break;
        }
    }
    return true;
}
