/* One output of a bake: which map, in what file type and format. */
#ifndef NB_BAKE_PRODUCT_H
#define NB_BAKE_PRODUCT_H

#include "formats/writer.h"

typedef struct nb_product {
    nb_map_kind kind;
    nb_alpha value;                /* What its alpha, or its one channel, holds. */
    const nb_container *container; /* NULL for levels in memory. */
    nb_texture texture;            /* Its size and levels are known only once the input is. */
    unsigned most_levels;
    bool dithers;
} nb_product;

/* The map that an operation writes first. */
static inline nb_map_kind nb_main_kind(const nb_options *options)
{
    return options->operation == NB_HEIGHT ? NB_MAP_HEIGHT : NB_MAP_NORMAL;
}

/* The type that the extension of `path` names, else the one that suits the options. `path` may be NULL. */
const nb_container *nb_choose_container(const nb_options *options, nb_map_kind kind, const char *path,
                                        nb_error *error);

/* `options` have their defaults filled in. */
bool nb_plan_product(nb_product *product, const nb_options *options, nb_map_kind kind,
                     const nb_container *container, nb_error *error);

#endif
