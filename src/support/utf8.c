/* UTF-8. */
#include "support/utf8.h"

#include <string.h>

/* As its first byte announces. */
static size_t size_of(char first)
{
    unsigned char byte = (unsigned char)first;
    return (size_t)1 + (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
}

size_t wits_utf8_read(const char *characters, uint32_t *code)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = size_of(*characters);
    *code = (unsigned char)*characters;
    if (*code < 0x80)
        return 1;
    if (size == 1 || *code > 0xF4)
        return 0;
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if (!utf8_continues(characters[i]))
            return 0;
        *code = *code << 6 | ((unsigned char)characters[i] & 0x3FU);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code >= least_code[size] && *code <= 0x10FFFF && !is_surrogate ? size : 0;
}

static char *put_character(char *out, uint32_t code)
{
    static const uint32_t lead_marks[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(lead_marks[following] | code >> (6 * following));
    while (following-- > 0)
        *out++ = (char)(0x80 | (code >> (6 * following) & 0x3F));
    return out;
}

static uint32_t unit_at(const unsigned char *bytes, bool big_endian)
{
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

char *wits_utf8_from_utf16(char *out, const unsigned char *bytes, size_t length, bool big_endian)
{
    for (size_t i = 0; i + 1 < length; i += 2) {
        uint32_t code = unit_at(bytes + i, big_endian);
        uint32_t next = i + 3 < length ? unit_at(bytes + i + 2, big_endian) : 0;
        if (code >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        out = put_character(out, code);
    }
    return out;
}

size_t wits_utf8_whole(const char *characters, size_t length)
{
    for (size_t back = 1; back <= 3 && back <= length; back++)
        if (!utf8_continues(characters[length - back]))
            return size_of(characters[length - back]) > back ? length - back : length;
    return length;
}

size_t wits_utf8_clean(char *characters, const char *kept)
{
    char *end = characters;
    for (const char *next = characters; *next;) {
        uint32_t code;
        size_t size = wits_utf8_read(next, &code);
        if (size == 0 || (utf8_is_control(code) && !strchr(kept, *next))) {
            *end++ = size ? ' ' : '?';
            next += size ? size : 1;
        } else {
            while (size-- > 0)
                *end++ = *next++;
        }
    }
    *end = '\0';
    return (size_t)(end - characters);
}

char *wits_utf8_mend(const char *characters, char *out)
{
    char *end = out;
    while (*characters) {
        uint32_t code;
        size_t size = wits_utf8_read(characters, &code);
        end = put_character(end, size ? code : 0xFFFD);
        characters += size ? size : 1;
    }
    *end = '\0';
    return out;
}
