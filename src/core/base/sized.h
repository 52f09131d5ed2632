/* Public structs that start with their size, and may be smaller or larger in the caller than here. */
#ifndef WITS_BASE_SIZED_H
#define WITS_BASE_SIZED_H

#include <stdbool.h>
#include <string.h>

/* Such a struct ends on a field of eight bytes: a later field must not land in padding that an old caller counted. */

/* For wits_init_*(): writes the defaults into the caller's `size` bytes. */
static inline void sized_init(void *theirs, size_t size, const void *defaults, size_t our_size)
{
    if (!theirs || size < sizeof size)
        return;
    memset(theirs, 0, size);
    memcpy(theirs, defaults, size < our_size ? size : our_size);
    memcpy(theirs, &size, sizeof size);
}

/* Copies the caller's struct over `ours`, which holds the defaults. False if it did not come from wits_default_*(). */
static inline bool sized_read(void *ours, size_t our_size, const void *theirs)
{
    size_t size = 0;
    if (theirs)
        memcpy(&size, theirs, sizeof size);
    if (size < sizeof size || size > 4096)
        return false;
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return true;
}

#endif
