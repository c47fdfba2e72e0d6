/* Models, through assimp. */
#include "base/path.h"
#include "base/source.h"
#include "mesh/mesh.h"

const char *nb_dropped_text(nb_dropped dropped)
{
    static const char *const texts[] = { "materials",          "vertex colours",
                                         "further UV sets",    "bones and animation",
                                         "points and lines",   "the division into parts",
                                         "cameras and lights", "polygons (now triangles)" };
    for (unsigned i = 0; i < NB_COUNT(texts); i++)
        if ((unsigned)dropped == 1U << i)
            return texts[i];
    return NULL;
}

#if NB_HAS_ASSIMP
#include "mesh/model_files.h"
#include "mesh/polygon.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <pthread.h>

/* Linking assimp would add a third to the time of a small bake, so it is loaded when a model is read. */
#define FUNCTION(name) ((__typeof__(name) *)nb_os_find_function(NB_ASSIMP_LIBRARY, #name))

typedef struct reading {
    nb_mesh *mesh;
    size_t capacities[3];
    unsigned dropped, parts;
    nb_vec3 corners[NB_MOST_CORNERS];
    uint32_t places[3 * NB_MOST_CORNERS];
} reading;

static bool make_room(reading *work, size_t vertices, size_t triangles, nb_error *error)
{
    nb_mesh *mesh = work->mesh;
    vertices += mesh->vertex_count;
    triangles += mesh->triangle_count;
    return (NB_MAX(vertices, triangles) <= NB_MESH_LIMIT ||
            nb_mesh_allocate(&(nb_mesh){ 0 }, vertices, triangles, error)) &&
           nb_reserve(&mesh->vertices, &work->capacities[0], vertices, sizeof(nb_vertex), error) &&
           nb_reserve(&mesh->indices, &work->capacities[1], 3 * triangles, sizeof(uint32_t), error) &&
           nb_reserve(&mesh->polygons, &work->capacities[2], triangles, sizeof(uint32_t), error);
}

static bool add_face(reading *work, const struct aiFace *face, uint32_t base, bool is_mirrored,
                     nb_error *error)
{
    nb_mesh *mesh = work->mesh;
    const uint32_t count = face->mNumIndices;
    if (count == 0)
        return nb_fail_cut_short(error);
    if (count > NB_MOST_CORNERS)
        return nb_fail(error, NB_ERROR_LIMIT, "a polygon has over %d corners; triangulate it",
                       NB_MOST_CORNERS);
    work->dropped |= count < 3 ? NB_DROPPED_LINES : count > 3 ? NB_DROPPED_POLYGONS : 0;
    if (count < 3)
        return true;
    for (uint32_t i = 0; i < count; i++) {
        if (face->mIndices[i] >= mesh->vertex_count - base)
            return nb_fail(error, NB_ERROR_DAMAGED, "a face uses a vertex that is not there");
        work->corners[i] = mesh->vertices[base + face->mIndices[i]].position;
    }
    if (!make_room(work, 0, count - 2, error))
        return false;
    nb_triangulate(work->corners, count, work->places);
    const uint32_t polygon = mesh->triangle_count;
    for (uint32_t t = 0; t < count - 2; t++) {
        for (uint32_t i = 0; i < 3; i++)
            mesh->indices[3 * mesh->triangle_count + i] =
                base + face->mIndices[work->places[3 * t + (is_mirrored ? 2 - i : i)]];
        mesh->polygons[mesh->triangle_count++] = polygon;
    }
    return true;
}

static bool add_part(reading *work, const struct aiMesh *part, const struct aiMatrix4x4 *placing,
                     nb_error *error)
{
    nb_mesh *mesh = work->mesh;
    const uint32_t base = mesh->vertex_count;
    const struct aiVector3D *uvs = part->mTextureCoords[0];
    mesh->has_uvs |= uvs != NULL;
    work->dropped |= (part->mColors[0] ? NB_DROPPED_COLOURS : 0U) |
                     (part->mTextureCoords[1] ? NB_DROPPED_UV_SETS : 0U) |
                     (part->mNumBones || part->mNumAnimMeshes ? NB_DROPPED_ANIMATION : 0U) |
                     (work->parts++ ? NB_DROPPED_PARTS : 0U);
    if (!make_room(work, part->mNumVertices, 0, error))
        return false;
    __typeof__(aiTransformVecByMatrix4) *transform = FUNCTION(aiTransformVecByMatrix4);
    for (unsigned i = 0; i < part->mNumVertices; i++) {
        struct aiVector3D at = part->mVertices[i];
        transform(&at, placing);
        const nb_vertex vertex = { .position = { at.x, at.y, at.z },
                                   .u = uvs ? uvs[i].x : 0,
                                   .v = uvs ? 1 - uvs[i].y : 0 };
        if (!nb_is_finite_vertex(&vertex))
            return nb_fail(error, NB_ERROR_DAMAGED, "a vertex is not finite");
        mesh->vertices[mesh->vertex_count++] = vertex;
    }
    const bool is_mirrored = FUNCTION(aiMatrix4Determinant)(placing) < 0;
    for (unsigned i = 0; i < part->mNumFaces; i++)
        if (!add_face(work, &part->mFaces[i], base, is_mirrored, error))
            return false;
    return true;
}

