/* ai:set_clock, which times ticks by the system's clock. */
#define _POSIX_C_SOURCE 200809L
#include "host.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <time.h>
#endif

static uint64_t system_clock(void *user)
{
    (void)user;
#ifdef _WIN32
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (uint64_t)((double)count.QuadPart * 1e9 / (double)frequency.QuadPart);
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
#endif
}

int host_ai_set_clock(host_call *call)
{
    return host_result(call, wits_set_clock(call->runtime, host_boolean(call, 2, "on") ? system_clock : NULL, NULL));
}
