#include "maps/decoded_normals.h"

#include "maps/blend_kernels.h"
#include "maps/finish_kernels.h"

#include <math.h>
#include <string.h>

void nb_ask_for_normals(nb_raster *raster)
{
    raster->plane_count = 0;
    for (int c = 0; c < 4; c++)
        if (nb_has_channel(&raster->layout, "rgba"[c]))
            raster->channels[raster->plane_count++] = (nb_channel)(NB_CHANNEL_R + c);
}

/* Of red, green, blue and alpha, from a grid of texels. */
typedef struct channel_survey {
    const nb_plane *planes[4];
    float lowest[4], highest[4], mean[4];
    float colour; /* The most that green or blue differs from red. */
} channel_survey;

static channel_survey survey_channels(const nb_raster *raster, uint32_t rows)
{
    enum { GRID = 61 };
    channel_survey survey = { .lowest = { INFINITY, INFINITY, INFINITY, INFINITY },
                              .highest = { -INFINITY, -INFINITY, -INFINITY, -INFINITY } };
    for (unsigned p = 0; p < raster->plane_count; p++)
        survey.planes[raster->channels[p] - NB_CHANNEL_R] = &raster->planes[p];
    for (uint64_t i = 0; i < GRID * GRID; i++) {
        const uint32_t x =
            (uint32_t)(i % GRID * raster->planes->width / GRID + i / GRID) % raster->planes->width;
        float values[4] = { 0 };
        for (int c = 0; c < 4; c++) {
            if (!survey.planes[c])
                continue;
            nb_plane_load(survey.planes[c], NB_ISA_BASELINE, x, (uint32_t)(i * rows / (GRID * GRID)), 1,
                          &values[c]);
            values[c] = isfinite(values[c]) ? values[c] / survey.planes[c]->unit : 0;
            survey.lowest[c] = NB_MIN(survey.lowest[c], values[c]);
            survey.highest[c] = NB_MAX(survey.highest[c], values[c]);
            survey.mean[c] += values[c] / (GRID * GRID);
            survey.colour = c < 3 ? NB_MAX(survey.colour, fabsf(values[c] - values[0])) : survey.colour;
        }
    }
    return survey;
}

static const char *packing_of(const channel_survey *survey)
{
    const bool has_alpha = survey->planes[3] && survey->lowest[3] < 0.999f;
    if (survey->planes[1] && !survey->planes[2])
        return "rg";
    if (survey->colour < 0.02f)
        return has_alpha ? "ra" : NULL;
    if (has_alpha && (survey->lowest[0] > 0.97f ||
                      (survey->lowest[0] >= 0 && survey->highest[0] < 0.03f && survey->mean[1] > 0.25f)))
        return "ag";
    /* Two-channel maps that are saved with a third fill it with a constant. */
    return survey->lowest[2] == survey->highest[2] && (survey->mean[2] < 0.001f || survey->mean[2] > 0.999f)
               ? "rg"
               : "rgb";
}

static void give_row(const nb_map *map, void *scratch, nb_edges edges, uint32_t y, const nb_row *row)
{
    (void)scratch;
    (void)edges;
    const nb_decoded_map *decoded = (const nb_decoded_map *)map;
    for (int axis = NB_X; axis <= NB_Z && decoded->axes[axis]; axis++) {
        const float sign = axis == NB_Y && decoded->flips_y ? -1 : 1;
        const float scale = (decoded->is_biased ? 2.0f : 1.0f) / decoded->axes[axis]->unit;
        nb_plane_load(decoded->axes[axis], map->isa, 0, y, map->width, row->of[axis]);
        NB_FOR_ISA(nb_decode_axis, map->isa)
        (row->of[axis], scale * sign, decoded->is_biased ? -sign : 0, decoded->flat, map->width);
    }
    if (!decoded->axes[NB_Z])
        NB_FOR_ISA(nb_rebuild_z, map->isa)(row, map->width);
    if (map->is_unit)
        NB_FOR_ISA(nb_normalise, map->isa)(row, row, map->width);
}

bool nb_make_decoded_map(nb_decoded_map *decoded, const nb_raster *raster, uint32_t rows, nb_error *error)
{
    const nb_layout *layout = &raster->layout;
    const channel_survey survey = survey_channels(raster, rows);
    const char *packing = survey.planes[0] ? packing_of(&survey) : NULL;
    if (!packing)
        return nb_fail(error, NB_ERROR_UNSUPPORTED,
                       "it is grey, so it is not a normal map; normbake bake makes one from heights");
    /* Floats are stored either way. Biased ones are never below zero, and lie about a half. */
    const bool looks_biased =
        NB_MIN(survey.lowest[0], survey.lowest[1]) > -0.01f && NB_MIN(survey.mean[0], survey.mean[1]) > 0.2f;
    *decoded = (nb_decoded_map){
        .map = { .width = raster->planes->width,
                 .height = raster->planes->height,
                 .components = NB_VECTOR,
                 .is_unit = true,
                 .isa = raster->isa,
                 .give_row = give_row },
        .packing = packing,
        .alpha = strchr(packing, 'a') ? NULL : survey.planes[3],
        .is_biased = layout->number == NB_UNORM || (layout->number == NB_FLOAT && looks_biased),
        .flat = layout->number != NB_UNORM    ? NAN
                : nb_sample_bits(layout) <= 8 ? 128 * NB_WIDEN_8_TO_16
                                              : (raster->planes->unit + 1) / 2,
    };
    for (int axis = 0; axis < 3 && packing[axis]; axis++)
        decoded->axes[axis] = survey.planes[strcspn("rgba", (const char[]){ packing[axis], 0 })];
    return true;
}
