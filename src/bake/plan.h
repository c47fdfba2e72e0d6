/* From options, with their defaults and gaps, to exactly what will be done. */
#ifndef NB_BAKE_PLAN_H
#define NB_BAKE_PLAN_H

#include "formats/reader.h"
#include "formats/writer.h"
#include "maps/normals.h"

#include <normbake/report.h>

typedef struct nb_plan {
    nb_options options;            /* With every default but the channel's filled in. */
    const nb_container *container; /* NULL for levels in memory. */
    nb_texture texture;
    nb_normal_recipe recipe;
} nb_plan;

/* The type that the extension of `path` names, else that `options` names, else PNG. Either may be NULL. */
const nb_container *nb_choose_container(const nb_options *options, const char *path, nb_error *error);

/* Settles, and checks, all that does not depend on the input. `options` may be NULL. */
bool nb_plan_output(nb_plan *plan, const nb_options *options, const nb_container *container, nb_error *error);

/* Settles the rest, and notes it in the report. */
bool nb_plan_input(nb_plan *plan, const nb_layout *layout, nb_report *report, nb_error *error);

#endif
