#include "base/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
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

const char *const nb_height_words[] = { "height",   "heights",      "heightmap", "heightfield", "disp",
                                        "displace", "displacement", "bump",      "bumpmap",     NULL };

const char *const nb_normal_words[] = { "normal", "normals", "normalmap", "normalgl", "normaldx", "nor",
                                        "norm",   "nrm",     "nml",       "ddn",      NULL };
const char *const nb_opengl_words[] = { "gl", "ogl", "opengl", "normalgl", NULL };
const char *const nb_directx_words[] = { "dx", "direct", "directx", "normaldx", NULL };

size_t nb_read_decimal(nb_text text, double *number)
{
    /* A copy, in the locale's spelling, that stops before the x of a size such as 0x0, which is not
     * hexadecimal. */
    char digits[64] = "";
    char sample[8];
    (void)snprintf(sample, sizeof sample, "%.1f", 0.5);
    for (size_t i = 0; i < text.length && i + 1 < sizeof digits && text.start[i] &&
                       strchr(" +-.0123456789eE", text.start[i]);
         i++)
        digits[i] = (char)(text.start[i] == '.' ? sample[1] : text.start[i]);
    char *end;
    *number = strtod(digits, &end);
    return isfinite(*number) ? (size_t)(end - digits) : 0;
}
