/* The library's calls into the game. Each runs under lua_pcall, on the thread that called the library. */
#include "host.h"

#include <math.h>
#include <string.h>

/* One protected call. Its body finds the runtime's userdata at index 1. */
typedef struct protected_call {
    host_call call;
    host_method method;
    void *data;
} protected_call;

/* Only its address matters. */
static const char later = 0;

void host_push_later(lua_State *lua)
{
    lua_pushlightuserdata(lua, (void *)&later);
}

static bool is_later(lua_State *lua, int index)
{
    return lua_touserdata(lua, index) == &later;
}

static bool has_location(const char *message)
{
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && colon[digits + 1] == ':')
            return true;
    }
    return false;
}

/* Makes any error a string that starts "file:line:". */
static int locate_error(lua_State *lua)
{
    bool has_words = lua_isstring(lua, 1) || luaL_getmetafield(lua, 1, "__tostring") != LUA_TNIL;
    const char *message = has_words ? luaL_tolstring(lua, 1, NULL)
                                    : lua_pushfstring(lua, "the error is a %s value", luaL_typename(lua, 1));
    lua_Debug frame;
    for (int level = 1; !has_location(message) && lua_getstack(lua, level, &frame); level++)
        if (lua_getinfo(lua, "Sl", &frame) && frame.currentline > 0)
            message = lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, message);
    return 1;
}

static int run_body(lua_State *lua)
{
    protected_call *guard = lua_touserdata(lua, 2);
    lua_settop(lua, 1);
    return guard->method.function(&guard->call);
}

static void *data_of(host_call *call)
{
    return ((protected_call *)call)->data;
}

/* NULL if the body ran to its end, and otherwise its error, which lasts until the next. This runs in the stack frame
 * of the method that called the library, and allocates nothing outside the protection. */
static const char *protect(host_runtime *ai, const char *name, int (*body)(host_call *call), void *data)
{
    lua_State *lua = ai->call ? ai->call->lua : NULL;
    if (!lua || !lua_checkstack(lua, 4))
        return "wits.host:1: there is no room on the stack for a callback";
    int top = lua_gettop(lua);
    int self = ai->call->ai_index;
    protected_call guard = {{.lua = lua, .ai = ai, .ai_index = 1, .runtime = ai->runtime}, {name, body}, data};
    guard.call.method = &guard.method;
    lua_pushcfunction(lua, locate_error);
    lua_pushcfunction(lua, run_body);
    lua_pushvalue(lua, self);
    lua_pushlightuserdata(lua, &guard);
    const char *error = NULL;
    if (lua_pcall(lua, 2, 0, top + 1) != LUA_OK) {
        error = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "a callback failed";
        lua_setiuservalue(lua, self, RUNTIME_ANSWER);
    }
    host_end_call(&guard.call);
    lua_settop(lua, top);
    return error;
}

/* While the runtime is being created there is nowhere to report to, and host.new gives the error instead. */
static bool protect_and_report(host_runtime *ai, const char *name, int (*body)(host_call *call), void *data)
{
    const char *error = protect(ai, name, body, data);
    if (error && ai->runtime && ai->call) {
        /* The log callback runs during the report, and may replace RUNTIME_ANSWER. */
        char message[1024];
        size_t length = strlen(error) < sizeof message ? strlen(error) : sizeof message - 1;
        while (length > 0 && (error[length] & 0xC0) == 0x80) /* a cut falls between UTF-8 characters */
            length--;
        memcpy(message, error, length);
        message[length] = '\0';
        wits_report_error(ai->runtime, message);
    }
    return !error;
}

/* ---- The world ---- */

static int ask_ray(host_call *call)
{
    lua_State *lua = call->lua;
    wits_ray *ray = data_of(call);
    lua_getiuservalue(lua, 1, RUNTIME_VISIBLE);
    host_push_point(lua, ray->from);
    host_push_point(lua, ray->to);
    lua_pushstring(lua, host_ray_kind_names[ray->kind]);
    host_push_id(lua, ray->ticket);
    host_push_id(lua, ray->agent);
    host_push_id(lua, ray->target);
    lua_call(lua, 6, 1);
    if (!is_later(lua, -1))
        ray->answer = lua_toboolean(lua, -1) ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    return 0;
}

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        if (!protect_and_report(user, "world.visible", ask_ray, ray))
            ray->answer = WITS_RAY_BLOCKED;
    }
}

static double check_measure(host_call *call)
{
    double measure = host_number(call, -1, "the result");
    if (!(measure >= 0))
        host_raise(call, "the result must be 0 or more, not %f", measure);
    return measure;
}

