/* What a scenario's Lua functions can read and change: the world, its bodies and its things. */
#include "playground/functions.h"
#include "support/portable_math.h"
#include "support/spelling.h"

#include <string.h>

enum {
    CHANGE_WORK = 200, /* the price of a change, in instructions */
    MOST_AMOUNT = 1000000
};

/* ---- Arguments ---- */

static game *game_to_read(lua_State *lua)
{
    game *play = scenario_lua_of(lua)->play;
    wits_sandbox_pay(lua, 10);
    return play;
}

static game *game_to_change(lua_State *lua)
{
    if (scenario_lua_of(lua)->only_reads)
        luaL_error(lua, "a wits.game function can only read the world; change it in an effect");
    wits_sandbox_pay(lua, CHANGE_WORK);
    return scenario_lua_of(lua)->play;
}

static body *check_body(lua_State *lua, int at)
{
    return &scenario_lua_of(lua)->play->bodies[*(const int *)luaL_checkudata(lua, at, BODY_HANDLE)];
}

static thing *check_thing(lua_State *lua, int at)
{
    return &scenario_lua_of(lua)->play->things[*(const int *)luaL_checkudata(lua, at, THING_HANDLE)];
}

static int optional_body(lua_State *lua, int at)
{
    return lua_isnoneornil(lua, at) ? NO_INDEX : index_of(scenario_lua_of(lua)->play, check_body(lua, at));
}

static point check_point(lua_State *lua, int at)
{
    point found = {0, 0};
    luaL_argexpected(lua, point_read(lua, at, &found), at, "a body, a thing or { x =, y = }");
    return found;
}

static double check_amount(lua_State *lua, int at)
{
    double amount = luaL_checknumber(lua, at);
    luaL_argcheck(lua, amount >= 0 && amount <= MOST_AMOUNT, at, "it must be from 0 to 1,000,000");
    return amount;
}

static int check_rule(lua_State *lua, int at, rule_kind kind)
{
    const scenario *rules = scenario_lua_of(lua)->play->rules;
    int index = scenario_find(rules, kind, luaL_checkstring(lua, at));
    wits_sandbox_pay(lua, (uint64_t)rules_of_kind(rules, kind).count);
    if (index == NO_INDEX) {
        char message[256];
        scenario_describe_unknown(rules, kind, lua_tostring(lua, at), message, sizeof message);
        luaL_error(lua, "%s", message);
    }
    return index;
}

static const char *check_kept_text(lua_State *lua, int at)
{
    wits_sandbox_pay(lua, strlen(luaL_checkstring(lua, at)));
    return game_keep_text(scenario_lua_of(lua)->play, lua_tostring(lua, at));
}

static wits_value check_value(lua_State *lua, int at)
{
    wits_value value = wits_nil();
    luaL_argexpected(lua, lua_isnone(lua, at) || value_read(lua, at, &value), at, "a plain value or a point");
    return value;
}

static int raise_unless_ok(lua_State *lua, wits_status status)
{
    return status == WITS_OK ? 0 : luaL_error(lua, "%s", wits_last_error(scenario_lua_of(lua)->play->ai));
}

/* ---- The world ---- */

static int world_time(lua_State *lua)
{
    lua_pushnumber(lua, game_to_read(lua)->time);
    return 1;
}

