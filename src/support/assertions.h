/* WITS_ASSERT checks an invariant: something that only a bug in Wits can break. Bad input and a lack of memory get an
 * error instead. It is compiled in with -DWITS_ASSERTIONS, which an unoptimised build sets. */
#ifndef WITS_SUPPORT_ASSERTIONS_H
#define WITS_SUPPORT_ASSERTIONS_H

_Noreturn void wits_assertion_failed(const char *file, int line, const char *condition);

/* Not <assert.h>, so that a game's own NDEBUG has no say. */
#ifdef WITS_ASSERTIONS
#define WITS_ASSERT(condition) ((condition) ? (void)0 : wits_assertion_failed(__FILE__, __LINE__, #condition))
#else
/* The condition still has to compile, but is never evaluated. */
#define WITS_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
