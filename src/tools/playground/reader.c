/* Reading the tables of scenario.lua into C structs, by the schema. Each function reads the top of the Lua stack. */
#include "playground/reader.h"

#include "support/spelling.h"

#include <ctype.h>
#include <lauxlib.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 16 * 1024 * 1024,
    MOST_AMOUNT = 1000000
};

static const uint32_t any_verb = 0;

/* ---- Faults, and the lines that they are on ---- */

static void refuse(scenario_reader *reader, source_spot spot, const char *format, ...)
{
    char cause[512];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    lua_pushfstring(reader->lua, "%s:%d: %s: %s", spot.file, spot.line, reader->subject, cause);
    lua_error(reader->lua);
}

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Just after the next `word` that is a key or in quotes, up to the next definition; or `from` when there is none. */
static source_spot after(source_spot from, const char *word)
{
    size_t length = strlen(word);
    source_spot at = from;
    for (char before = ' '; *at.text && strncmp(at.text, "\ngame.", 6) != 0; before = *at.text++) {
        if (strncmp(at.text, "--", 2) == 0)
            at.text += strcspn(at.text, "\n") - 1;
        at.line += *at.text == '\n';
        if (is_word_character(before) || strncmp(at.text, word, length) != 0)
            continue;
        const char *next = at.text + length;
        if (next[strspn(next, " \t")] == '=' || ((before == '"' || before == '\'') && *next == before)) {
            at.text = next;
            return at;
        }
    }
    return from;
}

static void expect(scenario_reader *reader, source_spot spot, const char *key, int type)
{
    if (lua_type(reader->lua, -1) != type)
        refuse(reader, spot, "\"%s\" takes a %s, not a %s", key, lua_typename(reader->lua, type),
               luaL_typename(reader->lua, -1));
}

/* ---- Memory ---- */

void *reader_allocate(scenario_reader *reader, size_t size)
{
    reader->allocated += sizeof(void *) + size;
    void *block = reader->allocated <= MOST_BYTES ? scenario_allocate(reader->rules, size) : NULL;
    if (!block) {
        lua_pushliteral(reader->lua, "the scenario's rules take more than 16 MiB");
        lua_error(reader->lua);
        abort(); /* lua_error does not return, but is not declared so */
    }
    return block;
}

static const char *copy_text(scenario_reader *reader, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(reader_allocate(reader, size), text, size);
}

mention reader_mention(scenario_reader *reader, source_spot spot, const char *text)
{
    mention made = {copy_text(reader, text), NULL};
    made.where = copy_text(reader, lua_pushfstring(reader->lua, "%s:%d", spot.file, spot.line));
    lua_pop(reader->lua, 1);
    return made;
}

/* ---- Plain values ---- */

static double read_number(scenario_reader *reader, source_spot spot, const field *shape, const char *key)
{
    expect(reader, spot, key, LUA_TNUMBER);
    double number = lua_tonumber(reader->lua, -1);
    bool whole = shape->type == FIELD_INTEGER;
    if (!(number >= shape->low && number <= shape->high) || (whole && number != floor(number)))
        refuse(reader, spot, "\"%s\" takes a %snumber from %.15g to %.15g, not %.15g", key, whole ? "whole " : "",
               shape->low, shape->high, number);
    return number;
}

static const char *read_text(scenario_reader *reader, source_spot spot, const field *shape, const char *key)
{
    expect(reader, spot, key, LUA_TSTRING);
    const char *text = lua_tostring(reader->lua, -1);
    if (!*text)
        refuse(reader, spot, "\"%s\" is empty", key);
    if (shape->type == FIELD_SYMBOL && (text[1] || text[0] <= ' ' || text[0] > '~'))
        refuse(reader, spot, "\"%s\" takes one printable ASCII character, not \"%s\"", key, text);
    return text;
}

static wits_value read_scalar(scenario_reader *reader, source_spot spot, const char *key)
{
    lua_State *lua = reader->lua;
    if (lua_type(lua, -1) == LUA_TNUMBER)
        return lua_isinteger(lua, -1) ? wits_integer(lua_tointeger(lua, -1)) : wits_number(lua_tonumber(lua, -1));
    if (lua_type(lua, -1) == LUA_TSTRING)
        return wits_string(copy_text(reader, lua_tostring(lua, -1)));
    if (!lua_isboolean(lua, -1))
        refuse(reader, spot, "\"%s\" takes a boolean, a number or a string, not a %s", key, luaL_typename(lua, -1));
    return wits_boolean(lua_toboolean(lua, -1));
}

static int find_choice(const char *const *choices, const char *name)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], name) == 0)
            return i;
    return NO_INDEX;
}

