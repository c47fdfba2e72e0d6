/* Many files on one set of threads. */
#ifndef NORMBAKE_BATCH_H
#define NORMBAKE_BATCH_H

#include <normbake/report.h>

#include <stddef.h>

typedef struct nb_job {
    const char *input;
    const char *output;
    bool name_is_chosen;       /* A program chose the name, so a file that normbake did not write is kept. */
    const nb_options *options; /* May be NULL. Its `control` is not used. */

    /* Tiles with the same `options` pointer are one surface, and each sees its neighbours. `tile_y` grows
     * downward. A tile with no output is only a neighbour, and is not reported. */
    bool is_tile;
    int32_t tile_x, tile_y;
} nb_job;

typedef struct nb_batch {
    const nb_job *jobs;
    size_t job_count;
    nb_control control;
    /* May be NULL. Called as each job ends, in any order, with `control.user` and never alongside another
     * callback. `report` is meaningful if `error->status` is NB_OK. Both last only for the call. */
    void (*finished)(void *user, size_t job, const nb_report *report, const nb_error *error);
} nb_batch;

/* Bakes every job as nb_bake_file() would. A job that fails does not stop the others, and is reported only
 * to `finished`. The call itself fails before any work, with NB_ERROR_ARGUMENT, if a job's options are
 * wrong or two jobs share an output; and with NB_ERROR_MEMORY or NB_ERROR_CANCELLED. `error` may be NULL. */
NB_API nb_status nb_bake_batch(const nb_batch *batch, nb_error *error);

/* The output that the program would choose for `input`. `pattern` is what -o takes: a file, a folder, a
 * template, or NULL for beside the input. Stores whether the name was chosen rather than given in
 * `*is_chosen`. Release the result with nb_free(). Returns NULL, with `error` set, if the pattern is wrong
 * or memory is short. `options`, `is_chosen` and `error` may be NULL. */
NB_API char *nb_output_path(const char *input, const char *pattern, const nb_options *options,
                            bool *is_chosen, nb_error *error);

/* Whether the file carries normbake's stamp. False if it cannot be read. */
NB_API bool nb_is_stamped(const char *path);

#endif
