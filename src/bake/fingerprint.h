/* The hash in a stamp: of the version, of the options that affect an output's bytes, and of its inputs. */
#ifndef NB_BAKE_FINGERPRINT_H
#define NB_BAKE_FINGERPRINT_H

#include "bake/plan.h"
#include "bake/side_inputs.h"

/* One stamp for each of the plan's products. Messages name the file. */
bool nb_fingerprint(nb_stamp *stamps, const nb_plan *plan, const nb_source *input,
                    const nb_side_inputs *sides, nb_error *error);

#endif
