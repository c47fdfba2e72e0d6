#include "base/os.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
const nb_path_rules nb_os_path_rules = { .ignores_case = true };
#else
const nb_path_rules nb_os_path_rules = { 0 };
#endif

enum { AT_POSITION = -1 };

static bool describe(int result, const struct stat *status, nb_file_info *info)
{
    if (result != 0)
        return false;
    *info = (nb_file_info){
        .id = { (uint64_t)status->st_dev, (uint64_t)status->st_ino },
        .size = (uint64_t)status->st_size,
        .modified =
            (int64_t)((uint64_t)status->st_mtim.tv_sec * 1000000000U + (uint64_t)status->st_mtim.tv_nsec),
        .permissions = status->st_mode & 0777U,
        .is_folder = S_ISDIR(status->st_mode),
        .is_regular = S_ISREG(status->st_mode),
    };
    return true;
}

bool nb_os_path_info(const char *path, nb_file_info *info)
{
    struct stat status;
    return describe(stat(path, &status), &status, info);
}

bool nb_os_file_info(int file, nb_file_info *info)
{
    struct stat status;
    return describe(fstat(file, &status), &status, info);
}

bool nb_os_is_writable(const char *path)
{
    return access(path, W_OK) == 0;
}

bool nb_os_is_terminal(int file)
{
    return isatty(file) == 1;
}

char *nb_os_real_path(const char *path)
{
    return realpath(path, NULL);
}

int nb_os_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

int nb_os_open_to_write(const char *path)
{
    return open(path, O_WRONLY | O_CLOEXEC);
}

int nb_os_create(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int nb_os_create_scratch(void)
{
    FILE *stream = tmpfile();
    const int file = stream ? fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0) : NB_NO_FILE;
    if (stream)
        (void)fclose(stream);
    return file;
}

bool nb_os_close(int file)
{
    return close(file) == 0;
}

static int64_t read_fully(int file, int64_t offset, uint8_t *bytes, size_t size)
{
    size_t done = 0;
    while (done < size) {
        const ssize_t count = offset == AT_POSITION
                                  ? read(file, bytes + done, size - done)
                                  : pread(file, bytes + done, size - done, offset + (off_t)done);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return -1;
        done += count < 0 ? 0 : (size_t)count;
    }
    return (int64_t)done;
}

int64_t nb_os_read(int file, void *bytes, size_t size)
{
    return read_fully(file, AT_POSITION, bytes, size);
}

int64_t nb_os_read_at(int file, uint64_t offset, void *bytes, size_t size)
{
    return read_fully(file, (int64_t)offset, bytes, size);
}

static bool write_fully(int file, int64_t offset, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = offset == AT_POSITION
                                  ? write(file, bytes + done, size - done)
                                  : pwrite(file, bytes + done, size - done, offset + (off_t)done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

bool nb_os_write(int file, const void *bytes, size_t size)
{
    return write_fully(file, AT_POSITION, bytes, size);
}

bool nb_os_write_at(int file, uint64_t offset, const void *bytes, size_t size)
{
    return write_fully(file, (int64_t)offset, bytes, size);
}

void nb_os_expect_size(int file, uint64_t size)
{
#ifdef __linux__
    (void)fallocate(file, 0, 0, (off_t)size);
#else
    (void)file;
    (void)size;
#endif
}

void nb_os_set_permissions(int file, unsigned permissions)
{
    (void)fchmod(file, (mode_t)permissions);
}

bool nb_os_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void nb_os_remove(const char *path)
{
    (void)unlink(path);
}

bool nb_os_touch(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

bool nb_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool nb_os_visit_folder(const char *path, bool (*visit)(void *context, const char *name), void *context)
{
    DIR *folder = opendir(path);
    bool ok = folder != NULL;
    for (const struct dirent *entry; ok && (entry = readdir(folder));)
        ok = visit(context, entry->d_name);
    if (folder)
        closedir(folder);
    return ok;
}

nb_any_function *nb_os_find_function(const char *library, const char *name)
{
    void *loaded = dlopen(library, RTLD_LAZY);
    return loaded ? __extension__(nb_any_function *) dlsym(loaded, name) : NULL;
}

void nb_os_prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20;
    const size_t lead = -(uintptr_t)memory % huge_page;
    if (size >= lead + huge_page)
        (void)madvise((uint8_t *)memory + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}

uint64_t nb_os_process_id(void)
{
    return (uint64_t)getpid();
}

bool nb_os_begin_program(int *count, char ***arguments, void (*on_stop)(int number))
{
    (void)count;
    (void)arguments;
    const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGPIPE };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        const struct sigaction action = { .sa_handler = on_stop };
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) /* Leaves nohup working. */
            sigaction(numbers[i], &action, NULL);
    }
    (void)signal(SIGXFSZ, SIG_IGN);
    return true;
}

void nb_os_end_program(bool has_failed)
{
    (void)has_failed;
}

double nb_os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void nb_os_sleep(double seconds)
{
    const struct timespec span = { (time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9) };
    nanosleep(&span, NULL);
}
