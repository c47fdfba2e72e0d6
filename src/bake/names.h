/* The names of outputs. */
#ifndef NB_BAKE_NAMES_H
#define NB_BAKE_NAMES_H

#include "base/error.h"

/* The file of one mip level: `path` itself for level 0, then NAME_mip1.EXT and so on. The caller frees it. */
char *nb_level_path(const char *path, unsigned level, nb_error *error);

#endif