static void push_hazards(lua_State *lua, const wits_path_query *query)
{
    lua_createtable(lua, (int)query->hazard_count, 0);
    for (size_t i = 0; i < query->hazard_count; i++) {
        lua_createtable(lua, 0, 2);
        host_push_point(lua, query->hazards[i].position);
        lua_setfield(lua, -2, "position");
        lua_pushnumber(lua, query->hazards[i].radius);
        lua_setfield(lua, -2, "radius");
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static int ask_path(host_call *call)
{
    lua_State *lua = call->lua;
    wits_path_query *query = data_of(call);
    lua_getiuservalue(lua, 1, RUNTIME_PATH_COST);
    host_push_point(lua, query->from);
    host_push_point(lua, query->to);
    host_push_id(lua, query->ticket);
    host_push_id(lua, query->agent);
    int count = query->threat_penalty > 0 ? 6 : 4;
    if (count == 6) {
        host_push_point(lua, query->threat);
        lua_pushnumber(lua, query->threat_penalty);
    }
    if (query->hazard_count > 0) {
        for (; count < 6; count++)
            lua_pushnil(lua);
        push_hazards(lua, query);
        count++;
    }
    lua_call(lua, count, 1);
    if (!is_later(lua, -1))
        query->cost = lua_toboolean(lua, -1) ? check_measure(call) : INFINITY;
    return 0;
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        wits_vec3 line =
            wits_vec(query->to.x - query->from.x, query->to.y - query->from.y, query->to.z - query->from.z);
        if (!protect_and_report(user, "world.path_cost", ask_path, query))
            query->cost = sqrt(line.x * line.x + line.y * line.y + line.z * line.z);
    }
}

typedef struct point_question {
    wits_vec3 point;
    double light;
    uint32_t room;
} point_question;

static point_question *ask_about_point(host_call *call, int callback)
{
    point_question *question = data_of(call);
    lua_getiuservalue(call->lua, 1, callback);
    host_push_point(call->lua, question->point);
    lua_call(call->lua, 1, 1);
    return question;
}

static int ask_light(host_call *call)
{
    point_question *question = ask_about_point(call, RUNTIME_LIGHT);
    question->light = fmin(check_measure(call), 1);
    return 0;
}

static double light_at(void *user, wits_vec3 point)
{
    point_question question = {.point = point, .light = 1};
    protect_and_report(user, "world.light", ask_light, &question);
    return question.light;
}

static int ask_room(host_call *call)
{
    point_question *question = ask_about_point(call, RUNTIME_ROOM);
    question->room = lua_toboolean(call->lua, -1) ? host_count(call, -1, "the result") : 0;
    return 0;
}

static uint32_t room_at(void *user, wits_vec3 point)
{
    point_question question = {.point = point};
    protect_and_report(user, "world.room", ask_room, &question);
    return question.room;
}

typedef struct steps_question {
    wits_id agent;
    wits_vec3 from, *steps;
    size_t capacity, count;
} steps_question;

static int ask_steps(host_call *call)
{
    steps_question *question = data_of(call);
    lua_getiuservalue(call->lua, 1, RUNTIME_STEPS);
    host_push_point(call->lua, question->from);
    host_push_id(call->lua, question->agent);
    lua_call(call->lua, 2, 1);
    size_t count = 0;
    const wits_vec3 *points = host_points(call, lua_gettop(call->lua), "the result", &count);
    for (; question->count < count && question->count < question->capacity; question->count++)
        question->steps[question->count] = points[question->count];
    return 0;
}

static size_t find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    steps_question question = {agent, from, steps, capacity, 0};
    protect_and_report(user, "world.steps", ask_steps, &question);
    return question.count;
}

/* Moves a function from the table at `index` to the runtime's userdata. False if there is none. */
static bool take_callback(host_call *call, int index, const char *key, int callback)
{
    bool given = lua_getfield(call->lua, index, key) != LUA_TNIL;
    if (given)
        host_check_type(call, -1, key, LUA_TFUNCTION);
    lua_setiuservalue(call->lua, call->ai_index, callback);
    return given;
}

void host_read_world(host_call *call, int index, wits_world *world)
{
    static const char *const keys[] = {"visible", "path_cost", "light", "room", "steps", NULL};
    host_check_keys(call, index, "world", keys);
    world->user = call->ai;
    world->cast_rays = take_callback(call, index, "visible", RUNTIME_VISIBLE) ? cast_rays : NULL;
    world->find_path_costs = take_callback(call, index, "path_cost", RUNTIME_PATH_COST) ? find_path_costs : NULL;
    world->light_at = take_callback(call, index, "light", RUNTIME_LIGHT) ? light_at : NULL;
    world->room_at = take_callback(call, index, "room", RUNTIME_ROOM) ? room_at : NULL;
    world->find_steps = take_callback(call, index, "steps", RUNTIME_STEPS) ? find_steps : NULL;
}

/* ---- The log, and scripts in a pack ---- */

