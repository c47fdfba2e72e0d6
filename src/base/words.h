/* The words of a file's name. They end at separators, at digits and where capitals start: Rock01Height_2k. */
#ifndef NB_BASE_WORDS_H
#define NB_BASE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* Part of a string. */
typedef struct nb_text {
    const char *start;
    size_t length;
} nb_text;

nb_text nb_text_of(const char *string);

bool nb_is_digit(char letter);
bool nb_is_word_gap(char letter);

/* The word after `previous`, or the first if that is NULL; empty at the end. */
nb_text nb_next_word(nb_text text, const nb_text *previous);

/* Ignores letter case. The list ends with NULL. */
bool nb_is_one_of(nb_text word, const char *const *list);

/* The words that mark a height map, a normal map, and the two directions of green. */
extern const char *const nb_height_words[], *const nb_normal_words[], *const nb_opengl_words[],
                                                                          *const nb_directx_words[];

/* Reads a finite decimal number from the start of the text, whatever the locale, and returns how long it was.
 */
size_t nb_read_decimal(nb_text text, double *number);

#endif
