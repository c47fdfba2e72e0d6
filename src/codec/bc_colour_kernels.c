/* Fits BC1's line of four colours: along the principal axis, refined by least squares, against one solid
 * colour. */
#include "codec/bc_lanes.h"

static const float most_codes[3] = { 31, 63, 31 };

typedef struct colour_line {
    nb_vf ends[2][3]; /* Whole codes. */
    nb_block_channel places;
    nb_vf error;
} colour_line;

NB_INLINE nb_vf dot(const nb_vf a[3], const nb_vf b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

NB_INLINE nb_vf to_code(nb_vf value, int channel)
{
    return nb_round(nb_clamp(value * (most_codes[channel] / 255), 0, most_codes[channel]));
}

/* Fills in the places and the error of a line. */
static void snap(colour_line *line, const nb_block_channel colours[3])
{
    nb_vf start[3];
    nb_vf step[3];
    for (int c = 0; c < 3; c++) {
        start[c] = line->ends[0][c] * (255 / most_codes[c]);
        step[c] = (line->ends[1][c] - line->ends[0][c]) * (85 / most_codes[c]);
    }
    const nb_vf scale = 1.0f / nb_max(dot(step, step), nb_splat(0.01f));
    line->error = nb_splat(0);
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        nb_vf gap[3] = { colours[0].at[t] - start[0], colours[1].at[t] - start[1],
                         colours[2].at[t] - start[2] };
        line->places.at[t] = nb_round(nb_clamp(dot(gap, step) * scale, 0, 3));
        for (int c = 0; c < 3; c++)
            gap[c] -= line->places.at[t] * step[c];
        line->error += dot(gap, gap);
    }
}

static void keep_better(colour_line *best, const colour_line *other)
{
    const nb_vi is_better = other->error < best->error;
    for (int i = 0; i < 6; i++)
        best->ends[i / 3][i % 3] = nb_select(is_better, other->ends[i / 3][i % 3], best->ends[i / 3][i % 3]);
    best->error = nb_min(other->error, best->error);
}

/* A third of the way between two close ends reaches three times as many colours as the ends can. */
static void fit_solid(colour_line *line, const nb_vf mean[3])
{
    for (int c = 0; c < 3; c++) {
        line->ends[0][c] = to_code(mean[c], c);
        line->ends[1][c] = nb_round(nb_clamp(mean[c] * (most_codes[c] / 85), 0, 3 * most_codes[c])) -
                           2.0f * line->ends[0][c];
        line->ends[1][c] = nb_clamp(line->ends[1][c], 0, most_codes[c]);
    }
}

static void find_axis(nb_vf axis[3], const nb_block_channel colours[3], const nb_vf mean[3])
{
    nb_vf spread[3][3] = { { { 0 } } };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++)
        for (int i = 0; i < 9; i++)
            spread[i / 3][i % 3] +=
                (colours[i / 3].at[t] - mean[i / 3]) * (colours[i % 3].at[t] - mean[i % 3]);
    /* Powers of the covariance, from the row of the wider of red and green. */
    for (int c = 0; c < 3; c++)
        axis[c] = nb_select(spread[0][0] > spread[1][1], spread[0][c], spread[1][c]);
    for (int round = 0; round < 3; round++) {
        const nb_vf next[3] = { dot(spread[0], axis), dot(spread[1], axis), dot(spread[2], axis) };
        const nb_vf scale = 1.0f / nb_sqrt(dot(next, next) + 1e-12f);
        for (int c = 0; c < 3; c++)
            axis[c] = next[c] * scale;
    }
}

static void fit_axis(colour_line *line, const nb_block_channel colours[3], const nb_vf mean[3])
{
    nb_vf axis[3];
    find_axis(axis, colours, mean);
    nb_vf extremes[2] = { { 0 } };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf gap[3] = { colours[0].at[t] - mean[0], colours[1].at[t] - mean[1],
                               colours[2].at[t] - mean[2] };
        extremes[0] = nb_min(extremes[0], dot(gap, axis));
        extremes[1] = nb_max(extremes[1], dot(gap, axis));
    }
    for (int i = 0; i < 6; i++)
        line->ends[i / 3][i % 3] = to_code(mean[i % 3] + extremes[i / 3] * axis[i % 3], i % 3);
}

/* The ends that best suit the places that the texels have. */
static void refit(colour_line *line, const nb_block_channel colours[3], const nb_vf mean[3])
{
    nb_vf middle = { 0 };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++)
        middle += line->places.at[t] * (1.0f / NB_BLOCK_TEXELS);
    nb_vf spread = nb_splat(1e-3f);
    nb_vf products[3] = { { 0 } };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf offset = line->places.at[t] - middle;
        spread += offset * offset;
        for (int c = 0; c < 3; c++)
            products[c] += offset * (colours[c].at[t] - mean[c]);
    }
    for (int c = 0; c < 3; c++) {
        line->ends[0][c] = to_code(mean[c] - products[c] / spread * middle, c);
        line->ends[1][c] = to_code(mean[c] + products[c] / spread * (3.0f - middle), c);
    }
}

static nb_half_blocks pack(const colour_line *line)
{
    nb_vu ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = nb_whole(line->ends[i][0] * 2048.0f + line->ends[i][1] * 32.0f + line->ends[i][2]);
    /* The larger end goes first, as some decoders give BC3 the three-colour mode of BC1. */
    const nb_vu swaps = (nb_vu)(ends[0] < ends[1]);
    const nb_vu difference = (ends[0] ^ ends[1]) & swaps;
    nb_vu indices = { 0 };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vu place = nb_whole(line->places.at[t]) ^ (swaps & 3U);
        indices |= (place >> 1 | ((place ^ place >> 1) & 1U) << 1) << (2 * t); /* 0, 2, 3, 1. */
    }
    return (nb_half_blocks){ { (ends[0] ^ difference) | (ends[1] ^ difference) << 16, indices } };
}

nb_half_blocks NB_PER_ISA(nb_fit_colours)(const nb_block_channel colours[3], nb_effort effort)
{
    nb_vf mean[3] = { { 0 } };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++)
        for (int c = 0; c < 3; c++)
            mean[c] += colours[c].at[t] * (1.0f / NB_BLOCK_TEXELS);

    colour_line best;
    colour_line trial;
    fit_solid(&best, mean);
    snap(&best, colours);
    fit_axis(&trial, colours, mean);
    for (int refits = effort == NB_EFFORT_FAST ? 0 : effort == NB_EFFORT_NORMAL ? 1 : 4;; refits--) {
        snap(&trial, colours);
        keep_better(&best, &trial);
        if (refits == 0)
            break;
        refit(&trial, colours, mean);
    }
    snap(&best, colours);
    return pack(&best);
}
