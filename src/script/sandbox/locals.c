/* Finding the file locals that callbacks have changed.
 *
 * Noting walks breadth first from the callbacks, and takes a fingerprint of each upvalue and each table on the way. A
 * table is blamed on the nearest variable that leads to it. Nothing is done while callbacks run. */
#include "script/sandbox/locals.h"

#include "script/sandbox/budget.h"
#include "script/sandbox/keys.h"
#include "script/sources/encoding.h"
#include "support/map.h"

#define NO_VARIABLE UINT32_MAX

typedef struct variable {
    const char *name;
    script_position user; /* a function that reaches it */
    const char *place;    /* the "file:line:" that set a global, or NULL */
    uint32_t function;    /* the object whose upvalue it is, unless it is a global */
    int upvalue;          /* zero for a global */
    uint64_t fingerprint;
    bool changed; /* scratch, for one report */
} variable;

/* A script's function, or a table. */
typedef struct reached_object {
    uint32_t variable;
    uint64_t fingerprint; /* of a table's own keys and values */
} reached_object;

typedef struct noted_locals {
    ARRAY(variable) variables;
    ARRAY(reached_object) objects;
    map seen;    /* objects and upvalues, by address */
    int anchors; /* a reference to the list of the objects themselves */
} noted_locals;

/* `anchors` is the stack index of that list. */
typedef struct noting {
    lua_State *lua;
    sandbox *box;
    noted_locals *noted;
    int anchors;
} noting;

static uint64_t fingerprint_of_value(lua_State *lua, int index)
{
    int type = lua_type(lua, index);
    uint64_t bits;
    if (type == LUA_TSTRING) {
        bits = hash_bytes(lua_tostring(lua, index), (size_t)lua_rawlen(lua, index));
    } else if (lua_isinteger(lua, index)) {
        bits = (uint64_t)lua_tointeger(lua, index);
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, index);
        bits = hash_bytes(&number, sizeof number);
    } else {
        bits =
            wits_budget_birth(lua, index) + (uintptr_t)lua_topointer(lua, index) + (uint64_t)lua_toboolean(lua, index);
    }
    return hash_combine((uint64_t)type, bits);
}

/* Of the table on top of the stack. It is a sum, so the order of the keys does not matter. */
static uint64_t fingerprint_of_table(lua_State *lua)
{
    uint64_t sum = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        sum += hash_combine(fingerprint_of_value(lua, -2), fingerprint_of_value(lua, -1));
    return sum;
}

static void need(const noting *walk, bool allocated)
{
    if (allocated)
        return;
    walk->box->call.heap_refused = true;
    wits_budget_pass_on(walk->lua, LUA_ERRMEM);
}

static bool is_first_sight(const noting *walk, const void *address)
{
    if (!address || wits_map_get(&walk->noted->seen, (uintptr_t)address))
        return false;
    need(walk, wits_map_put(walk->box->memory, &walk->noted->seen, (uintptr_t)address, 1));
    return true;
}

/* Pops a value, and queues it if there is something new inside it to look at. */
static void reach(const noting *walk, uint32_t blamed)
{
    lua_State *lua = walk->lua;
    bool is_script_function = lua_isfunction(lua, -1) && !lua_iscfunction(lua, -1);
    bool is_table = lua_istable(lua, -1) && blamed != NO_VARIABLE;
    if (!(is_script_function || is_table) || !is_first_sight(walk, lua_topointer(lua, -1))) {
        lua_pop(lua, 1);
        return;
    }
    reached_object object = {blamed, is_table ? fingerprint_of_table(lua) : 0};
    lua_rawseti(lua, walk->anchors, (lua_Integer)walk->noted->objects.count + 1);
    need(walk, array_push(walk->box->memory, &walk->noted->objects, object));
}

/* Pops the variable's value. */
static void add_variable(const noting *walk, variable added)
{
    added.fingerprint = fingerprint_of_value(walk->lua, -1);
    need(walk, array_push(walk->box->memory, &walk->noted->variables, added));
    reach(walk, walk->noted->variables.count - 1);
}

/* Pushes the table of keys, above the sorted keys, above the table that is on top. */
static const sorted_keys *push_keys(lua_State *lua)
{
    return wits_keys_push_sorted(lua, -1, wits_keys_count(lua, -1, NULL));
}

/* Pops the table. */
static void visit_table(const noting *walk, uint32_t blamed)
{
    lua_State *lua = walk->lua;
    const sorted_keys *sorted = push_keys(lua);
    for (uint32_t i = 0; i < sorted->count; i++) {
        lua_rawgeti(lua, -1, sorted->keys[i].slot);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, -5);
        reach(walk, blamed);
        reach(walk, blamed);
    }
    if (lua_getmetatable(lua, -3))
        reach(walk, blamed);
    lua_pop(lua, 3);
}

static void visit_globals(const noting *walk, script_position user)
{
    lua_State *lua = walk->lua;
    push_private(lua, TABLE_GLOBAL_PLACES);
    push_private(lua, TABLE_GLOBALS);
    const sorted_keys *sorted = push_keys(lua);
    for (uint32_t i = 0; i < sorted->count; i++) {
        if (sorted->keys[i].kind != KEY_STRING)
            continue;
        const char *name = sorted->keys[i].as.characters;
        lua_getfield(lua, -4, name);
        const char *place = lua_tostring(lua, -1);
        lua_pop(lua, 1);
        lua_getfield(lua, -3, name);
        add_variable(walk, (variable){.name = name, .user = user, .place = place});
    }
    lua_pop(lua, 4);
}

