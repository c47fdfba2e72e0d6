/* The hash in a stamp: of the version, of the options that affect an output's bytes, and of its input. */
#ifndef NB_BAKE_FINGERPRINT_H
#define NB_BAKE_FINGERPRINT_H

#include "bake/plan.h"

bool nb_fingerprint(nb_stamp *stamp, const nb_plan *plan, const nb_source *input, nb_error *error);

#endif
