#include "cli/messages.h"

#include "base/memory.h"
#include "cli/settings.h"

#include <stdarg.h>
#include <string.h>

void nb_put_plainly(FILE *stream, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at == 0x7F)
            (void)fprintf(stream, "\\x%02X", *at);
        else
            (void)fputc(*at, stream);
    }
}

void nb_say(const char *format, ...)
{
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    (void)fflush(stdout);
    (void)fputs("normbake: ", stderr);
    nb_put_plainly(stderr, line);
    (void)fputc('\n', stderr);
    (void)fflush(stderr);
}

int nb_exit_for(const nb_error *error)
{
    const bool is_usage = error->status == NB_ERROR_ARGUMENT;
    nb_say("%s%s", error->message, is_usage ? " (see --help)" : "");
    return is_usage ? NB_EXIT_USAGE : NB_EXIT_FAILED;
}

/* The bytes of the character at `text`, or 0 if it is not sound UTF-8. */
static size_t character_length(const unsigned char *text)
{
    static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
    if (*text < 0x80)
        return 1;
    const size_t length = *text >= 0xF8 ? 0 : *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : *text >= 0xC0 ? 2 : 0;
    uint32_t code = *text & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

void nb_add_json_text(cJSON *object, const char *key, const char *text)
{
    nb_error ignored;
    char *sound = nb_allocate(strlen(text) + 1, 3, &ignored);
    for (char *to = sound; to && *text;) {
        const size_t length = character_length((const unsigned char *)text);
        memcpy(to, length ? text : "\xEF\xBF\xBD", length ? length : 3);
        to += length ? length : 3;
        text += length ? length : 1;
    }
    cJSON_AddStringToObject(object, key, sound);
    free(sound);
}

void nb_print_json(cJSON *object)
{
    char *line = cJSON_PrintUnformatted(object);
    puts(line ? line : "{\"status\":\"failed\",\"error\":\"out of memory\"}");
    cJSON_free(line);
    cJSON_Delete(object);
}
