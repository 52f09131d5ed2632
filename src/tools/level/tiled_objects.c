/* Tiled's objects: what they inherit, where they are, and the terrain that they stand for. */
#include "level/tiled.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ARC_SIDES = 8, /* in a quarter of a circle */
    ROUND_POINTS = 4 * (ARC_SIDES + 1)
};

/* An object as Tiled has it. Lengths are in pixels, from its anchor and before it is turned. */
typedef struct figure {
    const tree_node *node, *shape;
    const tiled_template *base;
    const tiled_tile *tile;
    tiled_point anchor; /* on the map */
    tiled_point turn;   /* the cosine and sine of its rotation */
    tiled_point corner, size;
} figure;

/* By their series, since C libraries differ in the last place. Right angles are exact. */
static tiled_point direction_of(double degrees)
{
    double quarters = floor(degrees / 90 + 0.5);
    double radians = (degrees - quarters * 90) * 0.017453292519943295;
    double cosine = 1;
    double sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * radians * radians / (n * (n - 1));
        sine = 1 - sine * radians * radians / (n * (n + 1));
    }
    tiled_point direction = {cosine, sine * radians};
    for (int turns = (int)(quarters - 4 * floor(quarters / 4)); turns > 0; turns--)
        direction = (tiled_point){0 - direction.y, direction.x};
    return direction;
}

/* In Tiled's columns and rows. */
static tiled_point on_map(const tiled_map *map, const figure *drawn, double x, double y)
{
    return (tiled_point){(drawn->anchor.x + x * drawn->turn.x - y * drawn->turn.y) / map->tile_size.x,
                         (drawn->anchor.y + x * drawn->turn.y + y * drawn->turn.x) / map->tile_size.y};
}

/* The same for a place in its box, given as shares of its width and height. */
static tiled_point in_box(const tiled_map *map, const figure *drawn, double across, double down)
{
    return on_map(map, drawn, drawn->corner.x + across * drawn->size.x, drawn->corner.y + down * drawn->size.y);
}

/* The object if it has the attribute, or else its template's. */
static const tree_node *giver_of(const figure *drawn, const char *name)
{
    return tree_text(drawn->node, name, NULL) ? drawn->node : drawn->base->object;
}

static bool read_number(const tiled_map *map, const figure *drawn, const char *name, double *value)
{
    return tree_number(&map->store, giver_of(drawn, name), name, value);
}

static bool read_tile(const tiled_map *map, figure *drawn, bool *is_flipped)
{
    const tree_node *giver = giver_of(drawn, "gid");
    int64_t gid = 0;
    if (!tree_integer(&map->store, giver, "gid", 0, UINT32_MAX, &gid))
        return false;
    if ((gid & ~TILED_FLIP_BITS) == 0)
        return true;
    *is_flipped = (gid & TILED_FLIP_BITS) != 0;
    const tiled_numbering *numbering = giver == drawn->node ? &map->numbering : &drawn->base->numbering;
    const tiled_tileset *tileset = NULL;
    drawn->tile = tiled_find_tile(map, giver, numbering, (uint32_t)gid, &tileset);
    if (!drawn->tile)
        return false;
    tiled_point natural = {fmax(drawn->tile->size.x, 1), fmax(drawn->tile->size.y, 1)};
    drawn->size =
        (tiled_point){drawn->size.x != 0 ? drawn->size.x : natural.x, drawn->size.y != 0 ? drawn->size.y : natural.y};
    drawn->corner = (tiled_point){drawn->size.x * (tileset->offset.x / natural.x - tileset->anchor.x),
                                  drawn->size.y * (tileset->offset.y / natural.y - tileset->anchor.y)};
    return true;
}

static level_shape shape_of(const figure *drawn)
{
    if (drawn->tile)
        return LEVEL_TILE;
    for (int shape = LEVEL_POINT; shape <= LEVEL_CAPSULE; shape++)
        if (tree_is(drawn->shape, level_shape_name((level_shape)shape)))
            return (level_shape)shape;
    return LEVEL_RECTANGLE;
}

static const char *scan_point(const char *text, tiled_point *point)
{
    text = tree_scan_number(text, &point->x);
    text = text && *text == ',' ? tree_scan_number(text + 1, &point->y) : NULL;
    return text && fabs(point->x) <= TREE_MAX_NUMBER && fabs(point->y) <= TREE_MAX_NUMBER ? text : NULL;
}

