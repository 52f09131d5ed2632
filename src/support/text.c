/* Building text, and finding the name that someone meant to type. */
#include "support/text.h"

#include "support/format.h"

#include <stdio.h>
#include <string.h>

enum {
    LEAST_CAPACITY = 96
};

static bool make_room(text *out, size_t extra)
{
    size_t wanted = out->length + extra + 1;
    if (wanted <= out->capacity)
        return true;
    size_t capacity = wanted * 2 > LEAST_CAPACITY ? wanted * 2 : LEAST_CAPACITY;
    char *grown = wits_heap_resize(out->memory, out->characters, out->capacity, capacity);
    if (!grown)
        return false;
    out->characters = grown;
    out->capacity = capacity;
    return true;
}

void wits_text_add_list(text *out, const char *format, va_list arguments)
{
    /* It usually fits, and is then formatted only once. */
    size_t room = out->capacity - out->length;
    va_list first;
    va_copy(first, arguments);
    int length = wits_format_list(room ? out->characters + out->length : NULL, room, format, first);
    va_end(first);
    if (length < 0 || !make_room(out, (size_t)length)) {
        if (room)
            out->characters[out->length] = '\0';
        out->failed = true;
        return;
    }
    if ((size_t)length >= room)
        wits_format_list(out->characters + out->length, (size_t)length + 1, format, arguments);
    out->length += (size_t)length;
}

void wits_text_add(text *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    wits_text_add_list(out, format, arguments);
    va_end(arguments);
}

void wits_text_add_bytes(text *out, const char *characters, size_t length)
{
    if (!make_room(out, length)) {
        out->failed = true;
        return;
    }
    memcpy(out->characters + out->length, characters, length);
    out->length += length;
    out->characters[out->length] = '\0';
}

void wits_text_clear(text *out)
{
    out->length = 0;
    out->failed = false;
    if (out->characters)
        out->characters[0] = '\0';
}

void wits_text_dispose(text *out)
{
    wits_heap_free(out->memory, out->characters, out->capacity);
    *out = (text){.memory = out->memory};
}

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
    size_t distance = edit_distance(guess->typed, typed_length, known, known_length);
    size_t shorter = least(typed_length, known_length);
    bool abbreviated = shorter >= 3 && strncmp(guess->typed, known, shorter) == 0;
    if (!abbreviated && distance > (typed_length + 2) / 3)
        return;
    /* Ties go by the alphabet, so that the order in which names are offered does not matter. */
    if (!guess->nearest || distance < guess->distance ||
        (distance == guess->distance && strcmp(known, guess->nearest) < 0)) {
        guess->nearest = known;
        guess->distance = distance;
    }
}

void wits_spelling_suggest(const spelling *guess, text *out)
{
    if (guess->nearest)
        wits_text_add(out, " (did you mean \"%s\"?)", guess->nearest);
}

void wits_error_set(wits_error *error, wits_status status, const char *message)
{
    if (!error)
        return;
    error->status = status;
    bool is_cut = snprintf(error->message, sizeof error->message, "%s", message) >= (int)sizeof error->message;
    char *last_line = strrchr(error->message, '\n');
    if (last_line && (is_cut || !last_line[1]))
        *last_line = '\0';
}
