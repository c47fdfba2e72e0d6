#include "base/words.h"

#include <string.h>
#include <strings.h>

nb_text nb_text_of(const char *string)
{
    return (nb_text){ string, strlen(string) };
}

bool nb_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool nb_is_word_gap(char letter)
{
    return letter == '_' || letter == '-' || letter == '.' || letter == ' ';
}

static bool is_capital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool continues_word(char before, char letter)
{
    return !nb_is_word_gap(letter) && nb_is_digit(before) == nb_is_digit(letter) &&
           (is_capital(before) || !is_capital(letter));
}

nb_text nb_next_word(nb_text text, const nb_text *previous)
{
    const char *end = text.start + text.length;
    nb_text word = { previous ? previous->start + previous->length : text.start, 0 };
    while (word.start < end && nb_is_word_gap(*word.start))
        word.start++;
    while (word.start + word.length < end &&
           (word.length == 0 || continues_word(word.start[word.length - 1], word.start[word.length])))
        word.length++;
    return word;
}

bool nb_is_one_of(nb_text word, const char *const *list)
{
    for (; *list; list++)
        if (strlen(*list) == word.length && strncasecmp(*list, word.start, word.length) == 0)
            return true;
    return false;
}
