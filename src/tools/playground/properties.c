/* The properties of a Tiled object, read as changes to the cast member or the thing that it stands for. */
#include "playground/internal.h"
#include "playground/schema.h"
#include "support/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A key that ends in a dot is followed by a name that the designer chooses. */
static const char *const cast_keys[] = {"facing", "team",   "character", "body",   "weapon", "group",
                                        "route",  "facts.", "vars.",     "props.", "items.", NULL};
static const char *const thing_keys[] = {"facing", "order", "route", "light_radius", "brightness", "props.", NULL};
/* The level's reader has drawn these into the grid. */
static const char *const terrain_keys[] = {"terrain", "locked", "open", "props.", NULL};

typedef struct object_reader {
    scenario *rules;
    const level *source;
    const level_object *object;
    const level_property *property;
    const char *where;
    wits_error *error;
} object_reader;

static bool refuse(const object_reader *reader, const char *words)
{
    return game_refuse(reader->error, reader->where, "%s%s%s: property \"%s\" %s", reader->object->kind,
                       *reader->object->name ? " " : "", reader->object->name, reader->property->name, words);
}

static bool is_key(const object_reader *reader, const char *key)
{
    size_t length = strlen(key);
    const char *name = reader->property->name;
    return key[length - 1] == '.' ? strncmp(name, key, length) == 0 && name[length] : strcmp(name, key) == 0;
}

static bool check_key(const object_reader *reader, const char *const *keys)
{
    const char *name = reader->property->name;
    const char *dot = strchr(name, '.');
    char head[64];
    snprintf(head, sizeof head, "%.*s", (int)(dot ? dot + 1 - name : 63), name);
    spelling search = {.typed = head};
    char all[256] = "";
    for (; *keys; keys++) {
        if (is_key(reader, *keys))
            return true;
        wits_spelling_offer(&search, *keys);
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s%s", *all ? ", " : "", *keys,
                 strchr(*keys, '.') ? "NAME" : "");
    }
    char words[512];
    snprintf(words, sizeof words, "has no meaning%s; use %s, or list it under \"ignore\" in scenario.lua",
             wits_spelling_hint(&search).text, all);
    return refuse(reader, words);
}

/* ---- Values ---- */

static bool read_text(const object_reader *reader, const char **text)
{
    const level_property *property = reader->property;
    const char *given = property->text;
    if (property->type == LEVEL_REFERENCE) {
        const level_object *other = level_find_object(reader->source, (uint32_t)property->number);
        if (!other || !*other->name)
            return refuse(reader, "has to refer to an object that has a name");
        given = other->name;
    }
    *text = scenario_keep(reader->rules, given);
    return *text || refuse(reader, "does not fit in memory");
}

static bool read_number(const object_reader *reader, double low, double high, bool whole, double *number)
{
    char *end = NULL;
    bool is_text = reader->property->type == LEVEL_TEXT;
    *number = is_text ? strtod(reader->property->text, &end) : reader->property->number;
    bool is_number = is_text ? end != reader->property->text && !*end : reader->property->type == LEVEL_NUMBER;
    if (is_number && *number >= low && *number <= high && (!whole || *number == floor(*number)))
        return true;
    char words[160];
    snprintf(words, sizeof words, "takes a %snumber from %.15g to %.15g, not \"%.40s\"", whole ? "whole " : "", low,
             high, reader->property->text);
    return refuse(reader, words);
}

static bool read_integer(const object_reader *reader, int *integer)
{
    double number = 0;
    bool is_read = read_number(reader, 0, 1e6, true, &number);
    *integer = is_read ? (int)number : 0;
    return is_read;
}

static bool read_rule(const object_reader *reader, rule_kind kind, const char *name, int *index)
{
    *index = scenario_find(reader->rules, kind, name);
    if (*index != NO_INDEX)
        return true;
    char words[256] = "names an ";
    scenario_describe_unknown(reader->rules, kind, name, words + strlen(words), sizeof words - strlen(words));
    return refuse(reader, words);
}

static bool read_facing(const object_reader *reader, point *facing)
{
    for (int i = 0; compass_names[i]; i++) {
        *facing = compass_point(i);
        if (strcmp(reader->property->text, compass_names[i]) == 0)
            return true;
    }
    return refuse(reader, "takes north, east, south or west; for any other way, rotate the object");
}

/* A copy of a list with room for one more. What is set later wins, so an earlier entry of the same key can stay. */
static void *grown(const object_reader *reader, const void *items, int count, size_t size)
{
    void *copy = scenario_allocate(reader->rules, ((size_t)count + 1) * size);
    if (!copy)
        refuse(reader, "does not fit in memory");
    else if (count)
        memcpy(copy, items, (size_t)count * size);
    return copy;
}

