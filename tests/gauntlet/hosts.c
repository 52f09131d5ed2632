/* A Lua interpreter with the module "hosts": gauntlet SCRIPT [ARGUMENT...], from the top of the source tree. */
#include "gauntlet/hosts.h"

#include <lualib.h>

#include <stdio.h>
#include <stdlib.h>

void *host_of(lua_State *lua)
{
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static wits_vec3 turned(const host *game, wits_vec3 point)
{
    return game->is_y_up ? (wits_vec3){point.x, point.z, point.y} : point;
}

wits_vec3 host_to_point(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    lua_getfield(lua, index, "x");
    lua_getfield(lua, index, "y");
    lua_getfield(lua, index, "z");
    wits_vec3 point = {luaL_checknumber(lua, -3), luaL_checknumber(lua, -2), luaL_checknumber(lua, -1)};
    lua_pop(lua, 3);
    return turned(host_of(lua), point);
}

bool host_get_point(lua_State *lua, int index, const char *name, wits_vec3 *point)
{
    bool is_there = lua_getfield(lua, index, name) != LUA_TNIL;
    if (is_there)
        *point = host_to_point(lua, -1);
    lua_pop(lua, 1);
    return is_there;
}

static void push_point(lua_State *lua, wits_vec3 point)
{
    point = turned(host_of(lua), point);
    lua_createtable(lua, 0, 3);
    host_set(lua, "x", wits_number(point.x));
    host_set(lua, "y", wits_number(point.y));
    host_set(lua, "z", wits_number(point.z));
}

static void push_table(lua_State *lua, const wits_table *table)
{
    luaL_checkstack(lua, 4, NULL);
    lua_newtable(lua);
    for (size_t i = 0; i < wits_table_count(table); i++) {
        host_push(lua, wits_table_key(table, i));
        host_push(lua, wits_table_value(table, i));
        lua_rawset(lua, -3);
    }
}

void host_push(lua_State *lua, wits_value value)
{
    if (value.type == WITS_BOOLEAN)
        lua_pushboolean(lua, value.as.boolean);
    else if (value.type == WITS_INTEGER)
        lua_pushinteger(lua, value.as.integer);
    else if (value.type == WITS_NUMBER)
        lua_pushnumber(lua, value.as.number);
    else if (value.type == WITS_STRING)
        lua_pushstring(lua, value.as.string);
    else if (value.type == WITS_VECTOR)
        push_point(lua, value.as.vector);
    else if (value.type == WITS_ID && value.as.id != WITS_NONE)
        lua_pushinteger(lua, (lua_Integer)value.as.id);
    else if (value.type == WITS_TABLE)
        push_table(lua, value.as.table);
    else
        lua_pushnil(lua);
}

void host_set(lua_State *lua, const char *name, wits_value value)
{
    host_push(lua, value);
    lua_setfield(lua, -2, name);
}

static wits_runtime *runtime_of(lua_State *lua)
{
    return ((host *)host_of(lua))->ai;
}

static int push_and_release(lua_State *lua, wits_table *table)
{
    if (!table)
        return luaL_error(lua, "%s", wits_last_error(runtime_of(lua)));
    push_table(lua, table);
    wits_table_release(table);
    return 1;
}

void host_add_runtime_event(lua_State *lua, const wits_event *event)
{
    push_and_release(lua, wits_describe_event(runtime_of(lua), event));
    lua_rawseti(lua, -2, luaL_len(lua, -2) + 1);
}

void host_add_event(lua_State *lua, const char *type, wits_id agent)
{
    lua_newtable(lua);
    host_set(lua, "type", wits_string(type));
    host_set(lua, "time", wits_number(wits_time(runtime_of(lua))));
    host_set(lua, "agent", wits_reference(agent));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, luaL_len(lua, -3) + 1);
}

static int describe(lua_State *lua)
{
    return push_and_release(lua, wits_describe(runtime_of(lua), (wits_id)luaL_checkinteger(lua, 1)));
}

static int sees(lua_State *lua)
{
    wits_detection detection = wits_default_detection();
    wits_get_detection(runtime_of(lua), (wits_id)luaL_checkinteger(lua, 1), (wits_id)luaL_checkinteger(lua, 2),
                       &detection);
    lua_pushboolean(lua, detection.in_sight && detection.meter >= 1);
    return 1;
}

void host_make_game(lua_State *lua, const luaL_Reg *functions)
{
    static const luaL_Reg shared[] = {{"describe", describe}, {"sees", sees}, {NULL, NULL}};
    lua_newtable(lua);
    lua_pushvalue(lua, -2);
    luaL_setfuncs(lua, shared, 1);
    lua_insert(lua, -2);
    luaL_setfuncs(lua, functions, 1);
    lua_newtable(lua);
    lua_getfield(lua, -2, "close");
    lua_setfield(lua, -2, "__close");
    lua_setmetatable(lua, -2);
}

static int open_hosts(lua_State *lua)
{
    static const luaL_Reg games[] = {
        {"playground", open_playground},
#ifdef HAVE_DEPOT
        {"depot", open_depot},
#endif
        {NULL, NULL},
    };
    luaL_newlib(lua, games);
    return 1;
}

int main(int count, char **arguments)
{
    lua_State *lua = count > 1 ? luaL_newstate() : NULL;
    if (!lua) {
        fputs("usage: gauntlet SCRIPT [ARGUMENT...]\n", stderr);
        return 2;
    }
    luaL_openlibs(lua);
    lua_gc(lua, LUA_GCGEN, 0, 0);
    luaL_requiref(lua, "hosts", open_hosts, false);
    bool failed = luaL_dostring(lua, "package.path = 'tests/gauntlet/?.lua'") || luaL_loadfile(lua, arguments[1]);
    for (int i = 2; i < count && !failed; i++)
        lua_pushstring(lua, arguments[i]);
    failed = failed || lua_pcall(lua, count - 2, 0, 0) != LUA_OK;
    if (failed)
        fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    lua_close(lua);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
