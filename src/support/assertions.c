/* Reporting a failed assertion. A release build has none of this. */
#include "support/assertions.h"

#ifdef WITS_ASSERTIONS
#include <stdio.h>
#include <stdlib.h>

void wits_assertion_failed(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}
#endif
