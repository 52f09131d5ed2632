/* Finding the name that someone meant to type. */
#include "support/spelling.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 127
};

static int folded(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits from one word to the other, ignoring case, where swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void wits_spelling_offer(spelling *guess, const char *known)
{
    size_t typed_length = strlen(guess->typed);
    size_t known_length = strlen(known);
    if (typed_length > LONGEST_COMPARED || known_length > LONGEST_COMPARED)
        return;
    size_t shorter = least(typed_length, known_length);
    bool abbreviated = shorter >= 3 && strncmp(guess->typed, known, shorter) == 0;
    size_t most_edits = abbreviated ? SIZE_MAX : (typed_length + 2) / 3;
    /* Each letter that one name has more than the other is an edit, so most names need no comparing. */
    if (typed_length + known_length - 2 * shorter > most_edits)
        return;
    size_t distance = edit_distance(guess->typed, typed_length, known, known_length);
    if (distance > most_edits)
        return;
    /* Ties go by the alphabet, so that the order in which names are offered does not matter. */
    if (!guess->nearest || distance < guess->distance ||
        (distance == guess->distance && strcmp(known, guess->nearest) < 0)) {
        guess->nearest = known;
        guess->distance = distance;
    }
}

spelling_hint wits_spelling_hint(const spelling *guess)
{
    spelling_hint hint = {""};
    if (guess->nearest)
        snprintf(hint.text, sizeof hint.text, " (did you mean \"%s%s\"?)", guess->prefix ? guess->prefix : "",
                 guess->nearest);
    return hint;
}
