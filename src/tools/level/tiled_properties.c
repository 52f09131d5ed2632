/* Tiled's custom properties, and what they and a class say about terrain. */
#include "level/tiled.h"
#include "support/array.h"
#include "support/spelling.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool tiled_spend_bytes(tiled_map *map, const tree_node *at, size_t bytes)
{
    map->object_bytes += bytes;
    return map->object_bytes <= TILED_MAX_OBJECT_BYTES ||
           tree_fail(&map->store, WITS_LIMIT, at, "a level's names, properties and points may come to %d MiB",
                     TILED_MAX_OBJECT_BYTES / (1024 * 1024));
}

static bool refuse_count(const tiled_map *map, const tree_node *at)
{
    return tree_fail(&map->store, WITS_LIMIT, at, "an object, a tile or a layer may have %d properties",
                     TILED_MAX_PROPERTIES);
}

static const level_property *find(const tiled_properties *properties, const char *name)
{
    return level_find_property(&(level_object){.properties = properties->items, .property_count = properties->count},
                               name);
}

static bool read_value(const tiled_map *map, const tree_node *node, const char *type, level_property *property)
{
    const char *text = property->text;
    const char *wanted = NULL;
    if (strcmp(type, "bool") == 0) {
        property->type = LEVEL_BOOLEAN;
        property->number = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
        if (property->number == 0 && strcmp(text, "false") != 0 && strcmp(text, "0") != 0)
            wanted = "true or false";
    } else if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "object") == 0) {
        property->type = strcmp(type, "object") == 0 ? LEVEL_REFERENCE : LEVEL_NUMBER;
        const char *rest = tree_scan_number(text, &property->number);
        double id = property->number;
        if (!rest || *rest)
            wanted = "a number";
        else if (property->type == LEVEL_REFERENCE && (id < 0 || id > UINT32_MAX || id != floor(id)))
            wanted = "the id of an object";
    }
    return !wanted || !*text ||
           tree_fail(&map->store, WITS_INVALID, node, "the property \"%.100s\" must be %s, not \"%.40s\"",
                     property->name, wanted, text);
}

static const char *find_name(const tiled_properties *properties, const char *name)
{
    for (size_t i = 0; i < properties->name_count; i++)
        if (strcmp(properties->names[i], name) == 0)
            return properties->names[i];
    return NULL;
}

/* The members of a class are named "outer.inner", and the items of a list "outer.1". */
static bool read_list(tiled_map *map, const tree_node *list, const char *outer, const char *top, tiled_properties *read)
{
    int place = 0;
    for (const tree_node *node = list ? list->first : NULL; node; node = node->next) {
        if (!tree_is(node, "property") && !tree_is(node, "item"))
            continue;
        char digits[16];
        snprintf(digits, sizeof digits, "%d", ++place);
        const char *own = tree_text(node, "name", digits);
        size_t size = strlen(outer) + strlen(own) + 2;
        char *name = tiled_spend_bytes(map, node, size) ? tree_allocate(&map->store, size) : NULL;
        if (!name)
            return false;
        snprintf(name, size, "%s%s%s", outer, *outer ? "." : "", own);
        if (!top && !find_name(read, name)) {
            if (read->name_count == TILED_MAX_PROPERTIES)
                return refuse_count(map, node);
            read->names[read->name_count++] = name;
        }
        const char *type = tree_text(node, "type", "string");
        if (strcmp(type, "class") == 0 || strcmp(type, "list") == 0) {
            if (!read_list(map, strcmp(type, "list") == 0 ? node : tree_child(node, "properties"), name,
                           top ? top : name, read))
                return false;
            continue;
        }
        if (read->count == TILED_MAX_PROPERTIES)
            return refuse_count(map, node);
        /* Text of several lines is the element's content. */
        level_property property = {name, LEVEL_TEXT,
                                   tree_copy(&map->store, tree_text(node, "value", node->text ? node->text : "")), 0};
        if (!property.text || !read_value(map, node, type, &property))
            return false;
        /* Of two with one name the later counts, as it does in Tiled. */
        const level_property *earlier = find(read, name);
        size_t index = earlier ? (size_t)(earlier - read->items) : read->count++;
        read->items[index] = property;
        read->item_names[index] = top ? top : name;
    }
    return true;
}

static void *keep(tiled_map *map, const void *items, size_t size)
{
    void *copy = tree_allocate(&map->store, size);
    return copy ? memcpy(copy, items, size) : NULL;
}

