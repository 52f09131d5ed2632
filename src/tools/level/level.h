/* Levels: a file read into a grid and a list of objects. Line 1 of a map is row 0, so y grows down the page.
 *
 * In an ASCII level these are terrain, and any other character is a marker that stands on floor:
 *
 *     #  wall         . or space  floor        =  low cover      ~  pit or water
 *     +  closed door  /  open door             %  locked door
 *     |  or -  window                          :  open window
 *
 * In a Tiled map one tile is one cell, and docs/tools/levels.md says what makes terrain. */
#ifndef WITS_LEVEL_LEVEL_H
#define WITS_LEVEL_LEVEL_H

#include <wits/grid.h>

enum {
    LEVEL_MAX_BYTES = 64 * 1024 * 1024,
    LEVEL_MAX_OBJECTS = 100000
};

typedef enum level_format {
    LEVEL_ASCII,
    LEVEL_MOVING_AI,
    LEVEL_TILED_XML,
    LEVEL_TILED_JSON
} level_format;

typedef enum level_property_type {
    LEVEL_TEXT, /* colours and file names too */
    LEVEL_NUMBER,
    LEVEL_BOOLEAN,
    LEVEL_REFERENCE /* to an object, by its id */
} level_property_type;

typedef struct level_property {
    char *name; /* a member of a class-typed property is "outer.inner" */
    level_property_type type;
    char *text;    /* the value as it was written, whatever its type */
    double number; /* of a number; 0 or 1 for a boolean; the id of a reference, or 0 if it is not set */
} level_property;

typedef enum level_shape {
    LEVEL_POINT, /* a marker is one */
    LEVEL_RECTANGLE,
    LEVEL_ELLIPSE,
    LEVEL_POLYGON,
    LEVEL_POLYLINE,
    LEVEL_TILE,
    LEVEL_LABEL, /* a text object; its words are the property "text" */
    LEVEL_CAPSULE
} level_shape;

/* Lengths are in metres, and positions are on the grid's floor. No string is NULL. */
typedef struct level_object {
    char *kind;         /* its class, or else its template's or its tile's, or ""; of a marker, its character */
    char *name;         /* may be "" or shared; of a marker, its character and its place among its kind: "g1", "g2" */
    wits_cell cell;     /* under its position, or (-1, -1) when that is off the grid */
    wits_vec3 position; /* its middle; of a polygon or polyline, the middle of the box around it */
    int line;           /* in the level's own file, from 1 */
    level_property *properties; /* its own, then those of its template and of its tile; no name is there twice */
    size_t property_count;      /* a marker has none */
    uint32_t id;                /* Tiled's; 0 for a marker */
    const char *layer;          /* the name of its layer; "" for a marker */
    level_shape shape;
    double width, height; /* before it is rotated; 0 for a point */
    double rotation;      /* degrees, clockwise on the page; 0 for a marker */
    wits_vec3 facing;     /* of unit length: +x, turned by the rotation */
    wits_vec3 *points;    /* of a polygon or a polyline, rotated and in place */
    size_t point_count;
    bool is_flipped; /* a tile object that is mirrored */
    /* Whether it has been drawn into the grid, as `terrain`. That is so when its class or its "terrain" property names
     * one ("wall", "door", "window", ...), or it is a shape without a class in a layer of terrain. */
    bool is_terrain;
    wits_terrain terrain;
} level_object;

typedef enum level_layer_type {
    LEVEL_TILE_LAYER,
    LEVEL_OBJECT_LAYER,
    LEVEL_IMAGE_LAYER,
    LEVEL_GROUP
} level_layer_type;

typedef struct level_layer {
    char *name;
    level_layer_type type;
    int line;
    int depth;      /* the number of groups around it */
    size_t count;   /* of its objects, or of its cells that hold a tile */
    size_t flipped; /* how many of those are mirrored or turned tiles */
    bool is_terrain;
    wits_terrain terrain; /* of whatever in it does not name its own */
} level_layer;

typedef enum level_file_role {
    LEVEL_MAP_FILE,
    LEVEL_TILESET_FILE,
    LEVEL_TEMPLATE_FILE
} level_file_role;

typedef struct level_file {
    char *path; /* as it was opened */
    level_file_role role;
} level_file;

/* Owns everything that it points to. Doors and windows are terrain in the grid. */
typedef struct level {
    level_format format;
    wits_grid *grid;
    level_object *objects; /* in reading order */
    size_t object_count;
    level_layer *layers; /* of a Tiled map, from the bottom up; a group comes before what is in it */
    size_t layer_count;
    level_file *files; /* each file that was read, once; the first is the level's own */
    size_t file_count;
    /* Tiled's column and row for cell (0, 0). Only an infinite map has another than (0, 0). Cells and positions already
     * allow for it, so when it changes between two readings everything has moved by the difference. */
    wits_cell origin;
} level;

/* Says that a layer of tiles or objects, or all in a group, is a terrain. */
typedef struct level_layer_rule {
    const char *name;
    wits_terrain terrain;
} level_layer_rule;

/* A zeroed one gives the defaults. */
typedef struct level_options {
    const wits_grid_config *grid; /* all but the width and height; may be NULL */
    /* With none, layers are told by their names, such as "walls" or "collision". A rule for a layer that a Tiled map
     * lacks is an error, with the nearest spelling. The other formats have no layers, and ignore the rules. */
    const level_layer_rule *layers;
    size_t layer_count;
    void *user; /* passed to the two below, either of which may be NULL */
    /* Called just before each file is opened. A level that fails to load has no `files`, but this callback has been
     * given the missing or broken one. */
    void (*opening)(void *user, const char *path);
    /* Stands in for the disk for tilesets and templates: gives bytes that last until its next call, or NULL. */
    const void *(*read)(void *user, const char *path, size_t *length);
} level_options;

/* Reads a file, telling its format from its content. `options` may be NULL. On failure `loaded` is left empty and the
 * message is "file:line: cause", or "file: cause". */
bool level_load_with(level *loaded, const char *path, const level_options *options, wits_error *error);
/* The same from memory. `name` stands for the file in messages, and tilesets and templates are found from it. */
bool level_parse_with(level *loaded, const char *name, const void *bytes, size_t length, const level_options *options,
                      wits_error *error);
/* The same two with no option but the grid's, which may be NULL. */
bool level_load(level *loaded, const char *path, const wits_grid_config *config, wits_error *error);
bool level_parse(level *loaded, const char *name, const void *bytes, size_t length, const wits_grid_config *config,
                 wits_error *error);
/* An empty level is allowed. */
void level_dispose(level *loaded);

/* NULL when there is none. */
const level_property *level_find_property(const level_object *object, const char *name);
const level_object *level_find_object(const level *loaded, uint32_t id);

/* "ascii", "movingai", "tmx" or "tmj". */
const char *level_format_name(level_format format);
/* "point", "rectangle", "ellipse", "polygon", "polyline", "tile", "text" or "capsule". */
const char *level_shape_name(level_shape shape);
/* "floor", "wall", "low_cover", "pit", "window", "open_window", "open_door", "closed_door" or "locked_door"; NULL for
 * a value past the last. */
const char *level_terrain_name(wits_terrain terrain);
/* Takes those names, "door" for a closed one and "collision" for a wall: in either case, in the plural, and with a
 * space, a hyphen or nothing for the underscore. */
bool level_terrain_named(const char *name, wits_terrain *terrain);
/* The character that an ASCII level uses for a terrain. */
char level_terrain_symbol(wits_terrain terrain);

#endif
