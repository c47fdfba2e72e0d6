/* What goes in which half of a block, and how much each texel matters. */
#include "codec/bc_kernels.h"

#include "codec/bc_lanes.h"

/* This leaves the blocks out of order in their lanes; scatter() undoes that. */
NB_INLINE void gather(nb_block_channel *channel, const nb_row *rows, nb_component component, size_t x)
{
    for (size_t y = 0; y < 4; y++) {
        const float *row = rows[y].of[component] + x;
        nb_transpose_fours(channel->at + 4 * y,
                           (const nb_vf[]){ nb_load(row), nb_load(row + NB_LANES),
                                            nb_load(row + 2 * NB_LANES), nb_load(row + 3 * NB_LANES) });
    }
}

NB_INLINE void fill(nb_block_channel *channel, float value)
{
    for (int t = 0; t < NB_BLOCK_TEXELS; t++)
        channel->at[t] = nb_splat(value);
}

NB_INLINE nb_vi is_flat(const nb_block_channel *axis)
{
    nb_vi bits = { 0 };
    for (int t = 0; t < NB_BLOCK_TEXELS; t++)
        bits |= (nb_vi)axis->at[t];
    return bits << 1 == 0;
}

/* From -1..1 to 0..`full`. Where the channel is `flat`, it gets the code that flat has in every format. */
NB_INLINE void to_codes(nb_block_channel *codes, const nb_block_channel *axis, nb_vi flat, float full)
{
    const nb_vf middle = nb_select(flat, nb_splat(full == 255 ? 128 : full / 2), nb_splat(full / 2));
    for (int t = 0; t < NB_BLOCK_TEXELS; t++)
        codes->at[t] = axis->at[t] * (full / 2) + middle;
}

NB_INLINE void gather_codes(nb_block_channel *codes, const nb_row *rows, nb_component axis, size_t x)
{
    gather(codes, rows, axis, x);
    to_codes(codes, codes, is_flat(codes), 255);
}

/* The groups that are fitted together. */
typedef struct span {
    size_t x, count; /* The first column, and how many. */
} span;

NB_INLINE span span_at(size_t x, size_t width)
{
    return (span){ x, NB_MIN(NB_GROUPS_AT_ONCE, nb_round_up(width - x, NB_GROUP_WIDTH) / NB_GROUP_WIDTH) };
}

NB_INLINE size_t column_of(span groups, size_t group)
{
    return groups.x + group * NB_GROUP_WIDTH;
}

/* A block of one half has `first` alone. */
NB_INLINE void scatter(uint8_t *out, nb_half_blocks first, nb_half_blocks second, size_t block_size, size_t x,
                       size_t width)
{
    nb_vf blocks[4];
    nb_transpose_fours(blocks, (const nb_vf[]){ (nb_vf)first.words[0], (nb_vf)first.words[1],
                                                (nb_vf)second.words[0], (nb_vf)second.words[1] });
    out += x / 4 * block_size;
    if (block_size == 16 && width - x >= NB_GROUP_WIDTH)
        memcpy(out, blocks, sizeof blocks);
    else
        for (size_t i = 0; i < NB_LANES && x + 4 * i < width; i++)
            memcpy(out + i * block_size, (const uint8_t *)blocks + 16 * i, block_size);
}

/* One component, with all its texels alike in weight. */
static void fit_evenly(nb_ramp_fit *fits, const nb_row *rows, nb_component component, span groups,
                       nb_effort effort)
{
    for (size_t g = 0; g < groups.count; g++) {
        nb_block_channel *values = &fits[g].values;
        fill(&fits[g].weights, 1);
        if (component != NB_VALUE)
            gather_codes(values, rows, component, column_of(groups, g));
        else if (rows->of[NB_VALUE])
            gather(values, rows, NB_VALUE, column_of(groups, g));
        else
            fill(values, 1);
        /* Mid-grey is 128, as in every format. */
        for (int t = 0; component == NB_VALUE && t < NB_BLOCK_TEXELS; t++)
            values->at[t] =
                nb_select(values->at[t] == 0.5f, nb_splat(128), nb_clamp(values->at[t], 0, 1) * 255.0f);
    }
    NB_PER_ISA(nb_fit_ramps)(fits, groups.count, 255, effort);
}

/* With Z rebuilt, errors dx and dy turn a normal by the root of dx^2 + dy^2 + (x dx + y dy)^2 / z^2. So steep
 * texels weigh more, and once X is fixed, Y can aim off to undo some of the harm that X does to Z. */
