/* Reading Tiled's JSON, with jansson, into the tree that its XML would have made. */
#include "level/tree.h"
#include "support/array.h"

#ifdef LEVEL_HAS_JANSSON

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Jansson keeps no lines, so each object is given its own under this key. */
static const char line_key[] = "\nline";

typedef struct json_scanner {
    const char *next;
    int line;
} json_scanner;

enum {
    NUMBER_SIZE = 32
};

/* Moves past the next of { } [ ] , that is outside a string, and gives it; or 0 at the end. */
static char next_mark(json_scanner *scanner)
{
    for (bool in_string = false; *scanner->next;) {
        char each = *scanner->next++;
        scanner->line += each == '\n' || (each == '\r' && *scanner->next != '\n');
        if (each == '"')
            in_string = !in_string;
        else if (in_string)
            scanner->next += each == '\\' && *scanner->next;
        else if (each == ',' || each == '{' || each == '}' || each == '[' || each == ']')
            return each;
    }
    return '\0';
}

/* Jansson spends many times the bytes of a value on it, so they are counted before it starts. */
static bool check_size(const tree_store *store, const char *file, const char *text)
{
    json_scanner scanner = {text, 1};
    size_t values = 0;
    size_t nodes = store->node_count;
    int depth = 0;
    for (char mark; (mark = next_mark(&scanner));) {
        depth += (mark == '{') - (mark == '}');
        nodes += mark == '{' || mark == '[';
        values += mark == ',';
        if (depth <= TREE_MAX_DEPTH && nodes <= TREE_MAX_NODES && values < TREE_MAX_JSON_VALUES)
            continue;
        tree_node at = {.file = file, .line = scanner.line};
        if (depth > TREE_MAX_DEPTH)
            return tree_fail(store, WITS_LIMIT, &at, "elements may be nested %d deep", TREE_MAX_DEPTH);
        if (nodes > TREE_MAX_NODES)
            return tree_fail(store, WITS_LIMIT, &at, "a level's files may hold %d elements", TREE_MAX_NODES);
        return tree_fail(store, WITS_LIMIT, &at, "a JSON file may hold %d values; save its tile layers as Base64",
                         TREE_MAX_JSON_VALUES);
    }
    return true;
}

/* Jansson keeps keys in the order that it read them, so its objects and the text's braces come in the same order. */
static bool note_lines(json_t *value, json_scanner *scanner)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!note_lines(json_array_get(value, i), scanner))
            return false;
    if (!json_is_object(value))
        return true;
    for (char mark = ','; mark && mark != '{';)
        mark = next_mark(scanner);
    int line = scanner->line;
    for (void *each = json_object_iter(value); each; each = json_object_iter_next(value, each))
        if (!note_lines(json_object_iter_value(each), scanner))
            return false;
    return json_object_set_new(value, line_key, json_integer(line)) == 0;
}

/* As the XML would have it; NULL for null, a list or an object. */
static const char *text_of(const json_t *value, char digits[NUMBER_SIZE])
{
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (json_is_integer(value)) {
        snprintf(digits, NUMBER_SIZE, "%lld", (long long)json_integer_value(value));
        return digits;
    }
    if (!json_is_real(value))
        return json_string_value(value);
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, NUMBER_SIZE, "%.*g", precision, json_real_value(value));
        if (strtod(digits, NULL) == json_real_value(value))
            break;
    }
    return digits;
}

static tree_node *add_child(tree_store *store, tree_node *parent, const char *tag, const json_t *value)
{
    const json_t *line = json_object_get(value, line_key);
    return tree_add(store, parent, tag, parent->file, line ? (int)json_integer_value(line) : parent->line);
}

static bool append_value(tree_store *store, tree_node *node, const json_t *value, const char *after)
{
    char digits[NUMBER_SIZE];
    const char *text = json_is_number(value) ? text_of(value, digits) : "?";
    return tree_append(store, node, text, strlen(text)) && tree_append(store, node, after, 1);
}

static bool refuse_shape(const tree_store *store, const tree_node *at, const char *key, const char *shape)
{
    return tree_fail(store, WITS_INVALID, at, "\"%s\" must be %s", key, shape);
}

/* ---- Properties ---- */

static bool add_properties(tree_store *store, tree_node *parent, const char *tag, json_t *properties);

/* A member of a class comes without a type, which is then told from its value. */
static bool set_property(tree_store *store, tree_node *node, const char *name, const char *type, json_t *value)
{
    char digits[NUMBER_SIZE];
    const char *text = text_of(value, digits);
    if (json_is_object(value) || json_is_array(value))
        type = json_is_object(value) ? "class" : "list";
    else if (!type)
        type = json_is_boolean(value) ? "bool" : json_is_number(value) ? "float" : "string";
    if (!node || (name && !tree_set(store, node, "name", name)) || !tree_set(store, node, "type", type))
        return false;
    if (json_is_array(value))
        return add_properties(store, node, "item", value);
    if (!json_is_object(value))
        return tree_set(store, node, "value", text ? text : "");
    tree_node *members = add_child(store, node, "properties", value);
    return members && add_properties(store, members, "property", value);
}