bool tiled_read_properties(tiled_map *map, const tree_node *owner, tiled_properties *read)
{
    level_property items[TILED_MAX_PROPERTIES];
    const char *names[TILED_MAX_PROPERTIES];
    const char *item_names[TILED_MAX_PROPERTIES];
    tiled_properties all = {items, 0, names, 0, item_names};
    if (!read_list(map, tree_child(owner, "properties"), "", NULL, &all))
        return false;
    *read = all;
    read->items = keep(map, items, all.count * sizeof *items);
    read->names = (const char **)keep(map, (const void *)names, all.name_count * sizeof *names);
    read->item_names = (const char **)keep(map, (const void *)item_names, all.count * sizeof *item_names);
    return read->items && read->names && read->item_names;
}

bool tiled_inherit(tiled_map *map, const tree_node *at, level_object *object, const tiled_properties *sources,
                   size_t index)
{
    const tiled_properties *from = &sources[index];
    if (from->count == 0)
        return true;
    level_property *grown = realloc(object->properties, (object->property_count + from->count) * sizeof *grown);
    if (!grown)
        return level_out_of_memory(map->store.reader);
    object->properties = grown;
    const tiled_properties had = {.items = grown, .count = object->property_count};
    for (const level_property *each = from->items; each < from->items + from->count; each++) {
        if (!tiled_spend_bytes(map, at, 2 * sizeof *each + strlen(each->name) + strlen(each->text)))
            return false;
        bool is_replaced = find(&had, each->name) != NULL;
        for (size_t i = 0; i < index && from->item_names; i++)
            is_replaced = is_replaced || find_name(&sources[i], from->item_names[each - from->items]);
        if (is_replaced)
            continue;
        if (object->property_count == TILED_MAX_PROPERTIES)
            return refuse_count(map, at);
        level_property *copy = &grown[object->property_count++];
        *copy = (level_property){level_copy_text(each->name), each->type, level_copy_text(each->text), each->number};
        if (!copy->name || !copy->text)
            return level_out_of_memory(map->store.reader);
    }
    return true;
}

static bool is_set(const tiled_properties *properties, const char *name)
{
    const level_property *found = find(properties, name);
    return found && (found->type == LEVEL_TEXT ? strcmp(found->text, "true") == 0 : found->number != 0);
}

/* A game may have terrains of its own, such as grass, so only a name that is one slip from ours is taken for a slip. */
static bool check_spelling(const tiled_map *map, const tree_node *at, const char *name)
{
    spelling search = {.typed = name};
    wits_spelling_offer(&search, "door");
    for (int i = 0; level_terrain_name((wits_terrain)i); i++)
        wits_spelling_offer(&search, level_terrain_name((wits_terrain)i));
    return !search.nearest || search.distance > 1 ||
           tree_fail(&map->store, WITS_INVALID, at, "unknown terrain \"%s\"%s", name, wits_spelling_hint(&search).text);
}

bool tiled_read_meaning(const tiled_map *map, const tree_node *at, const char *kind, const tiled_properties *properties,
                        tiled_meaning *meaning)
{
    const level_property *stated = find(properties, "terrain");
    wits_terrain terrain = WITS_TERRAIN_WALL;
    bool is_named = stated && level_terrain_named(stated->text, &terrain);
    if (stated && !is_named && !check_spelling(map, at, stated->text))
        return false;
    /* A layer or a room that is merely classed as floor must not rub out the walls under it. */
    is_named =
        is_named || (level_terrain_named(kind, &terrain) && (terrain != WITS_TERRAIN_FLOOR || tree_is(at, "tile")));
    if (!is_named) {
        static const char *const flags[] = {"collides", "collidable", "collision", "solid"};
        *meaning = (tiled_meaning){TILED_NOTHING, WITS_TERRAIN_WALL};
        for (size_t i = 0; map->guesses && i < COUNT_OF(flags); i++)
            if (is_set(properties, flags[i]))
                meaning->claim = TILED_SOLID;
        return true;
    }
    if (terrain == WITS_TERRAIN_CLOSED_DOOR && is_set(properties, "locked"))
        terrain = WITS_TERRAIN_LOCKED_DOOR;
    else if (terrain == WITS_TERRAIN_CLOSED_DOOR && is_set(properties, "open"))
        terrain = WITS_TERRAIN_OPEN_DOOR;
    else if (terrain == WITS_TERRAIN_WINDOW && is_set(properties, "open"))
        terrain = WITS_TERRAIN_OPEN_WINDOW;
    *meaning = (tiled_meaning){TILED_NAMED, terrain};
    return true;
}

bool tiled_terrain_in(tiled_meaning own, tiled_meaning layer, wits_terrain *terrain)
{
    tiled_meaning stronger = own.claim >= layer.claim ? own : layer;
    *terrain = stronger.terrain;
    return stronger.claim != TILED_NOTHING;
}
