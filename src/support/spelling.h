/* Finding the name that someone meant to type. */
#ifndef WITS_SUPPORT_SPELLING_H
#define WITS_SUPPORT_SPELLING_H

#include <stddef.h>

/* Start one as (spelling){.typed = ...}, offer it every known name, and read `nearest`, which stays NULL when none is
 * near enough to be what was meant. */
typedef struct spelling {
    const char *typed;
    const char *nearest;
    size_t distance;    /* edits from `typed` to `nearest` */
    const char *prefix; /* shown before the suggestion, such as "--"; may be NULL */
} spelling;

typedef struct spelling_hint {
    char text[192];
} spelling_hint;

/* `known` is not copied. */
void wits_spelling_offer(spelling *guess, const char *known);
/* ` (did you mean "NAME"?)`, or "" when no name is near. Pass `wits_spelling_hint(&guess).text` to a "%s". */
spelling_hint wits_spelling_hint(const spelling *guess);

#endif
