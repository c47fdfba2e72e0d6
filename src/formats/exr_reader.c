/* OpenEXR: the data window of one layer. */
#include "formats/shelves.h"

#include "base/numbers.h"
#include "base/words.h"
#include "formats/exr_adapter.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct exr_state {
    nb_exr *file;
    const nb_exr_channel *all;
    size_t count;
    const nb_exr_channel *chosen[4];
    char order[5];
} exr_state;

static bool read_bytes(const void *decoder, uint64_t offset, void *bytes, size_t size, nb_error *error)
{
    return nb_source_read(((const nb_decoder *)decoder)->source, offset, bytes, size, error);
}

static bool check_extent(const void *decoder, uint64_t width, uint64_t height, nb_error *error)
{
    return nb_check_extent(width, height, ((const nb_decoder *)decoder)->options, error);
}

/* Where the name goes on after its layer, as in "ViewLayer.Depth.Z". */
static const char *last_part(const char *name)
{
    return strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

/* The channel named `name` in the same layer. */
static const nb_exr_channel *sibling(const exr_state *state, const nb_exr_channel *of, const char *name)
{
    const size_t layer = (size_t)(last_part(of->name) - of->name);
    for (const nb_exr_channel *other = state->all; other < state->all + state->count; other++)
        if (other->part == of->part && strncmp(other->name, of->name, layer) == 0 &&
            strcasecmp(other->name + layer, name) == 0)
            return other;
    return NULL;
}

static bool says_height(const char *name)
{
    const nb_text text = nb_text_of(name);
    for (nb_text word = nb_next_word(text, NULL); word.length > 0; word = nb_next_word(text, &word))
        if (nb_is_one_of(word, nb_height_words))
            return true;
    return false;
}

/* How well a channel answers to `wanted`, or to no name at all; 0 for not at all. */
static int rank(const exr_state *state, const nb_exr_channel *channel, const char *wanted)
{
    const char *own = last_part(channel->name);
    const size_t layer = (size_t)(own - channel->name);
    const bool is_alpha = strcasecmp(own, "A") == 0;
    const bool leads_layer =
        strcasecmp(own, "R") == 0 || says_height(own) || (!is_alpha && !sibling(state, channel, "R"));
    if (wanted && strcasecmp(channel->name, wanted) == 0)
        return 3 + (strcmp(channel->name, wanted) == 0);
    if (wanted)
        return strcasecmp(own, wanted) == 0 ? 2
                                            : leads_layer && layer == strlen(wanted) + 1 &&
                                                  strncasecmp(channel->name, wanted, layer - 1) == 0;
    if (!leads_layer || channel->is_subsampled)
        return 1;
    const bool is_usual =
        strcasecmp(own, "R") == 0 || (strcasecmp(own, "Y") == 0 && !sibling(state, channel, "X"));
    return says_height(channel->name) ? 5 : is_usual ? 3 + (layer == 0) : 2;
}

static bool fail_to_choose(const exr_state *state, const char *wanted, bool is_tie, nb_error *error)
{
    char names[400] = "";
    for (size_t i = 0, length = 0; i < state->count && length < sizeof names; i++)
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "",
                                   state->all[i].name);
    return nb_fail(error, NB_ERROR_UNSUPPORTED, "%s%s; choose with --channel from %s",
                   !wanted  ? "it does not say which channel is the height"
                   : is_tie ? "it has several channels like "
                            : "it has no channel ",
                   wanted ? wanted : "", names);
}

static bool choose_channels(exr_state *state, const char *wanted, nb_error *error)
{
    if (!state->all || state->count == 0)
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "a deep EXR is not read; flatten it");
    const nb_exr_channel *best = state->count == 1 ? state->all : NULL;
    bool is_tie = false;
    int highest = 0;
    for (const nb_exr_channel *channel = state->all; state->count > 1 && channel < state->all + state->count;
         channel++) {
        const int own = rank(state, channel, wanted);
        /* The same name in a later part is another view of the same thing. */
        is_tie = own > highest ? false
                               : is_tie || (own == highest && best && strcmp(best->name, channel->name) != 0);
        best = own > highest ? channel : best;
        highest = NB_MAX(own, highest);
    }
    if (!best || is_tie)
        return fail_to_choose(state, wanted, is_tie, error);
    if (best->is_subsampled)
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "its channel %s is subsampled; choose another --channel",
                       best->name);

    const bool has_colours = !wanted && strcasecmp(last_part(best->name), "R") == 0;
    for (size_t c = 0, count = 0; c < 4; c++) {
        const nb_exr_channel *found = c == 0 ? best
                                      : c == 3 || has_colours
                                          ? sibling(state, best, (const char[]){ "rgba"[c], 0 })
                                          : NULL;
        if (found && !found->is_subsampled && (c == 0 || found != best)) {
            state->chosen[count] = found;
            state->order[count++] = "rgba"[c];
        }
    }
    return true;
}

static bool open_exr(nb_decoder *decoder, nb_error *error)
{
    exr_state *state = decoder->state;
    if (!nb_exr_open(&state->file,
                     (nb_exr_source){ read_bytes, check_extent, decoder, decoder->source->size }, error))
        return false;
    state->all = nb_exr_channels(state->file, &state->count);
    if (!choose_channels(state, decoder->options->channel_name, error))
        return false;
    const nb_exr_channel *first = state->chosen[0];
    decoder->layout = (nb_layout){ .width = first->width,
                                   .height = first->height,
                                   .sample = NB_SAMPLE_F32,
                                   .number = NB_FLOAT,
                                   .channels = (unsigned)strlen(state->order),
                                   .order = state->order,
                                   .is_planar = true,
                                   .bits = first->bits,
                                   .has_named_channels = true,
                                   .is_cropped = !first->fills_display };
    return true;
}

static bool read_shelf(nb_decoder *decoder, nb_isa isa, uint32_t y, uint32_t count, uint8_t *rows,
                       nb_error *error)
{
    (void)isa;
    const exr_state *state = decoder->state;
    return nb_exr_read(state->file, state->chosen, decoder->layout.channels, y, count, (void *)rows, error);
}

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    const exr_state *state = decoder->state;
    return nb_decode_shelves(decoder, raster, read_shelf, state->chosen[0]->chunk_rows, false, error);
}

static void close_exr(nb_decoder *decoder)
{
    nb_exr_close(((exr_state *)decoder->state)->file);
}

const nb_reader nb_exr_reader = { "EXR", nb_is_exr, sizeof(exr_state), open_exr, decode, close_exr };
