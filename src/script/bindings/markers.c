/* Markers: wits.arg, wits.at_least(1) and the like. */
#include "script/bindings/markers.h"

typedef struct marker_kind {
    const char *name;
    int most_arguments; /* 0 for one that is a constant */
} marker_kind;

static const marker_kind kinds[] = {{"arg", 0},     {"location", 0}, {"ref", 0},      {"outcome", 0},
                                    {"int", 3},     {"enum", 1},     {"external", 1}, {"at_least", 1},
                                    {"at_most", 1}, {"add", 1},      {"remove", 0},   {"inherited", 0},
                                    {"merge", 1},   {"wrap", 1},     {"shared", 2},   {"need", 1}};

static void push_marker(lua_State *lua, const marker_kind *kind, int argument_count)
{
    marker_userdata *marker = wits_bind_new_userdata(lua, USERDATA_MARKER, sizeof *marker, argument_count);
    marker->name = kind->name;
    marker->argument_count = argument_count;
}

static int make_marker(lua_State *lua)
{
    const marker_kind *kind = &kinds[lua_tointeger(lua, lua_upvalueindex(1))];
    static const char *const takes[] = {"", "one argument", "one or two arguments", "two or three arguments"};
    int count = lua_gettop(lua);
    if (count == 0 || count > kind->most_arguments)
        return luaL_error(lua, "wits.%s takes %s, but was given %d", kind->name, takes[kind->most_arguments], count);
    wits_sandbox_pay(lua, 20);
    push_marker(lua, kind, count);
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(lua, i);
        lua_setiuservalue(lua, -2, i);
    }
    return 1;
}

static int marker_to_string(lua_State *lua)
{
    lua_pushfstring(lua, "wits.%s", ((const marker_userdata *)lua_touserdata(lua, 1))->name);
    return 1;
}

static int call_marker(lua_State *lua)
{
    const char *name = ((const marker_userdata *)lua_touserdata(lua, 1))->name;
    return luaL_error(lua, "this wits.%s is a value, and cannot be called: write `name = wits.%s`", name, name);
}

const char *wits_bind_uncalled_marker(lua_State *lua, const callback *function)
{
    const char *name = NULL;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function->handle);
    if (lua_tocfunction(lua, -1) == make_marker && lua_getupvalue(lua, -1, 1)) {
        name = kinds[lua_tointeger(lua, -1)].name;
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return name;
}

void wits_bind_markers(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"__tostring", marker_to_string}, {"__call", call_marker}, {NULL, NULL}};
    wits_bind_metatable(lua, USERDATA_MARKER, "marker", functions);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].most_arguments == 0) {
            push_marker(lua, &kinds[i], 0);
        } else {
            lua_pushinteger(lua, (lua_Integer)i);
            lua_pushcclosure(lua, make_marker, 1);
        }
        lua_setfield(lua, -2, kinds[i].name);
    }
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "none");
}
