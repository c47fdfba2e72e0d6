#include "maps/missing.h"

#include "image/sample_kernels.h"
#include "maps/filter_kernels.h"

#include <math.h>

typedef struct row_finding {
    float range[2];
    bool has_missing;
} row_finding;

typedef struct marking {
    const nb_field *field;
    const nb_missing_rule *rule;
    row_finding *findings;
} marking;

static void mark_row(void *context, uint32_t y, float *const spare[NB_SPARE_ROWS])
{
    const marking *work = context;
    const nb_isa isa = work->field->isa;
    const uint32_t width = work->field->plane.width;
    float *heights = nb_plane_row(&work->field->plane, y);
    NB_FOR_ISA(nb_drop_value, isa)(heights, work->rule->nodata, width);
    const nb_plane *const planes[] = { work->rule->alpha, work->rule->masks[0], work->rule->masks[1] };
    for (size_t i = 0; i < NB_COUNT(planes); i++) {
        if (!planes[i])
            continue;
        nb_plane_load(planes[i], isa, 0, y, width, spare[0]);
        NB_FOR_ISA(nb_drop_masked, isa)(heights, spare[0], planes[i]->unit * (i == 0 ? 1e-6f : 0.5f), width);
    }
    row_finding *found = &work->findings[y];
    *found = (row_finding){ .range = { INFINITY, -INFINITY } };
    found->has_missing = !NB_FOR_ISA(nb_extend_range, isa)(found->range, heights, width);
}

bool nb_mark_missing(nb_field *field, const nb_missing_rule *rule, float range[2], nb_worker *worker,
                     nb_error *error)
{
    const uint32_t height = field->plane.height;
    marking work = { field, rule, nb_allocate(height, sizeof *work.findings, error) };
    const bool ok = work.findings && nb_field_to_floats(field, worker, error) &&
                    nb_for_each_row(worker, height, field->plane.width, mark_row, &work, error);
    range[0] = INFINITY;
    range[1] = -INFINITY;
    for (uint32_t y = 0; ok && y < height; y++) {
        range[0] = NB_MIN(range[0], work.findings[y].range[0]);
        range[1] = NB_MAX(range[1], work.findings[y].range[1]);
        field->has_missing |= work.findings[y].has_missing;
    }
    free(work.findings);
    return ok;
}