static int tell_log(host_call *call)
{
    const char *const *words = data_of(call);
    lua_getiuservalue(call->lua, 1, RUNTIME_LOG);
    lua_pushstring(call->lua, words[0]);
    lua_pushstring(call->lua, words[1]);
    lua_call(call->lua, 2, 0);
    return 0;
}

/* The log does not hear of its own errors. */
static void write_log(void *user, wits_log_level level, const char *message)
{
    host_runtime *ai = user;
    if (ai->logging)
        return;
    const char *words[] = {level == WITS_LOG_ERROR ? "error" : "print", message};
    ai->logging = true;
    protect_and_report(ai, "log", tell_log, (void *)words);
    ai->logging = false;
}

typedef struct scripts_question {
    const char *root;
    wits_add_script_fn add;
    void *scripts;
} scripts_question;

static int ask_scripts(host_call *call)
{
    lua_State *lua = call->lua;
    const scripts_question *question = data_of(call);
    lua_getiuservalue(lua, 1, RUNTIME_READ_SCRIPTS);
    lua_pushstring(lua, question->root);
    lua_call(lua, 1, 2);
    if (!lua_toboolean(lua, 2) && lua_type(lua, 3) == LUA_TSTRING)
        host_raise(call, "%s", lua_tostring(lua, 3));
    host_check_type(call, 2, "the result", LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
        const char *path = host_string(call, -2, "each path");
        host_check_type(call, -1, path, LUA_TSTRING);
        question->add(question->scripts, path, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    }
    return 0;
}

static bool read_scripts(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    scripts_question question = {root, add, scripts};
    return protect_and_report(user, "read_scripts", ask_scripts, &question);
}

void host_read_config_callbacks(host_call *call, int index, wits_config *config)
{
    config->log = take_callback(call, index, "log", RUNTIME_LOG) ? write_log : NULL;
    config->read_scripts = take_callback(call, index, "read_scripts", RUNTIME_READ_SCRIPTS) ? read_scripts : NULL;
}

/* ---- Registered functions ---- */

/* A userdata whose user value is the function. RUNTIME_FUNCTIONS keeps it for as long as the library has it. */
typedef struct registration {
    host_runtime *ai;
    char name[];
} registration;

typedef struct function_question {
    const char *name;
    wits_id agent;
    const wits_value *args;
    size_t count;
    wits_value result;
} function_question;

static int ask_function(host_call *call)
{
    lua_State *lua = call->lua;
    function_question *question = data_of(call);
    luaL_checkstack(lua, (int)question->count + LUA_MINSTACK, NULL);
    /* The registration stays on the stack, so its name lasts even if the function removes itself. */
    lua_getiuservalue(lua, 1, RUNTIME_FUNCTIONS);
    lua_getfield(lua, -1, question->name);
    host_check_type(call, -1, "the registration", LUA_TUSERDATA);
    lua_getiuservalue(lua, -1, 1);
    host_push_id(lua, question->agent);
    for (size_t i = 0; i < question->count; i++)
        host_push_lent_value(call, question->args[i]);
    lua_call(lua, (int)question->count + 1, 1);
    question->result = host_value(call, -1, "the result");
    lua_setiuservalue(lua, 1, RUNTIME_ANSWER);
    wits_table_release(call->ai->answer);
    call->ai->answer = question->result.type == WITS_TABLE ? call->tables[--call->table_count] : NULL;
    return 0;
}

static bool call_function(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    const registration *entry = user;
    function_question question = {entry->name, agent, args, count, wits_nil()};
    const char *error = protect(entry->ai, entry->name, ask_function, &question);
    *result = error ? wits_string(error) : question.result;
    return !error;
}

int host_ai_register(host_call *call)
{
    lua_State *lua = call->lua;
    const char *name = host_string(call, 2, "name");
    registration *entry = NULL;
    lua_getiuservalue(lua, 1, RUNTIME_FUNCTIONS);
    int functions = lua_gettop(lua);
    if (lua_isnil(lua, 3)) {
        lua_pushnil(lua);
    } else {
        host_check_type(call, 3, "function", LUA_TFUNCTION);
        entry = lua_newuserdatauv(lua, sizeof *entry + strlen(name) + 1, 1);
        entry->ai = call->ai;
        memcpy(entry->name, name, strlen(name) + 1);
        lua_pushvalue(lua, 3);
        lua_setiuservalue(lua, -2, 1);
    }
    /* The old one is kept until the library has let go of it, and put back if it will not. */
    lua_getfield(lua, functions, name);
    lua_insert(lua, -2);
    lua_setfield(lua, functions, name);
    wits_status status = wits_register(call->runtime, name, entry ? call_function : NULL, entry);
    if (status != WITS_OK)
        lua_setfield(lua, functions, name);
    return host_result(call, status);
}
