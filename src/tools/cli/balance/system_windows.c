/* Threads, Ctrl-C and folders on Windows. */
#include "cli/balance/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <process.h>
#include <stdlib.h>
#include <wchar.h>

struct workers {
    void (*work)(void *user);
    void *user;
    SRWLOCK lock;
    int count;
    HANDLE threads[];
};

/* A console's handler is given no pointer of ours. */
static volatile LONG interruptions;

static BOOL WINAPI note_interruption(DWORD kind)
{
    InterlockedIncrement(&interruptions);
    return kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT;
}

int system_cores(void)
{
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 1 ? (int)count : 1;
}

workers *workers_create(int most, void (*work)(void *user), void *user)
{
    workers *team = calloc(1, sizeof *team + (size_t)most * sizeof(HANDLE));
    if (!team)
        return NULL;
    team->work = work;
    team->user = user;
    InitializeSRWLock(&team->lock);
    InterlockedExchange(&interruptions, 0);
    SetConsoleCtrlHandler(note_interruption, TRUE);
    return team;
}

static unsigned __stdcall run_worker(void *user)
{
    const workers *team = user;
    team->work(team->user);
    return 0;
}

bool workers_add(workers *team)
{
    uintptr_t thread =
        _beginthreadex(NULL, WORKER_STACK_BYTES, run_worker, team, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread)
        team->threads[team->count++] = (HANDLE)thread; /* NOLINT(performance-no-int-to-ptr): it is a handle */
    return thread != 0;
}

void workers_lock(workers *team)
{
    AcquireSRWLockExclusive(&team->lock);
}

void workers_unlock(workers *team)
{
    ReleaseSRWLockExclusive(&team->lock);
}

bool workers_are_interrupted(const workers *team)
{
    (void)team;
    return InterlockedCompareExchange(&interruptions, 0, 0) != 0;
}

void workers_join(workers *team)
{
    while (team->count > 0) {
        HANDLE thread = team->threads[--team->count];
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    }
}

void workers_destroy(workers *team)
{
    if (team)
        SetConsoleCtrlHandler(note_interruption, FALSE);
    free(team);
}

/* There is room for two more characters after it. What is not UTF-8 becomes the empty path, which nothing opens. */
static wchar_t *widen(const char *path, wchar_t wide[MOST_PATH])
{
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, MOST_PATH - 2))
        wide[0] = L'\0';
    return wide;
}

path_facts system_inspect(const char *path)
{
    wchar_t wide[MOST_PATH];
    HANDLE opened = CreateFileW(widen(path, wide), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    path_facts facts = {0};
    BY_HANDLE_FILE_INFORMATION found;
    if (opened == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr): the system's macro */
        return facts;
    if (GetFileInformationByHandle(opened, &found)) {
        facts.is_folder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        facts.is_file = !facts.is_folder;
        facts.identity = (uint64_t)(found.nFileIndexHigh ^ found.dwVolumeSerialNumber) << 32 | found.nFileIndexLow;
    }
    CloseHandle(opened);
    return facts;
}

void system_list(const char *folder, void (*hear)(void *user, const char *name), void *user)
{
    wchar_t pattern[MOST_PATH];
    size_t length = wcslen(widen(folder, pattern));
    wmemcpy(pattern + length, L"/*", 3);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr): the system's macro */
        return;
    do {
        char name[MAX_PATH * 3];
        if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL))
            hear(user, name);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
}

FILE *system_open_script(const char *path)
{
    wchar_t wide[MOST_PATH];
    return _wfopen(widen(path, wide), L"rb");
}

/* tmpfile uses the root of the drive, where few may write. */
FILE *system_scratch_file(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"wit", 0, path))
        return NULL;
    return _wfopen(path, L"w+bTD");
}

bool system_may_replace(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes == INVALID_FILE_ATTRIBUTES ||
           !(attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_DEVICE | FILE_ATTRIBUTE_REPARSE_POINT));
}

bool system_replace(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}
