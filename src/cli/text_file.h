/* Lists and recipes, as editors and shells save them: UTF-8 or UTF-16, with any kind of line end. */
#ifndef NB_CLI_TEXT_FILE_H
#define NB_CLI_TEXT_FILE_H

#include "base/source.h"
#include "base/string_list.h"

/* Adds every line as UTF-8, trimmed, so that line n is item n - 1. */
bool nb_split_lines(const nb_source *source, nb_strings *lines, nb_error *error);

/* The same, from a path. Messages name the file. */
bool nb_read_lines(const char *path, nb_strings *lines, nb_error *error);

/* Each changes `text`, and returns where it now starts. */
char *nb_trim(char *text);
char *nb_unquote(char *text);

/* Turns the backslashes of a path written on Windows into slashes, unless a file has that very name. */
void nb_mend_separators(char *path);

#endif
