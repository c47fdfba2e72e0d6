/* Times the making of a model's vertex normals, and prints the milliseconds.
 * Usage: bench_vertex_normals MODEL assimp|CREASE */
#include "base/os.h"

#include <normbake/mesh.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments)
{
    if (count != 3)
        return 2;
    nb_mesh mesh = { 0 };
    unsigned dropped;
    const struct aiScene *scene = strcmp(arguments[2], "assimp") == 0 ? aiImportFile(arguments[1], 0) : NULL;
    bool ok = scene || nb_mesh_read(&mesh, arguments[1], &dropped, NULL) == NB_OK;
    const double start = nb_os_seconds();
    ok = ok &&
         (scene ? aiApplyPostProcessing(scene, aiProcess_GenSmoothNormals) != NULL
                : nb_mesh_compute_normals(&mesh, NB_WEIGHT_ANGLE, strtod(arguments[2], NULL), NULL) == NB_OK);
    printf("%f\n", (nb_os_seconds() - start) * 1e3);
    nb_mesh_destroy(&mesh);
    aiReleaseImport(scene);
    return !ok;
}
