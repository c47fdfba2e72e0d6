#include "bake/names.h"

#include "bake/product.h"
#include "base/path.h"
#include "base/words.h"

#include <string.h>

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

/* The last word that says what kind of map it is, with any "map" or direction after it; empty if there is
 * none. */
static nb_text find_kind_word(nb_text stem, const char *const *words)
{
    static const char *const tails[] = { "map", "open", "x", NULL };
    nb_text found = { stem.start + stem.length, 0 };
    bool follows_found = false;
    for (nb_text word = nb_next_word(stem, NULL); word.length > 0; word = nb_next_word(stem, &word)) {
        const bool is_direction = nb_is_one_of(word, nb_opengl_words) || nb_is_one_of(word, nb_directx_words);
        follows_found = follows_found &&
                        (words == nb_height_words ? nb_is_one_of(word, (const char *const[]){ "map", NULL })
                                                  : is_direction || nb_is_one_of(word, tails));
        if (follows_found)
            found.length = (size_t)(word.start + word.length - found.start);
        else if (nb_is_one_of(word, words))
            found = word;
        follows_found |= found.start == word.start;
    }
    return found;
}

static bool split_stem(stem_parts *parts, const char *input, bool is_height, nb_error *error)
{
    const char *start = nb_file_name(input);
    nb_text stem = { start, (size_t)(nb_extension(input) - start) };
    parts->number = trailing_number(stem);
    stem.length -= parts->number.length;

    /* The word takes one separator with it. */
    const nb_text word = find_kind_word(stem, is_height ? nb_height_words : nb_normal_words);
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
    return pattern && (strstr(pattern, "{name}") || strstr(pattern, "{dir}"));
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

/* A name in the making. */
typedef struct naming {
    const char *input, *subfolder;
    stem_parts stem;
    const nb_options *options; /* NULL for a file that is read, and so must have its extension. */
    nb_map_kind kind;
    bool is_height; /* The input is. */
    char *path;
} naming;

static bool append_number(naming *name, nb_error *error)
{
    const stem_parts *stem = &name->stem;
    const bool needs_gap = !*stem->name && stem->number.length > 0 && nb_is_digit(*stem->number.start);
    return append(&name->path, nb_text_of(needs_gap ? "_" : ""), error) &&
           append(&name->path, stem->number, error);
}

static bool append_type(naming *name, nb_error *error)
{
    if (!name->options)
        return true;
    const nb_container *container = nb_choose_container(name->options, name->kind, NULL, error);
    return container && append(&name->path, nb_text_of("."), error) &&
           append(&name->path, nb_text_of(container->name), error);
}

static bool name_in_folder(naming *name, const char *folder, nb_error *error)
{
    char **path = &name->path;
    const bool ok =
        folder ? expand(path, nb_text_of(folder), name->input, &name->stem, error) &&
                     append(path, nb_text_of(*nb_file_name(folder) ? "/" : ""), error)
               : append(path, (nb_text){ name->input, (size_t)(nb_file_name(name->input) - name->input) },
                        error);
    return ok && append(path, nb_text_of(name->stem.name), error) &&
           append(path, nb_text_of(*name->stem.name ? "_" : ""), error) &&
           append(path, nb_text_of(nb_map_name(name->kind)), error) && append_number(name, error) &&
           append_type(name, error);
}

static bool name_from_template(naming *name, const char *pattern, nb_error *error)
{
    const char *extension = nb_extension(pattern);
    if (strchr(extension, '}'))
        extension += strlen(extension);
    return expand(&name->path, (nb_text){ pattern, (size_t)(extension - pattern) }, name->input, &name->stem,
                  error) &&
           (!strstr(pattern, "{name}") || append_number(name, error)) &&
           (*extension ? append(&name->path, nb_text_of(extension), error) : append_type(name, error));
}

/* Mirrors the tree that the input came from. */
static bool insert_subfolder(naming *name, nb_error *error)
{
    const char *file = nb_file_name(name->path);
    char *longer = nb_print(error, "%.*s%s/%s", (int)(file - name->path), name->path, name->subfolder, file);
    free(name->path);
    name->path = longer;
    return longer != NULL;
}

static char *make_name(naming name, const char *pattern, bool in_folder, nb_error *error)
{
    bool ok;
    if (pattern && !*pattern)
        ok = nb_fail(error, NB_ERROR_ARGUMENT, "a file's name is empty");
    else if (pattern && !in_folder && !is_template(pattern))
        ok = append(&name.path, nb_text_of(pattern), error);
    else if (!name.input || nb_is_standard_stream(name.input))
        ok = nb_fail(error, NB_ERROR_ARGUMENT,
                     "the input has no name to go by; name each file in full, or give -o -");
    else
        ok = split_stem(&name.stem, name.input, name.is_height, error) &&
             (in_folder || !pattern ? name_in_folder : name_from_template)(&name, pattern, error);
    if (ok && name.options && name.stem.name && name.subfolder && *name.subfolder && pattern &&
        !strstr(pattern, "{dir}"))
        ok = insert_subfolder(&name, error);
    free(name.stem.name);
    if (ok)
        return name.path;
    free(name.path);
    return NULL;
}

char *nb_name_map(const nb_job *job, const char *pattern, nb_map_kind kind, nb_replaces *replaces,
                  nb_error *error)
{
    const nb_options defaults = nb_default_options();
    const naming name = { .input = job->input,
                          .subfolder = job->subfolder,
                          .options = job->options ? job->options : &defaults,
                          .kind = kind,
                          .is_height = !job->options || job->options->operation == NB_BAKE };
    const bool in_folder = !pattern || names_folder(pattern);
    *replaces = in_folder || is_template(pattern) ? NB_REPLACE_OWN : NB_REPLACE_ANY;
    return make_name(name, pattern, in_folder, error);
}

char *nb_side_path(const char *input, const char *pattern, const nb_options *options, nb_error *error)
{
    return make_name((naming){ .input = input, .is_height = options->operation == NB_BAKE }, pattern, false,
                     error);
}

char *nb_output_path(const nb_job *job, const char *pattern, nb_replaces *replaces, nb_error *error)
{
    nb_error cause;
    char *path = nb_name_map(job, pattern, job->options ? nb_main_kind(job->options) : NB_MAP_NORMAL,
                             replaces, &cause);
    nb_hand_over(path != NULL, &cause, error);
    return path;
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