/* A list of names, types and values; or a plain object, as for the members of a class and before Tiled 1.2. */
static bool add_properties(tree_store *store, tree_node *parent, const char *tag, json_t *properties)
{
    for (size_t i = 0; i < json_array_size(properties); i++) {
        json_t *each = json_array_get(properties, i);
        if (!set_property(store, add_child(store, parent, tag, each), json_string_value(json_object_get(each, "name")),
                          json_string_value(json_object_get(each, "type")),
                          json_is_object(each) ? json_object_get(each, "value") : each))
            return false;
    }
    for (void *each = json_object_iter(properties); each; each = json_object_iter_next(properties, each)) {
        const char *name = json_object_iter_key(each);
        if (strcmp(name, line_key) != 0 &&
            !set_property(store, add_child(store, parent, tag, properties), name, NULL, json_object_iter_value(each)))
            return false;
    }
    return true;
}

/* ---- Elements ---- */

static bool fill(tree_store *store, tree_node *node, json_t *object);

static bool add_element(tree_store *store, tree_node *parent, const char *key, const char *tag, json_t *value)
{
    if (!json_is_object(value))
        return tree_fail(store, WITS_INVALID, parent, "each %s in \"%s\" must be a JSON object", tag, key);
    if (strcmp(tag, "layer") == 0) {
        const char *type = json_string_value(json_object_get(value, "type"));
        tree_node *node = add_child(store, parent, type && strcmp(type, "tilelayer") != 0 ? type : tag, value);
        if (node && !tree_is(node, "layer") && !tree_is(node, "objectgroup") && !tree_is(node, "imagelayer") &&
            !tree_is(node, "group"))
            return tree_fail(store, WITS_INVALID, node, "\"%.40s\" is not a type of layer", node->tag);
        json_object_del(value, "type"); /* which is not its class */
        return node && fill(store, node, value);
    }
    tree_node *node = add_child(store, parent, tag, value);
    return node && fill(store, node, value);
}

static bool add_list(tree_store *store, tree_node *parent, const char *key, const char *tag, json_t *list)
{
    if (!json_is_array(list))
        return refuse_shape(store, parent, key, "a list");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!add_element(store, parent, key, tag, json_array_get(list, i)))
            return false;
    return true;
}

/* Before Tiled 1.2 a tileset had two objects keyed by tile id: "tiles", and "tileproperties". */
static bool add_keyed_tiles(tree_store *store, tree_node *node, json_t *tileset)
{
    json_t *tiles = json_object_get(tileset, "tiles");
    json_t *properties = json_object_get(tileset, "tileproperties");
    json_t *lists[] = {tiles, properties};
    for (size_t i = 0; i < 2; i++) {
        for (void *each = json_object_iter(lists[i]); each; each = json_object_iter_next(lists[i], each)) {
            const char *id = json_object_iter_key(each);
            if (strcmp(id, line_key) == 0 || (i > 0 && json_object_get(tiles, id)))
                continue;
            tree_node *tile = add_child(store, node, "tile", json_object_iter_value(each));
            if (!tile || !tree_set(store, tile, "id", id) || !fill(store, tile, json_object_get(tiles, id)))
                return false;
            tree_node *list = add_child(store, tile, "properties", NULL);
            if (!list || !add_properties(store, list, "property", json_object_get(properties, id)))
                return false;
        }
    }
    return true;
}

static bool add_points(tree_store *store, tree_node *parent, const char *tag, json_t *points)
{
    if (!json_is_array(points))
        return refuse_shape(store, parent, tag, "a list");
    tree_node *node = add_child(store, parent, tag, NULL);
    bool added = node != NULL;
    for (size_t i = 0; added && i < json_array_size(points); i++)
        added = append_value(store, node, json_object_get(json_array_get(points, i), "x"), ",") &&
                append_value(store, node, json_object_get(json_array_get(points, i), "y"), " ");
    return added && tree_set(store, node, "points", node->text ? node->text : "");
}

static bool add_tiles(tree_store *store, tree_node *node, const json_t *data)
{
    if (json_is_string(data))
        return tree_append(store, node, json_string_value(data), json_string_length(data));
    if (!json_is_array(data))
        return refuse_shape(store, node, "data", "a list or a string");
    for (size_t i = 0; i < json_array_size(data); i++)
        if (!append_value(store, node, json_array_get(data, i), ","))
            return false;
    return true;
}

