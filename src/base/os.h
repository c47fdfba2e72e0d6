/* The one layer that knows the operating system. Failures leave their cause in errno. */
#ifndef NB_BASE_OS_H
#define NB_BASE_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NB_NO_FILE = -1, NB_STANDARD_INPUT = 0, NB_STANDARD_OUTPUT = 1, NB_STANDARD_ERROR = 2 };

typedef struct nb_path_rules {
    bool has_drives; /* As in C:, and a backslash separates too. */
    bool ignores_case;
} nb_path_rules;

extern const nb_path_rules nb_os_path_rules;

/* Equal for two names of one file. */
typedef struct nb_file_id {
    uint64_t device, number;
} nb_file_id;

typedef struct nb_file_info {
    nb_file_id id;
    uint64_t size;
    int64_t modified; /* Nanoseconds. */
    unsigned permissions;
    bool is_folder;
    bool is_regular; /* Neither a folder, a pipe nor a device. */
} nb_file_info;

bool nb_os_path_info(const char *path, nb_file_info *info);
bool nb_os_file_info(int file, nb_file_info *info);
bool nb_os_is_writable(const char *path);
bool nb_os_is_terminal(int file);

/* The absolute path of something that exists, with links followed; the caller frees it. */
char *nb_os_real_path(const char *path);

/* Each returns NB_NO_FILE on failure. Creating fails if the name is taken. */
int nb_os_open_to_read(const char *path);
int nb_os_open_to_write(const char *path);
int nb_os_create(const char *path);
int nb_os_create_scratch(void); /* For reading and writing; it has no name, and goes when it is closed. */
bool nb_os_close(int file);

/* Each returns the bytes read, which are fewer than `size` only at the end of the file; or -1. */
int64_t nb_os_read(int file, void *bytes, size_t size);
int64_t nb_os_read_at(int file, uint64_t offset, void *bytes, size_t size);

bool nb_os_write(int file, const void *bytes, size_t size);
bool nb_os_write_at(int file, uint64_t offset, const void *bytes, size_t size);

/* A hint that the file will have `size` bytes, which makes writing it faster. */
void nb_os_expect_size(int file, uint64_t size);
void nb_os_set_permissions(int file, unsigned permissions);

/* Atomic: a reader of `to` sees the old file or the new one. */
bool nb_os_replace(const char *from, const char *to);
void nb_os_remove(const char *path);
bool nb_os_touch(const char *path);
bool nb_os_make_folder(const char *path);

/* Stops, and fails, when `visit` returns false. */
bool nb_os_visit_folder(const char *path, bool (*visit)(void *context, const char *name), void *context);

/* Loads a shared library for good, if it is not loaded, and finds a function in it; or gives NULL. */
typedef void nb_any_function(void);
nb_any_function *nb_os_find_function(const char *library, const char *name);

void nb_os_prefer_huge_pages(void *memory, size_t size);
uint64_t nb_os_process_id(void);

/* For the program, never the library. Beginning makes the arguments UTF-8 and the standard streams binary,
 * hands the signals that ask a process to stop to `on_stop`, and makes a file-size limit an ordinary failed
 * write. */
bool nb_os_begin_program(int *count, char ***arguments, void (*on_stop)(int number));
void nb_os_end_program(bool has_failed);

/* Monotonic. */
double nb_os_seconds(void);
void nb_os_sleep(double seconds);

#endif
