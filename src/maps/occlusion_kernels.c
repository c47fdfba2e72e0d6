#include "maps/occlusion_kernels.h"

#include "simd/vector.h"

/* Texels at a time: enough to read each row in runs, and few enough to stay in the first cache. */
enum { RUN = 512, VECTORS = RUN / NB_LANES, STEPS_AT_ONCE = 4 };

/* Twice the integral of (normal . ray) over one direction's slice of the sky, down to a horizon of this
 * slope. `along` is the part of the normal in that direction, over its part in Z. */
NB_INLINE nb_vf sky_above(nb_vf slope, nb_vf along)
{
    const nb_vf cosine_squared = 1.0f / (1.0f + slope * slope);
    const nb_vf from_zenith = nb_angle_of_versine(nb_clamp(1.0f - slope * nb_sqrt(cosine_squared), 0, 2));
    return cosine_squared + along * (from_zenith - slope * cosine_squared);
}

NB_INLINE void raise_horizons(nb_vf *horizons, const float *centre, const float *const *samples,
                              const nb_horizon_direction *direction, size_t x, size_t count)
{
    for (size_t start = 0; start < direction->count; start += STEPS_AT_ONCE) {
        const float *rows[STEPS_AT_ONCE][2];
        float scales[STEPS_AT_ONCE];
        for (size_t s = 0; s < STEPS_AT_ONCE; s++) {
            const size_t step = NB_MIN(start + s, direction->count - 1);
            rows[s][0] = samples[2 * step] + x;
            rows[s][1] = samples[2 * step + 1] + x;
            scales[s] = direction->slope_of_code[step] / 2;
        }
        for (size_t v = 0, i = 0; v < count; v++, i += NB_LANES) {
            const nb_vf twice = 2.0f * nb_load(centre + x + i);
            nb_vf horizon = horizons[v];
            for (size_t s = 0; s < STEPS_AT_ONCE; s++)
                horizon =
                    nb_max((nb_load(rows[s][0] + i) + nb_load(rows[s][1] + i) - twice) * scales[s], horizon);
            horizons[v] = horizon;
        }
    }
}

void NB_PER_ISA(nb_open_sky)(const nb_row *row, const float *centre, const float *const *samples,
                             const nb_horizon_rule *rule, nb_horizon_run run)
{
    for (size_t done = 0; done < run.count; done += RUN) {
        const size_t count = (NB_MIN(RUN, run.count - done) + NB_LANES - 1) / NB_LANES;
        const size_t x = run.x + done;
        nb_vf gradients[2][VECTORS];
        nb_vf seen[VECTORS];
        nb_vf whole[VECTORS];
        for (size_t v = 0; v < count; v++) {
            const nb_vf scale =
                -1.0f / nb_max(nb_abs(nb_load(row->of[NB_Z] + x + v * NB_LANES)), nb_splat(1e-30f));
            gradients[0][v] =
                nb_clamp(nb_load(row->of[NB_X] + x + v * NB_LANES) * scale * rule->sign, -1e4f, 1e4f);
            gradients[1][v] =
                nb_clamp(nb_load(row->of[NB_Y] + x + v * NB_LANES) * scale * rule->sign_y, -1e4f, 1e4f);
            seen[v] = whole[v] = nb_splat(0);
        }
        for (size_t d = 0; d < NB_DIRECTIONS; d++) {
            const nb_horizon_direction *direction = &rule->directions[d];
            nb_vf tangents[VECTORS];
            nb_vf horizons[VECTORS];
            for (size_t v = 0; v < count; v++)
                horizons[v] = tangents[v] = gradients[0][v] * direction->x + gradients[1][v] * direction->y;
            raise_horizons(horizons, centre, samples + d * 2 * NB_MOST_STEPS, direction, run.padded_x + done,
                           count);
            /* Dividing by what the same slices give with no horizon makes any plane exactly 1. */
            for (size_t v = 0; v < count; v++) {
                seen[v] += direction->weight * sky_above(nb_min(horizons[v], nb_splat(1e9f)), -tangents[v]);
                whole[v] += direction->weight * sky_above(tangents[v], -tangents[v]);
            }
        }
        for (size_t v = 0; v < count; v++)
            nb_store(row->of[NB_VALUE] + x + v * NB_LANES, nb_clamp(seen[v] / whole[v], 0, 1));
    }
}
