/* Building text. */
#include "support/text.h"

#include "support/utf8.h"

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

void wits_text_add_bytes(text *out, const void *bytes, size_t length)
{
    if (!make_room(out, length)) {
        out->failed = true;
        return;
    }
    if (length > 0) /* or `bytes` may be NULL */
        memcpy(out->characters + out->length, bytes, length);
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

void wits_spelling_suggest(const spelling *guess, text *out)
{
    if (guess->nearest)
        wits_text_add(out, "%s", wits_spelling_hint(guess).text);
}

enum {
    CUT_NOTE_SIZE = 96 /* bytes kept free for saying that lines were left out */
};

void wits_error_set(wits_error *error, wits_status status, const char *message)
{
    if (!error)
        return;
    error->status = status;
    size_t length = strlen(message);
    length -= length > 0 && message[length - 1] == '\n';
    if (length < sizeof error->message) {
        snprintf(error->message, sizeof error->message, "%.*s", (int)length, message);
        return;
    }
    size_t room = sizeof error->message - CUT_NOTE_SIZE;
    size_t kept = room;
    while (kept > 0 && message[kept] != '\n')
        kept--;
    unsigned long left_out = 0;
    for (size_t i = kept ? kept : room; i < length; i++)
        left_out += message[i] == '\n';
    snprintf(error->message, sizeof error->message, "%.*s%s", (int)(kept ? kept : wits_utf8_whole(message, room)),
             message, kept ? "" : "...");
    size_t used = strlen(error->message);
    if (left_out > 0)
        snprintf(error->message + used, sizeof error->message - used,
                 "\nand %lu more, which the %lu bytes of a wits_error cannot hold", left_out,
                 (unsigned long)sizeof error->message);
}
