#include "codec/astc.h"

#include "codec/astc_adapter.h"

typedef struct astc_state {
    nb_astcenc *library;
    float texels[]; /* One row of blocks, as RGBA. */
} astc_state;

bool nb_open_astc(nb_coder *coder, uint32_t width, nb_error *error)
{
    if (!NB_HAS_ASTCENC)
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "ASTC needs libastcenc, and this normbake was built without it");
    const unsigned side = coder->codec->block_side;
    astc_state *state =
        nb_allocate(1, sizeof *state + nb_round_up(width, side) * side * 4 * sizeof(float), error);
    coder->state = state;
    if (!state)
        return false;
    /* The library's presets fastest, medium and thorough. */
    const float quality = coder->effort == NB_EFFORT_FAST     ? 0.0f
                          : coder->effort == NB_EFFORT_NORMAL ? 60.0f
                                                              : 98.0f;
    state->library = nb_astcenc_create(side, quality);
    return state->library || nb_fail_memory(error);
}

void nb_close_astc(nb_coder *coder)
{
    astc_state *state = coder->state;
    nb_astcenc_destroy(state->library);
    free(state);
}

void nb_encode_astc(uint8_t *restrict out, const nb_row *rows, size_t width, const nb_coder *coder)
{
    astc_state *state = coder->state;
    const unsigned side = coder->codec->block_side;
    float *texel = state->texels;
    for (unsigned y = 0; y < side; y++)
        for (size_t x = 0; x < width; x++, texel += 4)
            for (int axis = NB_X; axis <= NB_Y; axis++) /* Flat is 128, as in every format. */
                texel[axis] = rows[y].of[axis][x] == 0 ? 128 / 255.0f : rows[y].of[axis][x] / 2 + 0.5f;
    nb_astcenc_compress(state->library, state->texels, (unsigned)width, side, out);
}

void nb_decode_astc(const nb_row *rows, const uint8_t *in, size_t width, const nb_coder *coder)
{
    astc_state *state = coder->state;
    const unsigned side = coder->codec->block_side;
    nb_astcenc_decompress(state->library, state->texels, (unsigned)width, side, in);
    const float *texel = state->texels;
    for (unsigned y = 0; y < side; y++)
        for (size_t x = 0; x < width; x++)
            for (int c = 0; c < 4; c++)
                rows[y].of[c][x] = *texel++;
}
