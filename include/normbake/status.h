/* How normbake reports failure and progress. The library never prints or exits. */
#ifndef NORMBAKE_STATUS_H
#define NORMBAKE_STATUS_H

#include <stdbool.h>

#if defined(_WIN32) && defined(NB_EXPORTS)
#define NB_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define NB_VISIBLE __attribute__((visibility("default")))
#else
#define NB_VISIBLE
#endif

#ifdef __cplusplus
#define NB_API extern "C" NB_VISIBLE
#else
#define NB_API NB_VISIBLE
#endif

typedef enum nb_status {
    NB_OK,
    NB_ERROR_ARGUMENT,    /* An option or argument is out of range, or contradicts another. */
    NB_ERROR_IO,          /* The system refused a read or a write. */
    NB_ERROR_DAMAGED,     /* A file is cut short or breaks its format's rules. */
    NB_ERROR_UNSUPPORTED, /* A file is sound, but of a kind that cannot serve. */
    NB_ERROR_LIMIT,       /* An image is larger than a stated limit. */
    NB_ERROR_MEMORY,
    NB_ERROR_EXISTS, /* Writing would destroy an input, or a file that normbake did not write. */
    NB_ERROR_CANCELLED
} nb_status;

/* A code for programs, and a sentence for people that names the file, the cause and the way out. */
typedef struct nb_error {
    nb_status status;
    char message[1024];
} nb_error;

/* How one call uses the machine. All zero means every core and no callback. */
typedef struct nb_control {
    unsigned threads; /* At most this many; 0 for one a core that the process may use. */
    /* Told the share done, 0 to 1, from any of the call's threads but never from two at once.
     * Returning false ends the call with NB_ERROR_CANCELLED. */
    bool (*progress)(void *user, double done);
    void *user;
    /* A batch starts no further file while that would take those in hand past this many megabytes, by
     * estimate. 0 for 2048. */
    unsigned megabytes;
} nb_control;

#endif
