/* Paths as text. */
#ifndef NB_BASE_PATH_H
#define NB_BASE_PATH_H

#include "base/error.h"

bool nb_is_separator(char letter);

bool nb_is_absolute(const char *path);

/* As strcmp(), but by the rule of the system for letter case. */
int nb_compare_paths(const char *a, const char *b);

/* Points past any leading "./". */
const char *nb_skip_dots(const char *path);

/* "-": standard input or output. */
bool nb_is_standard_stream(const char *path);

/* Each points into `path`: at what follows the last separator; at the name's last dot, or else its end. */
const char *nb_file_name(const char *path);
const char *nb_extension(const char *path);

/* One spelling for every way to write a path, whether or not it exists yet. The caller frees it. */
char *nb_canonical_path(const char *path, nb_error *error);

/* Makes the folders that lead to the file `path`. */
bool nb_make_parents(const char *path, nb_error *error);

#endif
