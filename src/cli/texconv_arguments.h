/* texconv's command line, as far as it concerns normal maps. See docs/texconv.md. */
#ifndef NB_CLI_TEXCONV_ARGUMENTS_H
#define NB_CLI_TEXCONV_ARGUMENTS_H

#include "base/string_list.h"
#include "cli/settings.h"

typedef enum nb_texconv_descent { NB_TEXCONV_FLAT, NB_TEXCONV_FLATTEN, NB_TEXCONV_KEEP } nb_texconv_descent;

typedef struct nb_texconv_input {
    const char *text;
    bool is_list;
    nb_texconv_descent descent; /* As it stood when the input was named. */
} nb_texconv_input;

/* Strings are borrowed from the arguments. */
typedef struct nb_texconv {
    nb_settings settings; /* Its strength is the amplitude, in texels of the output. */
    const char *folder, *prefix, *suffix, *extension;
    uint32_t width, height;
    bool bakes, overwrites, lowers_case, fits_pow2;
    nb_texconv_descent descent;
    nb_texconv_input *inputs; /* The caller frees it. */
    size_t input_count;
} nb_texconv;

bool nb_parse_texconv(nb_texconv *texconv, char *const *arguments, size_t count, nb_error *error);

#endif
