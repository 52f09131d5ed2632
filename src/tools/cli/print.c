/* Printing text safely. */
#include "cli/print.h"

#include "support/text.h"
#include "support/utf8.h"

#include <string.h>

/* The format is applied up to each of its newlines in turn, and what is new each time is one line. */
int print_list(FILE *out, const char *format, va_list values)
{
    text start = {0};
    text words = {0};
    size_t printed = 0;
    for (const char *rest = format; *rest && !start.failed && !words.failed;) {
        rest += strcspn(rest, "\n");
        wits_text_clear(&start);
        wits_text_add_bytes(&start, format, (size_t)(rest - format));
        wits_text_clear(&words);
        va_list again;
        va_copy(again, values);
        wits_text_add_list(&words, text_string(&start), again);
        va_end(again);
        if (words.length > printed)
            fwrite(words.characters + printed, 1, wits_utf8_clean(words.characters + printed, ""), out);
        printed = words.length + (*rest == '\n');
        if (*rest == '\n')
            fputc(*rest++, out);
    }
    wits_text_dispose(&start);
    wits_text_dispose(&words);
    return (int)printed;
}

int print(FILE *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = print_list(out, format, values);
    va_end(values);
    return length;
}

void print_lines(FILE *out, const char *margin, const char *lines)
{
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        print(out, "%s%.*s\n", margin, (int)length, lines);
        lines += length + (lines[length] != '\0');
    }
}
