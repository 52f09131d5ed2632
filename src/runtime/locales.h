/* Running scripts in the "C" locale. The system's Lua takes its decimal point and its order of strings from the locale
 * of the thread, so that is changed while scripts may run. Where a thread can have none of its own, nothing happens. */
#ifndef WITS_RUNTIME_LOCALES_H
#define WITS_RUNTIME_LOCALES_H

#include <stdbool.h>

typedef struct locales {
    void *plain;
    void *games; /* the thread's own while the plain one is in use, and otherwise NULL */
} locales;

/* False when out of memory; they are to be disposed of either way. */
bool wits_locales_init(locales *both);
void wits_locales_dispose(locales *both);

/* Has this thread use the plain locale, or else the game's. Returns whether it was using the plain one. */
bool wits_locales_use_plain(locales *both, bool plain);

#endif
