/* A Tiled map: its header, its layers and its extent. */
#include "level/tiled.h"
#include "support/spelling.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the order of level_layer_type. */
static const char *const layer_tags[] = {"layer", "objectgroup", "imagelayer", "group"};

/* "Walls 2" and "collision_layer" are walls, but "wall shadows" is not, and "floor" must not rub out what is under it.
 */
static tiled_meaning guess_from_name(const char *name)
{
    wits_terrain terrain = WITS_TERRAIN_FLOOR;
    if (level_terrain_named(name, &terrain))
        return (tiled_meaning){terrain == WITS_TERRAIN_FLOOR ? TILED_NOTHING : TILED_NAMED, terrain};
    char word[16];
    size_t length = strcspn(name, " _-0123456789");
    snprintf(word, sizeof word, "%.*s", (int)length, name);
    bool is_wall = length > strlen("wall") && level_terrain_named(word, &terrain) && terrain == WITS_TERRAIN_WALL;
    return (tiled_meaning){is_wall ? TILED_NAMED : TILED_NOTHING, WITS_TERRAIN_WALL};
}

/* `*meaning` comes as that of the group around it. */
static bool read_layer_meaning(tiled_map *map, const tree_node *node, const char *name, tiled_meaning *meaning)
{
    const level_options *options = &map->store.reader->options;
    for (size_t i = 0; i < options->layer_count; i++) {
        if (strcmp(options->layers[i].name, name) == 0) {
            *meaning = (tiled_meaning){TILED_NAMED, options->layers[i].terrain};
            return true;
        }
    }
    tiled_properties properties;
    tiled_meaning own;
    if (!tiled_read_properties(map, node, &properties) ||
        !tiled_read_meaning(map, node, tree_class(node), &properties, &own))
        return false;
    tiled_meaning guess = guess_from_name(name);
    if (map->guesses && guess.claim > own.claim)
        own = guess;
    if (own.claim >= meaning->claim)
        *meaning = own;
    return true;
}

/* A layer that is offset by part of a tile puts each tile in the cell under its middle. */
static bool add_block(tiled_map *map, const tree_node *sized, const tree_node *data, const tiled_layer *layer)
{
    const tree_store *store = &map->store;
    tiled_stroke stroke = {.node = data, .layer = layer->index, .meaning = layer->meaning};
    if (!tree_size(store, sized, "width", &stroke.width) || !tree_size(store, sized, "height", &stroke.height) ||
        !tree_integer(store, sized, "x", -TREE_MAX_NUMBER, TREE_MAX_NUMBER, &stroke.x) ||
        !tree_integer(store, sized, "y", -TREE_MAX_NUMBER, TREE_MAX_NUMBER, &stroke.y))
        return false;
    stroke.x += (int64_t)floor(layer->offset.x / map->tile_size.x + 0.5);
    stroke.y += (int64_t)floor(layer->offset.y / map->tile_size.y + 0.5);
    return tiled_add_stroke(map, &stroke);
}

static bool read_tile_layer(tiled_map *map, const tree_node *node, const tiled_layer *layer)
{
    const tree_node *data = tree_child(node, "data");
    if (!data)
        return map->is_infinite || tree_fail(&map->store, WITS_INVALID, node, "the layer \"%.100s\" has no data",
                                             tree_text(node, "name", ""));
    if (!tree_child(data, "chunk")) {
        bool is_blank = !data->text || !data->text[strspn(data->text, " \t\r\n")];
        return (map->is_infinite && is_blank) || add_block(map, node, data, layer);
    }
    for (const tree_node *chunk = data->first; chunk; chunk = chunk->next)
        if (tree_is(chunk, "chunk") && !add_block(map, chunk, chunk, layer))
            return false;
    return true;
}

static bool list_layer(tiled_map *map, level_layer listed, const char *name)
{
    level *loaded = map->loaded;
    if (!items_reserve(NULL, loaded->layers, map->layer_capacity, loaded->layer_count + 1, SIZE_MAX))
        return level_out_of_memory(map->store.reader);
    listed.name = level_copy_text(name);
    loaded->layers[loaded->layer_count++] = listed;
    return listed.name || level_out_of_memory(map->store.reader);
}

