/* The file system on Windows, through the wide functions, so that a path may hold any letters and be of any length. */
#include "script/sources/disk.h"

#include "support/hash.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <wchar.h>

typedef ARRAY(wchar_t) wide_text;

typedef struct wide_path {
    wide_text given, full;
    const wchar_t *characters;
} wide_path;

enum {
    PREFIX_ROOM = 8
};

static disk_result last_failure(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_CANT_RESOLVE_FILENAME:
        return DISK_MISSING;
    case ERROR_ACCESS_DENIED:
        return DISK_DENIED;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return DISK_FULL;
    default:
        return DISK_FAILED;
    }
}

/* Only a full path that starts \\?\ may pass 260 characters. There is room before `full` for the prefix. */
static wchar_t *with_long_prefix(wchar_t *full)
{
    if (full[0] != L'\\')
        return wmemcpy(full - 4, L"\\\\?\\", 4);
    if (full[2] == L'?' || full[2] == L'.')
        return full;
    return wmemcpy(full - 6, L"\\\\?\\UNC", 7);
}

static disk_result widen(heap *memory, const char *path, const wchar_t *ending, wide_path *wide)
{
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    if (count <= 0)
        return DISK_MISSING;
    if (!array_reserve(memory, &wide->given, (size_t)count + wcslen(ending)) || !wide->given.items)
        return DISK_OUT_OF_MEMORY;
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->given.items, count);
    wmemcpy(wide->given.items + count - 1, ending, wcslen(ending) + 1);

    DWORD room = GetFullPathNameW(wide->given.items, 0, NULL, NULL);
    if (room == 0)
        return DISK_MISSING;
    if (!array_reserve(memory, &wide->full, (size_t)room + PREFIX_ROOM))
        return DISK_OUT_OF_MEMORY;
    DWORD length = GetFullPathNameW(wide->given.items, room, wide->full.items + PREFIX_ROOM, NULL);
    if (length == 0 || length >= room)
        return DISK_FAILED;
    wide->characters = with_long_prefix(wide->full.items + PREFIX_ROOM);
    return DISK_OK;
}

static void dispose_path(heap *memory, wide_path *wide)
{
    array_free(memory, &wide->given);
    array_free(memory, &wide->full);
}

