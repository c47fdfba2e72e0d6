/* From files, folders, wildcards, lists and tile patterns to jobs. */
#ifndef NB_CLI_GATHER_H
#define NB_CLI_GATHER_H

#include "cli/work.h"

/* The strings of `settings` must outlive the work. An operand that finds nothing is noted among its failures.
 */
bool nb_gather(nb_work *work, const nb_settings *settings, char *const *operands, size_t operand_count,
               nb_error *error);

/* Where one input would go to one output twice, keeps the later job. */
bool nb_drop_repeated_jobs(nb_work *work, nb_error *error);

#endif
