/* A screenful of coloured characters, of which only the rows that changed are sent to the terminal. */
#ifndef WITS_CLI_RUNNING_CANVAS_H
#define WITS_CLI_RUNNING_CANVAS_H

#include <stdbool.h>
#include <stdio.h>

enum {
    CANVAS_COLUMNS = 320,
    CANVAS_ROWS = 120
};

typedef enum ink {
    INK_PLAIN,
    INK_DIM,
    INK_BOLD,
    INK_WALL,
    INK_RED,
    INK_GREEN,
    INK_YELLOW,
    INK_BLUE,
    INK_MAGENTA,
    INK_CYAN,
    INK_INVERSE,
    INK_SPEECH,
    INK_GOOD_NEWS,
    INK_BAD_NEWS
} ink;

typedef struct glyph {
    char bytes[4]; /* of one UTF-8 character, padded with zeros */
    unsigned char ink;
} glyph;

typedef struct panel {
    int x, y, width, height;
} panel;

typedef struct canvas {
    int columns, rows;
    bool has_colour;
    bool is_stale; /* the screen shows something else than `shown` */
    glyph drawn[CANVAS_ROWS][CANVAS_COLUMNS], shown[CANVAS_ROWS][CANVAS_COLUMNS];
} canvas;

void canvas_clear(canvas *page, int columns, int rows);
/* Writes one line at a spot within a panel, cut to fit. Returns the column after it. */
int canvas_write(canvas *page, panel within, int x, int y, ink colour, const char *text);
/* Writes lines, broken between words, from row `y` of a panel. Returns the row after them. */
int canvas_wrap(canvas *page, panel within, int y, ink colour, const char *text);
/* Fills a panel's row with spaces. */
void canvas_bar(canvas *page, panel within, int y, ink colour);
void canvas_show(canvas *page, FILE *out);

#endif
