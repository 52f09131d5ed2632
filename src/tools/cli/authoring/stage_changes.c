/* What a test can do to its game. */
#include "cli/authoring/stage.h"

#include "playground/player.h"

static int answer(lua_State *lua, const char *refusal)
{
    return refusal ? luaL_error(lua, "%s", refusal) : 0;
}

static int answer_status(lua_State *lua, wits_status status)
{
    return answer(lua, status == WITS_OK ? NULL : wits_last_error(stage_check(lua)->ai));
}

static wits_id id_at(lua_State *lua, int index)
{
    return lua_isnoneornil(lua, index) ? WITS_NONE : stage_check(lua)->bodies[stage_check_body(lua, index)].id;
}

static int make_noise(lua_State *lua)
{
    wits_noise_def noise = wits_default_noise_def();
    noise.position = point_raised(stage_check_point(lua, 2), 0);
    noise.kind = luaL_optstring(lua, 3, NULL);
    noise.radius = luaL_optnumber(lua, 4, 0);
    noise.source = id_at(lua, 5);
    return answer_status(lua, wits_noise(stage_check(lua)->ai, &noise));
}

static int hurt(lua_State *lua)
{
    int who = stage_check_body(lua, 2);
    int by = lua_isnoneornil(lua, 5) ? NO_INDEX : stage_check_body(lua, 5);
    double amount = luaL_checknumber(lua, 3);
    if (!(amount >= 0 && amount <= 1e9))
        return answer(lua, "the damage is a number from 0 to 1e9");
    game_hurt(stage_check(lua), who, amount, luaL_optstring(lua, 4, NULL), by);
    return 0;
}

static int move(lua_State *lua)
{
    int who = stage_check_body(lua, 2);
    return answer(lua, arrange_move_body(stage_check(lua), who, stage_check_point(lua, 3)));
}

static int turn(lua_State *lua)
{
    int who = stage_check_body(lua, 2);
    return answer(lua, arrange_turn_body(stage_check(lua), who, stage_check_point(lua, 3)));
}

static int hide(lua_State *lua)
{
    return answer(lua, arrange_hide_body(stage_check(lua), stage_check_body(lua, 2)));
}

static int remove_body(lua_State *lua)
{
    return answer(lua, arrange_remove_body(stage_check(lua), stage_check_body(lua, 2)));
}

/* A thing appears without a sound, where one that the designer places lands. */
static int spawn(lua_State *lua)
{
    game *play = stage_check(lua);
    bool is_cast = scenario_find(play->rules, RULE_CAST, luaL_checkstring(lua, 2)) != NO_INDEX;
    rule_kind kind = is_cast ? RULE_CAST : RULE_THING;
    int rule = stage_check_rule(lua, 2, kind);
    int made = NO_INDEX;
    point at = stage_check_point(lua, 3);
    if (is_cast || play->rules->things.items[rule].terrain != NO_INDEX)
        answer(lua, arrange_place(play, kind, rule, at, &made));
    else if ((made = game_spawn_thing(play, rule, at)) == NO_INDEX)
        return answer(lua, play->fault);
    lua_pushstring(lua, is_cast ? play->bodies[made].name : play->things[made].name);
    return 1;
}

/* The game would soon put back a fact that it keeps, so that one is made true of the body. */
static int set_fact(lua_State *lua)
{
    game *play = stage_check(lua);
    int who = stage_check_body(lua, 2);
    const char *name = luaL_checkstring(lua, 3);
    wits_value value = stage_check_value(lua, 4);
    if (!arrange_is_reading(play, name))
        return answer_status(lua, wits_set_fact(play->ai, play->bodies[who].id, name, value));
    double number = value.type == WITS_BOOLEAN ? value.as.boolean : wits_to_number(value, -1);
    return answer(lua, arrange_set_reading(play, who, name, number));
}

static int set_var(lua_State *lua)
{
    wits_id agent = id_at(lua, 2);
    wits_value value = stage_check_value(lua, 4);
    return answer_status(lua, wits_set_var(stage_check(lua)->ai, agent, luaL_checkstring(lua, 3), value));
}

static int set_terrain(lua_State *lua)
{
    wits_grid *grid = stage_check(lua)->grid;
    wits_cell cell = wits_grid_cell_at(grid, point_raised(stage_check_point(lua, 2), 0));
    wits_terrain terrain = WITS_TERRAIN_FLOOR;
    if (!level_terrain_named(luaL_checkstring(lua, 3), &terrain))
        return luaL_error(lua, "there is no terrain \"%s\"", lua_tostring(lua, 3));
    return answer(lua, wits_grid_set_terrain(grid, cell, terrain) == WITS_OK ? NULL : wits_grid_last_error(grid));
}

static int tell(lua_State *lua)
{
    wits_id agent = id_at(lua, 2);
    wits_memory_def memory = wits_default_memory_def();
    memory.type = luaL_checkstring(lua, 3);
    memory.position = point_raised(stage_check_point(lua, 4), 0);
    memory.about = id_at(lua, 5);
    memory.kind = luaL_optstring(lua, 6, NULL);
    return answer_status(lua, wits_remember(stage_check(lua)->ai, agent, &memory, NULL));
}

static int send_signal(lua_State *lua)
{
    wits_id agent = id_at(lua, 2);
    return answer_status(lua, wits_signal(stage_check(lua)->ai, agent, luaL_checkstring(lua, 3), NULL));
}

static int play_animation(lua_State *lua)
{
    int who = stage_check_body(lua, 2);
    act_order order = game_act_order(stage_check_rule(lua, 3, RULE_ANIMATION));
    order.aims = !lua_isnoneornil(lua, 4);
    if (order.aims)
        order.aim = stage_check_point(lua, 4);
    return answer(lua, game_act(stage_check(lua), who, &order));
}

const luaL_Reg stage_changes[] = {
    {"noise", make_noise},    {"hurt", hurt},
    {"move", move},           {"turn", turn},
    {"hide", hide},           {"remove", remove_body},
    {"spawn", spawn},         {"set_fact", set_fact},
    {"set_var", set_var},     {"set_terrain", set_terrain},
    {"tell", tell},           {"signal", send_signal},
    {"play", play_animation}, {NULL, NULL},
};
