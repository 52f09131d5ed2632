/* Talking to the game: its registered functions, and events of the script's own. */
#include "script/bindings/bindings.h"

enum {
    MAX_ARGUMENTS = 16
};

/* The name is looked up at each call, so that the game may register a function after the scripts have loaded. */
static game_function find_function(lua_State *lua, const char *name)
{
    const system_set *systems = bindings_of(lua)->systems;
    const game_link *game = bindings_of(lua)->game;
    symbol wanted = wits_symbols_find(&systems->scene->names, name);
    uint64_t number = wanted ? wits_map_get(&game->function_index, wanted) : 0;
    if (number)
        return game->functions.items[number - 1];
    spelling guess = {.typed = name};
    for (uint32_t i = 0; i < game->functions.count; i++)
        wits_spelling_offer(&guess, scene_name(systems->scene, game->functions.items[i].name));
    text *message = wits_bind_message(lua);
    wits_text_add(message, "the game has registered no function \"%s\"", name);
    wits_spelling_suggest(&guess, message);
    wits_bind_raise(lua);
    return (game_function){0};
}

static bool call_function(const bindings *bound, const game_function *called, const wits_value *args, size_t count,
                          wits_value *result)
{
    const game_link *game = bound->game;
    return game->intercept ? game->intercept(game->intercept_user, called, bound->agent, args, count, result)
                           : called->function(called->user, bound->agent, args, count, result);
}

static int call_game(lua_State *lua)
{
    const char *name = lua_tostring(lua, lua_upvalueindex(1));
    int count = lua_gettop(lua);
    if (!bindings_of(lua)->rules)
        return luaL_error(lua, "wits.game.%s can only be called from a callback, not while the scripts load", name);
    if (count > MAX_ARGUMENTS)
        return luaL_error(lua, "wits.game.%s takes at most %d arguments", name, (int)MAX_ARGUMENTS);
    wits_value args[MAX_ARGUMENTS];
    for (int i = 0; i < count; i++) {
        /* The game may change the vars that a view shows while it holds the argument. */
        if (wits_bind_to_userdata(lua, i + 1, USERDATA_VIEW))
            wits_bind_optional_table(lua, i + 1);
        args[i] = wits_bind_check_value(lua, i + 1);
    }
    wits_sandbox_pay(lua, 30 + 4 * (uint64_t)count + strlen(name) / 4);
    game_function found = find_function(lua, name);
    wits_value result = wits_nil();
    if (!found.function || !call_function(bindings_of(lua), &found, args, (size_t)count, &result))
        return luaL_error(lua, "wits.game.%s failed: %s", name, wits_to_string(result, "it gave no reason"));
    bindings_of(lua)->counted.table = NULL; /* the game may have set a var */
    wits_bind_push_copy(lua, result);
    return 1;
}

static int game_index(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TSTRING);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, call_game, 1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, lua_upvalueindex(1));
    return 1;
}

static int agent_emit(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:emit");
    wits_event event = {.type = WITS_EVENT_CUSTOM, .agent = bound->agent, .name = wits_bind_check_text(lua, 2)};
    wits_sandbox_pay(lua, 30);
    event.values = wits_bind_optional_table(lua, 3);
    return wits_scene_emit(bound->systems->scene, event) ? 0 : luaL_error(lua, "out of memory");
}

static int agent_signal(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:signal");
    scene_state *scene = bound->systems->scene;
    wits_id other = wits_bind_check_id(lua, 2);
    luaL_argcheck(lua, id_is(other, ID_OBJECT), 2, "a memory cannot be signalled; signal its `source` or `about`");
    symbol topic = wits_symbols_intern(&scene->names, wits_bind_check_name(lua, luaL_checkstring(lua, 3)));
    if (!topic)
        return luaL_error(lua, "out of memory");
    wits_sandbox_pay(lua, 30);
    wits_bind_mention(lua, MENTION_SIGNAL_SENT, lua_tostring(lua, 3));
    const wits_table *values = wits_bind_optional_table(lua, 4);
    if (wits_agents_find(bound->systems->agents, other))
        wits_scene_signal(scene, bound->agent, other, topic, values);
    return 0;
}

static void set_index(lua_State *lua)
{
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

/* wits.game stays empty, and reads from a cache that makes each function when it is first named. */
void wits_bind_game(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"emit", agent_emit}, {"signal", agent_signal}, {NULL, NULL}};
    wits_bind_members(lua, methods, NULL);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, game_index, 1);
    set_index(lua);
    set_index(lua);
    lua_setfield(lua, -2, "game");
}
