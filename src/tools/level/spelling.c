/* Suggesting the name that someone meant to type. */
#include "level/spelling.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_EDITS = 3
};

/* Whether `edits` insertions, deletions, replacements or swaps of neighbours turn one word into the other. */
static bool is_within(const char *a, const char *b, size_t edits)
{
    for (; *a && *a == *b; a++)
        b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= edits;
    if (edits-- == 0)
        return false;
    bool swapped = a[0] == b[1] && a[1] == b[0];
    return (swapped && is_within(a + 2, b + 2, edits)) || is_within(a + 1, b + 1, edits) ||
           is_within(a + 1, b, edits) || is_within(a, b + 1, edits);
}

spelling spelling_of(const char *typed)
{
    size_t allowed = (strlen(typed) + 2) / 3;
    return (spelling){.typed = typed, .edits = allowed < MOST_EDITS ? allowed : MOST_EDITS};
}

void spelling_offer(spelling *search, const char *prefix, const char *name)
{
    size_t edits = 0;
    while (edits <= search->edits && !is_within(search->typed, name, edits))
        edits++;
    if (edits > search->edits)
        return;
    char hint[sizeof search->hint];
    snprintf(hint, sizeof hint, " (did you mean \"%s%.96s\"?)", prefix, name);
    if (edits == search->edits && search->hint[0] && strcmp(hint, search->hint) >= 0)
        return;
    search->edits = edits;
    memcpy(search->hint, hint, sizeof hint);
}
