/* Turning a file's bytes, however an editor saved them, into plain UTF-8. */
#include "script/sources/encoding.h"

static bool is_surrogate(uint32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

size_t wits_encoding_character_size(const char *characters)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)characters;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return 0;
    size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code >= least_code[size] && code <= 0x10FFFF && !is_surrogate(code) ? size : 0;
}

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

uint32_t wits_encoding_line_at(const char *characters, const char *position)
{
    uint32_t line = 1;
    for (const char *at = characters; at < position; at++) {
        if (!is_line_end(*at))
            continue;
        line++;
        if (is_line_end(at[1]) && at[1] != at[0])
            at++;
    }
    return line;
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

/* `out` has three bytes for every two. Half a surrogate pair comes out as UTF-8 that is not valid. */
static size_t from_utf16(const unsigned char *bytes, size_t length, char *out)
{
    bool big_endian = bytes[0] == 0xFE;
    char *end = out;
    for (size_t i = 2; i + 1 < length; i += 2) {
        uint32_t code = unit_at(bytes + i, big_endian);
        uint32_t next = i + 3 < length ? unit_at(bytes + i + 2, big_endian) : 0;
        if (code >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        end = put_character(end, code);
    }
    return (size_t)(end - out);
}

static bool starts_with(const char *bytes, size_t length, const char *mark, size_t mark_length)
{
    return length >= mark_length && memcmp(bytes, mark, mark_length) == 0;
}

static const char *unreadable_format(const char *bytes, size_t length)
{
    if (starts_with(bytes, length, "\xFF\xFE\0\0", 4) || starts_with(bytes, length, "\0\0\xFE\xFF", 4))
        return "this file is UTF-32; save it as UTF-8";
    if (length >= 4 &&
        ((bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) || (!bytes[0] && bytes[1] && !bytes[2] && bytes[3])))
        return "this file looks like UTF-16 without a byte order mark; save it as UTF-8";
    return NULL;
}

/* Whether a `--` outside quotes comes before `position` on its line. Returns the line's end if so, or else NULL. */
static char *end_of_comment(const char *characters, char *position)
{
    const char *at = position;
    while (at > characters && !is_line_end(at[-1]))
        at--;
    for (char quote = '\0'; at < position; at++) {
        if (quote && *at == '\\')
            at++;
        else if (quote && *at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else if (!quote && at[0] == '-' && at[1] == '-')
            return position + strcspn(position, "\r\n");
    }
    return NULL;
}

/* An accent from an older encoding does no harm in a comment, and is blanked. Anywhere else it would reach players. */
static encoding_fault check_characters(char *characters, size_t length)
{
    for (char *at = characters; at < characters + length;) {
        if (*at == '\0')
            return (encoding_fault){"this line holds a NUL byte; the file is half written, or is not text",
                                    wits_encoding_line_at(characters, at)};
        size_t size = wits_encoding_character_size(at);
        if (size == 0) {
            const char *end = end_of_comment(characters, at);
            if (!end)
                return (encoding_fault){"this line is not valid UTF-8; save the file as UTF-8",
                                        wits_encoding_line_at(characters, at)};
            for (; at < end; at++)
                if (*at & 0x80)
                    *at = '?';
        }
        at += size;
    }
    return (encoding_fault){0};
}

bool wits_encoding_decode(arena *pool, const char *bytes, size_t length, script_file *file, encoding_fault *fault)
{
    *fault = (encoding_fault){unreadable_format(bytes, length), 1};
    bool utf16 = starts_with(bytes, length, "\xFF\xFE", 2) || starts_with(bytes, length, "\xFE\xFF", 2);
    char *characters = utf16 ? wits_arena_alloc(pool, length / 2, 3) : wits_arena_copy_text(pool, bytes, length);
    if (!characters)
        return false;
    if (utf16)
        length = from_utf16((const unsigned char *)bytes, length, characters);

    size_t skipped = starts_with(characters, length, "\xEF\xBB\xBF", 3) ? 3 : 0;
    if (characters[skipped] == '#')
        skipped += strcspn(characters + skipped, "\r\n");
    file->text = characters + skipped;
    file->length = length - skipped;

    const char *first = file->text + strspn(file->text, "\r\n");
    if (first[0] == '\x1B')
        fault->reason = first[1] == 'L' ? "this file is compiled bytecode, and only source text is loaded"
                                        : "this file starts with an escape character, as a terminal's colours do";
    if (!fault->reason)
        *fault = check_characters(characters + skipped, file->length);
    return true;
}
