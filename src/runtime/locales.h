/* Running scripts in the "C" locale. The system's Lua takes its decimal point and its order of strings from the locale
 * of the thread, so that is changed while scripts may run. Where a thread can have none of its own, nothing happens. */
#ifndef WITS_RUNTIME_LOCALES_H
#define WITS_RUNTIME_LOCALES_H

#include <stdbool.h>

typedef struct locales {
    void *plain;
    void *games; /* the thread's own locale while the "C" one is in use, or else NULL */
} locales;

/* False when out of memory. Dispose of the locales even then. */
bool wits_locales_init(locales *both);
void wits_locales_dispose(locales *both);

/* Switches this thread to the "C" locale, or else to the game's. Returns whether it was using the "C" locale. */
bool wits_locales_use_plain(locales *both, bool plain);

#endif
