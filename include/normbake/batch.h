/* Many files on one set of threads. */
#ifndef NORMBAKE_BATCH_H
#define NORMBAKE_BATCH_H

#include <normbake/report.h>

#include <stddef.h>

/* Which file a job's output may replace. An input never is. */
typedef enum nb_replaces {
    NB_REPLACE_ANY,
    NB_REPLACE_OWN, /* One that normbake wrote, unless `overwrite` is set: for a name that a program chose. */
    NB_REPLACE_NONE
} nb_replaces;

typedef struct nb_job {
    const char *input;
    const char *output; /* NULL for NB_CHECK. */
    nb_replaces replaces;
    const nb_options *options; /* May be NULL. Its `control` is not used. */
    const char *subfolder; /* Goes between a folder that is named for an output and the file. May be NULL. */

    /* Tiles with the same `options` pointer are one surface, and each sees its neighbours. `tile_y` grows
     * downward. */
    bool is_tile;
    int32_t tile_x, tile_y;
} nb_job;

/* Every `count`th job, from number `index`, which counts from 1. All zero for every job. */
typedef struct nb_shard {
    uint32_t index, count;
} nb_shard;

typedef struct nb_batch {
    const nb_job *jobs;
    size_t job_count;
    nb_shard shard;
    nb_control control;
    /* Each may be NULL. They get `control.user`, never run alongside another callback, and may keep no
     * pointer. `finished` is called as each job ends, in any order; `report` is meaningful if `error->status`
     * is NB_OK. Before that, if the job went well, `used` is told each file that it rests on and each map's
     * first file. */
    void (*finished)(void *user, size_t job, const nb_report *report, const nb_error *error);
    void (*used)(void *user, size_t job, const char *path, bool is_output);
} nb_batch;

/* Bakes every job as nb_bake_file() would. A job that fails does not stop the others, and is reported only
 * to `finished`. The call itself fails before any work, with NB_ERROR_ARGUMENT, if a job's options are
 * wrong or two jobs share an output; and with NB_ERROR_MEMORY or NB_ERROR_CANCELLED. `error` may be NULL. */
NB_API nb_status nb_bake_batch(const nb_batch *batch, nb_error *error);

/* The checks of nb_bake_batch() for one job. It reads no file. */
NB_API nb_status nb_check_job(const nb_job *job, nb_error *error);

/* The output that the program would choose for a job. `pattern` is what -o takes: a file, a folder, a
 * template, or NULL for beside the input. Stores what such a name may replace in `*replaces`. Release the
 * result with nb_free(). Returns NULL, with `error` set, if the pattern is wrong or memory is short. */
NB_API char *nb_output_path(const nb_job *job, const char *pattern, nb_replaces *replaces, nb_error *error);

typedef struct nb_file_facts {
    uint32_t width, height;
    unsigned channels, bits;
    bool is_float;
} nb_file_facts;

/* Reads only a file's header. Fails as a bake of it would. */
NB_API nb_status nb_probe_file(const char *path, const nb_options *options, nb_file_facts *facts,
                               nb_error *error);

/* What a stamp says of its file. */
typedef struct nb_origin {
    nb_operation operation;
    nb_map_kind kind;
    nb_y y;
} nb_origin;

/* False if the file has no stamp of normbake's, or cannot be read. */
NB_API bool nb_read_origin(const char *path, nb_origin *origin);

#endif
