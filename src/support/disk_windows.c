/* The file system on Windows, through the wide functions, so that a path may hold any letters and be of any length. */
#include "support/disk_system.h"

#include "support/hash.h"

#if defined(_WIN32) && !defined(WITS_NO_FILES)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <wchar.h>

typedef ARRAY(wchar_t) wide_text;

typedef struct wide_path {
    wide_text given, full;
    const wchar_t *characters;
} wide_path;

enum {
    PREFIX_ROOM = 8,
    MOST_AT_ONCE = 1 << 30, /* bytes read or written */
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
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
        *file = CreateFileW(wide.characters, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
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

uint64_t wits_disk_identify_stream(FILE *stream)
{
    BY_HANDLE_FILE_INFORMATION status;
    HANDLE file = (HANDLE)_get_osfhandle(_fileno(stream)); /* NOLINT(performance-no-int-to-ptr): it is a handle */
    bool is_file = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &status);
    return is_file ? hash_combine(status.dwVolumeSerialNumber, joined(status.nFileIndexHigh, status.nFileIndexLow)) : 0;
}

disk_result wits_disk_inspect(heap *memory, const char *path, disk_entry *entry)
{
    HANDLE file = NULL;
    disk_result result = open_shared(memory, path, FILE_READ_ATTRIBUTES, &file);
    if (result != DISK_OK)
        return result;
    BY_HANDLE_FILE_INFORMATION status;
    if (GetFileType(file) != FILE_TYPE_DISK) {
        *entry = (disk_entry){0};
    } else if (GetFileInformationByHandle(file, &status)) {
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

disk_result wits_system_make_folder(heap *memory, const char *path)
{
    wide_path wide = {0};
    disk_result result = widen(memory, path, L"", &wide);
    if (result == DISK_OK && !CreateDirectoryW(wide.characters, NULL) && GetLastError() != ERROR_ALREADY_EXISTS)
        result = last_failure();
    dispose_path(memory, &wide);
    return result;
}

disk_result wits_system_open(heap *memory, const char *path, bool takes_streams, disk_file *file, uint64_t *size)
{
    disk_result result = open_shared(memory, path, GENERIC_READ, &file->handle);
    if (result != DISK_OK)
        return result;
    BY_HANDLE_FILE_INFORMATION status;
    bool is_on_disk = GetFileType(file->handle) == FILE_TYPE_DISK && GetFileInformationByHandle(file->handle, &status);
    *size = is_on_disk ? joined(status.nFileSizeHigh, status.nFileSizeLow) : 0;
    if (is_on_disk ? !(status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) : takes_streams)
        return DISK_OK;
    CloseHandle(file->handle);
    return DISK_NOT_A_FILE;
}

disk_result wits_system_read(disk_file file, void *bytes, size_t most, size_t *got)
{
    DWORD count = 0;
    bool is_read = ReadFile(file.handle, bytes, (DWORD)(most < MOST_AT_ONCE ? most : MOST_AT_ONCE), &count, NULL);
    *got = count;
    return is_read || GetLastError() == ERROR_BROKEN_PIPE ? DISK_OK : last_failure();
}

disk_result wits_disk_write(disk_file file, uint64_t offset, const void *bytes, size_t length)
{
    DWORD written = 0;
    for (size_t done = 0; done < length; done += written) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done), .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD part = (DWORD)(length - done < MOST_AT_ONCE ? length - done : MOST_AT_ONCE);
        if (!WriteFile(file.handle, (const char *)bytes + done, part, &written, &at) || written == 0)
            return last_failure();
    }
    return DISK_OK;
}

disk_result wits_disk_close(disk_file file)
{
    return CloseHandle(file.handle) ? DISK_OK : last_failure();
}

/* A link that leads nowhere is replaced itself. */
disk_result wits_system_resolve(const char *path, text *target)
{
    heap *memory = target->memory;
    HANDLE file = NULL;
    wide_text wide = {0};
    byte_array narrow = {0};
    if (open_shared(memory, path, FILE_READ_ATTRIBUTES, &file) == DISK_OK) {
        DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
        target->failed = !array_reserve(memory, &wide, room) || !array_reserve(memory, &narrow, (size_t)room * 3);
        DWORD length = target->failed ? 0 : GetFinalPathNameByHandleW(file, wide.items, room, 0);
        if (narrow.items && length > 0 && length < room &&
            WideCharToMultiByte(CP_UTF8, 0, wide.items, -1, narrow.items, (int)narrow.capacity, NULL, NULL) > 0)
            path = narrow.items;
        CloseHandle(file);
    }
    wits_text_add_bytes(target, path, strlen(path));
    array_free(memory, &wide);
    array_free(memory, &narrow);
    return target->failed ? DISK_OUT_OF_MEMORY : DISK_OK;
}

/* The draft's two paths: the target, then the temporary file. */
static disk_result widen_draft(const disk_draft *draft, wide_path paths[2])
{
    disk_result result = widen(draft->target.memory, draft->target.characters, L"", &paths[0]);
    return result == DISK_OK ? widen(draft->target.memory, draft->temporary.characters, L"", &paths[1]) : result;
}

/* Attributes such as "hidden" are kept. Access rights are inherited from the folder. */
disk_result wits_system_create(disk_draft *draft, bool *is_taken)
{
    const DWORD kept = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    wide_path paths[2] = {0};
    disk_result result = widen_draft(draft, paths);
    if (result == DISK_OK) {
        DWORD old = GetFileAttributesW(paths[0].characters);
        draft->file.handle = CreateFileW(paths[1].characters, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW,
                                         old == INVALID_FILE_ATTRIBUTES ? 0 : old & kept, NULL);
        *is_taken = draft->file.handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS;
        result = draft->file.handle == INVALID_HANDLE_VALUE ? last_failure() : DISK_OK;
    }
    dispose_path(draft->target.memory, &paths[0]);
    dispose_path(draft->target.memory, &paths[1]);
    return result;
}

disk_result wits_system_flush(disk_file file)
{
    return FlushFileBuffers(file.handle) ? DISK_OK : last_failure();
}

disk_result wits_system_rename(disk_draft *draft)
{
    wide_path paths[2] = {0};
    disk_result result = widen_draft(draft, paths);
    if (result == DISK_OK &&
        !MoveFileExW(paths[1].characters, paths[0].characters, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        result = last_failure();
    dispose_path(draft->target.memory, &paths[0]);
    dispose_path(draft->target.memory, &paths[1]);
    return result;
}

void wits_system_delete(heap *memory, const char *path)
{
    wide_path wide = {0};
    if (widen(memory, path, L"", &wide) == DISK_OK)
        DeleteFileW(wide.characters);
    dispose_path(memory, &wide);
}

unsigned long wits_system_process_id(void)
{
    return GetCurrentProcessId();
}

FILE *wits_system_stream_of(disk_file file)
{
    int descriptor = _open_osfhandle((intptr_t)file.handle, _O_RDWR | _O_BINARY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
    if (descriptor < 0)
        CloseHandle(file.handle);
    else if (!stream)
        _close(descriptor);
    return stream;
}

/* tmpfile uses the root of the drive, where few may write. */
FILE *wits_system_scratch_stream(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"wit", 0, path))
        return NULL;
    return _wfopen(path, L"w+bTD");
}

#endif
