/* WITS_ASSERT checks an invariant: something that only a bug in Wits can break. Bad input and a lack of memory get an
 * error instead. It is compiled in with -DWITS_ASSERTIONS, which an unoptimised build sets. */
#ifndef WITS_SUPPORT_ASSERTIONS_H
#define WITS_SUPPORT_ASSERTIONS_H

#ifdef WITS_ASSERTIONS
#include <stdio.h>
#include <stdlib.h>

/* Not <assert.h>, so that a game's own NDEBUG has no say. */
#define WITS_ASSERT(condition)                                                                                         \
    ((condition) ? (void)0                                                                                             \
                 : ((void)fprintf(stderr, "%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition), abort()))
#else
/* The condition still has to compile, but is never evaluated. */
#define WITS_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
