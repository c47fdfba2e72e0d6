/* The files that assimp may open for a model: those in its folder and below. */
#ifndef NB_MESH_MODEL_FILES_H
#define NB_MESH_MODEL_FILES_H

#include <normbake/status.h>

#include <assimp/cfileio.h>

typedef struct nb_model_files {
    struct aiFileIO calls;
    const char *model;
    nb_error error; /* The last in opening one, which assimp would not pass on. */
} nb_model_files;

/* `model` is a canonical path, and is borrowed. */
nb_model_files nb_files_beside(const char *model);

#endif
