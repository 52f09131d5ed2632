/* Threads and Ctrl-C on Windows. */
#include "cli/system/workers.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <process.h>
#include <stdlib.h>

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

int workers_count_cores(void)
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
