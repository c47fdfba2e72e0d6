/* Fits BC4's ramp to floats, scored against the real-valued palette that GPUs use.
 *
 * A trial snaps the texels to a ramp, then solves for the whole-number ends that suit those places best.
 * Effort is how many ramps are tried. Only the eight-value mode is used: on real maps, a trial of the
 * six-value mode gains less than another trial of this one. */
#include "codec/bc_lanes.h"

#include <float.h>

typedef struct ramp {
    nb_vf low, high;
} ramp;

/* The texels are less `base`, so that their sums stay small. */
typedef struct problem {
    nb_vf base, lowest, highest, weight, sum;
    ramp trial, best;
    nb_vf places, squares, products; /* Weighted sums, of the trial. */
    nb_vf cost;                      /* The best one's weighted squared error, less a constant. */
} problem;

enum { STEPS = 7 };

NB_INLINE nb_vf snap(nb_vf value, nb_vf low, nb_vf scale)
{
    return nb_round(nb_clamp((value - low) * scale, 0, STEPS));
}

NB_INLINE nb_vf steps_per_code(ramp ends)
{
    return (float)STEPS / nb_max(ends.high - ends.low, nb_splat(0.01f));
}

NB_INLINE void place_texels(problem *block, const nb_ramp_fit *fit, nb_vf scale)
{
    const nb_vf low = block->trial.low;
    nb_vf places = { 0 };
    nb_vf squares = { 0 };
    nb_vf products = { 0 };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf place = snap(fit->values.at[t], low, scale);
        const nb_vf weighted = place * fit->weights.at[t];
        places += weighted;
        squares += weighted * place;
        products += weighted * fit->values.at[t];
    }
    block->places = places;
    block->squares = squares;
    block->products = products;
}

NB_INLINE void solve(problem *block, float full)
{
    nb_vf low = block->trial.low;
    nb_vf high = block->trial.high;
    /* The normal equations in the two ends. A slight pull toward the start settles a block of one place. */
    const float per_step = 1.0f / STEPS;
    const nb_vf pull = block->weight * 1e-4f;
    const nb_vf hh = block->squares * (per_step * per_step);
    const nb_vf lh = block->places * per_step - hh;
    const nb_vf ll = block->weight - block->places * per_step - lh;
    const nb_vf hv = block->products * per_step;
    const nb_vf lv = block->sum - hv;
    const nb_vf high_aim = hv + pull * high;
    const nb_vf ideal_low =
        ((lv + pull * low) * (hh + pull) - high_aim * lh) / ((ll + pull) * (hh + pull) - lh * lh);

    const nb_vf least = -block->base;
    const nb_vf most = full - block->base;
    low = nb_round(nb_min(nb_max(ideal_low, least), most - 1.0f));
    high = nb_round(nb_min(nb_max((high_aim - low * lh) / (hh + pull), low + 1.0f), most));
    const nb_vf cost = low * (low * ll + 2.0f * (high * lh - lv)) + high * (high * hh - 2.0f * hv);

    const nb_vi is_better = cost < block->cost;
    block->best =
        (ramp){ nb_select(is_better, low, block->best.low), nb_select(is_better, high, block->best.high) };
    block->cost = nb_min(cost, block->cost);
}

NB_INLINE void pose(problem *block, nb_ramp_fit *fit, float full)
{
    nb_vf lowest = fit->values.at[0];
    nb_vf highest = lowest;
    for (int t = 1; t < NB_BLOCK_TEXELS; t++) {
        lowest = nb_min(lowest, fit->values.at[t]);
        highest = nb_max(highest, fit->values.at[t]);
    }
    const nb_vf base = nb_clamp(nb_round(lowest - 0.499f), 0, full - 1);
    nb_vf weight = { 0 };
    nb_vf sum = { 0 };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        fit->values.at[t] -= base;
        weight += fit->weights.at[t];
        sum += fit->values.at[t] * fit->weights.at[t];
    }
    /* One by one, as clearing the rest would take a tenth of the time. */
    block->base = base;
    block->lowest = lowest - base;
    block->highest = highest - base;
    block->weight = weight;
    block->sum = sum;
    block->best = (ramp){ base, base };
    block->cost = nb_splat(FLT_MAX);
}

/* How far in from the extremes the ends start, in sixteenths of a step. Each in turn was the one that lowered
 * the error on seven real maps the most. */
