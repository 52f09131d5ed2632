/* A level file as text: its encoding, its lines, and naming a character that does not belong. */
#include "level/reader.h"

#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    NO_BREAK_SPACE = 0xA0,
    END_OF_FILE_MARK = 0x1A /* that DOS tools leave as the last byte */
};

static bool starts_with(const unsigned char *bytes, size_t length, const char *mark, size_t mark_length)
{
    return length >= mark_length && memcmp(bytes, mark, mark_length) == 0;
}

/* Takes the marks off the start and the end of a file. */
static void trim(char *text, size_t length)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (length > 0 && text[length - 1] == END_OF_FILE_MARK)
        text[--length] = '\0';
    size_t start = 0;
    while (strncmp(text + start, byte_order_mark, strlen(byte_order_mark)) == 0)
        start += strlen(byte_order_mark);
    memmove(text, text + start, length - start + 1);
}

int level_count_lines(const char *text, const char *end)
{
    int count = 0;
    for (; *text && text != end; text++)
        count += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return count;
}

void level_tidy(char *text)
{
    char *end = text;
    for (const char *next = text; *next;) {
        uint32_t code = (unsigned char)*next;
        size_t size = code < 0x80 ? 1 : wits_utf8_read(next, &code);
        if (size > 0 && code == NO_BREAK_SPACE) {
            *end++ = ' ';
            next += size;
        } else if (size > 0 && code == 0xFEFF)
            next += size;
        else
            *end++ = *next++;
    }
    *end = '\0';
}

char *level_decode(const level_reader *reader, const unsigned char *bytes, size_t length)
{
    if (starts_with(bytes, length, "\xFF\xFE\0\0", 4) || starts_with(bytes, length, "\0\0\xFE\xFF", 4)) {
        level_fail(reader, WITS_INVALID, 1, "the file is UTF-32; save it as UTF-8");
        return NULL;
    }
    bool little_endian = starts_with(bytes, length, "\xFF\xFE", 2) || (length >= 2 && bytes[0] && !bytes[1]);
    bool big_endian = starts_with(bytes, length, "\xFE\xFF", 2) || (length >= 2 && !bytes[0] && bytes[1]);
    bool wide = little_endian || big_endian;
    char *text = malloc((wide ? length / 2 * 3 : length) + 1);
    if (!text) {
        level_out_of_memory(reader);
        return NULL;
    }
    if (!wide && length > 0)
        memcpy(text, bytes, length);
    char *end = wide ? wits_utf8_from_utf16(text, bytes, length, !little_endian) : text + length;
    *end = '\0';
    if (text + strlen(text) == end && !(wide && length % 2)) {
        trim(text, (size_t)(end - text));
        return text;
    }
    int line = 1 + level_count_lines(text, end);
    level_fail(reader, WITS_INVALID, line, "%s",
               text + strlen(text) == end ? "the file is UTF-16 but ends in half a character"
                                          : "the file is not text (it holds a zero byte), so it is not a level");
    free(text);
    return NULL;
}

bool level_next_line(const level_reader *reader, level_line *line)
{
    const char *text = line->rest ? line->rest : reader->text;
    if (!*text)
        return false;
    size_t length = strcspn(text, "\r\n");
    const char *rest = text + length;
    rest += *rest == '\r';
    rest += *rest == '\n';
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    *line = (level_line){text, length, line->number + 1, rest};
    return true;
}

bool level_refuse_character(const level_reader *reader, const level_line *line, size_t offset, const char *why)
{
    const char *text = line->text + offset;
    size_t column = offset + 1;
    uint32_t code = 0;
    int size = (int)wits_utf8_read(text, &code);
    if (size == 0)
        return level_fail(reader, WITS_INVALID, line->number, "byte 0x%02X in column %zu %s", (unsigned char)*text,
                          column, why);
    if (code == '\t')
        return level_fail(reader, WITS_INVALID, line->number, "the tab in column %zu %s", column, why);
    if (utf8_is_control(code))
        return level_fail(reader, WITS_INVALID, line->number, "control character U+%04X in column %zu %s",
                          (unsigned)code, column, why);
    return level_fail(reader, WITS_INVALID, line->number, "\"%.*s\" (U+%04X) in column %zu %s", size, text,
                      (unsigned)code, column, why);
}
