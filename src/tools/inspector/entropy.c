/* The system's random source, on Windows and elsewhere. */
#ifdef _WIN32
#define _CRT_RAND_S
#endif

#include "inspector/entropy.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32

bool entropy_read(unsigned char *out, size_t length)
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

bool entropy_read(unsigned char *out, size_t length)
{
    FILE *source = fopen("/dev/urandom", "rb");
    bool is_whole = source && fread(out, 1, length, source) == length;
    if (source)
        fclose(source);
    return is_whole;
}

#endif
