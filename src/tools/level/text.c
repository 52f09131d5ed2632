/* A level file as text: its encoding, its lines, and naming a character that does not belong. */
#include "level/reader.h"

#include <stdlib.h>
#include <string.h>

enum {
    NO_BREAK_SPACE = 0xA0,
    END_OF_FILE_MARK = 0x1A /* that DOS tools leave as the last byte */
};

static char *write_utf8(char *end, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (char)(leads[more] | code >> (6 * more));
    while (more-- > 0)
        *end++ = (char)(0x80 | (code >> (6 * more) & 0x3F));
    return end;
}

/* The number of bytes in the character at the start of `text`, or 0 if that is not UTF-8. */
static int read_utf8(const char *text, uint32_t *code)
{
    const unsigned char *bytes = (const unsigned char *)text;
    int more = (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    *code = more ? bytes[0] & (0x3FU >> more) : bytes[0];
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    char again[8];
    bool is_character = *code <= 0x10FFFF && (*code < 0xD800 || *code > 0xDFFF);
    return is_character && write_utf8(again, *code) == again + more + 1 && again[0] == text[0] ? more + 1 : 0;
}

/* `high` is which byte of each pair is the more significant. */
static char *write_utf16(char *end, const unsigned char *bytes, size_t length, size_t high)
{
    for (size_t i = 0; i + 1 < length; i += 2) {
        uint32_t code = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
        if ((code & 0xFC00) == 0xD800 && i + 3 < length && (bytes[i + 2 + high] & 0xFC) == 0xDC) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (bytes[i + high] & 3U) << 8 | bytes[i + 1 - high]);
        }
        end = write_utf8(end, code);
    }
    return end;
}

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
        int size = code < 0x80 ? 1 : read_utf8(next, &code);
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
    char *end = wide ? write_utf16(text, bytes, length, little_endian ? 1 : 0) : text + length;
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
    int size = read_utf8(text, &code);
    if (size == 0)
        return level_fail(reader, WITS_INVALID, line->number, "byte 0x%02X in column %zu %s", (unsigned char)*text,
                          column, why);
    if (code == '\t')
        return level_fail(reader, WITS_INVALID, line->number, "the tab in column %zu %s", column, why);
    if (code < ' ' || (code >= 0x7F && code < NO_BREAK_SPACE))
        return level_fail(reader, WITS_INVALID, line->number, "control character U+%04X in column %zu %s",
                          (unsigned)code, column, why);
    return level_fail(reader, WITS_INVALID, line->number, "\"%.*s\" (U+%04X) in column %zu %s", size, text,
                      (unsigned)code, column, why);
}
