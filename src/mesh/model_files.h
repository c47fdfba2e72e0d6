/* The files that assimp may open for a model: those in its folder and below. */
#ifndef NB_MESH_MODEL_FILES_H
#define NB_MESH_MODEL_FILES_H

#include <assimp/cfileio.h>

/* `model` is a canonical path, and is borrowed. */
struct aiFileIO nb_files_beside(char *model);

#endif
