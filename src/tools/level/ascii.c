/* ASCII levels: one character for each cell. A short row is filled with floor, which is how it looks in an editor. */
#include "level/reader.h"

#include <stdio.h>
#include <string.h>

enum {
    /* Prose and code are mostly markers, and of many kinds. A level with no more than these may be nothing else. */
    FEW_MARKERS = 64,
    FEW_KINDS = 12
};

/* In the order of wits_terrain. */
static const char symbols[] = ".#=~|:/+%";

char level_terrain_symbol(wits_terrain terrain)
{
    if ((size_t)terrain >= strlen(symbols))
        return '?';
    return symbols[terrain];
}

static bool terrain_of(char symbol, wits_terrain *terrain)
{
    const char *found = strchr(symbols, symbol);
    if (found)
        *terrain = (wits_terrain)(found - symbols);
    else
        *terrain = symbol == '-' ? WITS_TERRAIN_WINDOW : WITS_TERRAIN_FLOOR;
    return found || symbol == '-' || symbol == ' ';
}

static bool check_characters(const level_reader *reader, const level_line *line)
{
    for (size_t i = 0; i < line->length; i++) {
        unsigned char byte = (unsigned char)line->text[i];
        if (byte == '\t')
            return level_refuse_character(reader, line, i, "has no set width; use spaces or dots");
        if (byte < ' ' || byte > '~')
            return level_refuse_character(reader, line, i, "cannot be a cell; use printable ASCII characters");
    }
    return true;
}

/* Blank lines before the first row and after the last are not part of the level. */
typedef struct level_extent {
    int first_line, last_line, widest_line;
    size_t width;
    size_t markers, terrain; /* characters; a space is neither */
    size_t kinds;
    bool has_kind['~' + 1];
} level_extent;

static bool measure(const level_reader *reader, level_extent *extent)
{
    for (level_line line = {0}; level_next_line(reader, &line);) {
        if (line.length == 0)
            continue;
        if (!check_characters(reader, &line))
            return false;
        if (!extent->first_line)
            extent->first_line = line.number;
        extent->last_line = line.number;
        for (size_t i = 0; i < line.length; i++) {
            bool is_terrain = terrain_of(line.text[i], &(wits_terrain){0});
            extent->markers += !is_terrain;
            extent->kinds += !is_terrain && !extent->has_kind[(unsigned char)line.text[i]];
            extent->has_kind[(unsigned char)line.text[i]] = true;
            extent->terrain += is_terrain && line.text[i] != ' ';
        }
        if (line.length > extent->width) {
            extent->width = line.length;
            extent->widest_line = line.number;
        }
    }
    if (extent->markers > FEW_MARKERS && extent->kinds > FEW_KINDS && extent->markers > 2 * extent->terrain)
        return level_fail(reader, WITS_INVALID, extent->first_line,
                          "this looks like text, not a level: it has over twice as many markers as walls and dots");
    return extent->first_line || level_fail(reader, WITS_INVALID, 1, "the level is empty");
}

/* `seen` counts the markers of each character so far. */
static bool read_row(level_reader *reader, const level_line *line, int32_t y, unsigned *seen)
{
    for (size_t x = 0; x < line->length; x++) {
        wits_cell cell = {(int32_t)x, y};
        wits_terrain terrain = WITS_TERRAIN_FLOOR;
        if (terrain_of(line->text[x], &terrain)) {
            wits_grid_set_terrain(reader->loaded->grid, cell, terrain);
            continue;
        }
        const char kind[] = {line->text[x], '\0'};
        char name[16];
        (void)snprintf(name, sizeof name, "%s%u", kind, ++seen[(unsigned char)kind[0]]);
        level_object *marker = level_add_object(reader, kind, name, line->number);
        if (!marker)
            return false;
        marker->cell = cell;
        marker->position = wits_grid_center(reader->loaded->grid, cell);
    }
    return true;
}

bool level_read_ascii(level_reader *reader)
{
    level_extent extent = {0};
    if (!measure(reader, &extent))
        return false;
    int height = extent.last_line - extent.first_line + 1;
    int blamed_line = extent.width > WITS_GRID_MAX_SIDE ? extent.widest_line : extent.last_line;
    if (!level_make_grid(reader, blamed_line, extent.width, (size_t)height))
        return false;
    unsigned seen['~' + 1] = {0};
    for (level_line line = {0}; level_next_line(reader, &line);)
        if (!read_row(reader, &line, line.number - extent.first_line, seen))
            return false;
    return true;
}
