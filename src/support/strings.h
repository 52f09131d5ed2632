/* Counted strings: plain C strings, which several owners can share. */
#ifndef WITS_SUPPORT_STRINGS_H
#define WITS_SUPPORT_STRINGS_H

#include "support/heap.h"

/* A counted copy of a string, or NULL when out of memory or given NULL. Sharing and releasing allow NULL. */
const char *wits_string_copy(heap *memory, const char *string);
/* The same for a name that many hold, such as a key, which may be a share of an earlier copy. Needs a heap. */
const char *wits_string_name(heap *memory, const char *name);
const char *wits_string_share(const char *string);
void wits_string_release(heap *memory, const char *string);

#endif
