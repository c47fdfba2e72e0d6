/* What a bake tells of its input, and the hints that it draws from the result. */
#ifndef NB_BAKE_FINDINGS_H
#define NB_BAKE_FINDINGS_H

#include "bake/input.h"
#include "bake/plan.h"

/* Call before the heights are filtered. */
void nb_report_input(nb_report *report, const nb_plan *plan, const nb_input *input);

/* Call once the report has the mean tilt. */
void nb_add_hints(nb_report *report, const nb_plan *plan, const nb_input *input);

#endif
