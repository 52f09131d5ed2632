/* Passing values between a test and its game. */
#include "cli/authoring/stage.h"

#include "support/spelling.h"

game *stage_check(lua_State *lua)
{
    game *play = *(game **)luaL_checkudata(lua, 1, STAGE_TYPE);
    if (!play)
        luaL_error(lua, "this scene is over; each test makes its own with test.given");
    return play;
}

int stage_check_body(lua_State *lua, int index)
{
    const game *play = stage_check(lua);
    if (lua_type(lua, index) != LUA_TSTRING)
        luaL_error(lua, "someone's name is needed, not %s", luaL_typename(lua, index));
    const char *name = lua_tostring(lua, index);
    int who = game_body_named(play, name);
    spelling search = {.typed = name};
    for (int i = 0; who == NO_INDEX && i < play->body_count; i++)
        wits_spelling_offer(&search, play->bodies[i].name);
    return who != NO_INDEX
               ? who
               : luaL_error(lua, "nobody in the scene is called \"%s\"%s", name, wits_spelling_hint(&search).text);
}

int stage_check_rule(lua_State *lua, int index, rule_kind kind)
{
    const scenario *rules = stage_check(lua)->rules;
    const char *name = luaL_checkstring(lua, index);
    int rule = scenario_find(rules, kind, name);
    if (rule != NO_INDEX)
        return rule;
    char words[256];
    scenario_describe_unknown(rules, kind, name, words, sizeof words);
    return luaL_error(lua, "%s", words);
}

static double coordinate(lua_State *lua, int index, const char *key)
{
    lua_getfield(lua, index, key);
    double number = lua_isnumber(lua, -1) ? lua_tonumber(lua, -1) : NAN;
    lua_pop(lua, 1);
    return number;
}

point stage_check_point(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TTABLE);
    point at = {coordinate(lua, index, "x"), 0};
    at.y = coordinate(lua, index, "y");
    if (!point_is_sane(at))
        luaL_error(lua, "a point is two numbers of ordinary size");
    return at;
}

wits_value stage_check_value(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return wits_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? wits_integer(lua_tointeger(lua, index))
                                         : wits_number(lua_tonumber(lua, index));
    case LUA_TSTRING:
        return wits_string(lua_tostring(lua, index));
    case LUA_TNIL:
        return wits_nil();
    default:
        return wits_vector(point_raised(stage_check_point(lua, index), 0));
    }
}

void stage_push_point(lua_State *lua, point at)
{
    lua_createtable(lua, 0, 2);
    lua_pushnumber(lua, at.x);
    lua_setfield(lua, -2, "x");
    lua_pushnumber(lua, at.y);
    lua_setfield(lua, -2, "y");
}

static void push_table(lua_State *lua, const game *play, const wits_table *table)
{
    luaL_checkstack(lua, 4, NULL);
    lua_newtable(lua);
    for (size_t i = 0; i < wits_table_count(table); i++) {
        stage_push_value(lua, play, wits_table_key(table, i));
        stage_push_value(lua, play, wits_table_value(table, i));
        lua_rawset(lua, -3);
    }
}

void stage_push_value(lua_State *lua, const game *play, wits_value value)
{
    const char *name = value.type == WITS_ID ? game_name_of(play, value.as.id) : wits_to_string(value, NULL);
    if (name)
        lua_pushstring(lua, name);
    else if (value.type == WITS_BOOLEAN)
        lua_pushboolean(lua, value.as.boolean);
    else if (value.type == WITS_INTEGER || value.type == WITS_ID)
        lua_pushinteger(lua, value.type == WITS_ID ? (lua_Integer)value.as.id : value.as.integer);
    else if (value.type == WITS_NUMBER)
        lua_pushnumber(lua, value.as.number);
    else if (value.type == WITS_VECTOR)
        stage_push_point(lua, point_under(value.as.vector));
    else if (value.type == WITS_TABLE)
        push_table(lua, play, value.as.table);
    else
        lua_pushnil(lua);
}

void stage_set_text(lua_State *lua, const char *key, const char *text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}