static bool read_layers(tiled_map *map, const tree_node *group, const tiled_layer *around, int depth);

/* A hidden layer counts like any other, since that is how a layer of collisions is kept. */
static bool read_layer(tiled_map *map, const tree_node *node, level_layer_type type, const tiled_layer *around,
                       int depth)
{
    const char *name = tree_text(node, "name", "");
    tiled_layer layer = {map->loaded->layer_count, {0, 0}, around->meaning};
    if (!tree_number(&map->store, node, "offsetx", &layer.offset.x) ||
        !tree_number(&map->store, node, "offsety", &layer.offset.y) ||
        !read_layer_meaning(map, node, name, &layer.meaning))
        return false;
    layer.offset = (tiled_point){layer.offset.x + around->offset.x, layer.offset.y + around->offset.y};
    level_layer listed = {.type = type, .line = node->line, .depth = depth};
    listed.is_terrain = type != LEVEL_IMAGE_LAYER && layer.meaning.claim != TILED_NOTHING;
    listed.terrain = listed.is_terrain ? layer.meaning.terrain : WITS_TERRAIN_FLOOR;
    if (!list_layer(map, listed, name))
        return false;
    if (type == LEVEL_TILE_LAYER)
        return read_tile_layer(map, node, &layer);
    if (type == LEVEL_GROUP)
        return read_layers(map, node, &layer, depth + 1);
    for (const tree_node *each = node->first; type == LEVEL_OBJECT_LAYER && each; each = each->next)
        if (tree_is(each, "object") && !tiled_read_object(map, each, &layer))
            return false;
    return true;
}

static bool read_layers(tiled_map *map, const tree_node *group, const tiled_layer *around, int depth)
{
    for (const tree_node *node = group->first; node; node = node->next)
        for (int type = LEVEL_TILE_LAYER; type <= LEVEL_GROUP; type++)
            if (tree_is(node, layer_tags[type]) && !read_layer(map, node, (level_layer_type)type, around, depth))
                return false;
    return true;
}

static bool check_rule(const tiled_map *map, const tree_node *root, const char *name)
{
    const level *loaded = map->loaded;
    spelling search = {.typed = name};
    char known[200] = "";
    for (size_t i = 0; i < loaded->layer_count; i++) {
        const level_layer *layer = &loaded->layers[i];
        if (layer->type == LEVEL_IMAGE_LAYER)
            continue;
        if (strcmp(layer->name, name) == 0)
            return true;
        wits_spelling_offer(&search, layer->name);
        size_t used = strlen(known);
        if (used + strlen(layer->name) + strlen("; it has \"\"") < sizeof known)
            snprintf(known + used, sizeof known - used, "%s \"%s\"", used ? "," : "; it has", layer->name);
    }
    return tree_fail(&map->store, WITS_INVALID, root, "the map has no layer of tiles or objects named \"%.100s\"%s",
                     name, search.nearest ? wits_spelling_hint(&search).text : known);
}

/* In Tiled's columns and rows; `high` is just past the last. */
typedef struct extent {
    tiled_point low, high;
} extent;

static bool stretch(const tiled_map *map, extent *box, int line, tiled_point low, tiled_point high)
{
    box->low = (tiled_point){fmin(box->low.x, floor(low.x)), fmin(box->low.y, floor(low.y))};
    box->high = (tiled_point){fmax(box->high.x, ceil(high.x)), fmax(box->high.y, ceil(high.y))};
    double width = box->high.x - box->low.x;
    double height = box->high.y - box->low.y;
    if (fabs(low.x) > TREE_MAX_NUMBER || fabs(low.y) > TREE_MAX_NUMBER)
        return level_fail(map->store.reader, WITS_LIMIT, line, "this is over %d tiles from the middle of the map",
                          TREE_MAX_NUMBER);
    return (fmax(width, height) <= WITS_GRID_MAX_SIDE && width * height <= WITS_GRID_MAX_CELLS) ||
           level_fail(map->store.reader, WITS_LIMIT, line,
                      "this, at tile (%.0f, %.0f), stretches the infinite map to %.0f by %.0f cells, which is over the "
                      "limit of %d a side and %d in all",
                      floor(low.x), floor(low.y), width, height, WITS_GRID_MAX_SIDE, WITS_GRID_MAX_CELLS);
}

