/* Fits BC4's ramp to floats, scored against the real-valued palette that GPUs use.
 *
 * A trial snaps the texels to a ramp, then solves for the whole-number ends that suit those places best.
 * Effort is how many ramps are tried. Only the eight-value mode is used: on real maps, a trial of the
 * six-value mode gains less than another trial of this one. */
#include "codec/bc_lanes.h"

#include <float.h>

/* One block's texels, less `base` so that their sums stay small, and what no trial changes. */
typedef struct problem {
    nb_block_channel values, weighted;
    const nb_block_channel *weights;
    nb_vf base, lowest, highest, weight, sum;
    float full;
} problem;

typedef struct ramp {
    nb_vf low, high;
    nb_vf cost; /* The weighted squared error, less a constant. */
} ramp;

enum { STEPS = 7 };

NB_INLINE nb_vf snap(nb_vf value, nb_vf low, nb_vf scale)
{
    return nb_round(nb_clamp((value - low) * scale, 0, STEPS));
}

NB_INLINE void try_ramp(const problem *block, nb_vf low, nb_vf high, ramp *best)
{
    const nb_vf scale = (float)STEPS / nb_max(high - low, nb_splat(0.01f));
    nb_vf places = { 0 };
    nb_vf squares = { 0 };
    nb_vf products = { 0 };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf place = snap(block->values.at[t], low, scale);
        const nb_vf weighted = place * block->weights->at[t];
        places += weighted;
        squares += weighted * place;
        products += place * block->weighted.at[t];
    }

    /* The normal equations in the two ends. A slight pull toward the start settles a block of one place. */
    const float per_step = 1.0f / STEPS;
    const nb_vf pull = block->weight * 1e-4f;
    const nb_vf hh = squares * (per_step * per_step);
    const nb_vf lh = places * per_step - hh;
    const nb_vf ll = block->weight - places * per_step - lh;
    const nb_vf hv = products * per_step;
    const nb_vf lv = block->sum - hv;
    const nb_vf high_aim = hv + pull * high;
    const nb_vf ideal_low =
        ((lv + pull * low) * (hh + pull) - high_aim * lh) / ((ll + pull) * (hh + pull) - lh * lh);

    const nb_vf least = -block->base;
    const nb_vf most = block->full - block->base;
    low = nb_round(nb_min(nb_max(ideal_low, least), most - 1.0f));
    high = nb_round(nb_min(nb_max((high_aim - low * lh) / (hh + pull), low + 1.0f), most));
    const nb_vf cost = low * (low * ll + 2.0f * (high * lh - lv)) + high * (high * hh - 2.0f * hv);

    const nb_vi is_better = cost < best->cost;
    *best = (ramp){ nb_select(is_better, low, best->low), nb_select(is_better, high, best->high),
                    nb_min(cost, best->cost) };
}

NB_INLINE void pose(problem *block, const nb_block_channel *values)
{
    nb_vf lowest = values->at[0];
    nb_vf highest = lowest;
    for (int t = 1; t < NB_BLOCK_TEXELS; t++) {
        lowest = nb_min(lowest, values->at[t]);
        highest = nb_max(highest, values->at[t]);
    }
    block->base = nb_clamp(nb_round(lowest - 0.499f), 0, block->full - 1);
    block->lowest = lowest - block->base;
    block->highest = highest - block->base;
    block->weight = block->sum = nb_splat(0);
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        block->values.at[t] = values->at[t] - block->base;
        block->weighted.at[t] = block->values.at[t] * block->weights->at[t];
        block->weight += block->weights->at[t];
        block->sum += block->weighted.at[t];
    }
}

NB_INLINE ramp search(const problem *block, nb_effort effort)
{
    /* How far in from the extremes the ends start, in sixteenths of a step. Each in turn was the one that
     * lowered the error on seven real maps the most. */
    static const float insets[][2] = { { 4, 4 },     { -14, 4 },   { 8, 0 },     { 0, 8 },
                                       { 4, -28 },   { -28, -20 }, { -28, -14 }, { 0, -20 },
                                       { -14, -28 }, { -20, 8 },   { 4, -4 },    { -4, 4 } };
    static const float nudges[][2] = { { 0, 0 }, { -1, 0 }, { 0, 1 }, { 1, 0 }, { 0, -1 } };

    /* In a narrow block, the whole codes around the texels are what matters. */
    const nb_vf range = block->highest - block->lowest;
    const nb_vf unit = nb_max(range * (1.0f / (16 * STEPS)), nb_splat(1.0f / 16));
    const nb_vi encloses = range < (effort == NB_EFFORT_FAST ? 4.0f : FLT_MAX);
    const nb_vf ceiling = nb_max(nb_round(block->highest + 0.499f), nb_splat(1));
    ramp best = { .cost = nb_splat(FLT_MAX) };
    try_ramp(block, nb_keep(~encloses, block->lowest + unit),
             nb_select(encloses, ceiling, block->highest - unit), &best);

    const size_t count = effort == NB_EFFORT_FAST ? 0 : effort == NB_EFFORT_NORMAL ? 1 : NB_COUNT(insets);
    for (size_t i = 0; i < count; i++)
        try_ramp(block, block->lowest + unit * insets[i][0], block->highest - unit * insets[i][1], &best);
    for (size_t i = 0; effort == NB_EFFORT_BEST && i < NB_COUNT(nudges); i++)
        try_ramp(block, best.low + nudges[i][0], best.high + nudges[i][1], &best);
    return best;
}

/* Places 0 to 7 have the indices 1, 7, 6, 5, 4, 3, 2, 0. This turns eight at once, in fields of three bits.
 */
NB_INLINE nb_vu indices_of(nb_vu places)
{
    const uint32_t ones = 011111111;
    const nb_vu negated = ((~places & 3 * ones) + ones) ^ (~places & 4 * ones);
    return negated ^ (~(negated >> 1 | negated >> 2) & ones);
}

nb_half_blocks NB_PER_ISA(nb_fit_ramp)(const nb_block_channel *values, const nb_block_channel *weights,
                                       float full, nb_effort effort, nb_block_channel *errors)
{
    problem block;
    block.weights = weights;
    block.full = full;
    pose(&block, values);
    const ramp best = search(&block, effort);

    const nb_vf scale = (float)STEPS / (best.high - best.low);
    const nb_vf step = (best.high - best.low) * (1.0f / STEPS);
    nb_vu places[2] = { { 0 } };
#pragma GCC unroll 16
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf place = snap(block.values.at[t], best.low, scale);
        if (errors)
            errors->at[t] = best.low + place * step - block.values.at[t];
        places[t / 8] |= nb_whole(place) << (3 * (t % 8));
    }
    const nb_vu indices[2] = { indices_of(places[0]), indices_of(places[1]) };
    const uint32_t bias = full == 255 ? 0 : 127;
    const nb_vu high = (nb_whole(block.base + best.high) - bias) & 0xFFU;
    const nb_vu low = (nb_whole(block.base + best.low) - bias) & 0xFFU;
    return (nb_half_blocks){ { high | low << 8 | indices[0] << 16, indices[0] >> 16 | indices[1] << 8 } };
}