static bool add_scene(reading *work, const struct aiScene *scene, nb_error *error)
{
    struct placed {
        const struct aiNode *node;
        struct aiMatrix4x4 placing;
    } *queue = NULL;
    size_t count = 0;
    size_t capacity = 0;
    bool ok = nb_reserve(&queue, &capacity, 1, sizeof *queue, error);
    if (ok)
        queue[count++] = (struct placed){ scene->mRootNode, scene->mRootNode->mTransformation };
    for (size_t i = 0; ok && i < count; i++) {
        const struct placed at = queue[i];
        ok = nb_reserve(&queue, &capacity, count + at.node->mNumChildren, sizeof *queue, error);
        for (unsigned k = 0; ok && k < at.node->mNumChildren; k++) {
            queue[count] = (struct placed){ at.node->mChildren[k], at.placing };
            FUNCTION(aiMultiplyMatrix4)(&queue[count++].placing, &at.node->mChildren[k]->mTransformation);
        }
        for (unsigned k = 0; ok && k < at.node->mNumMeshes; k++)
            ok = add_part(work, scene->mMeshes[at.node->mMeshes[k]], &at.placing, error);
    }
    free(queue);
    /* assimp adds a material of its own. */
    work->dropped |= (scene->mNumMaterials > 1 ? NB_DROPPED_MATERIALS : 0U) |
                     (scene->mNumAnimations ? NB_DROPPED_ANIMATION : 0U) |
                     (scene->mNumCameras || scene->mNumLights ? NB_DROPPED_SCENERY : 0U);
    return ok && (work->mesh->triangle_count || nb_fail(error, NB_ERROR_UNSUPPORTED, "it has no faces"));
}

/* Some formats give each corner a vertex of its own. */
static bool merge_like_vertices(nb_mesh *mesh, nb_error *error)
{
    uint32_t *places = nb_weld(mesh, NB_SAME_PLACE_AND_UV, error);
    if (!places)
        return false;
    uint32_t count = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        mesh->vertices[count] = mesh->vertices[v];
        places[v] = places[v] == v ? count++ : places[places[v]];
    }
    mesh->vertex_count = count;
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c++)
        mesh->indices[c] = places[mesh->indices[c]];
    free(places);
    return true;
}

static bool read_model(nb_mesh *mesh, const char *path, unsigned *dropped, nb_error *error)
{
    if (!FUNCTION(aiImportFileEx))
        return nb_fail(error, NB_ERROR_UNSUPPORTED, "models need assimp; install " NB_ASSIMP_LIBRARY);
    char *canonical = nb_canonical_path(path, error);
    reading *work = canonical ? nb_allocate(1, sizeof *work, error) : NULL;
    nb_model_files files = nb_files_beside(canonical);
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* assimp keeps one message for all threads. */
    pthread_mutex_lock(&lock);
    const struct aiScene *scene =
        work ? FUNCTION(aiImportFileEx)(canonical, aiProcess_ValidateDataStructure, &files.calls) : NULL;
    if (!scene && files.error.status)
        *error = files.error;
    else if (work && !scene)
        nb_set_error(error, NB_ERROR_DAMAGED, "cannot read it as a model, from the files in its folder: %s",
                     FUNCTION(aiGetErrorString)());
    pthread_mutex_unlock(&lock);
    if (scene)
        work->mesh = mesh;
    const bool ok = scene && add_scene(work, scene, error) && merge_like_vertices(mesh, error);
    *dropped = ok ? work->dropped : 0;
    FUNCTION(aiReleaseImport)(scene);
    free(work);
    free(canonical);
    return ok;
}
#else
static bool read_model(nb_mesh *mesh, const char *path, unsigned *dropped, nb_error *error)
{
    (void)mesh;
    (void)path;
    *dropped = 0;
    return nb_fail(error, NB_ERROR_UNSUPPORTED, "models need assimp, which this build lacks");
}
#endif

nb_status nb_mesh_read(nb_mesh *mesh, const char *path, unsigned *dropped, nb_error *error)
{
    nb_error cause;
    nb_source source;
    *mesh = (nb_mesh){ 0 };
    /* Opening it first gives the system's own reason if it cannot be read. */
    const bool ok = (nb_source_open(&source, path, &cause) && read_model(mesh, path, dropped, &cause)) ||
                    nb_blame(&cause, path);
    nb_source_close(&source);
    return nb_hand_over(ok, &cause, error);
}