/* A misspelt name is an error, where it would otherwise give an empty list. */
static int world_bodies(lua_State *lua)
{
    const game *play = game_to_read(lua);
    int cast = lua_isnoneornil(lua, 2) ? NO_INDEX : check_rule(lua, 2, RULE_CAST);
    wits_sandbox_pay(lua, 10 * (uint64_t)play->body_count);
    lua_newtable(lua);
    for (int i = 0, count = 0; i < play->body_count; i++) {
        const body *each = &play->bodies[i];
        if (each->life == BODY_ALIVE && (cast == NO_INDEX || original_cast(play->rules, each->cast) == cast)) {
            handle_push(lua, BODY_HANDLE, i);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int world_things(lua_State *lua)
{
    const game *play = game_to_read(lua);
    int rule = check_rule(lua, 2, RULE_THING);
    wits_sandbox_pay(lua, (uint64_t)play->thing_count);
    lua_newtable(lua);
    for (int i = 0, count = 0; i < play->thing_count; i++) {
        if (play->things[i].exists && play->things[i].rule == rule) {
            handle_push(lua, THING_HANDLE, i);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

/* Returns nil where a body cannot stand. A new body faces the way that its cast member gives, or the most open way. */
static int world_spawn(lua_State *lua)
{
    game *play = game_to_change(lua);
    int cast = scenario_find(play->rules, RULE_CAST, luaL_checkstring(lua, 2));
    int rule = scenario_find(play->rules, RULE_THING, lua_tostring(lua, 2));
    point at = check_point(lua, 3);
    if (cast == NO_INDEX && rule == NO_INDEX)
        check_rule(lua, 2, RULE_CAST);
    if (!wits_grid_is_walkable(play->grid, cell_under(play, at)))
        return 0;
    wits_sandbox_pay(lua, 10 * CHANGE_WORK);
    const char *fault = play->fault;
    int made = cast != NO_INDEX ? game_spawn_body(play, cast, at, body_first_facing(play, cast, at))
                                : game_spawn_thing(play, rule, at);
    const char *refusal = play->fault;
    play->fault = fault;
    if (made == NO_INDEX)
        return luaL_error(lua, "%s", refusal);
    handle_push(lua, cast != NO_INDEX ? BODY_HANDLE : THING_HANDLE, made);
    return 1;
}

static int world_noise(lua_State *lua)
{
    game *play = game_to_change(lua);
    int source = handle_index(lua, 3, BODY_HANDLE);
    sound noise = {luaL_checkstring(lua, 2), lua_isnoneornil(lua, 4) ? 0 : check_amount(lua, 4)};
    game_make_noise(play, noise, check_point(lua, 3), source == NO_INDEX ? WITS_NONE : play->bodies[source].id);
    return 0;
}

static int world_tell(lua_State *lua)
{
    game *play = game_to_change(lua);
    const char *words = check_kept_text(lua, 2);
    happening *told = game_record(play, HAPPENING_TOLD, NO_INDEX);
    told->name = told->tells = words;
    return 0;
}

/* ---- Bodies and things alike ---- */

static int *check_items(lua_State *lua)
{
    return handle_index(lua, 1, THING_HANDLE) != NO_INDEX ? check_thing(lua, 1)->items : check_body(lua, 1)->items;
}

static int either_count(lua_State *lua)
{
    lua_pushinteger(lua, check_items(lua)[check_rule(lua, 2, RULE_ITEM)]);
    return 1;
}

/* Returns whether the count has changed by the whole amount. Otherwise it is left as it was. */
static int change_count(lua_State *lua, int sign)
{
    game *play = game_to_change(lua);
    int *items = check_items(lua);
    int item = check_rule(lua, 2, RULE_ITEM);
    lua_Integer amount = luaL_optinteger(lua, 3, 1);
    luaL_argcheck(lua, amount >= 0 && amount <= MOST_AMOUNT, 3, "it must be from 0 to 1,000,000");
    int count = items[item] + sign * (int)amount;
    bool fits = sign < 0 ? count >= 0 : count <= play->rules->items.items[item].most;
    if (fits && handle_index(lua, 1, THING_HANDLE) != NO_INDEX) {
        thing_set_count(play, check_thing(lua, 1), item, count);
    } else if (fits) {
        items[item] = count;
        check_body(lua, 1)->has_news = true;
    }
    lua_pushboolean(lua, fits);
    return 1;
}

static int either_give(lua_State *lua)
{
    return change_count(lua, 1);
}

static int either_take(lua_State *lua)
{
    return change_count(lua, -1);
}

static int either_distance(lua_State *lua)
{
    lua_pushnumber(lua, point_distance(check_point(lua, 1), check_point(lua, 2)));
    return 1;
}

static int either_set_prop(lua_State *lua)
{
    const game *play = game_to_change(lua);
    wits_id id = handle_index(lua, 1, THING_HANDLE) != NO_INDEX ? check_thing(lua, 1)->id : check_body(lua, 1)->id;
    return raise_unless_ok(lua, wits_set_prop(play->ai, id, luaL_checkstring(lua, 2), check_value(lua, 3)));
}

static int either_equals(lua_State *lua)
{
    const char *type = handle_index(lua, 1, THING_HANDLE) != NO_INDEX ? THING_HANDLE : BODY_HANDLE;
    lua_pushboolean(lua, handle_index(lua, 1, type) == handle_index(lua, 2, type));
    return 1;
}

static int either_rank(lua_State *lua)
{
    int who = handle_index(lua, 1, BODY_HANDLE);
    lua_pushinteger(lua, who != NO_INDEX ? 2 * who : 2 * handle_index(lua, 1, THING_HANDLE) + 1);
    return 1;
}

static int either_name(lua_State *lua)
{
    bool is_thing = handle_index(lua, 1, THING_HANDLE) != NO_INDEX;
    lua_pushstring(lua, is_thing ? check_thing(lua, 1)->name : check_body(lua, 1)->name);
    return 1;
}

/* ---- Bodies. A change to one that is not alive does nothing. ---- */

static int body_has(lua_State *lua)
{
    lua_pushboolean(lua, has_condition(check_body(lua, 1), check_rule(lua, 2, RULE_CONDITION)));
    return 1;
}

static int body_bearing(lua_State *lua)
{
    const body *someone = check_body(lua, 1);
    point direction = point_direction(someone->position, check_point(lua, 2), someone->facing);
    double cosine = fmax(-1, fmin(1, point_dot(someone->facing, direction)));
    lua_pushnumber(lua, wits_math_acos(cosine) / RADIANS_PER_DEGREE);
    return 1;
}

/* The victim's `on_hurt` and `dying` may run more of the scenario's functions. */
static int body_hurt(lua_State *lua)
{
    game *play = game_to_change(lua);
    int victim = index_of(play, check_body(lua, 1));
    double amount = check_amount(lua, 2);
    int by = optional_body(lua, 3);
    const char *kind = lua_isnoneornil(lua, 4) ? NULL : check_kept_text(lua, 4);
    wits_sandbox_enter(lua, FRAME_LARGE);
    game_hurt(play, victim, amount, kind, by);
    wits_sandbox_leave(lua, FRAME_LARGE);
    return 0;
}

static int apply_to_body(lua_State *lua, effect what)
{
    game *play = game_to_change(lua);
    cause source = cause_of_body(play, check_body(lua, 1));
    effects_apply(play, (effects){&what, 1}, &source);
    return 0;
}

static int body_heal(lua_State *lua)
{
    return apply_to_body(lua, (effect){.verb = EFFECT_HEAL, .amount = check_amount(lua, 2)});
}

static int body_afflict(lua_State *lua)
{
    return apply_to_body(lua, (effect){.verb = EFFECT_AFFLICT, .condition = check_rule(lua, 2, RULE_CONDITION)});
}

static int body_cure(lua_State *lua)
{
    return apply_to_body(lua, (effect){.verb = EFFECT_CURE, .condition = check_rule(lua, 2, RULE_CONDITION)});
}

static int body_signal(lua_State *lua)
{
    return apply_to_body(lua, (effect){.verb = EFFECT_SIGNAL, .name = luaL_checkstring(lua, 2)});
}

static int body_set_fact(lua_State *lua)
{
    const game *play = game_to_change(lua);
    const body *someone = check_body(lua, 1);
    const char *name = luaL_checkstring(lua, 2);
    wits_value value = check_value(lua, 3);
    return someone->life == BODY_ALIVE ? raise_unless_ok(lua, wits_set_fact(play->ai, someone->id, name, value)) : 0;
}

static int world_shared_fact(lua_State *lua)
{
    const game *play = game_to_read(lua);
    const char *team = luaL_optstring(lua, 2, NULL);
    wits_value value;
    raise_unless_ok(lua, wits_get_shared_fact(play->ai, team, luaL_checkstring(lua, 3), &value));
    value_push(lua, value);
    return 1;
}

static int world_set_shared_fact(lua_State *lua)
{
    const game *play = game_to_change(lua);
    const char *team = luaL_optstring(lua, 2, NULL);
    const char *name = luaL_checkstring(lua, 3);
    return raise_unless_ok(lua, wits_set_shared_fact(play->ai, team, name, check_value(lua, 4)));
}

/* Finds the key among the methods, which are the upvalue, or else among `fields`. Returns NO_INDEX for a method. */
static int find_member(lua_State *lua, const char *owner, const char *const *fields)
{
    spelling guess = {.typed = luaL_checkstring(lua, 2)};
    if (lua_getfield(lua, lua_upvalueindex(1), guess.typed) != LUA_TNIL)
        return NO_INDEX;
    for (int i = 0; fields[i]; i++)
        if (strcmp(fields[i], guess.typed) == 0)
            return i;
    for (int i = 0; fields[i]; i++)
        wits_spelling_offer(&guess, fields[i]);
    for (lua_pushnil(lua); lua_next(lua, lua_upvalueindex(1)); lua_pop(lua, 1))
        wits_spelling_offer(&guess, lua_tostring(lua, -2));
    return luaL_error(lua, "%s has no member \"%s\"%s", owner, guess.typed, wits_spelling_hint(&guess).text);
}

static int world_index(lua_State *lua)
{
    static const char *const fields[] = {"time", NULL};
    return find_member(lua, "the world", fields) == NO_INDEX ? 1 : world_time(lua);
}

static int body_index(lua_State *lua)
{
    enum {
        NAME,
        CAST,
        TEAM,
        POSITION,
        FACING,
        HEALTH,
        FULL_HEALTH,
        ALIVE,
        ANIMATION
    };
    static const char *const fields[] = {"name",   "cast",        "team",  "position",  "facing",
                                         "health", "full_health", "alive", "animation", NULL};
    const game *play = game_to_read(lua);
    const body *someone = check_body(lua, 1);
    int member = find_member(lua, "a body", fields);
    int animation = someone->act.active ? someone->act.order.animation : NO_INDEX;
    if (member == NAME)
        lua_pushstring(lua, someone->name);
    else if (member == CAST || member == TEAM)
        lua_pushstring(lua, member == CAST ? cast_of(play, someone)->name.text : cast_of(play, someone)->team);
    else if (member == POSITION || member == FACING)
        point_push(lua, member == POSITION ? someone->position : someone->facing);
    else if (member == HEALTH || member == FULL_HEALTH)
        lua_pushnumber(lua, member == HEALTH ? someone->health : build_of(play, someone)->health);
    else if (member == ALIVE)
        lua_pushboolean(lua, someone->life == BODY_ALIVE);
    else if (member == ANIMATION)
        lua_pushstring(lua, animation == NO_INDEX ? NULL : play->rules->animations.items[animation].name.text);
    return 1;
}

/* ---- Things. A change to one that has vanished does nothing. ---- */

static int thing_become_another(lua_State *lua)
{
    game *play = game_to_change(lua);
    thing *something = check_thing(lua, 1);
    int rule = check_rule(lua, 2, RULE_THING);
    const char *change = luaL_optstring(lua, 3, NULL);
    int by = optional_body(lua, 4);
    if (something->exists)
        thing_become(play, something, rule, change, by);
    return 0;
}

static int thing_mark_change(lua_State *lua)
{
    const game *play = game_to_change(lua);
    const thing *something = check_thing(lua, 1);
    const char *change = luaL_optstring(lua, 2, NULL);
    int by = optional_body(lua, 3);
    if (something->exists && something->id != WITS_NONE)
        wits_mark_change(play->ai, something->id, change, by == NO_INDEX ? WITS_NONE : play->bodies[by].id);
    return 0;
}

static int thing_vanish(lua_State *lua)
{
    game *play = game_to_change(lua);
    if (check_thing(lua, 1)->exists)
        thing_remove(play, check_thing(lua, 1));
    return 0;
}

static int thing_index(lua_State *lua)
{
    enum {
        NAME,
        THING,
        POSITION
    };
    static const char *const fields[] = {"name", "thing", "position", NULL};
    const game *play = game_to_read(lua);
    const thing *something = check_thing(lua, 1);
    int member = find_member(lua, "a thing", fields);
    if (member == POSITION)
        point_push(lua, something->position);
    else if (member != NO_INDEX)
        lua_pushstring(lua, member == NAME ? something->name : rule_of(play, something)->name.text);
    return 1;
}

/* ---- Setting up ---- */

static int refuse_assignment(lua_State *lua)
{
    return luaL_error(lua, "\"%s\" cannot be assigned; change the world with its methods",
                      luaL_tolstring(lua, 2, NULL));
}

/* Replaces the table of methods on top of the stack with a metatable. */
static void make_metatable(lua_State *lua, const char *type, lua_CFunction index)
{
    lua_pushcclosure(lua, index, 1);
    luaL_newmetatable(lua, type);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, refuse_assignment);
    lua_setfield(lua, -2, "__newindex");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
}

static void make_handle_type(lua_State *lua, const char *type, const luaL_Reg *methods, lua_CFunction index)
{
    static const luaL_Reg shared[] = {{"count", either_count},       {"give", either_give},
                                      {"take", either_take},         {"distance", either_distance},
                                      {"set_prop", either_set_prop}, {NULL, NULL}};
    static const luaL_Reg operators[] = {
        {"__eq", either_equals}, {"__rank", either_rank}, {"__tostring", either_name}, {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, shared, 0);
    luaL_setfuncs(lua, methods, 0);
    make_metatable(lua, type, index);
    luaL_setfuncs(lua, operators, 0);
}

int lua_world_open(lua_State *lua)
{
    static const luaL_Reg of_world[] = {{"bodies", world_bodies},
                                        {"things", world_things},
                                        {"spawn", world_spawn},
                                        {"noise", world_noise},
                                        {"tell", world_tell},
                                        {"shared_fact", world_shared_fact},
                                        {"set_shared_fact", world_set_shared_fact},
                                        {NULL, NULL}};
    static const luaL_Reg of_body[] = {{"has", body_has},       {"bearing", body_bearing},   {"hurt", body_hurt},
                                       {"heal", body_heal},     {"afflict", body_afflict},   {"cure", body_cure},
                                       {"signal", body_signal}, {"set_fact", body_set_fact}, {NULL, NULL}};
    static const luaL_Reg of_thing[] = {
        {"become", thing_become_another}, {"mark_change", thing_mark_change}, {"vanish", thing_vanish}, {NULL, NULL}};
    make_handle_type(lua, BODY_HANDLE, of_body, body_index);
    make_handle_type(lua, THING_HANDLE, of_thing, thing_index);
    lua_newtable(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, of_world, 0);
    make_metatable(lua, "game.world.members", world_index);
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, WORLD_HANDLE);
    return 0;
}
