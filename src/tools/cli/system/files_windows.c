/* Files and folders on Windows. */
#include "cli/system/files.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <string.h>
#include <wchar.h>

/* There is room for two more characters after it. What is not UTF-8 becomes the empty path, which nothing opens. */
static wchar_t *widen(const char *path, wchar_t wide[MOST_PATH])
{
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, MOST_PATH - 2))
        wide[0] = L'\0';
    return wide;
}

path_facts path_inspect(const char *path)
{
    wchar_t wide[MOST_PATH];
    HANDLE opened = CreateFileW(widen(path, wide), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    path_facts facts = {PATH_MISSING, 0};
    BY_HANDLE_FILE_INFORMATION found;
    if (opened == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr): the system's macro */
        return facts;
    facts.sort = PATH_OTHER;
    if (GetFileInformationByHandle(opened, &found)) {
        facts.sort = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
        facts.identity = (uint64_t)(found.nFileIndexHigh ^ found.dwVolumeSerialNumber) << 32 | found.nFileIndexLow;
    }
    CloseHandle(opened);
    return facts;
}

bool folder_list(const char *path, void (*hear)(void *user, const char *name), void *user)
{
    wchar_t pattern[MOST_PATH];
    size_t length = wcslen(widen(path, pattern));
    wmemcpy(pattern + length, L"/*", 3);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr): the system's macro */
    {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
        return false;
    }
    do {
        char name[MAX_PATH * 3];
        if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL))
            hear(user, name);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

bool folder_make_for(char *path)
{
    for (char *end = path; *end && (end = strpbrk(end + 1, "/\\")) != NULL;) {
        char separator = *end;
        *end = '\0';
        bool is_there = end[-1] == ':' || path_inspect(path).sort != PATH_MISSING || _mkdir(path) == 0;
        *end = separator;
        if (!is_there)
            return false;
    }
    return true;
}

FILE *file_open_to_read(const char *path)
{
    wchar_t wide[MOST_PATH];
    return _wfopen(widen(path, wide), L"rb");
}

/* tmpfile uses the root of the drive, where few may write. */
FILE *file_open_scratch(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"wit", 0, path))
        return NULL;
    return _wfopen(path, L"w+bTD");
}

bool file_may_be_replaced(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes == INVALID_FILE_ATTRIBUTES ||
           !(attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_DEVICE | FILE_ATTRIBUTE_REPARSE_POINT));
}

bool file_replace(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}
