/* Suggesting the name that someone meant to type. */
#ifndef WITS_LEVEL_SPELLING_H
#define WITS_LEVEL_SPELLING_H

#include <stddef.h>

typedef struct spelling {
    const char *typed;
    size_t edits;   /* to the best name so far, or the most that are allowed */
    char hint[128]; /* ` (did you mean "NAME"?)`, or empty while no name is close */
} spelling;

spelling spelling_of(const char *typed);
/* Offers a name that exists; the hint shows it after `prefix`. Of two that are as close, the first in the alphabet
 * wins. */
void spelling_offer(spelling *search, const char *prefix, const char *name);

#endif
