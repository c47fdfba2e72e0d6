#include "bake/chain.h"

static bool bake_band(nb_chain *chain, uint32_t band, nb_edges edges, unsigned thread, nb_error *error)
{
    if (!chain->threads[thread].space)
        chain->threads[thread].space =
            nb_create_workspace(&chain->pass, &chain->threads[thread].arena, error);
    chain->bands[band].baked = edges.x;
    return chain->threads[thread].space && nb_bake_band(&chain->pass, chain->threads[thread].space, band,
                                                        edges, thread, &chain->bands[band].tally, error);
}

static bool bake_early(void *context, uint32_t step, unsigned thread, nb_error *error)
{
    nb_chain *chain = context;
    const uint32_t band = step + 1;
    return bake_band(chain, band, (nb_edges){ .x = chain->bands[band].planned }, thread, error);
}

static bool bake_late(void *context, uint32_t step, unsigned thread, nb_error *error)
{
    nb_chain *chain = context;
    return bake_band(chain, chain->late_bands[step], chain->edges, thread, error);
}

static bool create_from(unsigned level, nb_chain *chain, const nb_map *map, const nb_target *target,
                        double share, nb_worker *worker, nb_error *error)
{
    const bool spills = target->texture.levels > level + NB_LEVELS_A_PASS;
    *chain = (nb_chain){ .pass = nb_make_pass(map, target, level, spills ? &chain->spill : NULL),
                         .worker = worker,
                         .next_early_band = 1 };
    const uint32_t count = chain->pass.band_count;
    chain->early = (nb_loop){ .run = bake_early, .context = chain, .share = share / count };
    chain->bands = nb_allocate(count, sizeof *chain->bands, error);
    chain->late_bands = nb_allocate(count, sizeof *chain->late_bands, error);
    return chain->bands && chain->late_bands &&
           (!spills || nb_stored_map_create(&chain->spill, map, nb_level_side(map->width, NB_LEVELS_A_PASS),
                                            nb_level_side(map->height, NB_LEVELS_A_PASS), error));
}

bool nb_chain_create(nb_chain *chain, const nb_map *map, const nb_target *target, double share,
                     nb_worker *worker, nb_error *error)
{
    return create_from(0, chain, map, target, share, worker, error);
}

void nb_chain_destroy(nb_chain *chain)
{
    nb_error ignored;
    nb_loop_stop(&chain->early, &ignored);
    for (unsigned thread = 0; thread < NB_MAX_THREADS; thread++)
        free(chain->threads[thread].arena.block);
    free(chain->bands);
    free(chain->late_bands);
    nb_stored_map_destroy(&chain->spill);
    *chain = (nb_chain){ 0 };
}

void nb_chain_offer(nb_chain *chain, uint32_t rows, nb_edge edge_x)
{
    /* A normal needs the row below its own. */
    uint32_t band = chain->next_early_band;
    for (; band < chain->pass.band_count && nb_band_reach(&chain->pass, band) < rows; band++)
        chain->bands[band].planned = edge_x;
    if (band > chain->next_early_band)
        nb_loop_release(chain->worker, &chain->early, band - 1);
    chain->next_early_band = band;
}

static bool finish_pass(nb_chain *chain, nb_edges edges, nb_error *error)
{
    if (!nb_loop_stop(&chain->early, error))
        return false;
    uint32_t count = 0;
    for (uint32_t band = 0; band < chain->pass.band_count; band++)
        if (chain->bands[band].baked != edges.x)
            chain->late_bands[count++] = band;
    chain->edges = edges;
    nb_loop late = { .run = bake_late, .context = chain, .share = chain->early.share };
    nb_loop_release(chain->worker, &late, count);
    return nb_loop_finish(&late, error);
}

bool nb_chain_finish(nb_chain *chain, nb_edges edges, nb_tally *tally, nb_error *error)
{
    bool ok = finish_pass(chain, edges, error);
    *tally = (nb_tally){ 0 };
    for (uint32_t band = 0; ok && band < chain->pass.band_count; band++) {
        tally->tilt += chain->bands[band].tally.tilt;
        tally->tilt_count += chain->bands[band].tally.tilt_count;
    }

    /* The chain starts again from what it spilled. */
    while (ok && chain->pass.spill) {
        const nb_pass last = chain->pass;
        nb_worker *worker = chain->worker;
        nb_stored_map spilled = chain->spill;
        chain->spill = (nb_stored_map){ 0 };
        nb_chain_destroy(chain);
        ok = create_from(last.first_level + NB_LEVELS_A_PASS, chain, &spilled.map, last.target, 0, worker,
                         error) &&
             finish_pass(chain, edges, error);
        chain->pass.map = NULL;
        nb_stored_map_destroy(&spilled);
    }
    return ok;
}
