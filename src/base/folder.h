/* Finding files. In a wildcard, * is any run of characters and ? is one; letter case does not matter. */
#ifndef NB_BASE_FOLDER_H
#define NB_BASE_FOLDER_H

#include "base/string_list.h"

bool nb_has_wildcard(const char *pattern);
bool nb_matches_wildcard(const char *pattern, const char *text);

/* `folder`, a separator if it needs one, and `name`. The caller frees it. */
char *nb_join(const char *folder, const char *name, nb_error *error);

/* Adds the names in a folder, sorted, less those that start with a dot. "" is the current folder. */
bool nb_list_folder(const char *folder, nb_strings *names, nb_error *error);

/* Whether a folder is, by way of a link, one of those that its path passes through. The text is cut short on
 * the way, and restored. */
bool nb_leads_back(char *folder);

/* Adds the paths that exist and match. Any part of the pattern may have wildcards, and a part that is **
 * stands for any number of folders. */
bool nb_expand_wildcard(const char *pattern, nb_strings *paths, nb_error *error);

#endif
