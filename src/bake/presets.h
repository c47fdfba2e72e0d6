/* What each target wants. docs/engines.md gives the reasons. */
#ifndef NB_BAKE_PRESETS_H
#define NB_BAKE_PRESETS_H

#include "formats/writer.h"

#include <normbake/report.h>

/* Fills in the options that are not set, but for the type and the format, which depend on each other. */
void nb_apply_preset(nb_options *options);

nb_type nb_preset_type(nb_preset preset);
nb_format nb_preset_format(nb_preset preset, bool has_alpha);

/* Fails if the target refuses the texture, and adds notes for what it only dislikes. */
bool nb_check_for_target(const nb_options *options, const nb_container *container, const nb_texture *texture,
                         unsigned *notes, nb_error *error);

#endif
