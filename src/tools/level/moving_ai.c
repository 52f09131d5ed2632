/* The .map files of the Moving AI path-finding benchmarks: a header, the word "map", and a row of cells to a line. */
#include "level/reader.h"

#include "support/utf8.h"

#include <string.h>

static void skip_blanks(level_line *line)
{
    for (; line->length > 0 && (*line->text == ' ' || *line->text == '\t'); line->length--)
        line->text++;
}

/* Takes a word in either case from the start of a line, with the blanks around it. `word` is lower-case letters. */
static bool take_word(level_line *line, const char *word)
{
    level_line rest = *line;
    skip_blanks(&rest);
    for (; *word; word++, rest.text++, rest.length--)
        if (rest.length == 0 || (*rest.text | ('a' - 'A')) != *word)
            return false;
    size_t before = rest.length;
    skip_blanks(&rest);
    if (before > 0 && rest.length == before)
        return false;
    *line = rest;
    return true;
}

static bool next_filled_line(const level_reader *reader, level_line *line)
{
    while (level_next_line(reader, line))
        if (line->length > 0)
            return true;
    return false;
}

/* A title above the header must not turn the file into an ASCII level, so any line may give it away. */
bool level_is_moving_ai(const level_reader *reader)
{
    level_line line = {0};
    for (int filled = 0; next_filled_line(reader, &line); filled++) {
        if (take_word(&line, "type") && (filled == 0 || take_word(&line, "octile")))
            return true;
        if ((take_word(&line, "height") || take_word(&line, "width")) && line.length > 0 && *line.text >= '0' &&
            *line.text <= '9')
            return true;
    }
    return false;
}

static int quoted_length(const level_line *line)
{
    return (int)(line->length <= 40 ? line->length : wits_utf8_whole(line->text, 40));
}

static bool read_side(const level_reader *reader, const level_line *line, const char *name, size_t *side)
{
    if (*side)
        return level_fail(reader, WITS_INVALID, line->number, "the %s is given twice", name);
    size_t digits = strspn(line->text, "0123456789");
    for (size_t i = 0; i < digits && *side <= WITS_GRID_MAX_SIDE; i++)
        *side = *side * 10 + (size_t)(line->text[i] - '0');
    if (digits == line->length && *side >= 1 && *side <= WITS_GRID_MAX_SIDE)
        return true;
    return level_fail(reader, *side > WITS_GRID_MAX_SIDE ? WITS_LIMIT : WITS_INVALID, line->number,
                      "the %s must be a whole number from 1 to %d, not \"%.*s\"", name, WITS_GRID_MAX_SIDE,
                      quoted_length(line), line->text);
}

static bool read_header_line(const level_reader *reader, level_line line, size_t *width, size_t *height)
{
    if (take_word(&line, "width"))
        return read_side(reader, &line, "width", width);
    if (take_word(&line, "height"))
        return read_side(reader, &line, "height", height);
    if (!take_word(&line, "type"))
        return level_fail(reader, WITS_INVALID, line.number,
                          "a Moving AI header has \"type\", \"height\", \"width\" and \"map\", not \"%.*s\"",
                          quoted_length(&line), line.text);
    return take_word(&line, "octile") ||
           level_fail(reader, WITS_INVALID, line.number, "the type must be \"octile\", not \"%.*s\"",
                      quoted_length(&line), line.text);
}

/* Leaves `line` at the word "map". */
static bool read_header(level_reader *reader, level_line *line)
{
    size_t width = 0;
    size_t height = 0;
    while (next_filled_line(reader, line)) {
        if (!take_word(line, "map")) {
            if (!read_header_line(reader, *line, &width, &height))
                return false;
        } else if (width && height)
            return level_make_grid(reader, line->number, width, height);
        else
            return level_fail(reader, WITS_INVALID, line->number, "the header gives no %s", width ? "height" : "width");
    }
    return level_fail(reader, WITS_INVALID, line->number, "the file ends before the line \"map\"");
}

static bool read_row(const level_reader *reader, level_line line, int32_t y)
{
    wits_grid *grid = reader->loaded->grid;
    const level_line whole = line;
    skip_blanks(&line);
    size_t known = strspn(line.text, ".GS@OTW");
    if (known < line.length)
        return level_refuse_character(reader, &whole, (size_t)(line.text - whole.text) + known,
                                      "is not Moving AI terrain (one of . G S @ O T W)");
    if (line.length != (size_t)wits_grid_width(grid))
        return level_fail(reader, WITS_INVALID, line.number, "the row has %zu cells, but the header's width is %d",
                          line.length, (int)wits_grid_width(grid));
    for (int32_t x = 0; x < wits_grid_width(grid); x++) {
        char symbol = line.text[x];
        if (symbol != '.' && symbol != 'G' && symbol != 'S')
            wits_grid_set_terrain(grid, wits_cell_of(x, y), symbol == 'W' ? WITS_TERRAIN_PIT : WITS_TERRAIN_WALL);
    }
    return true;
}

bool level_read_moving_ai(level_reader *reader)
{
    level_line line = {0};
    if (!read_header(reader, &line))
        return false;
    int height = (int)wits_grid_height(reader->loaded->grid);
    for (int y = 0; y < height; y++) {
        if (!next_filled_line(reader, &line))
            return level_fail(reader, WITS_INVALID, line.number,
                              "the file ends after %d rows, but the header's height is %d", y, height);
        if (!read_row(reader, line, y))
            return false;
    }
    return !next_filled_line(reader, &line) ||
           level_fail(reader, WITS_INVALID, line.number, "there are more rows than the header's height of %d", height);
}
