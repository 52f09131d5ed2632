/* What the inspector needs of the system, apart from sockets. */
#ifndef WITS_INSPECTOR_SYSTEM_H
#define WITS_INSPECTOR_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Since some moment in the past. */
uint64_t system_nanoseconds(void);

/* Bytes that nobody can guess. False when the system has none to give. */
bool system_random(unsigned char *out, size_t length);

#endif
