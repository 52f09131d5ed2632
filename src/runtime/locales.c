/* Running scripts in the "C" locale. */
#define _POSIX_C_SOURCE 200809L
#include "runtime/locales.h"

#include <locale.h>
#include <stddef.h>
#if defined(__APPLE__)
#include <xlocale.h>
#endif

#if defined(LC_ALL_MASK)

bool wits_locales_init(locales *both)
{
    *both = (locales){.plain = newlocale(LC_ALL_MASK, "C", NULL)};
    return both->plain != NULL;
}

void wits_locales_dispose(locales *both)
{
    if (both->plain)
        freelocale(both->plain);
}

bool wits_locales_use_plain(locales *both, bool plain)
{
    bool was_plain = both->games != NULL;
    if (plain != was_plain) {
        locale_t before = uselocale(plain ? both->plain : both->games);
        both->games = plain ? before : NULL;
    }
    return was_plain;
}

#else

bool wits_locales_init(locales *both)
{
    *both = (locales){NULL, NULL};
    return true;
}

void wits_locales_dispose(locales *both)
{
    (void)both;
}

bool wits_locales_use_plain(locales *both, bool plain)
{
    (void)both, (void)plain;
    return false;
}

#endif
