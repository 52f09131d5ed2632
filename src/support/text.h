/* Building text. */
#ifndef WITS_SUPPORT_TEXT_H
#define WITS_SUPPORT_TEXT_H

#include "support/format.h"
#include "support/heap.h"
#include "support/spelling.h"

/* Start one as (text){.memory = ...}, or zeroed for malloc. What does not fit in memory is left out, and `failed` is
 * set. */
typedef struct text {
    heap *memory;
    char *characters;
    size_t length, capacity;
    bool failed;
} text;

void wits_text_add(text *out, const char *format, ...) PRINTF_LIKE(2, 3);
void wits_text_add_list(text *out, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Many times quicker than adding "%.*s". The bytes may include zeros, so a text also serves as a byte buffer. */
void wits_text_add_bytes(text *out, const void *bytes, size_t length);
void wits_text_clear(text *out);
void wits_text_dispose(text *out);

/* Never NULL. */
static inline const char *text_string(const text *out)
{
    return out->characters ? out->characters : "";
}

/* Adds the hint of wits_spelling_hint. */
void wits_spelling_suggest(const spelling *guess, text *out);

/* Fills `error`, unless that is NULL. Of more lines than fit, only whole ones are kept. */
void wits_error_set(wits_error *error, wits_status status, const char *message);

#endif
