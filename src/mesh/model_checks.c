#include "mesh/model_checks.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { WORD_SIZE = 32, MOST_PROPERTIES = 1024 };

/* Takes the start of the next word, and returns the space after it. Fails at the end of the file. */
static uint8_t read_word(nb_cursor *cursor, char word[WORD_SIZE])
{
    uint8_t letter = nb_cursor_byte(cursor);
    while (isspace(letter))
        letter = nb_cursor_byte(cursor);
    size_t length = 0;
    for (; !cursor->failed && !isspace(letter);
         letter = nb_cursor_remaining(cursor) ? nb_cursor_byte(cursor) : '\n')
        if (length + 1 < WORD_SIZE)
            word[length++] = (char)letter;
    word[length] = '\0';
    return letter;
}

static unsigned size_of_type(const char *name)
{
    return strstr(name, "char") || strchr(name, '8')      ? 1
           : strstr(name, "short") || strstr(name, "16")  ? 2
           : strstr(name, "double") || strstr(name, "64") ? 8
                                                          : 4;
}

typedef struct ply_property {
    uint64_t items;                  /* Of the element, if this is its first property. */
    unsigned count_size, value_size; /* Only a list has a count. */
    bool is_first;
} ply_property;

typedef struct ply_header {
    char format[WORD_SIZE];
    ply_property properties[MOST_PROPERTIES];
    size_t count;
} ply_header;

static void read_property(nb_cursor *cursor, ply_property *property)
{
    char word[WORD_SIZE];
    read_word(cursor, word);
    if (strcmp(word, "list") == 0) {
        read_word(cursor, word);
        property->count_size = size_of_type(word);
        read_word(cursor, word);
    }
    property->value_size = size_of_type(word);
}

static bool read_ply_header(nb_cursor *cursor, ply_header *header)
{
    char word[WORD_SIZE] = "";
    while (!cursor->failed && strcmp(word, "end_header") != 0) {
        if (header->count == MOST_PROPERTIES)
            return nb_fail(cursor->error, NB_ERROR_LIMIT, "a PLY may have at most %d properties",
                           MOST_PROPERTIES);
        ply_property *next = &header->properties[header->count];
        uint8_t end = read_word(cursor, word);
        if (strcmp(word, "format") == 0) {
            end = read_word(cursor, header->format);
        } else if (strcmp(word, "element") == 0) {
            read_word(cursor, word);
            end = read_word(cursor, word);
            *next = (ply_property){ .items = strtoull(word, NULL, 10), .is_first = true };
        } else if (strcmp(word, "property") == 0) {
            read_property(cursor, next);
            header->count++;
        }
        while (end != '\n' && !cursor->failed)
            end = nb_cursor_byte(cursor);
    }
    return !cursor->failed;
}

/* Gives it as a count would be read. */
static uint64_t read_ply_number(nb_cursor *cursor, const char *format, unsigned size)
{
    if (*format == 'a') {
        char word[WORD_SIZE];
        read_word(cursor, word);
        return strtoull(word, NULL, 10);
    }
    const uint64_t number = nb_cursor_big_endian(cursor, size);
    return format[sizeof "binary"] == 'b' ? number : __builtin_bswap64(number) >> (64 - 8 * size);
}

static bool check_ply(nb_cursor *cursor)
{
    ply_header header = { 0 };
    const bool has_header = read_ply_header(cursor, &header);
    for (size_t first = 0, end = 1; has_header && first < header.count; first = end++) {
        while (end < header.count && !header.properties[end].is_first)
            end++;
        for (uint64_t item = 0; item < header.properties[first].items && !cursor->failed; item++) {
            for (const ply_property *at = &header.properties[first]; at < &header.properties[end]; at++) {
                uint64_t values = at->count_size ? read_ply_number(cursor, header.format, at->count_size) : 1;
                while (values-- > 0 && !cursor->failed)
                    read_ply_number(cursor, header.format, at->value_size);
            }
        }
    }
    return has_header && !cursor->failed;
}

/* A binary STL may start with "solid" too, but its size follows from its count. */
static bool check_stl(nb_cursor *cursor, const uint8_t *head)
{
    char word[WORD_SIZE] = "";
    if (cursor->source->size == 84 + 50 * (uint64_t)nb_get_le32(head + 80))
        return true;
    while (!cursor->failed && strncasecmp(word, "endsolid", 8) != 0)
        read_word(cursor, word);
    return !cursor->failed;
}

/* Drops a byte-order mark, indentation and comments. */
static bool tidy_obj(nb_source *source, nb_error *error)
{
    uint8_t *text = nb_allocate_bulk(source->size + 1, error);
    const bool ok = text && nb_source_read(source, 0, text, source->size, error);
    size_t size = 0;
    bool in_comment = false;
    for (size_t i = ok && source->size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
         ok && i < source->size; i++) {
        const uint8_t letter = text[i];
        const uint8_t before = size ? text[size - 1] : '\n';
        in_comment = letter != '\n' && letter != '\r' && (in_comment || (letter == '#' && isspace(before)));
        if (!in_comment && !(isblank(letter) && (before == '\n' || before == '\r')))
            text[size++] = letter;
    }
    if (ok)
        text[size++] = '\n';
    free(source->owned_memory);
    source->memory = source->owned_memory = text;
    source->size = size;
    return ok;
}

bool nb_vet_model(nb_source *source, nb_error *error)
{
    uint8_t head[84] = { 0 };
    nb_cursor cursor;
    nb_cursor_start(&cursor, source, 0, error);
    if (!nb_source_read(source, 0, head, NB_MIN(sizeof head, source->size), error))
        return false;
    if (strcasecmp(nb_extension(source->name), ".obj") == 0)
        return tidy_obj(source, error);
    if (strncasecmp((const char *)head, "ply", 3) == 0)
        return check_ply(&cursor);
    return memcmp(head, "solid", 5) != 0 || check_stl(&cursor, head);
}