static bool take_in_cell(const tiled_map *map, extent *box, int line, wits_vec3 point)
{
    return stretch(map, box, line, (tiled_point){point.x, point.y},
                   (tiled_point){floor(point.x) + 1, floor(point.y) + 1});
}

/* An infinite map reaches as far as its chunks, its objects and their points, and its shapes of terrain. */
static bool measure(const tiled_map *map, extent *box)
{
    bool fits = true;
    for (const tiled_stroke *each = map->strokes; fits && each; each = each->next)
        fits =
            each->points || stretch(map, box, each->node->line, (tiled_point){(double)each->x, (double)each->y},
                                    (tiled_point){(double)(each->x + each->width), (double)(each->y + each->height)});
    for (size_t i = 0; fits && i < map->loaded->object_count; i++) {
        const level_object *object = &map->loaded->objects[i];
        fits = take_in_cell(map, box, object->line, object->position);
        for (size_t k = 0; fits && k < object->point_count; k++)
            fits = take_in_cell(map, box, object->line, object->points[k]);
    }
    for (const tiled_stroke *each = map->strokes; each; each = each->next)
        for (size_t k = 0; fits && each->points && k < each->point_count; k++)
            fits = stretch(map, box, each->node->line, each->points[k], each->points[k]);
    return fits;
}

static bool make_stated_grid(const tiled_map *map, const tree_node *root)
{
    int64_t width = 0;
    int64_t height = 0;
    return tree_size(&map->store, root, "width", &width) && tree_size(&map->store, root, "height", &height) &&
           level_make_grid(map->store.reader, root->line, (size_t)width, (size_t)height);
}

static bool make_infinite_grid(const tiled_map *map, const tree_node *root)
{
    if (!map->strokes && map->loaded->object_count == 0)
        return make_stated_grid(map, root);
    extent box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    if (!measure(map, &box))
        return false;
    map->loaded->origin = wits_cell_of((int32_t)box.low.x, (int32_t)box.low.y);
    return level_make_grid(map->store.reader, root->line, (size_t)(box.high.x - box.low.x),
                           (size_t)(box.high.y - box.low.y));
}

static bool read_header(tiled_map *map, const tree_node *root)
{
    const char *orientation = tree_text(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0)
        return tree_fail(&map->store, WITS_INVALID, root, "the map is %.40s, and only an orthogonal one can be a level",
                         orientation);
    const char *infinite = tree_text(root, "infinite", "0");
    map->is_infinite = strcmp(infinite, "1") == 0 || strcmp(infinite, "true") == 0;
    int64_t width = 0;
    int64_t height = 0;
    if (!tree_size(&map->store, root, "tilewidth", &width) || !tree_size(&map->store, root, "tileheight", &height))
        return false;
    map->tile_size = (tiled_point){(double)width, (double)height};
    return map->is_infinite || make_stated_grid(map, root);
}

static bool read_map(tiled_map *map, const tree_node *root)
{
    if (!read_header(map, root) || !tiled_read_numbering(map, root, &map->numbering) ||
        !read_layers(map, root, &(tiled_layer){0}, 0))
        return false;
    const level_options *options = &map->store.reader->options;
    for (size_t i = 0; i < options->layer_count; i++)
        if (!check_rule(map, root, options->layers[i].name))
            return false;
    if (map->is_infinite && !make_infinite_grid(map, root))
        return false;
    tiled_place_objects(map->loaded);
    return tiled_paint(map);
}

bool level_read_tiled(level_reader *reader)
{
    tiled_map map = {.store = {.reader = reader},
                     .loaded = reader->loaded,
                     .guesses = reader->options.layer_count == 0,
                     .file_bytes = strlen(reader->text)};
    map.stroke_end = &map.strokes;
    const tree_node *root = tiled_parse(&map, reader->name, reader->text, LEVEL_MAP_FILE);
    bool read = root && read_map(&map, root);
    wits_arena_dispose(&map.store.pool);
    return read;
}
