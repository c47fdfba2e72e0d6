#include "cli/text_file.h"

#include "base/memory.h"
#include "base/unicode.h"

#include <string.h>

enum { LARGEST_TEXT = 1 << 28 };

/* With the bytes of a space or a tab, those of a no-break space. */
static size_t space_at(const char *text)
{
    return *text == ' ' || *text == '\t' ? 1 : strncmp(text, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

char *nb_trim(char *text)
{
    while (space_at(text))
        text += space_at(text);
    char *end = text;
    for (char *at = text; *at; at += space_at(at) ? space_at(at) : 1)
        end = space_at(at) ? end : at + 1;
    *end = '\0';
    return text;
}

char *nb_unquote(char *text)
{
    const size_t length = strlen(text);
    if (length < 2 || (*text != '"' && *text != '\'') || text[length - 1] != *text)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

void nb_mend_separators(char *path)
{
    nb_file_info info;
    if (strchr(path, '\\') && !nb_os_path_info(path, &info))
        for (char *at = path; (at = strchr(at, '\\'));)
            *at = '/';
}

static char *read_text(const nb_source *source, nb_error *error)
{
    if (source->size > LARGEST_TEXT) {
        nb_set_error(error, NB_ERROR_LIMIT, "it is over 256 MB, so it is no list or recipe");
        return NULL;
    }
    uint8_t *bytes = nb_allocate(source->size + 2, 1, error);
    char *text = NULL;
    if (bytes && nb_source_read(source, 0, bytes, source->size, error)) {
        const bool is_big_endian = memcmp(bytes, "\xFE\xFF", 2) == 0;
        if (is_big_endian || memcmp(bytes, "\xFF\xFE", 2) == 0)
            text = nb_utf8_of_utf16(bytes, source->size / 2, is_big_endian, error);
        else if (strlen((char *)bytes) == source->size)
            text = nb_print(error, "%s", (char *)bytes);
        else
            nb_set_error(error, NB_ERROR_UNSUPPORTED, "it is not text; save it as UTF-8");
    }
    free(bytes);
    return text;
}

bool nb_split_lines(const nb_source *source, nb_strings *lines, nb_error *error)
{
    char *text = read_text(source, error);
    bool ok = text != NULL;
    for (char *line = text; ok && *line && *line != '\x1A';) {
        line += strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; /* On any line, as files get joined. */
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        ok = nb_strings_add(lines, nb_print(error, "%s", nb_trim(line)), error);
        line = next;
    }
    free(text);
    return ok;
}

bool nb_read_lines(const char *path, nb_strings *lines, nb_error *error)
{
    nb_source source;
    const bool ok = nb_source_open(&source, path, error) && nb_split_lines(&source, lines, error);
    nb_source_close(&source);
    return ok || nb_blame(error, path);
}
