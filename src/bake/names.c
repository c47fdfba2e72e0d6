#include "bake/names.h"

#include "bake/plan.h"
#include "base/path.h"
#include "base/words.h"

#include <normbake/batch.h>

#include <string.h>

static const char *const height_words[] = { "height",   "heights",      "heightmap", "heightfield", "disp",
                                            "displace", "displacement", "bump",      "bumpmap",     NULL };

/* An input's stem, split so that a suffix can go between its parts. */
typedef struct stem_parts {
    char *name;     /* Less any word that says "height". */
    nb_text number; /* With the separator before it; empty if the stem does not end in one. */
} stem_parts;

/* The sequence number or UDIM that ends a stem. In Moss001 the digits are part of the name. */
static nb_text trailing_number(nb_text stem)
{
    size_t start = stem.length;
    while (start > 0 && nb_is_digit(stem.start[start - 1]))
        start--;
    const size_t digits = stem.length - start;
    if (digits > 0 && start > 0 && nb_is_word_gap(stem.start[start - 1]))
        start--;
    else if (digits < 4 || (start > 0 && stem.start[start] != '0'))
        start = stem.length;
    return (nb_text){ stem.start + start, stem.length - start };
}

/* The last word that says "height", with any "map" after it; empty if there is none. */
static nb_text find_height_word(nb_text stem)
{
    static const char *const map[] = { "map", NULL };
    nb_text found = { stem.start + stem.length, 0 };
    bool follows_found = false;
    for (nb_text word = nb_next_word(stem, NULL); word.length > 0; word = nb_next_word(stem, &word)) {
        if (follows_found && nb_is_one_of(word, map))
            found.length = (size_t)(word.start + word.length - found.start);
        follows_found = nb_is_one_of(word, height_words);
        if (follows_found)
            found = word;
    }
    return found;
}

static bool split_stem(stem_parts *parts, const char *input, nb_error *error)
{
    const char *start = nb_file_name(input);
    nb_text stem = { start, (size_t)(nb_extension(input) - start) };
    parts->number = trailing_number(stem);
    stem.length -= parts->number.length;

    /* The word takes one separator with it. */
    const nb_text word = find_height_word(stem);
    size_t before = (size_t)(word.start - start);
    size_t after = before + word.length;
    if (word.length > 0 && before > 0 && nb_is_word_gap(start[before - 1]))
        before--;
    else if (before == 0 && after < stem.length && nb_is_word_gap(start[after]))
        after++;
    parts->name = nb_print(error, "%.*s%.*s", (int)before, start, (int)(stem.length - after), start + after);
    return parts->name != NULL;
}

static bool append(char **path, nb_text text, nb_error *error)
{
    char *longer = nb_print(error, "%s%.*s", *path ? *path : "", (int)text.length, text.start);
    free(*path);
    *path = longer;
    return longer != NULL;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_template(const char *pattern)
{
    return strstr(pattern, "{name}") || strstr(pattern, "{dir}");
}

/* Appends `pattern` with its placeholders filled in. */
static bool expand(char **path, nb_text pattern, const char *input, const stem_parts *stem, nb_error *error)
{
    const size_t folder_length = (size_t)(nb_file_name(input) - input);
    const nb_text folder = folder_length ? (nb_text){ input, NB_MAX(folder_length - 1, 1) } : nb_text_of(".");
    /* A stem that says only "height" must still tell its outputs from another's. */
    const nb_text name = *stem->name ? nb_text_of(stem->name) : nb_text_of("normal");
    bool ok = true;
    for (const char *at = pattern.start; ok && at < pattern.start + pattern.length;) {
        const bool is_name = starts_with(at, "{name}");
        const bool is_folder = starts_with(at, "{dir}");
        const size_t length = is_name ? 6 : is_folder ? 5 : 1 + strcspn(at + 1, "{.");
        ok = append(path, is_name ? name : is_folder ? folder : (nb_text){ at, length }, error);
        at += length;
    }
    return ok;
}

static bool names_folder(const char *pattern)
{
    nb_file_info info;
    return (*pattern && !*nb_file_name(pattern)) || strcmp(nb_file_name(pattern), "{dir}") == 0 ||
           (nb_os_path_info(pattern, &info) && info.is_folder);
}

static bool append_number(char **path, const stem_parts *stem, nb_error *error)
{
    const bool needs_gap = !*stem->name && stem->number.length > 0 && nb_is_digit(*stem->number.start);
    return append(path, nb_text_of(needs_gap ? "_" : ""), error) && append(path, stem->number, error);
}

static bool append_type(char **path, const nb_options *options, nb_error *error)
{
    const nb_container *container = nb_choose_container(options, NULL, error);
    return container && append(path, nb_text_of("."), error) &&
           append(path, nb_text_of(container->name), error);
}

static bool name_in_folder(char **path, const char *input, const char *folder, const stem_parts *stem,
                           const nb_options *options, nb_error *error)
{
    const bool ok = folder ? expand(path, nb_text_of(folder), input, stem, error) &&
                                 append(path, nb_text_of(*nb_file_name(folder) ? "/" : ""), error)
                           : append(path, (nb_text){ input, (size_t)(nb_file_name(input) - input) }, error);
    return ok && append(path, nb_text_of(stem->name), error) &&
           append(path, nb_text_of(*stem->name ? "_normal" : "normal"), error) &&
           append_number(path, stem, error) && append_type(path, options, error);
}

static bool name_from_template(char **path, const char *input, const char *pattern, const stem_parts *stem,
                               const nb_options *options, nb_error *error)
{
    const char *extension = nb_extension(pattern);
    if (strchr(extension, '}'))
        extension += strlen(extension);
    return expand(path, (nb_text){ pattern, (size_t)(extension - pattern) }, input, stem, error) &&
           (!strstr(pattern, "{name}") || append_number(path, stem, error)) &&
           (*extension ? append(path, nb_text_of(extension), error) : append_type(path, options, error));
}

char *nb_output_path(const char *input, const char *pattern, const nb_options *options, bool *is_chosen,
                     nb_error *error)
{
    nb_error cause;
    char *path = NULL;
    stem_parts stem = { 0 };
    const bool in_folder = !pattern || names_folder(pattern);
    const bool chosen = in_folder || is_template(pattern);
    bool ok;
    if (pattern && !*pattern)
        ok = nb_fail(&cause, NB_ERROR_ARGUMENT, "the output's name is empty");
    else if (!chosen)
        ok = append(&path, nb_text_of(pattern), &cause);
    else if (nb_is_standard_stream(input))
        ok = nb_fail(&cause, NB_ERROR_ARGUMENT, "standard input has no name to go by; give -o FILE, or -o -");
    else
        ok = split_stem(&stem, input, &cause) &&
             (in_folder ? name_in_folder : name_from_template)(&path, input, pattern, &stem, options, &cause);
    free(stem.name);
    if (is_chosen)
        *is_chosen = chosen;
    if (nb_hand_over(ok, &cause, error) == NB_OK)
        return path;
    free(path);
    return NULL;
}

char *nb_level_path(const char *path, unsigned level, nb_error *error)
{
    if (level == 0)
        return nb_print(error, "%s", path);
    /* Programs find skin.1001.png by its last number, so that stays last. */
    const char *name = nb_file_name(path);
    const char *rest = nb_extension(path);
    const nb_text number = trailing_number((nb_text){ name, (size_t)(rest - name) });
    if (number.length > 0 && *number.start == '.')
        rest = number.start;
    return nb_print(error, "%.*s_mip%u%s", (int)(rest - path), path, level, rest);
}