static disk_result open_shared(heap *memory, const char *path, DWORD access, HANDLE *file)
{
    wide_path wide = {0};
    disk_result result = widen(memory, path, L"", &wide);
    if (result == DISK_OK) {
        *file = CreateFileW(wide.characters, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                            OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
        if (*file == INVALID_HANDLE_VALUE)
            result = last_failure();
    }
    dispose_path(memory, &wide);
    return result;
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

disk_result wits_disk_inspect(heap *memory, const char *path, disk_entry *entry)
{
    HANDLE file = NULL;
    disk_result result = open_shared(memory, path, FILE_READ_ATTRIBUTES, &file);
    if (result != DISK_OK)
        return result;
    BY_HANDLE_FILE_INFORMATION status;
    if (GetFileInformationByHandle(file, &status)) {
        uint64_t index = joined(status.nFileIndexHigh, status.nFileIndexLow);
        uint64_t written = joined(status.ftLastWriteTime.dwHighDateTime, status.ftLastWriteTime.dwLowDateTime);
        entry->is_folder = (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        entry->is_file = !entry->is_folder;
        /* Some network drives number nothing. */
        entry->identity = index ? hash_combine(status.dwVolumeSerialNumber, index) : hash_bytes(path, strlen(path));
        entry->stamp = hash_combine(hash_combine(written, joined(status.nFileSizeHigh, status.nFileSizeLow)), index);
    } else {
        result = last_failure();
    }
    CloseHandle(file);
    return result;
}

static disk_result list_matches(const wchar_t *pattern, disk_name_fn hear, void *context)
{
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(pattern, &found);
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? DISK_OK : last_failure();
    disk_result result = DISK_OK;
    for (;;) {
        char name[MAX_PATH * 3];
        if (WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, (int)sizeof name, NULL, NULL) > 0 &&
            !hear(context, name))
            break;
        if (!FindNextFileW(search, &found)) {
            result = GetLastError() == ERROR_NO_MORE_FILES ? DISK_OK : last_failure();
            break;
        }
    }
    FindClose(search);
    return result;
}

disk_result wits_disk_list(heap *memory, const char *path, disk_name_fn hear, void *context)
{
    wide_path wide = {0};
    disk_result result = widen(memory, path, L"/*", &wide);
    if (result == DISK_OK)
        result = list_matches(wide.characters, hear, context);
    dispose_path(memory, &wide);
    return result;
}

static disk_result read_to_end(heap *memory, HANDLE file, size_t most_bytes, byte_array *content)
{
    content->count = 0;
    for (DWORD got = 1; got > 0; content->count += got) {
        if (content->count > most_bytes)
            return DISK_TOO_LARGE;
        if (!array_reserve(memory, content, (size_t)content->count + 4096))
            return DISK_OUT_OF_MEMORY;
        if (!ReadFile(file, content->items + content->count, content->capacity - content->count, &got, NULL))
            return last_failure();
    }
    return DISK_OK;
}

disk_result wits_disk_read(heap *memory, const char *path, size_t most_bytes, byte_array *content)
{
    HANDLE file = NULL;
    disk_result result = open_shared(memory, path, GENERIC_READ, &file);
    if (result != DISK_OK)
        return result;
    result = read_to_end(memory, file, most_bytes, content);
    CloseHandle(file);
    return result;
}

disk_result wits_disk_open(heap *memory, const char *path, disk_file *file)
{
    return open_shared(memory, path, GENERIC_WRITE, &file->handle);
}

disk_result wits_disk_write(disk_file file, uint64_t offset, const void *bytes, size_t length)
{
    const size_t most_at_once = (size_t)1 << 30;
    DWORD written = 0;
    for (size_t done = 0; done < length; done += written) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done), .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD part = (DWORD)(length - done < most_at_once ? length - done : most_at_once);
        if (!WriteFile(file.handle, (const char *)bytes + done, part, &written, &at) || written == 0)
            return last_failure();
    }
    return DISK_OK;
}

disk_result wits_disk_close(disk_file file)
{
    return CloseHandle(file.handle) ? DISK_OK : last_failure();
}

static disk_result replace_by_way_of(const wchar_t *path, const wchar_t *part, const void *bytes, size_t length)
{
    DWORD old = GetFileAttributesW(path);
    if (old != INVALID_FILE_ATTRIBUTES && (old & FILE_ATTRIBUTE_DIRECTORY))
        return DISK_NOT_A_FILE;
    disk_file file = {.handle = CreateFileW(part, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL)};
    if (file.handle == INVALID_HANDLE_VALUE)
        return last_failure();
    disk_result result = wits_disk_write(file, 0, bytes, length);
    if (result == DISK_OK && !FlushFileBuffers(file.handle))
        result = last_failure();
    CloseHandle(file.handle);
    if (result == DISK_OK && !MoveFileExW(part, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        result = last_failure();
    if (result != DISK_OK)
        DeleteFileW(part);
    return result;
}

disk_result wits_disk_replace(heap *memory, const char *path, const void *bytes, size_t length)
{
    wide_path target = {0};
    wide_path part = {0};
    disk_result result = widen(memory, path, L"", &target);
    if (result == DISK_OK)
        result = widen(memory, path, L".part", &part);
    if (result == DISK_OK)
        result = replace_by_way_of(target.characters, part.characters, bytes, length);
    dispose_path(memory, &target);
    dispose_path(memory, &part);
    return result;
}

micros wits_disk_clock(void)
{
    return (micros)GetTickCount64() * 1000;
}
