/* What goes in which half of a block, and how much each texel matters. */
#include "codec/bc_kernels.h"

#include "codec/bc_lanes.h"

NB_INLINE void gather(nb_block_channel *channel, const nb_row *rows, nb_component component, size_t x)
{
    for (size_t y = 0; y < 4; y++) {
        const float *row = rows[y].of[component] + x;
        const nb_vf parts[4] = { nb_load(row), nb_load(row + NB_LANES), nb_load(row + 2 * NB_LANES),
                                 nb_load(row + 3 * NB_LANES) };
        const nb_vf even[2] = { nb_evens(parts[0], parts[1]), nb_evens(parts[2], parts[3]) };
        const nb_vf odd[2] = { nb_odds(parts[0], parts[1]), nb_odds(parts[2], parts[3]) };
        channel->at[4 * y] = nb_evens(even[0], even[1]);
        channel->at[4 * y + 1] = nb_evens(odd[0], odd[1]);
        channel->at[4 * y + 2] = nb_odds(even[0], even[1]);
        channel->at[4 * y + 3] = nb_odds(odd[0], odd[1]);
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

NB_INLINE nb_half_blocks fit_evenly(const nb_block_channel *codes, nb_effort effort)
{
    nb_block_channel weights;
    fill(&weights, 1);
    return NB_PER_ISA(nb_fit_ramp)(codes, &weights, 255, effort, NULL);
}

NB_INLINE nb_half_blocks fit_value(const nb_row *rows, size_t x, nb_effort effort)
{
    nb_block_channel values;
    if (rows->of[NB_VALUE])
        gather(&values, rows, NB_VALUE, x);
    else
        fill(&values, 1);
    /* Mid-grey is 128, as in every format. */
    for (int t = 0; t < NB_BLOCK_TEXELS; t++)
        values.at[t] = nb_select(values.at[t] == 0.5f, nb_splat(128), nb_clamp(values.at[t], 0, 1) * 255.0f);
    return fit_evenly(&values, effort);
}

/* Writes the group of blocks that starts at column `x`. */
NB_INLINE void scatter(uint8_t *out, const nb_half_blocks *halves, size_t half_count, size_t x, size_t width)
{
    uint32_t words[4 * NB_LANES];
    for (size_t lane = 0; lane < NB_LANES; lane++)
        for (size_t i = 0; i < 2 * half_count; i++)
            words[2 * half_count * lane + i] = halves[i / 2].words[i % 2][lane];
    const size_t block_size = 8 * half_count;
    if (width - x >= NB_GROUP_WIDTH)
        memcpy(out + x / 4 * block_size, words, NB_LANES * block_size);
    else
        memcpy(out + x / 4 * block_size, words, (width - x + 3) / 4 * block_size);
}

/* With Z rebuilt, errors dx and dy turn a normal by the root of dx^2 + dy^2 + (x dx + y dy)^2 / z^2. So steep
 * texels weigh more, and once X is fixed, Y can aim off to undo some of the harm that X does to Z. */
NB_INLINE void fit_normals(nb_half_blocks halves[2], const nb_row *rows, size_t x, float full,
                           nb_effort effort)
{
    nb_block_channel nx;
    nb_block_channel ny;
    nb_block_channel codes;
    nb_block_channel weights;
    nb_block_channel steepness;
    nb_block_channel errors;
    gather(&nx, rows, NB_X, x);
    gather(&ny, rows, NB_Y, x);
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf across = nx.at[t] * nx.at[t];
        /* A little over 1, as errors are not small beside a Z near zero. */
        steepness.at[t] = 1.0f / nb_max(1.03f - across - ny.at[t] * ny.at[t], nb_splat(0.03f));
        weights.at[t] = 1.0f + across * steepness.at[t];
    }
    to_codes(&codes, &nx, is_flat(&nx), full);
    halves[0] = NB_PER_ISA(nb_fit_ramp)(&codes, &weights, full, effort, &errors);

    to_codes(&codes, &ny, is_flat(&ny), full);
    for (int t = 0; t < NB_BLOCK_TEXELS; t++) {
        const nb_vf pull = ny.at[t] * steepness.at[t];
        weights.at[t] = 1.0f + ny.at[t] * pull;
        codes.at[t] -= errors.at[t] * nx.at[t] * pull / weights.at[t];
    }
    halves[1] = NB_PER_ISA(nb_fit_ramp)(&codes, &weights, full, effort, NULL);
}

void NB_PER_ISA(nb_encode_bc5)(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder)
{
    for (size_t x = 0; x < width; x += NB_GROUP_WIDTH) {
        nb_half_blocks halves[2];
        fit_normals(halves, rows, x, coder->codec->number == NB_SNORM ? 254 : 255, coder->effort);
        scatter(out, halves, 2, x, width);
    }
}

void NB_PER_ISA(nb_encode_bc4)(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder)
{
    for (size_t x = 0; x < width; x += NB_GROUP_WIDTH) {
        const nb_half_blocks value = fit_value(rows, x, coder->effort);
        scatter(out, &value, 1, x, width);
    }
}

void NB_PER_ISA(nb_encode_bc3)(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder)
{
    for (size_t x = 0; x < width; x += NB_GROUP_WIDTH) {
        nb_block_channel colours[3];
        for (int c = 0; c < 3; c++)
            gather_codes(&colours[c], rows, (nb_component)c, x);
        const nb_half_blocks halves[2] = { fit_value(rows, x, coder->effort),
                                           NB_PER_ISA(nb_fit_colours)(colours, coder->effort) };
        scatter(out, halves, 2, x, width);
    }
}

/* DXT5nm: X in alpha, Y in green, red full and blue empty. */
void NB_PER_ISA(nb_encode_bc3n)(uint8_t *restrict out, const nb_row *rows, size_t width,
                                const nb_coder *coder)
{
    nb_block_channel across;
    nb_block_channel colours[3];
    fill(&colours[0], 255);
    fill(&colours[2], 0);
    for (size_t x = 0; x < width; x += NB_GROUP_WIDTH) {
        gather_codes(&across, rows, NB_X, x);
        gather_codes(&colours[1], rows, NB_Y, x);
        const nb_half_blocks halves[2] = { fit_evenly(&across, coder->effort),
                                           NB_PER_ISA(nb_fit_colours)(colours, coder->effort) };
        scatter(out, halves, 2, x, width);
    }
}
