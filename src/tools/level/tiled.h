/* What the parts of the Tiled reader share. A function that gives false or NULL has written the reason.
 *
 * A map is read in two passes. The first walks its layers, lists its objects and notes what is to be painted; only
 * then is the size of an infinite map known. The second makes the grid and paints it, from the bottom layer up. */
#ifndef WITS_LEVEL_TILED_H
#define WITS_LEVEL_TILED_H

#include "level/tree.h"

enum {
    TILED_MAX_FILES = 1024,
    TILED_MAX_PATH = 1024,
    TILED_MAX_PROPERTIES = 256,                /* of one object, tile or layer */
    TILED_MAX_CELLS = 64 * 1024 * 1024,        /* of all tile layers, and under all shapes that are terrain */
    TILED_MAX_OBJECT_BYTES = 128 * 1024 * 1024 /* of names, properties and points, with all that is inherited */
};

/* The top four bits of a tile's number say how it is mirrored and turned. */
#define TILED_FLIP_BITS 0xF0000000U

typedef struct tiled_point {
    double x, y;
} tiled_point;

/* The texts are the store's. */
typedef struct tiled_properties {
    level_property *items;
    size_t count;
    /* The names as Tiled has them, before classes and lists are flattened; an empty one of those has no item. */
    const char **names;
    size_t name_count;
    const char **item_names; /* for each item, the one of those that it belongs to; NULL if each is its own */
} tiled_properties;

typedef enum tiled_claim {
    TILED_NOTHING,
    TILED_SOLID, /* a wall, unless its layer is another terrain */
    TILED_NAMED
} tiled_claim;

/* What a tile, an object or a layer says about terrain. */
typedef struct tiled_meaning {
    tiled_claim claim;
    wits_terrain terrain;
} tiled_meaning;

typedef struct tiled_tile {
    uint32_t id;
    const char *kind;
    tiled_point size; /* pixels */
    tiled_properties properties;
    tiled_meaning meaning;
} tiled_tile;

typedef struct tiled_tileset {
    tiled_tile plain;  /* stands for each tile that is not listed */
    tiled_tile *tiles; /* by id */
    size_t tile_count;
    tiled_point anchor; /* of its tile objects, as a share of their width and height from the top left */
    tiled_point offset; /* pixels */
} tiled_tileset;

typedef struct tiled_range {
    uint32_t first_gid;
    size_t order; /* in the file: an empty tileset has the same first_gid as the next, and gives way to it */
    const tiled_tileset *tileset;
} tiled_range;

/* A map and each of its templates number their tiles in their own way. */
typedef struct tiled_numbering {
    tiled_range *ranges; /* by first_gid */
    size_t count;
} tiled_numbering;

typedef struct tiled_template {
    const tree_node *object, *shape;
    tiled_properties properties;
    tiled_numbering numbering;
} tiled_template;

/* A layer, with what it has from the groups around it. */
typedef struct tiled_layer {
    size_t index;       /* in the level */
    tiled_point offset; /* pixels */
    tiled_meaning meaning;
} tiled_layer;

/* Something to paint, in Tiled's columns and rows: a block of tiles, or else a shape. */
typedef struct tiled_stroke {
    const tree_node *node;
    size_t layer;
    tiled_meaning meaning;
    int64_t x, y, width, height;
    const tiled_point *points;
    size_t point_count;
    bool is_closed;
    struct tiled_stroke *next;
} tiled_stroke;

typedef struct tiled_map {
    tree_store store;
    level *loaded;
    bool is_infinite;
    bool guesses;          /* terrain from the names of layers and from "collides", since it was given no rules */
    tiled_point tile_size; /* pixels */
    tiled_numbering numbering;
    const void *contents[TILED_MAX_FILES]; /* the tileset or template of each of the level's files */
    tiled_stroke *strokes, **stroke_end;
    uint32_t layer_capacity;
    size_t file_bytes, object_bytes;
    double cells;
} tiled_map;

/* ---- tiled_properties.c ---- */

/* Counts what objects take, since a template can multiply it. */
bool tiled_spend_bytes(tiled_map *map, const tree_node *at, size_t bytes);
bool tiled_read_properties(tiled_map *map, const tree_node *owner, tiled_properties *read);
/* Gives the object the properties of `sources[index]` that no earlier source replaces. As in Tiled, a class or a list
 * is replaced whole. */
bool tiled_inherit(tiled_map *map, const tree_node *at, level_object *object, const tiled_properties *sources,
                   size_t index);
bool tiled_read_meaning(const tiled_map *map, const tree_node *at, const char *kind, const tiled_properties *properties,
                        tiled_meaning *meaning);
/* Whether a tile or an object paints its cells in a layer, and with what. */
bool tiled_terrain_in(tiled_meaning own, tiled_meaning layer, wits_terrain *terrain);

/* ---- tiled_files.c ---- */

const tree_node *tiled_parse(tiled_map *map, const char *file, const char *text, level_file_role role);
/* Reads the tilesets of a map or a template. */
bool tiled_read_numbering(tiled_map *map, const tree_node *owner, tiled_numbering *numbering);
/* The template that an object names, or an empty one. */
const tiled_template *tiled_template_of(tiled_map *map, const tree_node *object);
/* The element that gives an object its shape. NULL, which is no failure, for a rectangle or a tile. */
const tree_node *tiled_shape_of(const tree_node *object);

/* ---- tiled_tiles.c ---- */

const tiled_tileset *tiled_read_tileset(tiled_map *map, const tree_node *node);
/* `gid` may have flip bits. `tileset` may be NULL. */
const tiled_tile *tiled_find_tile(const tiled_map *map, const tree_node *at, const tiled_numbering *numbering,
                                  uint32_t gid, const tiled_tileset **tileset);

/* ---- tiled_data.c ---- */

/* Decodes the `count` tiles of a layer's data or of one chunk of it. */
bool tiled_decode(const tree_store *store, const tree_node *node, uint32_t *gids, size_t count);

/* ---- tiled_paint.c ---- */

bool tiled_add_stroke(tiled_map *map, const tiled_stroke *stroke);
bool tiled_paint(tiled_map *map);

/* ---- tiled_objects.c ---- */

/* Adds an object to the level, with its lengths still in Tiled's columns and rows. */
bool tiled_read_object(tiled_map *map, const tree_node *node, const tiled_layer *layer);
/* Moves every object onto the grid, and into metres. */
void tiled_place_objects(level *loaded);

#endif
