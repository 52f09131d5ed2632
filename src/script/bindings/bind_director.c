/* `director`, which a director's callbacks are given: the truth about the players, to read. */
#include "script/bindings/bindings.h"

#define DIRECTOR_VIEW "wits.director"

static const director_system *running(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    if (bound->agent || !bound->systems->director->def)
        luaL_error(lua, "only a director's callbacks can read `director`: an agent knows only what it has perceived");
    return bound->systems->director;
}

static int alive(lua_State *lua)
{
    const director_system *director = running(lua);
    if (!lua_isuserdata(lua, 1))
        return luaL_error(lua, "director:alive is called with a colon, not a dot");
    spelling guess = {.typed = luaL_checkstring(lua, 2)};
    wits_sandbox_pay(lua, 10 + director->populations.count + director->members.count / 4);
    for (uint32_t i = 0; i < director->populations.count; i++) {
        symbol name = director->populations.items[i].name;
        if (strcmp(scene_name(director->scene, name), guess.typed) == 0) {
            lua_pushinteger(lua, wits_director_alive(director, name));
            return 1;
        }
    }
    wits_sandbox_pay_for_hint(lua, guess.typed, director->populations.count);
    for (uint32_t i = 0; i < director->populations.count; i++)
        wits_spelling_offer(&guess, scene_name(director->scene, director->populations.items[i].name));
    text *message = wits_bind_message(lua);
    wits_text_add(message, "the director has no population \"%s\"", guess.typed);
    wits_spelling_suggest(&guess, message);
    return wits_bind_raise(lua);
}

static void push_player(lua_State *lua, const director_system *director, const player_state *player, const object *body)
{
    wits_sandbox_pay(lua, 60);
    lua_createtable(lua, 0, 6);
    lua_pushstring(lua, body->name);
    lua_setfield(lua, -2, "name");
    wits_bind_push_vector(lua, body->position);
    lua_setfield(lua, -2, "position");
    wits_bind_push_value(lua, wits_nested(body->props));
    lua_setfield(lua, -2, "props");
    lua_pushnumber(lua, player->intensity);
    lua_setfield(lua, -2, "intensity");
    lua_pushnumber(lua, player->progress);
    lua_setfield(lua, -2, "progress");
    lua_pushboolean(lua, director->scene->now < player->calm_at);
    lua_setfield(lua, -2, "in_combat");
}

static void push_players(lua_State *lua, const director_system *director)
{
    lua_Integer count = 0;
    lua_newtable(lua);
    for (uint32_t i = 0; i < director->players.count; i++) {
        const object *body = objects_find(&director->scene->objects, director->players.items[i].id);
        if (!body || body->suspended)
            continue;
        push_player(lua, director, &director->players.items[i], body);
        lua_rawseti(lua, -2, ++count);
    }
}

static int refuse_field(lua_State *lua, const spelling *guess)
{
    text *message = wits_bind_message(lua);
    wits_text_add(message, "the director has no `%s`", guess->typed);
    wits_spelling_suggest(guess, message);
    return wits_bind_raise(lua);
}

static int director_index(lua_State *lua)
{
    static const char *const others[] = {"phase", "in_combat", "players", "tuning", "alive"};
    const director_system *director = running(lua);
    const struct {
        const char *name;
        double value;
    } numbers[] = {
        {"intensity", director->team.intensity},
        {"progress", director->team.front},
        {"route_length", route_length(&director->route)},
        {"phase_time", seconds_from(director->scene->now - director->phase.began)},
        {"phase_progress", director->team.front - director->phase.began_at},
        {"time", seconds_from(director->scene->now)},
    };
    spelling guess = {.typed = wits_bind_key_text(lua, 2)};
    wits_sandbox_pay(lua, 18);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (strcmp(numbers[i].name, guess.typed) == 0) {
            lua_pushnumber(lua, numbers[i].value);
            return 1;
        }
    }
    if (strcmp(guess.typed, "phase") == 0) {
        lua_pushstring(lua, scene_name(director->scene, director->phase.name));
    } else if (strcmp(guess.typed, "in_combat") == 0) {
        lua_pushboolean(lua, director->team.in_combat);
    } else if (strcmp(guess.typed, "players") == 0) {
        push_players(lua, director);
    } else if (strcmp(guess.typed, "tuning") == 0) {
        wits_bind_push_default_tuning(lua);
    } else if (strcmp(guess.typed, "alive") == 0) {
        lua_pushcfunction(lua, alive);
    } else {
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            wits_spelling_offer(&guess, numbers[i].name);
        for (size_t i = 0; i < COUNT_OF(others); i++)
            wits_spelling_offer(&guess, others[i]);
        return refuse_field(lua, &guess);
    }
    return 1;
}

static int director_assign(lua_State *lua)
{
    return luaL_error(lua, "`%s` cannot be set: a director's callbacks only read", wits_bind_key_text(lua, 2));
}

void wits_bind_push_director(lua_State *lua)
{
    lua_getfield(lua, LUA_REGISTRYINDEX, DIRECTOR_VIEW);
}

void wits_bind_director(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"__index", director_index}, {"__newindex", director_assign}, {NULL, NULL}};
    wits_bind_metatable(lua, USERDATA_DIRECTOR, "director", functions);
    wits_bind_new_userdata(lua, USERDATA_DIRECTOR, sizeof(uint32_t), 0);
    lua_setfield(lua, LUA_REGISTRYINDEX, DIRECTOR_VIEW);
}
