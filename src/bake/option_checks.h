/* Options that are out of range, or that contradict each other. */
#ifndef NB_BAKE_OPTION_CHECKS_H
#define NB_BAKE_OPTION_CHECKS_H

#include <normbake/options.h>

bool nb_check_options(const nb_options *options, nb_error *error);

#endif
