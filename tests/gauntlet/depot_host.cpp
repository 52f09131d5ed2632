/* The Recast example as a host of the gauntlet: the garrison starts upstairs, and the player in the hall below. */
#include "recast/battle.h"

#include <cstring>

extern "C" {
#include "gauntlet/hosts.h"
}

namespace
{

constexpr double running_speed = 4.2, walking_speed = 1.5, crouching_speed = 1.1; /* metres a second */
constexpr vec3 entrance = {2, 0, 5}, tower_top = {15, storey_height, 7};

struct site {
    level map;
    navigation mesh;
};

/* The depot, with a tower that no stairs lead to. */
const site &depot()
{
    static const site built = [] {
        level map = build_depot();
        map.solids.push_back({flat(tower_top) - vec3{1.2, 0, 1.2}, tower_top + vec3{1.2, 0, 1.2}});
        return site{map, navigation(map.solids)};
    }();
    return built;
}

struct depot_host {
    host base;
    battle *fight;
};

battle &battle_of(lua_State *lua)
{
    return *static_cast<depot_host *>(host_of(lua))->fight;
}

int bodies(lua_State *lua)
{
    battle &fight = battle_of(lua);
    lua_newtable(lua);
    for (const soldier &man : fight.soldiers()) {
        const bool is_agent = &man != &fight.soldiers().back();
        wits_value clips = wits_nil();
        wits_get_fact(fight.ai(), man.id, "clips", &clips);
        lua_newtable(lua);
        host_set(lua, "id", wits_reference(man.id));
        host_set(lua, "name", wits_string(man.name.c_str()));
        host_set(lua, "team", wits_string(man.team.c_str()));
        host_set(lua, "agent", wits_boolean(is_agent));
        host_set(lua, "alive", wits_boolean(man.health > 0));
        host_set(lua, "position", wits_vector(man.position));
        host_set(lua, "chest", wits_number(0.8 * (hit_box(man).high.y - man.position.y)));
        host_set(lua, "armed", wits_boolean(man.rounds > 0 || wits_to_number(clips, 0) > 0));
        host_set(lua, "busy", wits_boolean(man.playing.name == "reload"));
        lua_rawseti(lua, -2, luaL_len(lua, -2) + 1);
    }
    return 1;
}

int ray(lua_State *lua)
{
    lua_pushboolean(lua, trace(depot().map.solids, host_to_point(lua, 1), host_to_point(lua, 2)) == 1);
    return 1;
}

int route(lua_State *lua)
{
    const std::vector<vec3> corners = depot().mesh.route(host_to_point(lua, 1), host_to_point(lua, 2));
    lua_newtable(lua);
    for (const vec3 corner : corners) {
        host_push(lua, wits_vector(corner));
        lua_rawseti(lua, -2, luaL_len(lua, -2) + 1);
    }
    return corners.empty() ? 0 : 1;
}

int control(lua_State *lua)
{
    controls &keys = battle_of(lua).keys();
    vec3 move{};
    host_get_point(lua, 1, "move", &move);
    host_get_point(lua, 1, "aim", &keys.aim);
    lua_getfield(lua, 1, "stance");
    const bool runs = std::strcmp(luaL_checkstring(lua, -1), "run") == 0;
    keys.crouches = std::strcmp(lua_tostring(lua, -1), "crouch") == 0;
    const double slow_speed = keys.crouches ? crouching_speed : walking_speed;
    keys.velocity = unit(move) * (runs ? running_speed : slow_speed);
    lua_getfield(lua, 1, "fire");
    keys.fires = lua_toboolean(lua, -1);
    return 0;
}

int play_tick(lua_State *lua)
{
    battle &fight = battle_of(lua);
    const auto on_event = [lua](const wits_event &event, const soldier *man) {
        host_add_runtime_event(lua, &event);
        if (event.type == WITS_EVENT_MOVE && depot().mesh.route(man->position, event.position).empty()) {
            host_add_event(lua, "move_failed", man->id);
            lua_pop(lua, 1);
        }
    };
    const auto on_harm = [lua](const char *type) {
        return [lua, type](const soldier &attacker, const soldier &victim) {
            host_add_event(lua, type, attacker.id);
            host_set(lua, "victim", wits_reference(victim.id));
            host_set(lua, "direct", wits_boolean(true));
            lua_pop(lua, 1);
        };
    };
    const auto on_attack = [lua](const soldier &attacker, vec3 aim) {
        host_add_event(lua, "attack", attacker.id);
        host_set(lua, "aim", wits_vector(aim));
        lua_pop(lua, 1);
    };
    fight.play_to({on_event, on_harm("death"), on_harm("hit"), on_attack});
    lua_newtable(lua);
    fight.play_frame();
    lua_pushnumber(lua, wits_time(fight.ai()));
    lua_insert(lua, -2);
    return 2;
}

int close_game(lua_State *lua)
{
    delete &battle_of(lua);
    return 0;
}

} // namespace

int open_depot(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"bodies", bodies},   {"ray", ray},        {"route", route},
                                         {"control", control}, {"step", play_tick}, {"close", close_game},
                                         {nullptr, nullptr}};
    const auto seed = uint64_t(luaL_checkinteger(lua, 1));
    const vec3 start = lua_toboolean(lua, 2) ? tower_top : entrance;
    auto *self = static_cast<depot_host *>(lua_newuserdatauv(lua, sizeof(depot_host), 0));
    self->fight = new battle(depot().map, depot().mesh, seed, start);
    self->base = {self->fight->ai(), true};
    host_make_game(lua, functions);
    return 1;
}
