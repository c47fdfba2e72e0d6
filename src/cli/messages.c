#include "cli/messages.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "cli/settings.h"

#include <math.h>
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

void nb_print_version(void)
{
    printf("normbake %s\n", nb_version());
}

int nb_exit_for(const nb_error *error)
{
    const bool is_usage = error->status == NB_ERROR_ARGUMENT;
    nb_say("%s%s", error->message, is_usage ? " (see --help)" : "");
    return is_usage ? NB_EXIT_USAGE : NB_EXIT_FAILED;
}

void nb_add_json_text(cJSON *object, const char *key, const char *text)
{
    nb_error ignored;
    char *sound = nb_allocate(strlen(text) + 1, 3, &ignored);
    for (char *to = sound; to && *text;) {
        const size_t length = nb_character_length(text);
        memcpy(to, length ? text : "\xEF\xBF\xBD", length ? length : 3);
        to += length ? length : 3;
        text += length ? length : 1;
    }
    cJSON_AddStringToObject(object, key, sound);
    free(sound);
}

void nb_add_json_time(cJSON *object, double seconds)
{
    cJSON_AddNumberToObject(object, "ms", round(seconds * 1e5) / 100);
}

void nb_add_json_item(cJSON *array, cJSON *item)
{
    if (!cJSON_AddItemToArray(array, item))
        cJSON_Delete(item);
}

const char *nb_green_text(nb_y y)
{
    return y == NB_Y_UP ? "green up (OpenGL)" : y == NB_Y_DOWN ? "green down (DirectX)" : "green undecided";
}

void nb_print_json(cJSON *object)
{
    char *line = cJSON_PrintUnformatted(object);
    puts(line ? line : "{\"status\":\"failed\",\"error\":\"out of memory\"}");
    cJSON_free(line);
    cJSON_Delete(object);
}
