/* Paths are UTF-8 and go through the wide calls; a file is the C library's number for its handle. */
#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_PATH = 32768, LARGEST_TRANSFER = 1 << 30, AT_POSITION = -1 };

const nb_path_rules nb_os_path_rules = { .has_drives = true, .ignores_case = true };

/* Passes a call's result on, and its cause to errno. */
static bool checked(bool succeeded)
{
    static const struct {
        DWORD code;
        int cause;
    } causes[] = { { ERROR_FILE_NOT_FOUND, ENOENT },
                   { ERROR_PATH_NOT_FOUND, ENOENT },
                   { ERROR_BAD_NETPATH, ENOENT },
                   { ERROR_ACCESS_DENIED, EACCES },
                   { ERROR_WRITE_PROTECT, EROFS },
                   { ERROR_SHARING_VIOLATION, EBUSY },
                   { ERROR_LOCK_VIOLATION, EBUSY },
                   { ERROR_FILE_EXISTS, EEXIST },
                   { ERROR_ALREADY_EXISTS, EEXIST },
                   { ERROR_DISK_FULL, ENOSPC },
                   { ERROR_HANDLE_DISK_FULL, ENOSPC },
                   { ERROR_NOT_ENOUGH_MEMORY, ENOMEM },
                   { ERROR_INVALID_NAME, EINVAL },
                   { ERROR_DIRECTORY, ENOTDIR },
                   { ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG },
                   { ERROR_NO_DATA, EPIPE },
                   { ERROR_BROKEN_PIPE, EPIPE },
                   { ERROR_NO_UNICODE_TRANSLATION, EILSEQ } };
    const DWORD code = GetLastError();
    errno = succeeded ? errno : EIO;
    for (size_t i = 0; !succeeded && i < sizeof causes / sizeof *causes; i++)
        errno = causes[i].code == code ? causes[i].cause : errno;
    return succeeded;
}

typedef struct wide_path {
    wchar_t letters[LONGEST_PATH + 16];
} wide_path;

/* In the \\?\ form, which has no limit of 260 letters. A path that cannot be spelled becomes one that no call
 * takes. */
static wchar_t *widen(wide_path *room, const char *path)
{
    wchar_t given[LONGEST_PATH];
    wchar_t *full = room->letters + 8;
    const DWORD length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, LONGEST_PATH)
                             ? GetFullPathNameW(given, LONGEST_PATH, full, NULL)
                             : 0;
    if (length == 0 || length >= LONGEST_PATH)
        return wmemcpy(full, L"|", 2);
    if (full[1] == ':')
        return wmemcpy(full - 4, L"\\\\?\\", 4);
    return full[2] == '.' || full[2] == '?' ? full : wmemcpy(full - 6, L"\\\\?\\UNC", 7);
}

/* The caller frees it. */
static char *narrow(const wchar_t *text)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc((size_t)size);
    if (bytes)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
    return bytes;
}

static HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file); // NOLINT(performance-no-int-to-ptr)
}

/* Shared every way, so that reading a file never stops an artist from saving it. */
static int open_wide(const wchar_t *path, DWORD access, DWORD disposition, DWORD flags)
{
    HANDLE handle = CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                disposition, flags, NULL);
    const int file =
        checked((intptr_t)handle != -1) ? _open_osfhandle((intptr_t)handle, _O_BINARY) : NB_NO_FILE;
    if (file == NB_NO_FILE && (intptr_t)handle != -1)
        CloseHandle(handle);
    return file;
}

