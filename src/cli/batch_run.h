/* One pass over some work, told as it goes. */
#ifndef NB_CLI_BATCH_RUN_H
#define NB_CLI_BATCH_RUN_H

#include "cli/depfile.h"
#include "cli/work.h"

typedef struct nb_batch_run {
    const nb_settings *settings;
    const nb_work *work;
    bool is_patient; /* Says nothing of a file that is current, or that may still be being written. */

    size_t written, current;
    nb_strings failed; /* Inputs. */
    nb_file_uses uses;
    double started, bar_drawn;
    bool wants_bar, shows_bar, is_short_of_memory;
} nb_batch_run;

/* Fails only as nb_bake_batch() does. */
bool nb_run_batch(nb_batch_run *run, nb_error *error);
void nb_sum_up(const nb_batch_run *run);
void nb_batch_run_destroy(nb_batch_run *run);

#endif
