/* From options, with their defaults and gaps, to exactly what will be done. */
#ifndef NB_BAKE_PLAN_H
#define NB_BAKE_PLAN_H

#include "bake/product.h"
#include "formats/reader.h"
#include "maps/normals.h"

#include <normbake/report.h>

typedef struct nb_plan {
    nb_options options; /* With the defaults of direction, edges and alpha filled in. */
    nb_isa isa;
    nb_product products[NB_MAP_KIND_COUNT];
    unsigned product_count;
    nb_normal_recipe recipe;
    bool has_default_scale;
    bool keeps_alpha; /* If the input has any. */
    double ao_radius; /* In texels. */
} nb_plan;

/* In this order. The first two settle, and check, all that does not depend on the input. `options` may be
 * NULL. */
bool nb_plan_begin(nb_plan *plan, const nb_options *options, nb_error *error);
bool nb_plan_add_product(nb_plan *plan, nb_map_kind kind, const nb_container *container, nb_error *error);
/* The rise is worked out for an image like `scaled_as`: the input itself, or the first tile of its set. */
bool nb_plan_input(nb_plan *plan, const nb_layout *layout, const nb_layout *scaled_as, nb_report *report,
                   nb_error *error);

bool nb_wants_occlusion(const nb_options *options);

/* In texels. NaN if it is in metres, and the map's size is not known. */
double nb_occlusion_radius(const nb_options *options, const nb_layout *layout);

/* Roughly the most bytes that carrying the plan out will hold. */
uint64_t nb_estimate_memory(const nb_plan *plan, const nb_layout *layout);

#endif
