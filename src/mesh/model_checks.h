/* Where assimp would hang on a model, make up faces or lose lines, the file is refused or tidied first. */
#ifndef NB_MESH_MODEL_CHECKS_H
#define NB_MESH_MODEL_CHECKS_H

#include "base/source.h"

/* Fails if a PLY or a text STL is cut short. An OBJ is replaced by a tidied copy, which the source owns. */
bool nb_vet_model(nb_source *source, nb_error *error);

#endif
