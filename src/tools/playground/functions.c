/* Calling a scenario's Lua functions: effects, a body's `on_hurt`, and the scripts' `wits.game` functions.
 *
 * They keep no state of their own, and draw from the game's random numbers, so a snapshot of the game holds everything.
 */
#include "playground/functions.h"

#include <string.h>

/* ---- Values ---- */

void handle_push(lua_State *lua, const char *type, int index)
{
    if (index == NO_INDEX) {
        lua_pushnil(lua);
        return;
    }
    *(int *)lua_newuserdatauv(lua, sizeof index, 0) = index;
    luaL_setmetatable(lua, type);
}

int handle_index(lua_State *lua, int at, const char *type)
{
    const int *index = luaL_testudata(lua, at, type);
    return index ? *index : NO_INDEX;
}

static void set_number(lua_State *lua, const char *key, double number)
{
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

static void set_handle(lua_State *lua, const char *key, const char *type, int index)
{
    handle_push(lua, type, index);
    lua_setfield(lua, -2, key);
}

void point_push(lua_State *lua, point at)
{
    lua_createtable(lua, 0, 2);
    set_number(lua, "x", at.x);
    set_number(lua, "y", at.y);
}

/* NaN unless it is a number. */
static double coordinate(lua_State *lua, int table, const char *key)
{
    lua_pushstring(lua, key);
    double found = lua_rawget(lua, table) == LUA_TNUMBER ? lua_tonumber(lua, -1) : (double)NAN;
    lua_pop(lua, 1);
    return found;
}

bool point_read(lua_State *lua, int at, point *found)
{
    const game *play = scenario_lua_of(lua)->play;
    int who = handle_index(lua, at, BODY_HANDLE);
    int what = handle_index(lua, at, THING_HANDLE);
    at = lua_absindex(lua, at);
    if (who != NO_INDEX)
        *found = play->bodies[who].position;
    else if (what != NO_INDEX)
        *found = play->things[what].position;
    else if (lua_istable(lua, at))
        *found = (point){coordinate(lua, at, "x"), coordinate(lua, at, "y")};
    else
        return false;
    return point_is_sane(*found);
}

bool value_read(lua_State *lua, int at, wits_value *found)
{
    game *play = scenario_lua_of(lua)->play;
    int who = handle_index(lua, at, BODY_HANDLE);
    int what = handle_index(lua, at, THING_HANDLE);
    point position;
    if (lua_type(lua, at) == LUA_TSTRING)
        wits_sandbox_pay(lua, lua_rawlen(lua, at));
    if (lua_isnil(lua, at))
        *found = wits_nil();
    else if (lua_isboolean(lua, at))
        *found = wits_boolean(lua_toboolean(lua, at));
    else if (lua_isinteger(lua, at))
        *found = wits_integer(lua_tointeger(lua, at));
    else if (lua_type(lua, at) == LUA_TNUMBER)
        *found = wits_number(lua_tonumber(lua, at));
    else if (lua_type(lua, at) == LUA_TSTRING)
        *found = wits_string(game_keep_text(play, lua_tostring(lua, at)));
    else if (who != NO_INDEX || what != NO_INDEX)
        *found = wits_reference(who != NO_INDEX ? play->bodies[who].id : play->things[what].id);
    else if (point_read(lua, at, &position))
        *found = wits_vector(game_floor_at(play, position));
    else
        return false;
    return true;
}

void value_push(lua_State *lua, wits_value value)
{
    const game *play = scenario_lua_of(lua)->play;
    luaL_checkstack(lua, 4, NULL);
    if (value.type == WITS_BOOLEAN) {
        lua_pushboolean(lua, value.as.boolean);
    } else if (value.type == WITS_INTEGER) {
        lua_pushinteger(lua, value.as.integer);
    } else if (value.type == WITS_NUMBER) {
        lua_pushnumber(lua, value.as.number);
    } else if (value.type == WITS_VECTOR) {
        point_push(lua, point_under(value.as.vector));
    } else if (value.type == WITS_ID && game_body_of(play, value.as.id) != NO_INDEX) {
        handle_push(lua, BODY_HANDLE, game_body_of(play, value.as.id));
    } else if (value.type == WITS_ID) {
        handle_push(lua, THING_HANDLE, game_thing_of(play, value.as.id));
    } else if (value.type == WITS_TABLE) {
        lua_newtable(lua);
        for (size_t i = 0; i < wits_table_count(value.as.table); i++) {
            value_push(lua, wits_table_key(value.as.table, i));
            value_push(lua, wits_table_value(value.as.table, i));
            lua_rawset(lua, -3);
        }
    } else {
        lua_pushstring(lua, wits_to_string(value, NULL));
    }
}

/* ---- A call ---- */

typedef struct function_call {
    int function;
    void (*push_arguments)(lua_State *lua, const struct function_call *call); /* those after `world` */
    bool (*read_results)(lua_State *lua, struct function_call *call);         /* two, on top of the stack */
    const char *returns;                                                      /* what it may, for the message */
    bool only_reads;
    const void *input;
    wits_value result;
} function_call;

static int run_protected(lua_State *lua)
{
    function_call *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function);
    int function = lua_gettop(lua);
    lua_pushvalue(lua, function);
    lua_getfield(lua, LUA_REGISTRYINDEX, WORLD_HANDLE);
    call->push_arguments(lua, call);
    lua_call(lua, lua_gettop(lua) - function - 1, 2);
    if (call->read_results(lua, call))
        return 0;
    const script_file *file;
    uint32_t line;
    bool is_in_a_file = wits_sandbox_function_source(lua, function, &file, &line);
    return luaL_error(lua, "%s:%d: this function must return %s", is_in_a_file ? file->path : "scenario.lua",
                      is_in_a_file ? (int)line : 1, call->returns);
}