NB_INLINE void pose_normals(nb_ramp_fit *across, nb_ramp_fit *down, nb_block_channel *aims,
                            const nb_row *rows, size_t x, float full)
{
    nb_block_channel nx;
    nb_block_channel ny;
    gather(&nx, rows, NB_X, x);
    gather(&ny, rows, NB_Y, x);
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf squares[2] = { nx.at[t] * nx.at[t], ny.at[t] * ny.at[t] };
        /* A little over 1, as errors are not small beside a Z near zero. */
        const nb_vf upright = nb_max(1.03f - squares[0] - squares[1], nb_splat(0.03f));
        const nb_vf steepness = 1.0f / upright;
        across->weights.at[t] = 1.0f + squares[0] * steepness;
        down->weights.at[t] = 1.0f + squares[1] * steepness;
        aims->at[t] = nx.at[t] * ny.at[t] / (upright + squares[1]);
    }
    to_codes(&across->values, &nx, is_flat(&nx), full);
    to_codes(&down->values, &ny, is_flat(&ny), full);
}

void NB_PER_ISA(nb_encode_bc5)(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder)
{
    const float full = coder->codec->number == NB_SNORM ? 254 : 255;
    nb_ramp_fit across[NB_GROUPS_AT_ONCE];
    nb_ramp_fit down[NB_GROUPS_AT_ONCE];
    nb_block_channel aims[NB_GROUPS_AT_ONCE];
    for (size_t x = 0; x < width; x += NB_GROUPS_AT_ONCE * NB_GROUP_WIDTH) {
        const span groups = span_at(x, width);
        for (size_t g = 0; g < groups.count; g++)
            pose_normals(&across[g], &down[g], &aims[g], rows, column_of(groups, g), full);
        NB_PER_ISA(nb_fit_ramps)(across, groups.count, full, coder->effort);
        for (size_t g = 0; g < groups.count; g++)
            for (int t = 0; t < NB_BLOCK_TEXELS; t++)
                down[g].values.at[t] -= across[g].values.at[t] * aims[g].at[t];
        NB_PER_ISA(nb_fit_ramps)(down, groups.count, full, coder->effort);
        for (size_t g = 0; g < groups.count; g++)
            scatter(out, across[g].blocks, down[g].blocks, 16, column_of(groups, g), width);
    }
}

void NB_PER_ISA(nb_encode_bc4)(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder)
{
    nb_ramp_fit fits[NB_GROUPS_AT_ONCE];
    for (size_t x = 0; x < width; x += NB_GROUPS_AT_ONCE * NB_GROUP_WIDTH) {
        const span groups = span_at(x, width);
        fit_evenly(fits, rows, NB_VALUE, groups, coder->effort);
        for (size_t g = 0; g < groups.count; g++)
            scatter(out, fits[g].blocks, fits[g].blocks, 8, column_of(groups, g), width);
    }
}

/* DXT5nm has X in alpha, Y in green, red full and blue empty. */
static void encode_bc3(uint8_t *restrict out, const nb_row *rows, size_t width, nb_effort effort,
                       bool is_dxt5nm)
{
    nb_ramp_fit alphas[NB_GROUPS_AT_ONCE];
    nb_block_channel colours[3];
    fill(&colours[NB_X], 255);
    fill(&colours[NB_Z], 0);
    for (size_t x = 0; x < width; x += NB_GROUPS_AT_ONCE * NB_GROUP_WIDTH) {
        const span groups = span_at(x, width);
        fit_evenly(alphas, rows, is_dxt5nm ? NB_X : NB_VALUE, groups, effort);
        for (size_t g = 0; g < groups.count; g++) {
            for (int axis = is_dxt5nm ? NB_Y : NB_X; axis <= (is_dxt5nm ? NB_Y : NB_Z); axis++)
                gather_codes(&colours[axis], rows, (nb_component)axis, column_of(groups, g));
            scatter(out, alphas[g].blocks, NB_PER_ISA(nb_fit_colours)(colours, effort), 16,
                    column_of(groups, g), width);
        }
    }
}

void NB_PER_ISA(nb_encode_bc3)(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder)
{
    encode_bc3(out, rows, width, coder->effort, false);
}

void NB_PER_ISA(nb_encode_bc3n)(uint8_t *restrict out, const nb_row *rows, size_t width,
                                const nb_coder *coder)
{
    encode_bc3(out, rows, width, coder->effort, true);
}
