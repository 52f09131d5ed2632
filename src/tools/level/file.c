/* Reading a whole file from the disk. */
#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "level/reader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Reads to the end without asking for a size, so that a pipe works too. */
static const char *read_all(FILE *file, char **bytes, size_t *length)
{
    for (size_t capacity = 4096;; capacity *= 2) {
        if (capacity > LEVEL_MAX_BYTES)
            capacity = (size_t)LEVEL_MAX_BYTES + 1;
        char *grown = realloc(*bytes, capacity);
        if (!grown)
            return "out of memory";
        *bytes = grown;
        *length += fread(grown + *length, 1, capacity - *length, file);
        if (ferror(file))
            return strerror(errno);
        if (*length < capacity || *length > LEVEL_MAX_BYTES)
            return NULL;
    }
}

const char *level_read_file(const char *path, char **bytes, size_t *length)
{
    *bytes = NULL;
    *length = 0;
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    const char *why = read_all(file, bytes, length);
    (void)fclose(file);
    return why;
}

bool level_is_special_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) != S_IFREG;
}