static bool add_data(tree_store *store, tree_node *layer, json_t *object)
{
    json_t *chunks = json_object_get(object, "chunks");
    json_t *tiles = json_object_get(object, "data");
    if (!chunks && !tiles)
        return true;
    tree_node *data = add_child(store, layer, "data", NULL);
    return data && tree_set(store, data, "encoding", tree_text(layer, "encoding", "csv")) &&
           tree_set(store, data, "compression", tree_text(layer, "compression", "")) &&
           (chunks ? add_list(store, data, "chunks", "chunk", chunks) : add_tiles(store, data, tiles));
}

/* A key that levels do not use is ignored. */
static bool add_member(tree_store *store, tree_node *node, const char *key, json_t *value)
{
    static const char *const lists[][2] = {{"layers", "layer"}, {"objects", "object"}, {"tilesets", "tileset"}};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (strcmp(key, lists[i][0]) == 0)
            return add_list(store, node, key, lists[i][1], value);
    if (strcmp(key, "tiles") == 0 && !json_is_object(value))
        return add_list(store, node, key, "tile", value);
    if (strcmp(key, "properties") == 0) {
        tree_node *list = add_child(store, node, key, value);
        return list && add_properties(store, list, "property", value);
    }
    if (strcmp(key, "polygon") == 0 || strcmp(key, "polyline") == 0)
        return add_points(store, node, key, value);
    if (strcmp(key, "point") == 0 || strcmp(key, "ellipse") == 0 || strcmp(key, "capsule") == 0)
        return !json_is_true(value) || add_child(store, node, key, NULL);
    if (strcmp(key, "text") == 0 && json_is_object(value)) {
        tree_node *label = add_child(store, node, key, value);
        const json_t *words = json_object_get(value, "text");
        return label && (!json_is_string(words) ||
                         tree_append(store, label, json_string_value(words), json_string_length(words)));
    }
    if (strcmp(key, "object") == 0 || strcmp(key, "tileset") == 0 || strcmp(key, "tileoffset") == 0)
        return add_element(store, node, key, key, value);
    if (strcmp(key, "data") == 0)
        return !tree_is(node, "chunk") || add_tiles(store, node, value);
    char digits[NUMBER_SIZE];
    const char *text = text_of(value, digits);
    if (!text)
        text = json_is_array(value) ? "[...]" : "{...}";
    return tree_set(store, node, key, text);
}

/* A null is as if the key were left out, except where a generator writes it for NaN: that must not be read as 0. */
static bool add_null(tree_store *store, tree_node *node, const char *key)
{
    static const char *const numbers[] = {"x", "y", "width", "height", "rotation", "offsetx", "offsety"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (strcmp(key, numbers[i]) == 0)
            return tree_set(store, node, key, "null");
    return true;
}

static bool fill(tree_store *store, tree_node *node, json_t *object)
{
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        const char *key = json_object_iter_key(each);
        json_t *value = json_object_iter_value(each);
        if (strcmp(key, line_key) != 0 &&
            !(json_is_null(value) ? add_null(store, node, key) : add_member(store, node, key, value)))
            return false;
    }
    if (tree_is(node, "tileset"))
        return add_keyed_tiles(store, node, object);
    return !tree_is(node, "layer") || add_data(store, node, object);
}

/* Early versions of Tiled do not say what a file is. */
static const char *root_tag(const json_t *root)
{
    if (json_object_get(root, "layers"))
        return "map";
    if (json_object_get(root, "object"))
        return "template";
    const char *type = json_string_value(json_object_get(root, "type"));
    return type ? type : json_object_get(root, "tilewidth") ? "tileset" : "";
}

const tree_node *tree_from_json(tree_store *store, const char *file, const char *text)
{
    if (!check_size(store, file, text))
        return NULL;
    json_error_t error;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        size_t length = strlen(text);
        const char *end = text + ((size_t)error.position < length ? (size_t)error.position : length);
        tree_node at = {.file = file, .line = 1 + level_count_lines(text, end)};
        tree_fail(store, WITS_INVALID, &at, "the JSON is broken: %s", error.text);
        return NULL;
    }
    tree_node *node = NULL;
    if (note_lines(root, &(json_scanner){text, 1}))
        node = tree_add(store, NULL, root_tag(root), file, (int)json_integer_value(json_object_get(root, line_key)));
    else
        level_out_of_memory(store->reader);
    bool is_tiled = tree_is(node, "map") || tree_is(node, "tileset") || tree_is(node, "template");
    bool filled = !node || !is_tiled || fill(store, node, root);
    json_decref(root);
    return filled ? node : NULL;
}

#else

const tree_node *tree_from_json(tree_store *store, const char *file, const char *text)
{
    (void)text;
    tree_fail(store, WITS_INVALID, &(tree_node){.file = file, .line = 1},
              "the file is JSON, and this program was built without the jansson library");
    return NULL;
}

#endif