/* Returns NULL, or the error. One that only reads draws from a copy of the random numbers, because a tool's question
 * may cause it. */
static const char *run(game *play, function_call *call)
{
    scenario_lua *self = play->rules->lua;
    lua_State *lua = wits_sandbox_state(self->box);
    if (!lua_checkstack(lua, 4))
        return "out of memory";
    random_stream copy = play->random;
    bool outer_only_reads = self->only_reads;
    self->play = play;
    self->only_reads = call->only_reads;
    wits_sandbox_use_random(self->box, call->only_reads ? &copy : &play->random);
    lua_pushcfunction(lua, run_protected);
    lua_pushlightuserdata(lua, call);
    bool has_run = wits_sandbox_call(self->box, 1, 0);
    wits_sandbox_use_random(self->box, &play->random);
    self->only_reads = outer_only_reads;
    return has_run ? NULL : game_keep_text(play, wits_sandbox_error(self->box));
}

/* ---- Effects ---- */

static void push_cause(lua_State *lua, const function_call *call)
{
    const cause *source = call->input;
    lua_createtable(lua, 0, 5);
    set_handle(lua, "actor", BODY_HANDLE, source->actor);
    set_handle(lua, "target", BODY_HANDLE, source->target);
    set_handle(lua, "thing", THING_HANDLE, source->thing);
    point_push(lua, source->origin);
    lua_setfield(lua, -2, "origin");
    point_push(lua, source->aim);
    lua_setfield(lua, -2, "aim");
}

static bool read_failure(lua_State *lua, function_call *call)
{
    if (!lua_isboolean(lua, -2) || lua_toboolean(lua, -2))
        return true;
    call->result = wits_string("an effect failed");
    return lua_isnil(lua, -1) || (lua_type(lua, -1) == LUA_TSTRING && value_read(lua, -1, &call->result));
}

const char *functions_run_effect(game *play, int function, const cause *source)
{
    function_call call = {function, push_cause, read_failure, "a string after false", false, source, wits_nil()};
    const char *error = run(play, &call);
    if (error)
        wits_report_error(play->ai, error);
    return error ? error : wits_to_string(call.result, NULL);
}

/* ---- Damage ---- */

static void push_hit(lua_State *lua, const function_call *call)
{
    const happening *hit = call->input;
    lua_createtable(lua, 0, 4);
    set_handle(lua, "victim", BODY_HANDLE, hit->body);
    set_handle(lua, "by", BODY_HANDLE, hit->other);
    set_number(lua, "amount", hit->amount);
    lua_pushstring(lua, hit->name);
    lua_setfield(lua, -2, "kind");
}

static bool read_amount(lua_State *lua, function_call *call)
{
    if (lua_isnil(lua, -2))
        return true;
    double amount = lua_type(lua, -2) == LUA_TNUMBER ? lua_tonumber(lua, -2) : -1;
    if (amount >= 0 && isfinite(amount))
        call->result = wits_number(amount);
    return call->result.type == WITS_NUMBER;
}

double functions_adjust_damage(game *play, int function, const happening *hit)
{
    function_call call = {function, push_hit, read_amount, "nothing, or an amount from 0 up", false, hit, wits_nil()};
    const char *error = run(play, &call);
    if (error)
        wits_report_error(play->ai, error);
    return wits_to_number(call.result, hit->amount);
}

/* ---- wits.game ---- */

typedef struct question {
    wits_id agent;
    const wits_value *arguments;
    size_t count;
} question;

/* A reload replaces the function, so it is found by its position each time. */
typedef struct registration {
    game *play;
    int index;
} registration;

static void push_question(lua_State *lua, const function_call *call)
{
    const question *asked = call->input;
    value_push(lua, wits_reference(asked->agent));
    for (size_t i = 0; i < asked->count; i++)
        value_push(lua, asked->arguments[i]);
}

static bool read_answer(lua_State *lua, function_call *call)
{
    return value_read(lua, -2, &call->result);
}

static bool answer(void *user, wits_id agent, const wits_value *arguments, size_t count, wits_value *result)
{
    const registration *called = user;
    function_call call = {.function = called->play->rules->functions.items[called->index].function,
                          .push_arguments = push_question,
                          .read_results = read_answer,
                          .returns = "nil, a boolean, a number, a string, a body, a thing or a point",
                          .only_reads = true,
                          .input = &(question){agent, arguments, count}};
    const char *error = run(called->play, &call);
    *result = error ? wits_string(error) : call.result;
    return !error;
}

bool functions_register(game *play, wits_error *error)
{
    int count = play->rules->functions.count;
    registration *list = count ? scenario_allocate(play->rules, (size_t)count * sizeof *list) : NULL;
    for (int i = 0; i < count; i++) {
        mention name = play->rules->functions.items[i].key;
        if (!list)
            return game_refuse(error, name.where, "out of memory");
        list[i] = (registration){play, i};
        if (wits_register(play->ai, name.text, answer, &list[i]) != WITS_OK)
            return game_refuse(error, name.where, "%s", wits_last_error(play->ai));
    }
    return true;
}

/* ---- Prints ---- */

void functions_tell_prints(game *play)
{
    text *printed = &play->rules->lua->printed;
    for (const char *line = text_string(printed); *line;) {
        size_t length = strcspn(line, "\n");
        happening *told = game_record(play, HAPPENING_TOLD, NO_INDEX);
        told->name = told->tells = wits_arena_copy_text(&play->texts, line, length);
        line += length + 1;
    }
    wits_text_clear(printed);
}
