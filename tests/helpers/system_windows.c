/* What tests need of the system, on Windows. */
#include "helpers/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string.h>
#include <sys/utime.h>
#include <wchar.h>

enum {
    MOST_PATH = 2048
};

/* Only a full path that has this prefix, and backslashes, may pass 260 characters. */
static wchar_t *widen(const char *path, wchar_t wide[MOST_PATH])
{
    wchar_t given[MOST_PATH] = {0};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, given, MOST_PATH);
    wmemcpy(wide, L"\\\\?\\", 5);
    GetFullPathNameW(given, MOST_PATH - 4, wide + 4, NULL);
    return wide;
}

bool test_make_scratch_folder(char *path, size_t size)
{
    wchar_t parent[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, parent) ||
        !WideCharToMultiByte(CP_UTF8, 0, parent, -1, path, (int)size, NULL, NULL))
        return false;
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    size_t length = strlen(path);
    for (int attempt = 0; attempt < 1000; attempt++) {
        snprintf(path + length, size - length, "wits-test-%lu-%d", GetCurrentProcessId(), attempt);
        if (test_make_folder(path))
            return true;
    }
    return false;
}

bool test_make_folder(const char *path)
{
    wchar_t wide[MOST_PATH];
    return CreateDirectoryW(widen(path, wide), NULL);
}

static bool delete_entry(wchar_t path[MOST_PATH])
{
    if (DeleteFileW(path) || RemoveDirectoryW(path))
        return true;
    size_t length = wcslen(path);
    if (length + MAX_PATH + 2 > MOST_PATH)
        return false;
    wmemcpy(path + length, L"\\*", 3);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(path, &entry);
    if (listing == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr): the system's macro */
        return false;
    do {
        wmemcpy(path + length + 1, entry.cFileName, wcslen(entry.cFileName) + 1);
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            delete_entry(path);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    path[length] = L'\0';
    return RemoveDirectoryW(path);
}

bool test_delete_tree(const char *path)
{
    wchar_t wide[MOST_PATH];
    return delete_entry(widen(path, wide));
}

FILE *test_create_file(const char *path)
{
    wchar_t wide[MOST_PATH];
    return _wfopen(widen(path, wide), L"wb");
}

bool test_move(const char *from, const char *to)
{
    wchar_t wide_from[MOST_PATH];
    wchar_t wide_to[MOST_PATH];
    return MoveFileExW(widen(from, wide_from), widen(to, wide_to), MOVEFILE_REPLACE_EXISTING);
}

/* A symbolic link takes a privilege that few users have. */
bool test_link(const char *target, const char *path, bool is_symbolic)
{
    return !is_symbolic && CreateHardLinkA(path, target, NULL);
}

bool test_backdate(const char *path)
{
    wchar_t wide[MOST_PATH];
    return _wutime(widen(path, wide), &(struct _utimbuf){.actime = 1000000000, .modtime = 1000000000}) == 0;
}

void test_sleep(int milliseconds)
{
    Sleep((DWORD)milliseconds);
}

double test_seconds(void)
{
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

/* Windows counts a process's own time only in steps of 16 ms. */
double test_processor_seconds(void)
{
    return test_seconds();
}
