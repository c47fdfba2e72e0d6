#include "bake/chain.h"

static bool bake_band(nb_chain *chain, uint32_t band, nb_edges edges, unsigned thread, nb_error *error)
{
    const nb_texture *texture = &chain->pass.target->texture;
    nb_chain_thread *own = &chain->threads[thread];
    if (!own->coder.codec &&
        !nb_coder_open(&own->coder, texture->codec, texture->effort, texture->width, error))
        return false;
    if (!own->space)
        own->space = nb_create_workspace(&chain->pass, &own->coder, &own->arena, error);
    chain->bands[band].baked = edges.x;
    return own->space &&
           nb_bake_band(&chain->pass, own->space, band, edges, thread, &chain->bands[band].tally, error);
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

static bool begin_pass(nb_chain *chain, const nb_map *map, const nb_target *target, unsigned level,
                       nb_error *error)
{
    const bool spills = target->texture.levels > level + NB_LEVELS_A_PASS;
    chain->pass = nb_make_pass(map, target, level, spills ? &chain->spill : NULL);
    chain->bands = nb_allocate(chain->pass.band_count, sizeof *chain->bands, error);
    chain->late_bands = nb_allocate(chain->pass.band_count, sizeof *chain->late_bands, error);
    return chain->bands && chain->late_bands &&
           (!spills || nb_stored_map_create(&chain->spill, map, nb_level_side(map->width, NB_LEVELS_A_PASS),
                                            nb_level_side(map->height, NB_LEVELS_A_PASS), error));
}

static void end_pass(nb_chain *chain)
{
    for (nb_chain_thread *own = chain->threads; own < chain->threads + NB_MAX_THREADS; own++) {
        free(own->arena.block);
        *own = (nb_chain_thread){ .coder = own->coder };
    }
    free(chain->bands);
    free(chain->late_bands);
}

bool nb_chain_create(nb_chain *chain, const nb_map *map, const nb_target *target, double share,
                     nb_worker *worker, nb_error *error)
{
    *chain = (nb_chain){ .worker = worker,
                         .next_early_band = 1,
                         .early = { .run = bake_early, .context = chain } };
    const bool ok = begin_pass(chain, map, target, 0, error);
    chain->early.share = share / chain->pass.band_count;
    return ok;
}

void nb_chain_destroy(nb_chain *chain)
{
    nb_error ignored;
    nb_loop_stop(&chain->early, &ignored);
    end_pass(chain);
    for (unsigned thread = 0; thread < NB_MAX_THREADS; thread++)
        nb_coder_close(&chain->threads[thread].coder);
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
        nb_join_angles(&tally->tilt, &chain->bands[band].tally.tilt);
        nb_join_angles(&tally->error, &chain->bands[band].tally.error);
    }

    /* Each further pass starts from what the last one spilled. */
    chain->early.share = 0;
    while (ok && chain->pass.spill) {
        nb_stored_map spilled = chain->spill;
        chain->spill = (nb_stored_map){ 0 };
        end_pass(chain);
        ok = begin_pass(chain, &spilled.map, chain->pass.target, chain->pass.first_level + NB_LEVELS_A_PASS,
                        error) &&
             finish_pass(chain, edges, error);
        chain->pass.map = NULL;
        nb_stored_map_destroy(&spilled);
    }
    return ok;
}
