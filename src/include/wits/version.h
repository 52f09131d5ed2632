/* The version. A program that was built against one release runs with every later one of the same major version;
 * docs/programmers/compatibility.md says what that promises. */
#ifndef WITS_VERSION_H
#define WITS_VERSION_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of these headers. */
#define WITS_VERSION_MAJOR 1
#define WITS_VERSION_MINOR 0
#define WITS_VERSION_PATCH 0
#define WITS_VERSION "1.0.0"

/* Of the library that is running, as "major.minor.patch". */
WITS_API const char *wits_version(void);

#ifdef __cplusplus
}
#endif

#endif
