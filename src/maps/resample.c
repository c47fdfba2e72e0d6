#include "maps/resample.h"

#include "maps/mip_kernels.h"

/* The old texels that new texel `i` of a side draws on. When enlarging, they reach one past each border. */
typedef struct reach {
    int64_t first, end;
    double from, to; /* The span that is averaged, in old texels. */
} reach;

static reach reach_of(uint32_t i, uint32_t old_side, uint32_t new_side)
{
    /* A box one old texel wide is linear interpolation. */
    const double centre = (i + 0.5) * old_side / new_side;
    const double radius = NB_MAX((double)old_side / new_side, 1) / 2;
    reach found = { .from = centre - radius, .to = centre + radius };
    found.first = (int64_t)(found.from + 1 + 1e-9) - 1;
    found.end = (int64_t)(found.to - 1e-9) + 1;
    return found;
}

static float weight_of(const reach *span, int64_t texel)
{
    const double overlap = NB_MIN(span->to, (double)texel + 1) - NB_MAX(span->from, (double)texel);
    return (float)(overlap / (span->to - span->from));
}

typedef struct resample_scratch {
    void *source_scratch;
    nb_row held[2]; /* Source rows, by the parity of their number. */
    int64_t held_after[2];
    float *sums[NB_COMPONENT_COUNT];
} resample_scratch;

static void *take_scratch(const nb_map *map, nb_arena *arena)
{
    const nb_resampled_map *resampled = (const nb_resampled_map *)map;
    const nb_map *source = resampled->source;
    resample_scratch made = { .source_scratch = nb_take_scratch(source, arena), .held_after = { -1, -1 } };
    for (int i = 0; i < 2; i++)
        made.held[i] = nb_take_row(arena, source->width, source->components);
    for (int c = 0; c < NB_COMPONENT_COUNT; c++)
        made.sums[c] = nb_take_floats(arena, (size_t)source->width + resampled->taps);
    return nb_arena_copy(arena, &made, sizeof made);
}

static const nb_row *hold_row(const nb_map *source, resample_scratch *scratch, nb_edges edges, int64_t y)
{
    const size_t slot = (size_t)(y + 2) % 2;
    const int64_t last = source->height - 1;
    const int64_t inside = edges.y == NB_EDGE_WRAP ? (y + last + 1) % (last + 1) : NB_MIN(NB_MAX(y, 0), last);
    if (scratch->held_after[slot] != y + 1)
        source->give_row(source, scratch->source_scratch, edges, (uint32_t)inside, &scratch->held[slot]);
    scratch->held_after[slot] = y + 1;
    return &scratch->held[slot];
}

static void give_row(const nb_map *map, void *memory, nb_edges edges, uint32_t y, const nb_row *row)
{
    const nb_resampled_map *resampled = (const nb_resampled_map *)map;
    const nb_map *source = resampled->source;
    resample_scratch *scratch = memory;
    const reach span = reach_of(y, source->height, map->height);
    for (int64_t old = span.first; old < span.end; old++) {
        const nb_row *line = hold_row(source, scratch, edges, old);
        for (int c = 0; c < NB_COMPONENT_COUNT; c++) {
            const float *const lines[3] = { line->of[c], old == span.first ? line->of[c] : scratch->sums[c],
                                            line->of[c] };
            const float weights[3] = { weight_of(&span, old), old > span.first ? 1.0f : 0.0f, 0 };
            if (row->of[c])
                NB_FOR_ISA(nb_blend_lines, map->isa)(scratch->sums[c], lines, weights, source->width);
        }
    }
    const uint32_t last = source->width - 1;
    for (int c = 0; c < NB_COMPONENT_COUNT; c++) {
        float *sums = scratch->sums[c];
        sums[-1] = sums[edges.x == NB_EDGE_WRAP ? last : 0];
        sums[last + 1] = sums[edges.x == NB_EDGE_WRAP ? 0 : last];
        if (row->of[c])
            NB_FOR_ISA(nb_resample_line, map->isa)
        (row->of[c], sums, resampled->first_columns, resampled->weights, resampled->taps, map->width);
    }
}

bool nb_resampled_map_create(nb_resampled_map *resampled, const nb_map *source, uint32_t width,
                             uint32_t height, nb_error *error)
{
    *resampled = (nb_resampled_map){ .map = nb_map_like(source, width, height, take_scratch, give_row),
                                     .source = source };
    for (uint32_t x = 0; x < width; x++) {
        const reach span = reach_of(x, source->width, width);
        resampled->taps = NB_MAX(resampled->taps, (unsigned)(span.end - span.first));
    }
    resampled->first_columns = nb_allocate(width, sizeof(int32_t), error);
    resampled->weights = nb_allocate((size_t)width * resampled->taps, sizeof(float), error);
    if (!resampled->first_columns || !resampled->weights)
        return false;
    for (uint32_t x = 0; x < width; x++) {
        const reach span = reach_of(x, source->width, width);
        resampled->first_columns[x] = (int32_t)span.first;
        for (int64_t old = span.first; old < span.end; old++)
            resampled->weights[(size_t)(old - span.first) * width + x] = weight_of(&span, old);
    }
    return true;
}

void nb_resampled_map_destroy(nb_resampled_map *resampled)
{
    free(resampled->first_columns);
    free(resampled->weights);
    *resampled = (nb_resampled_map){ 0 };
}
