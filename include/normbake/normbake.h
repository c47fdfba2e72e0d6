/* normbake: height maps to tangent-space normal maps, +X right, +Z out of the surface.
 *
 * The library has no global state, so any calls may run at once. Results do not depend on the thread count or
 * the instruction set. Paths are UTF-8. `options`, `report` and `error` may always be NULL. */
#ifndef NORMBAKE_NORMBAKE_H
#define NORMBAKE_NORMBAKE_H

#include <normbake/batch.h>
#include <normbake/d3dx.h>
#include <normbake/image.h>
#include <normbake/options.h>
#include <normbake/report.h>

/* "MAJOR.MINOR.PATCH", as a static string. */
NB_API const char *nb_version(void);

/* Each call below does `options->operation`, which is a bake by default; NB_CHECK takes no output or levels.
 */

/* Bakes the height map at `input` to the file `output`; "-" is standard input or output. Missing folders are
 * made. The output appears whole or not at all, and is left alone if its stamp says that it is current.
 * Can fail with any nb_status, leaving an earlier output as it was. */
NB_API nb_status nb_bake_file(const char *input, const char *output, const nb_options *options,
                              nb_report *report, nb_error *error);

/* The same, from the `input_size` bytes of a file to the bytes of a file of `options->type`. On success
 * `*output` is the caller's to release with nb_free(); on failure it is NULL. A type that holds one level
 * cannot take mips here. */
NB_API nb_status nb_bake_buffer(const void *input, size_t input_size, void **output, size_t *output_size,
                                const nb_options *options, nb_report *report, nb_error *error);

/* Bakes pixels into the first `level_count` mip levels, in the format for `options->map`; `options->mips` is
 * not used. The levels are the caller's, sized by nb_level_size(), and must not overlap `height`. Fails with
 * NB_ERROR_ARGUMENT, NB_ERROR_UNSUPPORTED (no such channel) or NB_ERROR_LIMIT, leaving them untouched; or
 * with NB_ERROR_MEMORY or NB_ERROR_CANCELLED, leaving them partly written. */
NB_API nb_status nb_bake_image(const nb_image *height, const nb_level *levels, unsigned level_count,
                               const nb_options *options, nb_report *report, nb_error *error);

/* Releases memory that the library handed over. NULL is allowed. */
NB_API void nb_free(void *memory);

#endif
