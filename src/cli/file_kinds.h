/* What a file's name says that it is. */
#ifndef NB_CLI_FILE_KINDS_H
#define NB_CLI_FILE_KINDS_H

#include <normbake/normbake.h>

typedef enum nb_file_kind {
    NB_NO_IMAGE,
    NB_UNNAMED_IMAGE,
    NB_HEIGHT_MAP,
    NB_NORMAL_MAP,
    NB_OTHER_MAP
} nb_file_kind;

nb_file_kind nb_kind_of_file(const char *path);

/* What a job with these options reads. */
nb_file_kind nb_sought_kind(const nb_options *options);

/* Whether normbake wrote it, by the same operation or as a kind of map that such a job does not read. */
bool nb_is_own_output(const char *path, const nb_options *options);

#endif
