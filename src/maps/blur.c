#include "maps/blur.h"

#include "maps/convolve.h"

#include <math.h>
#include <string.h>

/* Gives the stages of a blur in turn, taking each from `*variance`; then a filter with no taps. A stage
 * leaves the plane smooth enough for the next to space its taps further apart. */
static nb_taps next_stage(double *variance, unsigned *spacing)
{
    const double reach = 4;
    const double sigma = sqrt(*variance);
    const bool is_last = sigma <= *spacing * (NB_MOST_TAPS / reach);
    const double own = is_last ? sigma : reach * *spacing;
    const nb_taps taps = sigma > 0 ? nb_gaussian_taps(own, *spacing, reach) : (nb_taps){ 0 };
    *variance = is_last ? 0 : *variance - own * own;
    *spacing *= 4;
    return taps;
}

uint32_t nb_blur_reach(double sigma)
{
    double variance = sigma * sigma;
    uint32_t reach = 0;
    for (unsigned spacing = 1; variance > 0;) {
        const nb_taps taps = next_stage(&variance, &spacing);
        reach += nb_taps_reach(&taps);
    }
    return reach;
}

typedef struct smoothing {
    nb_field field;
    nb_plane smoother;
    const nb_plane *sums; /* Gets the octave between the two, times `gain`. May be NULL. */
    float gain;
} smoothing;

static void take_row(void *context, uint32_t y, float *filtered, float *spare)
{
    (void)spare;
    const smoothing *work = context;
    const uint32_t width = work->smoother.width;
    memcpy(nb_plane_row(&work->smoother, y), filtered, width * sizeof *filtered);
    if (work->sums)
        NB_FOR_ISA(nb_add_octave, work->field.isa)
    (nb_plane_row(work->sums, y), nb_plane_row(&work->field.plane, y), filtered, work->gain, width);
}

static bool smooth(smoothing *work, const nb_taps *taps, nb_worker *worker, nb_error *error)
{
    if (!nb_convolve(&work->field, taps, take_row, work, worker, error))
        return false;
    const nb_plane spent = work->field.plane;
    work->field.plane = work->smoother;
    work->smoother = spent;
    return true;
}

bool nb_blur(nb_field *field, double sigma, nb_worker *worker, nb_error *error)
{
    smoothing work = { 0 };
    bool ok = nb_field_to_floats(field, worker, error) && nb_field_spare_plane(field, &work.smoother, error);
    work.field = *field;
    double variance = sigma * sigma;
    for (unsigned spacing = 1; ok && variance > 0;) {
        const nb_taps taps = next_stage(&variance, &spacing);
        ok = smooth(&work, &taps, worker, error);
    }
    *field = work.field;
    nb_plane_destroy(&work.smoother);
    return ok;
}

uint32_t nb_octaves_reach(unsigned count)
{
    return (2U << count) - 2;
}

/* The "a trous" wavelet: each octave is what one more binomial blur, of twice the spacing, takes away. */
bool nb_scale_octaves(nb_field *field, const double *gains, unsigned count, nb_worker *worker,
                      nb_error *error)
{
    if (!nb_field_to_floats(field, worker, error))
        return false;
    smoothing work = { .field = *field, .sums = &field->plane };
    work.field.plane.block = NULL;
    bool ok =
        nb_field_to_floats(&work.field, worker, error) && nb_field_spare_plane(field, &work.smoother, error);
    for (unsigned octave = 0; ok && octave < count; octave++) {
        work.gain = (float)(gains[octave] - 1);
        ok = smooth(&work,
                    &(nb_taps){ .count = 2, .spacing = 1U << octave, .weights = { 4 / 16.0f, 1 / 16.0f } },
                    worker, error);
    }
    nb_plane_destroy(&work.field.plane);
    nb_plane_destroy(&work.smoother);
    return ok;
}
