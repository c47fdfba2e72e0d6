/* Inside the library a function that can fail returns false, having filled in an nb_error. */
#ifndef NB_BASE_ERROR_H
#define NB_BASE_ERROR_H

#include <normbake/status.h>

#ifdef __clang__
#define NB_PRINTF_LIKE(...) __attribute__((format(printf, __VA_ARGS__)))
#else /* For Windows, GCC's plain printf means Microsoft's. */
#define NB_PRINTF_LIKE(...) __attribute__((format(gnu_printf, __VA_ARGS__)))
#endif
#define NB_PRINTF(format_index) NB_PRINTF_LIKE(format_index, (format_index) + 1)

void nb_set_error(nb_error *error, nb_status status, const char *format, ...) NB_PRINTF(3);

/* Sets the error and yields false. A macro, so that compilers see the false. */
#define nb_fail(...) (nb_set_error(__VA_ARGS__), false)

static inline bool nb_fail_memory(nb_error *error)
{
    return nb_fail(error, NB_ERROR_MEMORY, "out of memory");
}

static inline bool nb_fail_cut_short(nb_error *error)
{
    return nb_fail(error, NB_ERROR_DAMAGED, "the file is cut short; save or download it again");
}

/* Puts a file's name in front of the message. */
void nb_name_error(nb_error *error, const char *name);

static inline bool nb_blame(nb_error *error, const char *name)
{
    nb_name_error(error, name);
    return false;
}

/* Ends a public function: copies the outcome to the caller's error, if there is one, and gives its status. */
nb_status nb_hand_over(bool succeeded, const nb_error *cause, nb_error *error);

#endif
