/* A screenful of coloured characters. */
#include "cli/running/canvas.h"

#include "support/utf8.h"

#include <string.h>

/* ANSI attributes for each ink: with colour, and without. */
static const char *const attributes[][2] = {
    [INK_PLAIN] = {"0", "0"},
    [INK_DIM] = {"0;2", "0;2"},
    [INK_BOLD] = {"0;1", "0;1"},
    [INK_WALL] = {"0;90;100", "0"},
    [INK_RED] = {"0;1;31", "0;1"},
    [INK_GREEN] = {"0;1;32", "0;1"},
    [INK_YELLOW] = {"0;33", "0"},
    [INK_BLUE] = {"0;1;34", "0"},
    [INK_MAGENTA] = {"0;1;35", "0;1"},
    [INK_CYAN] = {"0;36", "0"},
    [INK_INVERSE] = {"0;7", "0;7"},
    [INK_SPEECH] = {"0;30;47", "0;7"},
    [INK_GOOD_NEWS] = {"0;30;42", "0;7"},
    [INK_BAD_NEWS] = {"0;1;37;41", "0;1;7"},
};

void canvas_clear(canvas *page, int columns, int rows)
{
    columns = columns < CANVAS_COLUMNS ? columns : CANVAS_COLUMNS;
    rows = rows < CANVAS_ROWS ? rows : CANVAS_ROWS;
    page->is_stale |= columns != page->columns || rows != page->rows;
    page->columns = columns;
    page->rows = rows;
    for (int y = 0; y < rows; y++)
        canvas_bar(page, (panel){0, 0, columns, rows}, y, INK_PLAIN);
}

static void put(canvas *page, panel within, int x, int y, glyph mark)
{
    bool is_inside = x >= 0 && y >= 0 && x < within.width && y < within.height;
    x += within.x;
    y += within.y;
    if (is_inside && x >= 0 && y >= 0 && x < page->columns && y < page->rows)
        page->drawn[y][x] = mark;
}

void canvas_bar(canvas *page, panel within, int y, ink colour)
{
    for (int x = 0; x < within.width; x++)
        put(page, within, x, y, (glyph){" ", (unsigned char)colour});
}

static int write_part(canvas *page, panel within, int x, int y, ink colour, const char *text, const char *end)
{
    while (text < end) {
        char character[sizeof(glyph)] = {*text++};
        glyph mark = {.ink = (unsigned char)colour};
        for (size_t i = 1; i < sizeof mark.bytes && text < end && utf8_continues(*text); i++)
            character[i] = *text++;
        memcpy(mark.bytes, character, wits_utf8_clean(character, ""));
        put(page, within, x++, y, mark);
    }
    return x;
}

int canvas_write(canvas *page, panel within, int x, int y, ink colour, const char *text)
{
    return write_part(page, within, x, y, colour, text, text + strlen(text));
}

int canvas_wrap(canvas *page, panel within, int y, ink colour, const char *text)
{
    while (*text && y < within.height) {
        const char *end = text;
        const char *last_space = NULL;
        for (int used = 0; *end && *end != '\n' && (used < within.width || end == text); used++) {
            last_space = *end == ' ' && used > 0 ? end : last_space;
            for (end++; utf8_continues(*end);)
                end++;
        }
        if (*end && *end != '\n' && *end != ' ' && last_space)
            end = last_space;
        write_part(page, within, 0, y++, colour, text, end);
        text = end + (*end == '\n' || *end == ' ');
    }
    return y;
}

void canvas_show(canvas *page, FILE *out)
{
    for (int y = 0; y < page->rows; y++) {
        size_t size = (size_t)page->columns * sizeof(glyph);
        if (!page->is_stale && memcmp(page->drawn[y], page->shown[y], size) == 0)
            continue;
        memcpy(page->shown[y], page->drawn[y], size);
        fprintf(out, "\033[%d;1H", y + 1);
        for (int x = 0; x < page->columns; x++) {
            const glyph *mark = &page->drawn[y][x];
            if (x == 0 || mark->ink != mark[-1].ink)
                fprintf(out, "\033[%sm", attributes[mark->ink][!page->has_colour]);
            fprintf(out, "%.4s", mark->bytes);
        }
    }
    page->is_stale = false;
    fflush(out);
}
