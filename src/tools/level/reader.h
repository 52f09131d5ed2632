/* What the readers of each level format share. */
#ifndef WITS_LEVEL_READER_H
#define WITS_LEVEL_READER_H

#include "level/level.h"
#include "support/array.h"

enum {
    LEVEL_MAX_CAUSE = 520 /* bytes of a message after its file and line */
};

typedef struct level_reader {
    level *loaded;
    const char *name;
    level_options options;
    wits_grid_config config;
    wits_error *error;
    const char *text; /* UTF-8 without a byte order mark; it holds no zero byte but the one that ends it */
    uint32_t object_capacity, file_capacity;
} level_reader;

/* One line of the text, without its ending or the blanks before that. A zeroed one comes before the first. */
typedef struct level_line {
    const char *text;
    size_t length;
    int number;
    const char *rest; /* the text after it */
} level_line;

/* Moves to the next line, however it ends. False after the last. */
bool level_next_line(const level_reader *reader, level_line *line);

/* The number of line endings from `text` up to `end`, or to its own end. */
int level_count_lines(const char *text, const char *end);
/* Drops stray byte order marks and makes no-break spaces, which text pasted from a web page has, plain ones. */
void level_tidy(char *text);
/* For the caller to free; NULL when out of memory. */
char *level_copy_text(const char *text);

/* Writes "file:line: cause", or "file: cause" for line 0, and gives false. */
bool level_fail(const level_reader *reader, wits_status status, int line, const char *format, ...);
bool level_out_of_memory(const level_reader *reader);
/* Names the character at `offset` in a line and its column, says why it cannot be there, and gives false. */
bool level_refuse_character(const level_reader *reader, const level_line *line, size_t offset, const char *why);

/* These fail as level_fail does. */

/* Decodes a file's bytes into text that the caller frees; or gives NULL. */
char *level_decode(const level_reader *reader, const unsigned char *bytes, size_t length);
bool level_make_grid(level_reader *reader, int line, size_t width, size_t height);
bool level_add_file(level_reader *reader, const char *path, level_file_role role);
/* A point that faces +x, with copies of the kind and the name, for the caller to place; or NULL. */
level_object *level_add_object(level_reader *reader, const char *kind, const char *name, int line);

bool level_read_ascii(level_reader *reader);
bool level_is_moving_ai(const level_reader *reader);
bool level_read_moving_ai(level_reader *reader);
bool level_read_tiled(level_reader *reader);

#endif