static bool add_value(const object_reader *reader, named_values *values)
{
    const level_property *property = reader->property;
    const char *dot = strchr(property->name, '.');
    named_value added = {{scenario_keep(reader->rules, dot ? dot + 1 : property->name), NULL}, wits_string("")};
    if (property->type == LEVEL_BOOLEAN)
        added.value = wits_boolean(property->number != 0);
    else if (property->type == LEVEL_NUMBER && fabs(property->number) < 1e15 &&
             property->number == floor(property->number))
        added.value = wits_integer((int64_t)property->number);
    else if (property->type == LEVEL_NUMBER)
        added.value = wits_number(property->number);
    else if (!read_text(reader, &added.value.as.string))
        return false;
    named_value *items = grown(reader, values->items, values->count, sizeof *items);
    if (!items || !added.key.text)
        return refuse(reader, "does not fit in memory");
    items[values->count++] = added;
    values->items = items;
    return true;
}

static bool add_item(const object_reader *reader, item_amounts *amounts)
{
    item_amount *items = grown(reader, amounts->items, amounts->count, sizeof *items);
    if (!items)
        return false;
    amounts->items = items;
    item_amount *added = &items[amounts->count++];
    return read_rule(reader, RULE_ITEM, strchr(reader->property->name, '.') + 1, &added->item) &&
           read_integer(reader, &added->amount);
}

/* ---- Keys ---- */

static bool change_cast(const object_reader *reader, cast_rule *cast)
{
    const char *text = reader->property->text;
    if (is_key(reader, "team"))
        return read_text(reader, &cast->team);
    if (is_key(reader, "character"))
        return read_text(reader, &cast->character.text);
    if (is_key(reader, "body"))
        return read_rule(reader, RULE_BODY, text, &cast->body);
    if (is_key(reader, "weapon")) {
        cast->weapon = NO_INDEX;
        return strcmp(text, "none") == 0 || read_rule(reader, RULE_WEAPON, text, &cast->weapon);
    }
    if (is_key(reader, "group"))
        return read_integer(reader, &cast->group);
    if (is_key(reader, "items."))
        return add_item(reader, &cast->items);
    return add_value(reader, is_key(reader, "facts.")   ? &cast->facts
                             : is_key(reader, "props.") ? &cast->props
                                                        : &cast->vars);
}

static bool change_thing(const object_reader *reader, mark *marked)
{
    if (is_key(reader, "order"))
        return read_integer(reader, &marked->rank);
    if (is_key(reader, "light_radius"))
        return read_number(reader, 0.1, 1000, false, &marked->light.radius);
    if (is_key(reader, "brightness"))
        return read_number(reader, 0.001, 100, false, &marked->light.brightness);
    bool is_in_the_grid = is_key(reader, "terrain") || is_key(reader, "locked") || is_key(reader, "open");
    return is_in_the_grid || add_value(reader, &marked->props);
}

/* Tiled leaves a text or an object empty when its class declares it and nobody has filled it in. */
static bool is_unset(const level_property *property)
{
    return property->type == LEVEL_REFERENCE ? property->number == 0 : !*property->text;
}

bool properties_read(game *play, const level *source, const level_object *object, mark *marked, const char *where,
                     wits_error *error)
{
    object_reader reader = {play->rules, source, object, NULL, where, error};
    const char *const *keys = marked->cast != NO_INDEX         ? cast_keys
                              : marked->thing_rule != NO_INDEX ? thing_keys
                                                               : terrain_keys;
    cast_rule *variant = NULL;
    for (size_t i = 0; i < object->property_count; i++) {
        reader.property = &object->properties[i];
        if (is_unset(reader.property) || scenario_ignores(play->rules, reader.property->name))
            continue;
        if (!is_key(&reader, "terrain") && !check_key(&reader, keys))
            return false;
        bool is_read = true;
        if (is_key(&reader, "facing")) {
            is_read = read_facing(&reader, &marked->facing);
        } else if (marked->cast == NO_INDEX) {
            is_read = change_thing(&reader, marked);
        } else if (!is_key(&reader, "terrain")) {
            variant = variant ? variant : scenario_vary_cast(play->rules, &marked->cast, where);
            is_read = variant ? change_cast(&reader, variant) : refuse(&reader, "does not fit in memory");
        }
        if (!is_read)
            return false;
    }
    return true;
}