static int open_existing(const char *path, DWORD access)
{
    wide_path room;
    return open_wide(widen(&room, path), access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/* Closes the file, if it opened, and passes on what was done with it. */
static bool closed_after(int file, bool succeeded)
{
    const int cause = errno;
    if (file != NB_NO_FILE)
        _close(file);
    errno = cause;
    return succeeded;
}

bool nb_os_file_info(int file, nb_file_info *info)
{
    BY_HANDLE_FILE_INFORMATION found = { 0 };
    const bool is_on_disk = GetFileType(handle_of(file)) == FILE_TYPE_DISK;
    if (is_on_disk && !checked(GetFileInformationByHandle(handle_of(file), &found)))
        return false;
    const bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *info = (nb_file_info){ .id = { found.dwVolumeSerialNumber,
                                    (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow },
                            .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                            .modified = (int64_t)(((uint64_t)found.ftLastWriteTime.dwHighDateTime << 32 |
                                                   found.ftLastWriteTime.dwLowDateTime) *
                                                  100),
                            .is_folder = is_folder,
                            .is_regular = is_on_disk && !is_folder };
    return true;
}

bool nb_os_path_info(const char *path, nb_file_info *info)
{
    const int file = open_existing(path, FILE_READ_ATTRIBUTES);
    return closed_after(file, file != NB_NO_FILE && nb_os_file_info(file, info));
}

bool nb_os_is_writable(const char *path)
{
    wide_path room;
    const bool is_read_only = GetFileAttributesW(widen(&room, path)) & FILE_ATTRIBUTE_READONLY;
    errno = EACCES;
    return !is_read_only;
}

bool nb_os_is_terminal(int file)
{
    DWORD mode;
    return GetConsoleMode(handle_of(file), &mode);
}

char *nb_os_real_path(const char *path)
{
    wide_path room;
    wchar_t *real = room.letters;
    const int file = open_existing(path, FILE_READ_ATTRIBUTES);
    const DWORD length =
        file != NB_NO_FILE ? GetFinalPathNameByHandleW(handle_of(file), real, LONGEST_PATH, 0) : 0;
    if (!closed_after(file, file != NB_NO_FILE))
        return NULL;
    if (length == 0 || length >= LONGEST_PATH) /* Some RAM disks and virtual drives cannot say. */
        real = widen(&room, path);
    if (wcsncmp(real, L"\\\\?\\UNC\\", 8) == 0)
        real = wmemcpy(real + 6, L"\\", 1);
    else if (wcsncmp(real, L"\\\\?\\", 4) == 0)
        real += 4;
    for (wchar_t *at = real; (at = wcschr(at, '\\'));)
        *at = '/';
    return narrow(real);
}

int nb_os_open_to_read(const char *path)
{
    return open_existing(path, GENERIC_READ);
}

int nb_os_open_to_write(const char *path)
{
    return open_existing(path, GENERIC_WRITE);
}

int nb_os_create(const char *path)
{
    wide_path room;
    return open_wide(widen(&room, path), GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
}

int nb_os_create_scratch(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    return checked(GetTempPathW(MAX_PATH, folder) && GetTempFileNameW(folder, L"nb", 0, path))
               ? open_wide(path, GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE)
               : NB_NO_FILE;
}

bool nb_os_close(int file)
{
    return _close(file) == 0;
}

/* Reads `into`, or else writes `from`. */
static int64_t transfer(int file, int64_t offset, uint8_t *into, const uint8_t *from, size_t size)
{
    size_t done = 0;
    for (DWORD count = 1; done < size && count > 0; done += count) {
        const uint64_t position = (uint64_t)offset + done;
        const DWORD wanted = size - done < LARGEST_TRANSFER ? (DWORD)(size - done) : LARGEST_TRANSFER;
        OVERLAPPED place = { .Offset = (DWORD)position, .OffsetHigh = (DWORD)(position >> 32) };
        OVERLAPPED *at = offset == AT_POSITION ? NULL : &place;
        if (!checked(into ? ReadFile(handle_of(file), into + done, wanted, &count, at) ||
                                GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE
                          : WriteFile(handle_of(file), from + done, wanted, &count, at)))
            return -1;
    }
    return (int64_t)done;
}

int64_t nb_os_read(int file, void *bytes, size_t size)
{
    return transfer(file, AT_POSITION, bytes, NULL, size);
}

int64_t nb_os_read_at(int file, uint64_t offset, void *bytes, size_t size)
{
    return transfer(file, (int64_t)offset, bytes, NULL, size);
}

bool nb_os_write(int file, const void *bytes, size_t size)
{
    return transfer(file, AT_POSITION, NULL, bytes, size) == (int64_t)size;
}

bool nb_os_write_at(int file, uint64_t offset, const void *bytes, size_t size)
{
    return transfer(file, (int64_t)offset, NULL, bytes, size) == (int64_t)size;
}

void nb_os_expect_size(int file, uint64_t size)
{
    FILE_ALLOCATION_INFO room = { .AllocationSize.QuadPart = (LONGLONG)size };
    SetFileInformationByHandle(handle_of(file), FileAllocationInfo, &room, sizeof room);
}

/* A new file has its folder's permissions. */
void nb_os_set_permissions(int file, unsigned permissions)
{
    (void)file;
    (void)permissions;
}

/* Virus scanners and indexers hold a new file open for a moment. */
bool nb_os_replace(const char *from, const char *to)
{
    wide_path rooms[2];
    for (DWORD pause = 1;; pause *= 2) {
        if (checked(MoveFileExW(widen(&rooms[0], from), widen(&rooms[1], to), MOVEFILE_REPLACE_EXISTING)))
            return true;
        if (pause > 512 || (errno != EACCES && errno != EBUSY))
            return false;
        Sleep(pause);
    }
}

void nb_os_remove(const char *path)
{
    wide_path room;
    DeleteFileW(widen(&room, path));
}

bool nb_os_touch(const char *path)
{
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    const int file = open_existing(path, FILE_WRITE_ATTRIBUTES);
    return closed_after(file, file != NB_NO_FILE && checked(SetFileTime(handle_of(file), NULL, NULL, &now)));
}

bool nb_os_make_folder(const char *path)
{
    wide_path room;
    return checked(CreateDirectoryW(widen(&room, path), NULL));
}

bool nb_os_visit_folder(const char *path, bool (*visit)(void *context, const char *name), void *context)
{
    wide_path room;
    WIN32_FIND_DATAW entry;
    wchar_t *pattern = widen(&room, path);
    wchar_t *end = pattern + wcslen(pattern);
    wmemcpy(end - (end[-1] == '\\'), L"\\*", 3);
    HANDLE search = FindFirstFileW(pattern, &entry);
    if ((intptr_t)search == -1)
        return checked(GetLastError() == ERROR_FILE_NOT_FOUND); /* An empty drive. */
    bool ok;
    do {
        char name[3 * MAX_PATH];
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        ok = entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN || visit(context, name);
    } while (ok && FindNextFileW(search, &entry));
    ok = ok && checked(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return ok;
}

nb_any_function *nb_os_find_function(const char *library, const char *name)
{
    HMODULE loaded = LoadLibraryExA(library, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return loaded ? (nb_any_function *)GetProcAddress(loaded, name) : NULL;
}

/* Windows gives large pages only to privileged users. */
void nb_os_prefer_huge_pages(void *memory, size_t size)
{
    (void)memory;
    (void)size;
}

uint64_t nb_os_process_id(void)
{
    return GetCurrentProcessId();
}

static UINT first_code_page;

bool nb_os_begin_program(int *count, char ***arguments, void (*on_stop)(int number))
{
    (void)signal(SIGINT, on_stop);
    (void)signal(SIGBREAK, on_stop);
    for (int file = NB_STANDARD_INPUT; file <= NB_STANDARD_ERROR; file++)
        _setmode(file, _O_BINARY);
    first_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);

    /* They last as long as the program. */
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    *arguments = wide ? calloc((size_t)*count + 1, sizeof **arguments) : NULL;
    bool ok = *arguments != NULL;
    for (int i = 0; ok && i < *count; i++)
        ok = ((*arguments)[i] = narrow(wide[i])) != NULL;
    LocalFree(wide);
    return ok;
}

void nb_os_end_program(bool has_failed)
{
    /* Dropping files on the program gives it a window of its own, which would close on the message. */
    DWORD processes[2];
    if (has_failed && nb_os_is_terminal(NB_STANDARD_ERROR) && GetConsoleProcessList(processes, 2) == 1 &&
        IsWindowVisible(GetConsoleWindow()))
        Sleep(20000);
    SetConsoleOutputCP(first_code_page);
}

double nb_os_seconds(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

void nb_os_sleep(double seconds)
{
    Sleep((DWORD)(seconds * 1e3));
}
