/* What scenario.lua calls. The registry holds a table for each kind, in which a definition stands under both its name
 * and its number. */
#include "playground/defining.h"

#include "playground/common.h"
#include "support/spelling.h"

#include <lauxlib.h>
#include <string.h>

enum {
    SOURCE_OWN,
    SOURCE_COMMON,
    SOURCE_AMENDMENT
};

static const char common_file[] = "game/common.lua";

static const char *kind_name(int kind)
{
    return kind == SETTINGS ? "scenario" : rule_schemas[kind].name;
}

void defining_push_list(lua_State *lua, int kind)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kind_name(kind));
}

static lua_Integer integer_slot(lua_State *lua, int definition, int slot)
{
    lua_rawgeti(lua, definition, slot);
    lua_Integer value = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return value;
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
    lua_settop(lua, GIVEN);
    defining_push_list(lua, kind);
    lua_newtable(lua);
    bool is_amending = loading_of(lua)->is_amending;
    if (is_amending)
        copy_amended(lua, DEFINITIONS, name, GIVEN, MERGED);
    push_parent(lua, kind, DEFINITIONS);
    copy_entries(lua, lua_gettop(lua), MERGED);
    copy_entries(lua, GIVEN, MERGED);
    lua_settop(lua, MERGED);

    if (lua_getfield(lua, DEFINITIONS, name) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, DEFINITION);
        lua_setfield(lua, DEFINITIONS, name);
        lua_pushvalue(lua, DEFINITION);
        lua_rawseti(lua, DEFINITIONS, (lua_Integer)lua_rawlen(lua, DEFINITIONS) + 1);
    } else if (!is_amending && integer_slot(lua, DEFINITION, SLOT_SOURCE) != SOURCE_COMMON) {
        luaL_error(lua, "%s \"%s\" is already defined, on line %I", kind_name(kind), name,
                   integer_slot(lua, DEFINITION, SLOT_LINE));
    }
    lua_Debug caller = {.source = "", .currentline = 1};
    if (lua_getstack(lua, 1, &caller))
        lua_getinfo(lua, "Sl", &caller);
    lua_pushstring(lua, name);
    lua_pushvalue(lua, MERGED);
    lua_pushinteger(lua, caller.currentline);
    bool is_common = *caller.source && strcmp(caller.source + 1, common_file) == 0;
    lua_pushinteger(lua, is_amending ? SOURCE_AMENDMENT : is_common ? SOURCE_COMMON : SOURCE_OWN);
    for (int slot = SLOT_SOURCE; slot >= SLOT_NAME; slot--)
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
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_kind);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

void defining_run(lua_State *lua, const char *text, size_t length, const char *file)
{
    if (luaL_loadbufferx(lua, text, length, lua_pushfstring(lua, "=%s", file), "t") != LUA_OK)
        lua_error(lua);
    lua_call(lua, 0, 0);
}

static void run_common(lua_State *lua, loading *load)
{
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    for (const char *const *line = common_lines; *line; line++)
        luaL_addstring(&buffer, *line);
    luaL_pushresult(&buffer);
    load->common_text = lua_tostring(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, common_file);
    defining_run(lua, load->common_text, strlen(load->common_text), common_file);
}

int defining_require(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    bool is_common = strcmp(name, "game.common") == 0;
    if (!is_common && strcmp(name, "game") != 0)
        luaL_error(lua, "a scenario can require only \"game\" and \"game.common\", not \"%s\"", name);
    if (is_common && !loading_of(lua)->common_text)
        run_common(lua, loading_of(lua));
    push_game_module(lua);
    return 1;
}

static void drop_key(lua_State *lua, int kind, const char *key)
{
    defining_push_list(lua, kind);
    for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        lua_rawgeti(lua, -1, SLOT_TABLE);
        lua_pushnil(lua);
        lua_setfield(lua, -2, key);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 2);
}

void defining_amend(lua_State *lua, loading *load)
{
    if (load->changes->is_bare) {
        drop_key(lua, RULE_CAST, "steps");
        drop_key(lua, SETTINGS, "director");
    }
    load->is_amending = true;
    defining_run(lua, load->changes->text, strlen(load->changes->text), load->changes->file);
}

source_spot defining_open(lua_State *lua, const loading *load)
{
    int definition = lua_gettop(lua);
    source_spot spot = {load->path, load->text, 1};
    if (integer_slot(lua, definition, SLOT_SOURCE) == SOURCE_COMMON)
        spot = (source_spot){common_file, load->common_text, 1};
    else if (load->changes && integer_slot(lua, definition, SLOT_SOURCE) == SOURCE_AMENDMENT)
        spot = (source_spot){load->changes->file, load->changes->text, 1};
    lua_Integer line = integer_slot(lua, definition, SLOT_LINE);
    for (; spot.line < line && *spot.text; spot.text++)
        spot.line += *spot.text == '\n';
    lua_rawgeti(lua, definition, SLOT_TABLE);
    return spot;
}