static int read_choice(scenario_reader *reader, source_spot spot, const field *shape, const char *key)
{
    const char *name = read_text(reader, spot, shape, key);
    int choice = find_choice(shape->choices, name);
    if (choice != NO_INDEX)
        return choice;
    spelling search = {.typed = name};
    char all[256] = "";
    for (const char *const *each = shape->choices; *each; each++) {
        wits_spelling_offer(&search, *each);
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", *all ? ", " : "", *each);
    }
    for (int i = 0; shape->plays && i < reader->rules->animations.count; i++)
        wits_spelling_offer(&search, reader->rules->animations.items[i].name.text);
    refuse(reader, spot, "\"%s\" cannot be \"%s\"%s; it takes %s%s", key, name, wits_spelling_hint(&search).text, all,
           shape->plays ? " or an animation" : "");
    return 0;
}

static int resolve(scenario_reader *reader, source_spot spot, rule_kind kind, const char *name)
{
    int index = scenario_find(reader->rules, kind, name);
    if (index == NO_INDEX) {
        char cause[256];
        scenario_describe_unknown(reader->rules, kind, name, cause, sizeof cause);
        refuse(reader, spot, "%s", cause);
    }
    return index;
}

/* ---- Tables ---- */

static source_spot read_value(scenario_reader *reader, source_spot spot, const field *shape, const char *key,
                              char *owner);

static void set_defaults(const field *fields, char *owner)
{
    for (const field *each = fields; each->key; each++) {
        void *target = owner + each->offset;
        if (each->type == FIELD_NUMBER)
            *(double *)target = each->initial;
        else if (each->type == FIELD_INTEGER || each->type == FIELD_CHOICE)
            *(int *)target = (int)each->initial;
        else if (each->type == FIELD_REFERENCE)
            *(int *)target = NO_INDEX;
        else if (each->type == FIELD_BOOLEAN)
            *(bool *)target = each->initial != 0;
        else if (each->type == FIELD_RECORD)
            set_defaults(each->fields, target);
    }
}

static bool takes(const field *shape, uint32_t verb)
{
    return verb == any_verb || (shape->verbs & verb);
}

/* `is_rule` allows "extends"; a sentence has its verb at [1]. */
static void check_keys(scenario_reader *reader, source_spot spot, const field *fields, uint32_t verb, bool is_rule)
{
    lua_State *lua = reader->lua;
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pop(lua, 1);
        if (verb != any_verb && lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == 1)
            continue;
        if (lua_type(lua, -1) != LUA_TSTRING)
            refuse(reader, spot, "a value has no key; write it as KEY = VALUE");
        const char *key = lua_tostring(lua, -1);
        bool known = is_rule && strcmp(key, "extends") == 0;
        for (const field *each = fields; each->key && !known; each++)
            known = takes(each, verb) && strcmp(each->key, key) == 0;
        if (known)
            continue;
        spelling search = {.typed = key};
        for (const field *each = fields; each->key; each++)
            if (takes(each, verb))
                wits_spelling_offer(&search, each->key);
        refuse(reader, after(spot, key), "unknown key \"%s\"%s", key, wits_spelling_hint(&search).text);
    }
}

/* `false` stands for a value that is left out, so that a rule can drop what it would inherit. */
static void read_fields(scenario_reader *reader, source_spot spot, const field *fields, uint32_t verb, char *owner)
{
    lua_State *lua = reader->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    for (const field *each = fields; each->key; each++) {
        if (!takes(each, verb))
            continue;
        if (lua_getfield(lua, -1, each->key) != LUA_TNIL && (each->type == FIELD_BOOLEAN || lua_toboolean(lua, -1)))
            read_value(reader, after(spot, each->key), each, each->key, owner);
        else if (each->required || (each->required_by & verb))
            refuse(reader, spot, "\"%s\" is missing", each->key);
        lua_pop(lua, 1);
    }
}

static source_spot read_sentence(scenario_reader *reader, source_spot spot, const field *shape, const char *key,
                                 char *target)
{
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, -1) || lua_rawgeti(lua, -1, 1) != LUA_TSTRING)
        refuse(reader, spot, "each of \"%s\" is a table that starts with a verb, such as { \"%s\" }", key,
               shape->choices[0]);
    const char *word = lua_tostring(lua, -1);
    spot = after(spot, word);
    set_defaults(shape->fields, target);
    int animation = shape->plays ? scenario_find(reader->rules, RULE_ANIMATION, word) : NO_INDEX;
    int verb = STEP_PLAY;
    if (animation != NO_INDEX && find_choice(shape->choices, word) == NO_INDEX)
        memcpy(target + shape->fields[0].offset, &animation, sizeof animation);
    else
        verb = read_choice(reader, spot, shape, key);
    memcpy(target, &verb, sizeof verb);
    lua_pop(lua, 1);
    check_keys(reader, spot, shape->fields, 1U << verb, false);
    read_fields(reader, spot, shape->fields, 1U << verb, target);
    return spot;
}

