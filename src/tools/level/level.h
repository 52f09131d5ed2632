/* Levels: a file read into a grid and a list of objects. Line 1 of a map is row 0, so y grows down the page.
 *
 * In an ASCII level these are terrain, and any other character is a marker that stands on floor:
 *
 *     #  wall         . or space  floor        =  low cover      ~  pit or water
 *     +  closed door  /  open door             %  locked door
 *     |  or -  window                          :  open window */
#ifndef WITS_LEVEL_LEVEL_H
#define WITS_LEVEL_LEVEL_H

#include <wits/grid.h>

enum {
    LEVEL_MAX_BYTES = 64 * 1024 * 1024,
    LEVEL_MAX_OBJECTS = 100000
};

typedef enum level_format {
    LEVEL_ASCII,
    LEVEL_MOVING_AI
} level_format;

typedef enum level_property_type {
    LEVEL_TEXT,
    LEVEL_NUMBER,
    LEVEL_BOOLEAN
} level_property_type;

typedef struct level_property {
    char *name;
    level_property_type type;
    char *text;    /* the value as it was written, whatever its type */
    double number; /* of a number; 0 or 1 for a boolean */
} level_property;

typedef struct level_object {
    char *kind; /* of a marker, its character */
    char *name; /* of a marker, its character and its place among those of its kind: "g1", "g2" */
    wits_cell cell;
    wits_vec3 position; /* metres, on the floor */
    int line;           /* in the file, from 1 */
    level_property *properties;
    size_t property_count; /* a marker has none */
} level_object;

/* Owns everything that it points to. Doors and windows are terrain in the grid, not objects. */
typedef struct level {
    level_format format;
    wits_grid *grid;
    level_object *objects; /* in reading order */
    size_t object_count;
} level;

/* Reads a file, telling its format from its content. `config` gives all but the grid's width and height, and may be
 * NULL. On failure `loaded` is left empty and the message is "file:line: cause", or "file: cause". */
bool level_load(level *loaded, const char *path, const wits_grid_config *config, wits_error *error);
/* The same from memory. `name` stands for the file in messages. */
bool level_parse(level *loaded, const char *name, const void *bytes, size_t length, const wits_grid_config *config,
                 wits_error *error);
/* An empty level is allowed. */
void level_dispose(level *loaded);

/* "ascii" or "movingai". */
const char *level_format_name(level_format format);
/* The character that an ASCII level uses for a terrain. */
char level_terrain_symbol(wits_terrain terrain);

#endif
