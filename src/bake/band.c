#include "bake/band.h"

#include "maps/finish.h"
#include "maps/mips.h"

enum {
    LEAST_BAND_ROWS = 64,
    LEAST_BAND_TEXELS = 1 << 15,
    STRIP_BYTES = 384 << 10, /* Fits the second cache, beside what a writer makes of it. */
    LEAST_STRIP_ROWS = 8,
    MAX_STAGES = NB_LEVELS_A_PASS + 1
};

/* One level's part in a band. */
typedef struct stage {
    uint32_t width, height;
    unsigned ring_size;
    nb_row ring[NB_MAX_BLOCK_SIDE]; /* The latest rows, unnormalised. */
    nb_finish finish;
    nb_row room[NB_MAX_BLOCK_SIDE];
    nb_row block[NB_MAX_BLOCK_SIDE]; /* The rows of a block as they are stored, in `room` and `ring`. */
    nb_strip strip;
    uint32_t strip_capacity;
} stage;

struct nb_workspace {
    stage stages[MAX_STAGES];
    void *map_scratch;
    float *spare;
    nb_row decoded[NB_MAX_BLOCK_SIDE];
    const nb_coder *coder;
    /* Of the band in hand. */
    unsigned thread;
    nb_tally *tally;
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
    const unsigned levels = NB_MIN(NB_LEVELS_A_PASS, target->texture.levels - first_level);
    const size_t multiple =
        (size_t)NB_MAX(NB_MAX(target->texture.codec->block_side, target->strip_multiple), 2) << (levels - 1);
    const uint32_t rows =
        (uint32_t)nb_round_up(NB_MAX(LEAST_BAND_ROWS, LEAST_BAND_TEXELS / map->width), multiple);
    return (nb_pass){ .map = map,
                      .target = target,
                      .first_level = first_level,
                      .levels = levels,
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
    made.finish = (nb_finish){ .map = pass->map,
                               .is_top = k == 0,
                               .stores_vectors = nb_channel_count(codec) > 1,
                               .biases = pass->target->biases,
                               .dithers = pass->target->dithers };
    for (unsigned i = 0; i < codec->block_side; i++)
        made.room[i] = nb_take_finish_room(&made.finish, arena, made.width);

    const size_t row_bytes = nb_row_bytes(codec, made.width);
    made.strip = (nb_strip){ .level = pass->first_level + k, .row_bytes = row_bytes };
    if (pass->target->levels)
        return made;
    const uint32_t rows = nb_divide_up(NB_MIN(pass->band_rows >> k, made.height), codec->block_side);
    const uint32_t most = (uint32_t)NB_MAX(LEAST_STRIP_ROWS, STRIP_BYTES / row_bytes);
    made.strip_capacity = (uint32_t)nb_round_up(nb_divide_up(rows, nb_divide_up(rows, most)),
                                                NB_MAX(pass->target->strip_multiple, 1));
    made.strip.bytes = nb_arena_take(arena, made.strip_capacity * row_bytes + NB_STRIP_SLACK);
    return made;
}

static nb_workspace *take_workspace(const nb_pass *pass, const nb_coder *coder, nb_arena *arena)
{
    nb_workspace made = { .spare = nb_take_floats(arena, pass->map->width), .coder = coder };
    made.map_scratch = nb_take_scratch(pass->map, arena);
    for (unsigned k = 0; k < stage_count(pass); k++)
        made.stages[k] = take_stage(pass, k, arena);
    for (unsigned i = 0; pass->target->measures && i < coder->codec->block_side; i++)
        made.decoded[i] = nb_take_row(arena, pass->map->width, NB_VECTOR | 1U << NB_VALUE);
    return nb_arena_copy(arena, &made, sizeof made);
}

nb_workspace *nb_create_workspace(const nb_pass *pass, const nb_coder *coder, nb_arena *arena,
                                  nb_error *error)
{
    take_workspace(pass, coder, arena);
    return nb_arena_open(arena, error) ? take_workspace(pass, coder, arena) : NULL;
}

static const nb_row *ring_row(const stage *level, uint32_t y)
{
    NB_ASSUME(level->ring_size > 0);
    return &level->ring[y % level->ring_size];
}

/* Compares `count` rows of a block, which end at row `y`, with what their bytes decode to. */
static void measure(const nb_pass *pass, nb_workspace *space, const uint8_t *bytes, uint32_t y,
                    unsigned count)
{
    const stage *top = space->stages;
    const nb_codec *codec = space->coder->codec;
    const nb_isa isa = pass->map->isa;
    codec->decode(space->decoded, bytes, top->width, space->coder);
    for (unsigned i = 0; i < count; i++) {
        nb_finish exactly = top->finish;
        exactly.dithers = exactly.biases = false;
        const nb_row exact =
            nb_finish_row(&exactly, &top->room[i], ring_row(top, y + 1 - count + i), top->width, y);
        nb_unpack_normals(codec, codec->number == NB_UNORM || top->finish.biases, &space->decoded[i],
                          top->width, isa);
        NB_FOR_ISA(nb_normalise, isa)(&space->decoded[i], &space->decoded[i], top->width);
        NB_FOR_ISA(nb_add_angles, isa)(&space->tally->error, &exact, &space->decoded[i], top->width);
    }
}

/* Encodes a row of blocks that has `count` rows, and passes the strip on if it is full or the band's last. */
static bool encode_blocks(const nb_pass *pass, nb_workspace *space, stage *level, uint32_t y, unsigned count,
                          bool is_last, nb_error *error)
{
    const nb_codec *codec = space->coder->codec;
    for (unsigned i = count; i < codec->block_side; i++)
        level->block[i] = level->block[count - 1];
    nb_strip *strip = &level->strip;
    if (strip->row_count == 0)
        strip->first_row = nb_divide_up(y + 1, codec->block_side) - 1;
    const nb_level *place = pass->target->levels ? &pass->target->levels[strip->level] : NULL;
    uint8_t *bytes =
        place ? (uint8_t *)place->texels + strip->first_row * NB_MAX(place->stride, strip->row_bytes)
              : strip->bytes + strip->row_count++ * strip->row_bytes;
    codec->encode[pass->map->isa](bytes, level->block, level->width, space->coder);
    if (pass->target->measures && strip->level == 0)
        measure(pass, space, bytes, y, count);
    if (place || (strip->row_count < level->strip_capacity && !is_last))
        return true;
    const bool ok = pass->target->put(pass->target->context, strip, space->thread, error);
    strip->row_count = 0;
    return ok;
}

/* About 128 rows, scattered so that no pattern in the map can line up with them. */
static bool is_sampled(uint32_t y, uint32_t height)
{
    return height <= 256 || (uint64_t)(y * 0x9E3779B1U) * height >> 32 < 128;
}

static bool store_row(const nb_pass *pass, nb_workspace *space, unsigned k, uint32_t y, bool is_last,
                      nb_error *error)
{
    stage *level = &space->stages[k];
    if (k == pass->levels) {
        nb_stored_map_set_row(pass->spill, y, ring_row(level, y));
        return true;
    }
    const unsigned side = space->coder->codec->block_side;
    const uint32_t padded_width = (uint32_t)nb_round_up(level->width, side);
    const unsigned line = y % side;
    const nb_row stored =
        nb_finish_row(&level->finish, &level->room[line], ring_row(level, y), level->width, y);
    level->block[line] = stored;
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        for (uint32_t x = level->width; stored.of[c] && x < padded_width; x++)
            stored.of[c][x] = stored.of[c][level->width - 1];
    if (level->strip.level == 0 && stored.of[NB_Z] && is_sampled(y, level->height))
        NB_FOR_ISA(nb_add_angles, pass->map->isa)
    (&space->tally->tilt, ring_row(level, y), NULL, level->width);
    return (line + 1 < side && !is_last) || encode_blocks(pass, space, level, y, line + 1, is_last, error);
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
    space->tally = tally;
    space->thread = thread;
    for (uint32_t top_y = spans[0].first; top_y < spans[0].reach; top_y++) {
        pass->map->give_row(pass->map, space->map_scratch, edges, top_y, ring_row(space->stages, top_y));
        uint32_t y = top_y;
        for (unsigned k = 0;; k++) {
            if (y < spans[k].end && !store_row(pass, space, k, y, y + 1 == spans[k].end, error))
                return false;
            if (k + 1 == stage_count(pass) || !reduce(pass, space, k, &spans[k + 1], &y))
                break;
        }
    }
    return true;
}
