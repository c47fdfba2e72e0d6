/* What can be done to one input. Each adds what it finds to the report. */
#ifndef NB_BAKE_OPERATIONS_H
#define NB_BAKE_OPERATIONS_H

#include "bake/task.h"

typedef bool nb_operation_function(const nb_task *task, nb_worker *worker, nb_report *report,
                                   nb_error *error);

nb_operation_function nb_bake, nb_convert, nb_recover_height, nb_check;

static inline bool nb_run_task(const nb_task *task, nb_worker *worker, nb_report *report, nb_error *error)
{
    nb_operation_function *const operations[] = {
        [NB_BAKE] = nb_bake, [NB_CONVERT] = nb_convert, [NB_HEIGHT] = nb_recover_height, [NB_CHECK] = nb_check
    };
    return operations[task->plan->options.operation](task, worker, report, error);
}

#endif
