/* Turning a file's bytes, however an editor saved them, into plain UTF-8. */
#include "script/sources/encoding.h"

#include "support/utf8.h"

#define SAVE_SHEET                                                                                                     \
    "save it as \"CSV UTF-8\" in Excel, or as CSV with the character set \"Unicode (UTF-8)\" in LibreOffice"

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
        size_t size = wits_utf8_read(at, &(uint32_t){0});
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

/* A sheet has no comments, and its advice names what a spreadsheet's menus call the format. */
static encoding_fault check_sheet(const script_file *file)
{
    const char *at = file->text;
    if (starts_with(at, file->length, "PK\3\4", 4) || starts_with(at, file->length, "\xD0\xCF\x11\xE0", 4))
        return (encoding_fault){"this file is a workbook, whatever its name; " SAVE_SHEET, 1};
    for (size_t size; *at && (size = wits_utf8_read(at, &(uint32_t){0}));)
        at += size;
    if (at == file->text + file->length)
        return (encoding_fault){0};
    return (encoding_fault){*at ? "this line is not valid UTF-8; " SAVE_SHEET
                                : "this line holds a NUL byte, so the file is half written or not UTF-8; " SAVE_SHEET,
                            wits_encoding_line_at(file->text, at)};
}

bool wits_encoding_decode(arena *pool, const char *bytes, size_t length, script_file *file, encoding_fault *fault)
{
    *fault = (encoding_fault){unreadable_format(bytes, length), 1};
    bool utf16 = starts_with(bytes, length, "\xFF\xFE", 2) || starts_with(bytes, length, "\xFE\xFF", 2);
    char *characters = utf16 ? wits_arena_alloc(pool, length / 2, 3) : wits_arena_copy_text(pool, bytes, length);
    if (!characters)
        return false;
    if (utf16)
        length = (size_t)(wits_utf8_from_utf16(characters, (const unsigned char *)bytes + 2, length - 2,
                                               bytes[0] == '\xFE') -
                          characters);

    size_t skipped = starts_with(characters, length, "\xEF\xBB\xBF", 3) ? 3 : 0;
    if (characters[skipped] == '#' && !file->sheet)
        skipped += strcspn(characters + skipped, "\r\n");
    file->text = characters + skipped;
    file->length = length - skipped;
    if (file->sheet) {
        *fault = fault->reason ? *fault : check_sheet(file);
        return true;
    }

    const char *first = file->text + strspn(file->text, "\r\n");
    if (first[0] == '\x1B')
        fault->reason = first[1] == 'L' ? "this file is compiled bytecode, and only source text is loaded"
                                        : "this file starts with an escape character, as a terminal's colours do";
    if (!fault->reason)
        *fault = check_characters(characters + skipped, file->length);
    return true;
}
