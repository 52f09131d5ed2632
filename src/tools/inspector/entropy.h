/* The system's random source. */
#ifndef WITS_INSPECTOR_ENTROPY_H
#define WITS_INSPECTOR_ENTROPY_H

#include <stdbool.h>
#include <stddef.h>

/* Bytes that nobody can guess. False when the system has none to give. */
bool entropy_read(unsigned char *out, size_t length);

#endif
