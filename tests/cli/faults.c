/* Linked into a copy of the program, this makes one of its calls go wrong, and says that it did.
 * NORMBAKE_FAULT is KIND:N for the Nth call of a kind: "allocate", "write", or a read at which the file
 * "input" is made to "shrink" or to "swap" with the file "other". */
#include "base/os.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool strikes(const char *kind, int cause)
{
    static atomic_ulong calls;
    const char *fault = getenv("NORMBAKE_FAULT");
    if (!fault || strncmp(fault, kind, strlen(kind)) != 0 ||
        ++calls != strtoul(fault + strlen(kind) + 1, NULL, 10))
        return false;
    (void)fputs("struck\n", stderr);
    errno = cause;
    return true;
}

static bool disturbs_input(void)
{
    FILE *emptied = strikes("shrink", 0) ? fopen("input", "wb") : NULL;
    return emptied ? fclose(emptied) != 0
                   : strikes("swap", 0) && (remove("input") != 0 || rename("other", "input") != 0);
}

/* The linker's --wrap gives the names. */
#define WRAP(type, name, parameters, arguments, goes_wrong, failure) \
    type real_##name parameters __asm__("__real_" #name);            \
    type wrap_##name parameters __asm__("__wrap_" #name);            \
    type wrap_##name parameters                                      \
    {                                                                \
        return (goes_wrong) ? (failure) : real_##name arguments;     \
    }

// clang-format off
WRAP(void *, malloc, (size_t size), (size), strikes("allocate", ENOMEM), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), strikes("allocate", ENOMEM), NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), strikes("allocate", ENOMEM), NULL)
WRAP(int, vasprintf, (char **text, const char *format, va_list list), (text, format, list), strikes("allocate", ENOMEM), -1)
WRAP(int, nb_os_create, (const char *path), (path), strikes("write", ENOSPC), NB_NO_FILE)
WRAP(bool, nb_os_write_at, (int file, uint64_t at, const void *bytes, size_t size), (file, at, bytes, size), strikes("write", ENOSPC), false)
WRAP(bool, nb_os_replace, (const char *from, const char *to), (from, to), strikes("write", ENOSPC), false)
WRAP(int64_t, nb_os_read_at, (int file, uint64_t at, void *bytes, size_t size), (file, at, bytes, size), disturbs_input(), -1)
// clang-format on