/* Also gives the figure the box around them. */
static bool read_points(tiled_map *map, figure *drawn, level_object *object)
{
    const char *text = tree_text(drawn->shape, "points", "");
    size_t most = 1;
    for (const char *each = text; *each; each++)
        most += *each == ',';
    if (!tiled_spend_bytes(map, drawn->node, most * sizeof *object->points + strlen(text)))
        return false;
    object->points = malloc(most * sizeof *object->points);
    if (!object->points)
        return level_out_of_memory(map->store.reader);
    tiled_point low = {INFINITY, INFINITY};
    tiled_point high = {-INFINITY, -INFINITY};
    while (*(text += strspn(text, " "))) {
        tiled_point point;
        const char *rest = scan_point(text, &point);
        if (!rest)
            return tree_fail(&map->store, WITS_INVALID, drawn->shape,
                             "point %zu of the %s must be two numbers from -%d to %d", object->point_count + 1,
                             drawn->shape->tag, TREE_MAX_NUMBER, TREE_MAX_NUMBER);
        text = rest;
        low = (tiled_point){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (tiled_point){fmax(high.x, point.x), fmax(high.y, point.y)};
        point = on_map(map, drawn, point.x, point.y);
        object->points[object->point_count++] = wits_vec(point.x, point.y, 0);
    }
    if (object->point_count == 0)
        return tree_fail(&map->store, WITS_INVALID, drawn->shape, "the %s has no points", drawn->shape->tag);
    drawn->corner = low;
    drawn->size = (tiled_point){high.x - low.x, high.y - low.y};
    return true;
}

static bool read_geometry(tiled_map *map, figure *drawn, level_object *object)
{
    if (!read_number(map, drawn, "rotation", &object->rotation))
        return false;
    drawn->turn = direction_of(object->rotation);
    object->facing = wits_vec(drawn->turn.x, drawn->turn.y, 0);
    object->shape = shape_of(drawn);
    if (object->shape == LEVEL_POINT)
        drawn->size = (tiled_point){0, 0};
    if ((object->shape == LEVEL_POLYGON || object->shape == LEVEL_POLYLINE) && !read_points(map, drawn, object))
        return false;
    tiled_point middle = in_box(map, drawn, 0.5, 0.5);
    object->position = wits_vec(middle.x, middle.y, 0);
    object->width = fabs(drawn->size.x) / map->tile_size.x;
    object->height = fabs(drawn->size.y) / map->tile_size.y;
    return true;
}

static bool read_properties(tiled_map *map, const figure *drawn, level_object *object)
{
    level_property words = {(char[]){"text"}, LEVEL_TEXT, (char[]){""}, 0};
    tiled_properties sources[3] = {{0}, drawn->base->properties, {0}};
    if (object->shape == LEVEL_LABEL) {
        words.text = drawn->shape->text ? drawn->shape->text : words.text;
        sources[2] = (tiled_properties){.items = &words, .count = 1};
    } else if (drawn->tile) {
        sources[2] = drawn->tile->properties;
    }
    return tiled_read_properties(map, drawn->node, &sources[0]) &&
           tiled_inherit(map, drawn->node, object, sources, 0) && tiled_inherit(map, drawn->node, object, sources, 1) &&
           tiled_inherit(map, drawn->node, object, sources, 2);
}

static bool is_round(const level_object *object)
{
    return object->shape == LEVEL_ELLIPSE || object->shape == LEVEL_CAPSULE;
}

/* The box with an arc at each corner. An ellipse's arcs meet; a capsule's are as wide as half of its shorter side. */
static size_t outline_round(const tiled_map *map, const figure *drawn, const level_object *object, tiled_point *points)
{
    double radius = fmin(fabs(drawn->size.x), fabs(drawn->size.y)) / 2;
    tiled_point arc = {0.5, 0.5};
    if (object->shape == LEVEL_CAPSULE)
        arc = (tiled_point){radius / fabs(drawn->size.x), radius / fabs(drawn->size.y)};
    for (int corner = 0; corner < 4; corner++) {
        tiled_point centre = {corner == 0 || corner == 3 ? 1 - arc.x : arc.x, corner < 2 ? 1 - arc.y : arc.y};
        for (int i = 0; i <= ARC_SIDES; i++) {
            tiled_point out = direction_of(90.0 * (corner * ARC_SIDES + i) / ARC_SIDES);
            *points++ = in_box(map, drawn, centre.x + out.x * arc.x, centre.y + out.y * arc.y);
        }
    }
    return ROUND_POINTS;
}

/* A box that is under a cell wide stands for the line along it, less half a cell at each end. So a door or a window
 * that is drawn by hand takes the cells that it was meant to, and not their neighbours. */
static size_t outline_box(const tiled_map *map, const figure *drawn, const level_object *object, tiled_point *points)
{
    double thinnest = is_round(object) ? 1.5 : 1; /* that is sure to hold the middle of a cell */
    if (fmin(object->width, object->height) < thinnest) {
        bool is_wide = object->width > object->height;
        double inset = 0.5 / fmax(1, fmax(object->width, object->height));
        points[0] = in_box(map, drawn, is_wide ? inset : 0.5, is_wide ? 0.5 : inset);
        points[1] = in_box(map, drawn, is_wide ? 1 - inset : 0.5, is_wide ? 0.5 : 1 - inset);
        return 2;
    }
    if (is_round(object))
        return outline_round(map, drawn, object, points);
    for (int i = 0; i < 4; i++)
        points[i] = in_box(map, drawn, i == 1 || i == 2, i >= 2);
    return 4;
}

static bool add_stroke(tiled_map *map, const figure *drawn, const level_object *object)
{
    bool is_speck = object->shape == LEVEL_POLYGON && object->width < 1 && object->height < 1;
    size_t count = is_speck ? 0 : object->point_count;
    size_t box_points = is_round(object) ? ROUND_POINTS : 4;
    size_t size = (count ? count : box_points) * sizeof(tiled_point);
    tiled_point *points = tiled_spend_bytes(map, drawn->node, size) ? tree_allocate(&map->store, size) : NULL;
    if (!points)
        return false;
    for (size_t i = 0; i < count; i++)
        points[i] = (tiled_point){object->points[i].x, object->points[i].y};
    if (count == 0)
        count = outline_box(map, drawn, object, points);
    return tiled_add_stroke(map, &(tiled_stroke){.node = drawn->node,
                                                 .meaning = {TILED_NAMED, object->terrain},
                                                 .points = points,
                                                 .point_count = count,
                                                 .is_closed = count > 2 && object->shape != LEVEL_POLYLINE});
}

/* A layer's terrain is not for an object that has a class of its own, or no size: a guard may be kept among walls. */
static bool read_terrain(tiled_map *map, const figure *drawn, const tiled_layer *layer, level_object *object)
{
    tiled_meaning own;
    if (!tiled_read_meaning(map, drawn->node, object->kind,
                            &(tiled_properties){.items = object->properties, .count = object->property_count}, &own))
        return false;
    bool is_plain = !*object->kind && object->width + object->height > 0;
    if (object->shape == LEVEL_LABEL || !(own.claim == TILED_NAMED || is_plain) ||
        !tiled_terrain_in(own, layer->meaning, &own.terrain))
        return true;
    object->is_terrain = true;
    object->terrain = own.terrain;
    return add_stroke(map, drawn, object);
}

bool tiled_read_object(tiled_map *map, const tree_node *node, const tiled_layer *layer)
{
    figure drawn = {.node = node, .shape = tiled_shape_of(node), .base = tiled_template_of(map, node)};
    int64_t id = 0;
    bool is_flipped = false;
    if (!drawn.base || !tree_integer(&map->store, node, "id", 0, UINT32_MAX, &id) ||
        !tree_number(&map->store, node, "x", &drawn.anchor.x) ||
        !tree_number(&map->store, node, "y", &drawn.anchor.y) || !read_number(map, &drawn, "width", &drawn.size.x) ||
        !read_number(map, &drawn, "height", &drawn.size.y) || !read_tile(map, &drawn, &is_flipped))
        return false;
    drawn.anchor = (tiled_point){drawn.anchor.x + layer->offset.x, drawn.anchor.y + layer->offset.y};
    if (!drawn.shape)
        drawn.shape = drawn.base->shape;

    const char *name = tree_text(giver_of(&drawn, "name"), "name", "");
    const char *kind = *tree_class(node) ? tree_class(node) : tree_class(drawn.base->object);
    if (!*kind && drawn.tile)
        kind = drawn.tile->kind;
    if (!tiled_spend_bytes(map, node, strlen(name) + strlen(kind)))
        return false;
    level_object *object = level_add_object(map->store.reader, kind, name, node->line);
    if (!object)
        return false;
    level_layer *listed = &map->loaded->layers[layer->index];
    listed->count++;
    listed->flipped += is_flipped;
    object->id = (uint32_t)id;
    object->layer = listed->name;
    object->is_flipped = is_flipped;
    return read_geometry(map, &drawn, object) && read_properties(map, &drawn, object) &&
           read_terrain(map, &drawn, layer, object);
}

static wits_vec3 in_metres(const level *loaded, wits_vec3 point)
{
    double size = wits_grid_cell_size(loaded->grid);
    return wits_vec((point.x - loaded->origin.x) * size, (point.y - loaded->origin.y) * size, 0);
}

void tiled_place_objects(level *loaded)
{
    for (size_t i = 0; i < loaded->object_count; i++) {
        level_object *object = &loaded->objects[i];
        object->position = in_metres(loaded, object->position);
        object->cell = wits_grid_cell_at(loaded->grid, object->position);
        object->width *= wits_grid_cell_size(loaded->grid);
        object->height *= wits_grid_cell_size(loaded->grid);
        for (size_t k = 0; k < object->point_count; k++)
            object->points[k] = in_metres(loaded, object->points[k]);
    }
}
