#include "mesh/model_files.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/path.h"
#include "mesh/model_checks.h"

#include <string.h>

typedef struct model_file {
    struct aiFile calls;
    nb_source source;
    uint64_t position;
} model_file;

static size_t read_items(struct aiFile *calls, char *bytes, size_t size, size_t count)
{
    model_file *file = (model_file *)calls;
    nb_error ignored;
    count = size ? NB_MIN(count, (file->source.size - file->position) / size) : 0;
    if (!nb_source_read(&file->source, file->position, bytes, size * count, &ignored))
        return 0;
    file->position += size * count;
    return count;
}

static size_t tell(struct aiFile *calls)
{
    return ((model_file *)calls)->position;
}

static size_t size_of(struct aiFile *calls)
{
    return ((model_file *)calls)->source.size;
}

static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin)
{
    const size_t to = offset + (origin == aiOrigin_CUR   ? tell(calls)
                                : origin == aiOrigin_END ? size_of(calls)
                                                         : 0);
    if (to > size_of(calls))
        return aiReturn_FAILURE;
    ((model_file *)calls)->position = to;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *files, struct aiFile *calls)
{
    (void)files;
    nb_source_close(&((model_file *)calls)->source);
    free(calls);
}

static struct aiFile *open_file(struct aiFileIO *files, const char *name, const char *mode)
{
    (void)mode;
    nb_model_files *own = (nb_model_files *)files;
    nb_file_info info;
    char *path = nb_canonical_path(name, &own->error);
    const bool is_allowed = path &&
                            strncmp(path, own->model, (size_t)(nb_file_name(own->model) - own->model)) == 0 &&
                            nb_os_path_info(path, &info) && info.is_regular;
    model_file *file = is_allowed ? nb_allocate(1, sizeof *file, &own->error) : NULL;
    const bool ok = file && nb_source_open(&file->source, path, &own->error) &&
                    (strcmp(path, own->model) != 0 || nb_vet_model(&file->source, &own->error));
    free(path);
    if (!file)
        return NULL;
    file->source.name = own->model;
    file->calls = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek
    };
    if (ok)
        return &file->calls;
    close_file(files, &file->calls);
    return NULL;
}

nb_model_files nb_files_beside(const char *model)
{
    return (nb_model_files){ .calls = { .OpenProc = open_file, .CloseProc = close_file }, .model = model };
}