/* Room for an element for each entry of the table, whose keys must all be of `key_type`. */
static any_list make_list(scenario_reader *reader, source_spot spot, const char *key, int key_type, size_t size)
{
    lua_State *lua = reader->lua;
    expect(reader, spot, key, LUA_TTABLE);
    any_list list = {0};
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), list.count++)
        if (lua_type(lua, -2) != key_type)
            refuse(reader, spot, key_type == LUA_TSTRING ? "the keys of \"%s\" must be strings" : "\"%s\" takes a list",
                   key);
    list.items = reader_allocate(reader, (size_t)list.count * size);
    return list;
}

static any_list read_list(scenario_reader *reader, source_spot spot, const field *shape, const char *key)
{
    any_list list = make_list(reader, spot, key, LUA_TNUMBER, shape->size);
    for (int i = 0; i < list.count; i++) {
        lua_rawgeti(reader->lua, -1, i + 1);
        spot = read_value(reader, spot, shape->fields, key, list.items + (size_t)i * shape->size);
        lua_pop(reader->lua, 1);
    }
    return list;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const mention *)a)->text, ((const mention *)b)->text);
}

static any_list read_map(scenario_reader *reader, source_spot spot, const field *shape, const char *key)
{
    lua_State *lua = reader->lua;
    any_list list = make_list(reader, spot, key, LUA_TSTRING, shape->size);
    char *entry = list.items;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), entry += shape->size) {
        const char *name = lua_tostring(lua, -2);
        source_spot at = after(spot, name);
        *(mention *)(void *)entry = reader_mention(reader, at, name);
        read_value(reader, at, shape->fields, name, entry);
    }
    qsort(list.items, (size_t)list.count, shape->size, compare_keys);
    return list;
}

static void read_amounts(scenario_reader *reader, source_spot spot, const char *key, item_amounts *amounts)
{
    static const field amount = {.type = FIELD_INTEGER, .offset = offsetof(item_amount, amount), .high = MOST_AMOUNT};
    static const field shape = {.fields = &amount, .size = sizeof(item_amount)};
    any_list list = read_map(reader, spot, &shape, key);
    memcpy(amounts, &list, sizeof list);
    for (int i = 0; i < amounts->count; i++) {
        const char *name = amounts->items[i].key.text;
        amounts->items[i].item = resolve(reader, after(spot, name), RULE_ITEM, name);
    }
}

/* Returns where the next element of a list is to be looked for. */
static source_spot read_value(scenario_reader *reader, source_spot spot, const field *shape, const char *key,
                              char *owner)
{
    void *target = owner + shape->offset;
    switch (shape->type) {
    case FIELD_NUMBER:
        *(double *)target = read_number(reader, spot, shape, key);
        break;
    case FIELD_INTEGER:
        *(int *)target = (int)read_number(reader, spot, shape, key);
        break;
    case FIELD_BOOLEAN:
        expect(reader, spot, key, LUA_TBOOLEAN);
        *(bool *)target = lua_toboolean(reader->lua, -1);
        break;
    case FIELD_TEXT:
    case FIELD_SYMBOL:
        *(const char **)target = copy_text(reader, read_text(reader, spot, shape, key));
        break;
    case FIELD_MENTION:
        *(mention *)target = reader_mention(reader, spot, read_text(reader, spot, shape, key));
        break;
    case FIELD_SCALAR:
        *(wits_value *)target = read_scalar(reader, spot, key);
        break;
    case FIELD_CHOICE:
        *(int *)target = read_choice(reader, spot, shape, key);
        break;
    case FIELD_REFERENCE:
        *(int *)target = resolve(reader, spot, shape->kind, read_text(reader, spot, shape, key));
        break;
    case FIELD_RECORD:
        expect(reader, spot, key, LUA_TTABLE);
        check_keys(reader, spot, shape->fields, any_verb, false);
        read_fields(reader, spot, shape->fields, any_verb, target);
        break;
    case FIELD_SENTENCE:
        return read_sentence(reader, spot, shape, key, target);
    case FIELD_LIST:
    case FIELD_MAP: {
        any_list list = (shape->type == FIELD_LIST ? read_list : read_map)(reader, spot, shape, key);
        memcpy(target, &list, sizeof list);
        break;
    }
    case FIELD_AMOUNTS:
        read_amounts(reader, spot, key, target);
        break;
    }
    return spot;
}

void reader_read(scenario_reader *reader, source_spot spot, const field *fields, void *target)
{
    set_defaults(fields, target);
    check_keys(reader, spot, fields, any_verb, fields != scenario_fields);
    read_fields(reader, spot, fields, any_verb, target);
}
