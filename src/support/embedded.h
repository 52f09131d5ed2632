/* Files that the build compiles into a program, with embed.c. */
#ifndef WITS_SUPPORT_EMBEDDED_H
#define WITS_SUPPORT_EMBEDDED_H

#include <stddef.h>

typedef struct embedded_file {
    const char *name; /* NULL ends a list */
    const char *text; /* terminated */
    size_t length;
} embedded_file;

#endif
