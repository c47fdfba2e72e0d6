#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void nb_set_error(nb_error *error, nb_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void nb_name_error(nb_error *error, const char *name)
{
    /* A very long path loses its start, so that the cause still fits. */
    const size_t room = sizeof error->message / 2;
    const size_t length = strlen(name);
    const size_t lost = length > room ? length - room : 0;
    const nb_error cause = *error;
    nb_set_error(error, cause.status, "%s%s: %s", lost ? "..." : "", name + lost, cause.message);
}

nb_status nb_hand_over(bool succeeded, const nb_error *cause, nb_error *error)
{
    if (error)
        *error = succeeded ? (nb_error){ .status = NB_OK } : *cause;
    return succeeded ? NB_OK : cause->status;
}
