/* The `game` module that scenario.lua calls. The registry holds a table for each kind, in which a definition stands
 * under both its name and its number. */
#include "playground/defining.h"

#include "script/trees.h"

/* The slots of a definition, which is a Lua table. */
enum {
    SLOT_NAME = 1,
    SLOT_TABLE,
    SLOT_ORIGIN
};

/* A userdata: where a definition was made. */
typedef struct origin {
    const script_file *file;
    uint32_t line;
} origin;

static const char *kind_name(int kind)
{
    return kind == SETTINGS ? "scenario" : rule_schemas[kind].name;
}

static defining *defining_of(lua_State *lua)
{
    defining *self = ((const scenario_lua *)wits_sandbox_owner(lua))->definitions;
    if (!self)
        luaL_error(lua, "a definition can only be made while the scenario loads");
    return self;
}

static void push_definitions(lua_State *lua, int kind)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kind_name(kind));
}

/* Of the definition on top of the stack. */
static origin origin_of(lua_State *lua)
{
    lua_rawgeti(lua, -1, SLOT_ORIGIN);
    origin found = *(const origin *)lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return found;
}

static void copy_entries(lua_State *lua, int from, int to)
{
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, to);
    }
}

/* Pushes the table of the definition that the table at index 1 extends, or an empty one. */
static void push_parent(lua_State *lua, int kind, int definitions)
{
    if (kind == SETTINGS || lua_getfield(lua, 1, "extends") == LUA_TNIL) {
        lua_newtable(lua);
        return;
    }
    const char *name = luaL_tolstring(lua, -1, NULL);
    if (lua_getfield(lua, definitions, name) == LUA_TNIL) {
        spelling search = {.typed = name};
        for (lua_pushnil(lua); lua_next(lua, definitions); lua_pop(lua, 1))
            if (lua_type(lua, -2) == LUA_TSTRING)
                wits_spelling_offer(&search, lua_tostring(lua, -2));
        luaL_error(lua, "\"extends\" names no %s defined above: \"%s\"%s", kind_name(kind), name,
                   wits_spelling_hint(&search).text);
    }
    lua_rawgeti(lua, -1, SLOT_TABLE);
}

/* Copies what an amendment is laid over. Its markers are added to the scenario's. */
static void copy_amended(lua_State *lua, int definitions, const char *name, int given, int merged)
{
    if (lua_getfield(lua, definitions, name) == LUA_TNIL)
        return;
    lua_rawgeti(lua, -1, SLOT_TABLE);
    copy_entries(lua, lua_gettop(lua), merged);
    if (lua_getfield(lua, merged, "markers") != LUA_TTABLE || lua_getfield(lua, given, "markers") != LUA_TTABLE)
        return;
    copy_entries(lua, lua_gettop(lua), lua_gettop(lua) - 1);
    lua_pop(lua, 1);
    lua_setfield(lua, given, "markers");
}

/* The second call of `game.KIND "name" { ... }`. Its upvalues are the kind and the name. */
static int define(lua_State *lua)
{
    enum {
        GIVEN = 1,
        DEFINITIONS,
        MERGED,
        DEFINITION
    };
    int kind = (int)lua_tointeger(lua, lua_upvalueindex(1));
    const char *name = lua_tostring(lua, lua_upvalueindex(2));
    if (!lua_istable(lua, GIVEN))
        luaL_error(lua, "game.%s takes a table", kind_name(kind));
    origin caller;
    if (!wits_sandbox_caller(lua, &caller.file, &caller.line))
        luaL_error(lua, "game.%s has to be called from a script", kind_name(kind));
    lua_settop(lua, GIVEN);
    push_definitions(lua, kind);
    lua_newtable(lua);
    bool is_amending = defining_of(lua)->is_amending;
    if (is_amending)
        copy_amended(lua, DEFINITIONS, name, GIVEN, MERGED);
    push_parent(lua, kind, DEFINITIONS);
    copy_entries(lua, lua_gettop(lua), MERGED);
    copy_entries(lua, GIVEN, MERGED);
    lua_settop(lua, MERGED);

    if (lua_getfield(lua, DEFINITIONS, name) == LUA_TNIL) {
        if (kind != SETTINGS && (int)lua_rawlen(lua, DEFINITIONS) == rule_schemas[kind].most)
            luaL_error(lua, "a scenario has at most %d of game.%s", rule_schemas[kind].most, kind_name(kind));
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, DEFINITION);
        lua_setfield(lua, DEFINITIONS, name);
        lua_pushvalue(lua, DEFINITION);
        lua_rawseti(lua, DEFINITIONS, (lua_Integer)lua_rawlen(lua, DEFINITIONS) + 1);
    } else if (!is_amending && strcmp(origin_of(lua).file->module, COMMON_MODULE) != 0) {
        origin first = origin_of(lua);
        luaL_error(lua, "%s \"%s\" is already defined, on line %d of %s", kind_name(kind), name, (int)first.line,
                   first.file->path);
    }
    lua_pushstring(lua, name);
    lua_pushvalue(lua, MERGED);
    *(origin *)lua_newuserdatauv(lua, sizeof caller, 0) = caller;
    for (int slot = SLOT_ORIGIN; slot >= SLOT_NAME; slot--)
        lua_rawseti(lua, DEFINITION, slot);
    return 0;
}

