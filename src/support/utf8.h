/* UTF-8: reading and writing characters, cutting text between them, and making text safe to show. */
#ifndef WITS_SUPPORT_UTF8_H
#define WITS_SUPPORT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reads the character that terminated text starts with. Gives its size in bytes, or 0 if it is not valid. */
size_t wits_utf8_read(const char *characters, uint32_t *code);

/* `out` has three bytes for every two. Half a surrogate pair comes out as UTF-8 that is not valid. Gives the end. */
char *wits_utf8_from_utf16(char *out, const unsigned char *bytes, size_t length, bool big_endian);

/* `length`, less the bytes of a last character that a cut there has left incomplete. */
size_t wits_utf8_whole(const char *characters, size_t length);

/* In place: a byte that is not valid becomes "?", and a control character that `kept` does not list becomes a space.
 * What is left cannot send a terminal a command, or break a line. Gives the new length. */
size_t wits_utf8_clean(char *characters, const char *kept);

/* Copies the text with U+FFFD for each byte that is not valid. `out` has three bytes for each, and one more. */
char *wits_utf8_mend(const char *characters, char *out);

static inline bool utf8_is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

static inline bool utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

#endif