/* Pops the function. */
static void visit_function(const noting *walk, uint32_t object)
{
    lua_State *lua = walk->lua;
    script_position user = {0};
    bool in_a_file = wits_sandbox_function_source(lua, -1, &user.file, &user.line);
    const char *name;
    for (int upvalue = 1; in_a_file && (name = lua_getupvalue(lua, -1, upvalue)); upvalue++) {
        if (lua_topointer(lua, -1) == walk->box->globals_guard) {
            lua_pop(lua, 1);
            if (is_first_sight(walk, walk->box))
                visit_globals(walk, user);
        } else if (is_first_sight(walk, lua_upvalueid(lua, -2, upvalue))) {
            add_variable(walk, (variable){.name = name, .user = user, .function = object, .upvalue = upvalue});
        } else {
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 1);
}

/* The guard of the globals and the provided modules are not the scripts' own. */
static void pass_over_our_tables(const noting *walk)
{
    is_first_sight(walk, walk->box->globals_guard);
    push_private(walk->lua, TABLE_PROVIDED);
    for (lua_pushnil(walk->lua); lua_next(walk->lua, -2); lua_pop(walk->lua, 1))
        is_first_sight(walk, lua_topointer(walk->lua, -1));
    lua_pop(walk->lua, 1);
}

void wits_sandbox_note_locals(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    sandbox *box = sandbox_of(lua);
    wits_locals_forget(box);
    lua_newtable(lua);
    noting walk = {lua, box, wits_heap_zalloc(box->memory, sizeof *walk.noted), lua_gettop(lua)};
    box->locals = walk.noted;
    if (!walk.noted) {
        need(&walk, false);
        return;
    }
    walk.noted->anchors = LUA_NOREF;
    lua_pushvalue(lua, walk.anchors);
    walk.noted->anchors = luaL_ref(lua, LUA_REGISTRYINDEX);

    pass_over_our_tables(&walk);
    lua_pushvalue(lua, index);
    visit_table(&walk, NO_VARIABLE);
    for (uint32_t i = 0; i < walk.noted->objects.count; i++) {
        if (lua_rawgeti(lua, walk.anchors, (lua_Integer)i + 1) == LUA_TTABLE)
            visit_table(&walk, walk.noted->objects.items[i].variable);
        else
            visit_function(&walk, i);
    }
    lua_pop(lua, 1);
    wits_map_dispose(box->memory, &walk.noted->seen);
}

void wits_locals_forget(sandbox *box)
{
    noted_locals *noted = box->locals;
    if (!noted)
        return;
    luaL_unref(box->lua, LUA_REGISTRYINDEX, noted->anchors);
    array_free(box->memory, &noted->variables);
    array_free(box->memory, &noted->objects);
    wits_map_dispose(box->memory, &noted->seen);
    wits_heap_free(box->memory, noted, sizeof *noted);
    box->locals = NULL;
}

static const char *skip_name(const char *at)
{
    while (*at == '_' || (*at >= '0' && *at <= '9') || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z'))
        at++;
    return at;
}

/* Whether the names that follow a `local` include this one. */
static bool declares(const char *names, const char *name)
{
    for (;;) {
        const char *start = names + strspn(names, " \t");
        const char *end = skip_name(start);
        if ((size_t)(end - start) == strlen(name) && memcmp(start, name, strlen(name)) == 0)
            return true;
        names = end + strspn(end, " \t");
        if (*names++ != ',')
            return false;
    }
}

/* Lua does not record where a local is declared, so the text above its user is searched. */
static uint32_t line_of_declaration(const variable *local)
{
    const char *source = local->user.file->text;
    uint32_t found = local->user.line;
    for (const char *at = source; (at = strstr(at, "local ")); at++) {
        if (!declares(at + strlen("local "), local->name))
            continue;
        uint32_t line = wits_encoding_line_at(source, at);
        if (line > local->user.line)
            break;
        found = line;
    }
    return found;
}

static void add_warning(const variable *changed, const char *harm, text *warnings)
{
    if (changed->place && *changed->place)
        wits_text_add(warnings, "%s", changed->place);
    else
        wits_text_add(warnings, "%s:%u:", changed->user.file->path,
                      (unsigned)(changed->upvalue ? line_of_declaration(changed) : changed->user.line));
    wits_text_add(warnings, " a callback changed the %s \"%s\", which %s\n", changed->upvalue ? "file local" : "global",
                  changed->name, harm);
}

/* The list of objects is on top of the stack. */
static void mark_changes(lua_State *lua, noted_locals *noted)
{
    for (uint32_t i = 0; i < noted->variables.count; i++) {
        variable *local = &noted->variables.items[i];
        local->changed = false;
        if (!local->upvalue)
            continue;
        lua_rawgeti(lua, -1, (lua_Integer)local->function + 1);
        lua_getupvalue(lua, -1, local->upvalue);
        local->changed = fingerprint_of_value(lua, -1) != local->fingerprint;
        lua_pop(lua, 2);
    }
    for (uint32_t i = 0; i < noted->objects.count; i++) {
        const reached_object *object = &noted->objects.items[i];
        if (lua_rawgeti(lua, -1, (lua_Integer)i + 1) == LUA_TTABLE && fingerprint_of_table(lua) != object->fingerprint)
            noted->variables.items[object->variable].changed = true;
        lua_pop(lua, 1);
    }
}

void wits_sandbox_changed_locals(sandbox *box, const char *harm, text *warnings)
{
    noted_locals *noted = box->locals;
    if (!noted || !lua_checkstack(box->lua, 8))
        return;
    lua_rawgeti(box->lua, LUA_REGISTRYINDEX, noted->anchors);
    mark_changes(box->lua, noted);
    lua_pop(box->lua, 1);
    for (uint32_t i = 0; i < noted->variables.count; i++)
        if (noted->variables.items[i].changed)
            add_warning(&noted->variables.items[i], harm, warnings);
}
