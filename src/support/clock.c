/* The system's clock, on Windows and elsewhere. */
#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L
#endif

#include "support/clock.h"

enum {
    NANOSECONDS = 1000000000
};

#ifdef _WIN32

#include <windows.h>

uint64_t wits_clock_nanoseconds(void)
{
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(count.QuadPart / rate.QuadPart * NANOSECONDS +
                      count.QuadPart % rate.QuadPart * NANOSECONDS / rate.QuadPart);
}

void wits_clock_sleep(double seconds)
{
    Sleep(seconds > 0 ? (DWORD)(seconds * 1e3) : 0);
}

#else

#include <time.h>

uint64_t wits_clock_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

void wits_clock_sleep(double seconds)
{
    long long span = seconds > 0 ? (long long)(seconds * NANOSECONDS) : 0;
    nanosleep(&(struct timespec){.tv_sec = (time_t)(span / NANOSECONDS), .tv_nsec = (long)(span % NANOSECONDS)}, NULL);
}

#endif