static const float insets[][2] = { { 4, 4 },     { -14, 4 },   { 8, 0 },     { 0, 8 },
                                   { 4, -28 },   { -28, -20 }, { -28, -14 }, { 0, -20 },
                                   { -14, -28 }, { -20, 8 },   { 4, -4 },    { -4, 4 } };
static const float nudges[][2] = { { 0, 0 }, { -1, 0 }, { 0, 1 }, { 1, 0 }, { 0, -1 } };

NB_INLINE ramp start_of_trial(const problem *block, size_t trial, nb_effort effort)
{
    const nb_vf range = block->highest - block->lowest;
    const nb_vf unit = nb_max(range * (1.0f / (16 * STEPS)), nb_splat(1.0f / 16));
    if (trial > NB_COUNT(insets))
        return (ramp){ block->best.low + nudges[trial - 1 - NB_COUNT(insets)][0],
                       block->best.high + nudges[trial - 1 - NB_COUNT(insets)][1] };
    if (trial > 0)
        return (ramp){ block->lowest + unit * insets[trial - 1][0],
                       block->highest - unit * insets[trial - 1][1] };
    /* In a narrow block, the whole codes around the texels are what matters. */
    const nb_vi encloses = range < (effort == NB_EFFORT_FAST ? 4.0f : FLT_MAX);
    const nb_vf ceiling = nb_max(nb_round(block->highest + 0.499f), nb_splat(1));
    return (ramp){ nb_keep(~encloses, block->lowest + unit),
                   nb_select(encloses, ceiling, block->highest - unit) };
}

/* Places 0 to 7 have the indices 1, 7, 6, 5, 4, 3, 2, 0. This turns eight at once, in fields of three bits.
 */
NB_INLINE nb_vu indices_of(nb_vu places)
{
    const uint32_t ones = 011111111;
    const nb_vu negated = ((~places & 3 * ones) + ones) ^ (~places & 4 * ones);
    return negated ^ (~(negated >> 1 | negated >> 2) & ones);
}

NB_INLINE void pack(nb_ramp_fit *fit, const problem *block, nb_vf scale, float full)
{
    const ramp best = block->best;
    const nb_vf step = (best.high - best.low) * (1.0f / STEPS);
    nb_vu places[2] = { { 0 } };
#pragma GCC unroll 16
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf place = snap(fit->values.at[t], best.low, scale);
        fit->values.at[t] = place * step - (fit->values.at[t] - best.low);
        places[t / 8] |= nb_whole(place) << (3 * (t % 8));
    }
    const nb_vu indices[2] = { indices_of(places[0]), indices_of(places[1]) };
    const uint32_t bias = full == 255 ? 0 : 127;
    const nb_vu high = (nb_whole(block->base + best.high) - bias) & 0xFFU;
    const nb_vu low = (nb_whole(block->base + best.low) - bias) & 0xFFU;
    fit->blocks =
        (nb_half_blocks){ { high | low << 8 | indices[0] << 16, indices[0] >> 16 | indices[1] << 8 } };
}

void NB_PER_ISA(nb_fit_ramps)(nb_ramp_fit *fits, size_t count, float full, nb_effort effort)
{
    const size_t trials = effort == NB_EFFORT_FAST     ? 1
                          : effort == NB_EFFORT_NORMAL ? 2
                                                       : 1 + NB_COUNT(insets) + NB_COUNT(nudges);
    problem blocks[NB_GROUPS_AT_ONCE];
    nb_vf scales[NB_GROUPS_AT_ONCE];
    for (size_t g = 0; g < count; g++)
        pose(&blocks[g], &fits[g], full);
    for (size_t trial = 0; trial < trials; trial++) {
        for (size_t g = 0; g < count; g++) {
            blocks[g].trial = start_of_trial(&blocks[g], trial, effort);
            scales[g] = steps_per_code(blocks[g].trial);
        }
        for (size_t g = 0; g < count; g++)
            place_texels(&blocks[g], &fits[g], scales[g]);
        for (size_t g = 0; g < count; g++)
            solve(&blocks[g], full);
    }
    for (size_t g = 0; g < count; g++)
        scales[g] = steps_per_code(blocks[g].best);
    for (size_t g = 0; g < count; g++)
        pack(&fits[g], &blocks[g], scales[g], full);
}
