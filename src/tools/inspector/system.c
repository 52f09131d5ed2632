/* The system's clock and random source. */
#ifdef _WIN32
#define _CRT_RAND_S
#else
#define _POSIX_C_SOURCE 200809L
#endif

#include "inspector/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef _WIN32

#include <windows.h>

uint64_t system_nanoseconds(void)
{
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(count.QuadPart / rate.QuadPart * 1000000000 +
                      count.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart);
}

bool system_random(unsigned char *out, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        unsigned number;
        if (rand_s(&number) != 0)
            return false;
        out[i] = (unsigned char)number;
    }
    return true;
}

#else

uint64_t system_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

bool system_random(unsigned char *out, size_t length)
{
    FILE *source = fopen("/dev/urandom", "rb");
    bool is_whole = source && fread(out, 1, length, source) == length;
    if (source)
        fclose(source);
    return is_whole;
}

#endif