static int take_name(lua_State *lua)
{
    if (lua_type(lua, 1) != LUA_TSTRING)
        luaL_error(lua, "write game.%s \"NAME\" { ... }", kind_name((int)lua_tointeger(lua, lua_upvalueindex(1))));
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_pushcclosure(lua, define, 2);
    return 1;
}

static int refuse_kind(lua_State *lua)
{
    const char *name = luaL_tolstring(lua, 2, NULL);
    spelling search = {.typed = name, .prefix = "game."};
    for (int kind = 0; kind <= SETTINGS; kind++)
        wits_spelling_offer(&search, kind_name(kind));
    return luaL_error(lua, "there is no game.%s%s", name, wits_spelling_hint(&search).text);
}

static void push_game_module(lua_State *lua)
{
    lua_newtable(lua);
    for (int kind = 0; kind <= SETTINGS; kind++) {
        lua_pushinteger(lua, kind);
        lua_pushliteral(lua, "settings");
        lua_pushcclosure(lua, kind == SETTINGS ? define : take_name, 2);
        lua_setfield(lua, -2, kind_name(kind));
    }
    lua_pushcfunction(lua, wits_sandbox_read_sheet);
    lua_setfield(lua, -2, "data");
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_kind);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

static void drop_key(lua_State *lua, int kind, const char *key)
{
    push_definitions(lua, kind);
    for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        lua_rawgeti(lua, -1, SLOT_TABLE);
        lua_pushnil(lua);
        lua_setfield(lua, -2, key);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 2);
}

static int begin_amending(lua_State *lua)
{
    defining *self = defining_of(lua);
    if (self->changes->is_bare) {
        drop_key(lua, RULE_CAST, "steps");
        drop_key(lua, SETTINGS, "director");
    }
    self->is_amending = true;
    return 0;
}

int defining_open(lua_State *lua)
{
    push_game_module(lua);
    wits_sandbox_provide(lua, "game");
    if (defining_of(lua)->changes) {
        lua_pushcfunction(lua, begin_amending);
        wits_sandbox_provide(lua, AMEND_MODULE);
    }
    return 0;
}

/* Pops a definition. */
static void gather_definition(tree_builder *builder, int kind, declaration *made)
{
    lua_State *lua = builder->lua;
    origin from = origin_of(lua);
    size_t length;
    lua_rawgeti(lua, -1, SLOT_NAME);
    const char *name = lua_tolstring(lua, -1, &length);
    *made =
        (declaration){.kind = kind_name(kind),
                      .name = kind == SETTINGS ? NULL : memcpy(wits_trees_alloc(builder, length + 1, 1), name, length),
                      .where = wits_trees_source(builder, from.file->path, from.line),
                      .body = {.owner = made}};
    lua_rawgeti(lua, -2, SLOT_TABLE);
    wits_trees_build(builder, &made->body);
    lua_pop(lua, 2);
}

int defining_gather(lua_State *lua)
{
    reader *in = &defining_of(lua)->in;
    lua_newtable(lua);
    lua_newtable(lua);
    tree_builder builder = {.lua = lua, .in = in, .handles = 1, .functions = 2};
    declarations *kinds = wits_trees_alloc(&builder, SETTINGS + 1, sizeof *kinds);
    for (int kind = 0; kind <= SETTINGS; kind++) {
        push_definitions(lua, kind);
        uint32_t count = (uint32_t)lua_rawlen(lua, -1);
        declaration *items = wits_trees_alloc(&builder, count, sizeof *items);
        for (uint32_t i = 0; i < count; i++) {
            lua_rawgeti(lua, -1, (lua_Integer)i + 1);
            gather_definition(&builder, kind, &items[i]);
        }
        lua_pop(lua, 1);
        kinds[kind] = (declarations){.kind = kind_name(kind), .items = items, .count = count};
    }
    in->kinds = kinds;
    wits_sandbox_note_locals(lua, builder.functions);
    return 0;
}
