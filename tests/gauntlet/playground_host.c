/* The playground as a host of the gauntlet, with the rules of stage/scenario.lua and bulletproof windows. */
#include "gauntlet/hosts.h"
#include "playground/player.h"

#include <string.h>

enum {
    MOST_BODIES = 16
};

typedef struct playground_host {
    host base;
    game *play;
    int failed_moves[MOST_BODIES]; /* that have been reported */
} playground_host;

static game *game_of(lua_State *lua)
{
    return ((playground_host *)host_of(lua))->play;
}

static bool has_effect(const animation_rule *animation, effect_verb verb)
{
    for (int i = 0; i < animation->effects.count; i++)
        if (animation->effects.items[i].verb == (int)verb)
            return true;
    return false;
}

static bool is_attack(const animation_rule *animation)
{
    return has_effect(animation, EFFECT_SHOOT) || has_effect(animation, EFFECT_HURT) ||
           has_effect(animation, EFFECT_THROW);
}

static bool is_busy(const game *play, const body *someone)
{
    if (!someone->act.active || someone->act.order.animation == NO_INDEX)
        return false;
    const animation_rule *animation = &play->rules->animations.items[someone->act.order.animation];
    return has_effect(animation, EFFECT_RELOAD) || (someone->act.has_landed && is_attack(animation));
}

static int bodies(lua_State *lua)
{
    const game *play = game_of(lua);
    int clips = scenario_find(play->rules, RULE_ITEM, "clips");
    lua_createtable(lua, play->body_count, 0);
    for (int i = 0; i < play->body_count; i++) {
        const body *each = &play->bodies[i];
        lua_createtable(lua, 0, 9);
        host_set(lua, "id", wits_reference(each->id));
        host_set(lua, "name", wits_string(each->name));
        host_set(lua, "team", wits_string(cast_of(play, each)->team));
        host_set(lua, "agent", wits_boolean(each->is_agent));
        host_set(lua, "alive", wits_boolean(each->life == BODY_ALIVE));
        host_set(lua, "position", wits_vector(point_raised(each->position, 0)));
        host_set(lua, "chest", wits_number(0.8 * play->rules->stances.items[each->stance].height));
        host_set(lua, "armed", wits_boolean(each->weapon != NO_INDEX && each->rounds + each->items[clips] > 0));
        host_set(lua, "busy", wits_boolean(is_busy(play, each)));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int ray(lua_State *lua)
{
    static const char *const kinds[] = {[WITS_RAY_SIGHT] = "sight", [WITS_RAY_FIRE] = "fire", NULL};
    wits_ray_kind kind = (wits_ray_kind)luaL_checkoption(lua, 3, NULL, kinds);
    lua_pushboolean(lua, game_ray_is_clear(game_of(lua), kind, host_to_point(lua, 1), host_to_point(lua, 2)));
    return 1;
}

static int route(lua_State *lua)
{
    wits_path_request request = wits_default_path_request();
    request.from = host_to_point(lua, 1);
    request.to = host_to_point(lua, 2);
    request.body_radius = 0.35;
    const wits_path *path = NULL;
    if (wits_grid_find_path(game_of(lua)->grid, &request, &path) != WITS_OK || isinf(path->length))
        return 0;
    lua_newtable(lua);
    for (size_t i = 0; i < path->point_count; i++) {
        host_push(lua, wits_vector(path->points[i]));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static void hold(game *play, const char *name, bool is_wanted)
{
    int control = player_control_named(play, name);
    bool is_on = player_is_on(play, control);
    if (is_wanted != is_on && (is_wanted || player_control(play, control)->does.toggles))
        player_press(play, control);
    else if (!is_wanted)
        player_release(play, control);
}

static int control(lua_State *lua)
{
    game *play = game_of(lua);
    wits_vec3 move = {0, 0, 0};
    wits_vec3 aim;
    host_get_point(lua, 1, "move", &move);
    player_move(play, point_under(move));
    if (host_get_point(lua, 1, "aim", &aim))
        player_aim(play, point_under(aim));
    lua_getfield(lua, 1, "stance");
    hold(play, "run", strcmp(luaL_checkstring(lua, -1), "run") == 0);
    hold(play, "crouch", strcmp(lua_tostring(lua, -1), "crouch") == 0);
    lua_getfield(lua, 1, "fire");
    hold(play, "shoot", lua_toboolean(lua, -1));
    hold(play, "reload", play->bodies[play->player.body].rounds == 0);
    return 0;
}

static void add_happening(lua_State *lua, const game *play, const happening *what)
{
    if (what->type == HAPPENING_HIT || what->type == HAPPENING_DEATH) {
        host_add_event(lua, what->type == HAPPENING_HIT ? "hit" : "death",
                       what->other == NO_INDEX ? WITS_NONE : play->bodies[what->other].id);
        host_set(lua, "victim", wits_reference(play->bodies[what->body].id));
        host_set(lua, "direct", wits_boolean(!what->name || strcmp(what->name, "blast") != 0));
        lua_pop(lua, 1);
    } else if (what->type == HAPPENING_ANIMATION &&
               is_attack(&play->rules->animations.items[scenario_find(play->rules, RULE_ANIMATION, what->name)])) {
        host_add_event(lua, "attack", play->bodies[what->body].id);
        host_set(lua, "aim", wits_vector(point_raised(play->bodies[what->body].act.order.aim, 0)));
        lua_pop(lua, 1);
    }
}

static int play_tick(lua_State *lua)
{
    playground_host *self = host_of(lua);
    game *play = self->play;
    if (!game_step(play))
        return luaL_error(lua, "%s", play->fault);
    lua_pushnumber(lua, play->time);
    lua_newtable(lua);
    for (int i = 0; i < play->happenings.count; i++)
        add_happening(lua, play, &play->happenings.items[i]);
    for (int i = 0; i < play->events.count; i++)
        host_add_runtime_event(lua, play->events.items[i]);
    for (int i = 0; i < play->body_count && i < MOST_BODIES; i++) {
        for (; self->failed_moves[i] < play->bodies[i].failed_moves; self->failed_moves[i]++) {
            host_add_event(lua, "move_failed", play->bodies[i].id);
            lua_pop(lua, 1);
        }
    }
    return 2;
}

/* teleport(point): moves the player. */
static int teleport(lua_State *lua)
{
    game *play = game_of(lua);
    const char *refusal = arrange_move_body(play, play->player.body, point_under(host_to_point(lua, 1)));
    return refusal ? luaL_error(lua, "%s", refusal) : 0;
}

static int close_game(lua_State *lua)
{
    game_destroy(game_of(lua));
    return 0;
}

int open_playground(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"bodies", bodies},    {"ray", ray},        {"route", route},
                                         {"control", control},  {"step", play_tick}, {"teleport", teleport},
                                         {"close", close_game}, {NULL, NULL}};
    game_options options = {.scenario = "tests/gauntlet/stage",
                            .room = luaL_checkstring(lua, 1),
                            .seed = (uint64_t)luaL_checkinteger(lua, 2),
                            .world = {.late_ticks = (int)luaL_checkinteger(lua, 3),
                                      .no_path_costs = lua_toboolean(lua, 4),
                                      .bulletproof_windows = true}};
    playground_host *self = lua_newuserdatauv(lua, sizeof *self, 0);
    wits_error error;
    game *play = game_create(&options, &error);
    if (!play)
        return luaL_error(lua, "%s", error.message);
    *self = (playground_host){.base = {.ai = play->ai}, .play = play};
    player_take(play, player_default_body(play));
    host_make_game(lua, functions);
    return 1;
}
