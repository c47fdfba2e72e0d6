/* The names of outputs. */
#ifndef NB_BAKE_NAMES_H
#define NB_BAKE_NAMES_H

#include "base/error.h"

#include <normbake/batch.h>

/* Each gives a path that the caller frees, or NULL. */

/* As nb_output_path(), for any kind of map. */
char *nb_name_map(const nb_job *job, const char *pattern, nb_map_kind kind, nb_replaces *replaces,
                  nb_error *error);

/* A file that is read beside `input`: `pattern`, with any {dir} and {name} filled in. */
char *nb_side_path(const char *input, const char *pattern, const nb_options *options, nb_error *error);

/* The file of one mip level: `path` itself for level 0, then NAME_mip1.EXT and so on. */
char *nb_level_path(const char *path, unsigned level, nb_error *error);

#endif
