/* Asking for a way out. */
#include "script/bindings/options.h"

#include "core/places/escape.h"

enum {
    DEFAULT_HORIZON = 24 /* steps */
};

/* Reads a list of references, of which the first MAX_ESCAPE_POINTS count. */
static uint32_t read_points(scene_state *scene, lua_State *lua, int index, const char *what, wits_vec3 *points)
{
    if (!lua_istable(lua, index))
        luaL_error(lua, "agent:find_escape needs %s as a list, not %s", what, wits_bind_type_name(lua, index));
    if (lua_rawlen(lua, index) > MAX_ESCAPE_POINTS)
        wits_scene_note_cut(scene, NOWHERE,
                            "agent:find_escape was given more than %d points as %s, and ignored the rest",
                            MAX_ESCAPE_POINTS, what);
    uint32_t count = 0;
    for (; count < MAX_ESCAPE_POINTS && count < lua_rawlen(lua, index); count++) {
        lua_rawgeti(lua, index, (lua_Integer)count + 1);
        points[count] = wits_bind_check_point(lua, lua_gettop(lua));
        lua_pop(lua, 1);
    }
    return count;
}

static void push_route(lua_State *lua, const escape_route *route)
{
    lua_createtable(lua, 0, 4);
    wits_bind_push_vector(lua, route->first);
    lua_setfield(lua, -2, "first");
    wits_bind_push_vector(lua, route->last);
    lua_setfield(lua, -2, "last");
    lua_pushinteger(lua, route->steps);
    lua_setfield(lua, -2, "steps");
    lua_pushboolean(lua, route->is_open);
    lua_setfield(lua, -2, "open");
}

/* It asks the game, so it is refused in the callbacks that an explanation may run. */
static int agent_find_escape(lua_State *lua)
{
    static const char *const keys[] = {"steps", "taken", NULL};
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:find_escape");
    escape_request request = {.agent = bound->agent};
    request.threat_count = read_points(bound->systems->scene, lua, 2, "the threats", request.threats);
    options given;
    wits_options_read(&given, lua, 3, "agent:find_escape", keys);
    request.horizon = (uint32_t)option_number(&given, "steps", DEFAULT_HORIZON, 1, MAX_ESCAPE_STEPS);
    if (option_at(&given, "taken"))
        request.taken_count =
            read_points(bound->systems->scene, lua, option_at(&given, "taken"), "`taken`", request.taken);
    escape_route route = {0};
    wits_sandbox_pay(lua, 100 + 30 * (uint64_t)(request.threat_count + request.taken_count));
    request.most_work = wits_sandbox_work_left(lua);
    if (request.threat_count > 0 && !wits_escape_find(bound->systems->scene, &request, &route))
        return luaL_error(lua, "out of memory");
    wits_sandbox_pay(lua, route.work);
    if (route.steps > 0)
        push_route(lua, &route);
    else
        lua_pushnil(lua);
    return 1;
}

void wits_bind_escape(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"find_escape", agent_find_escape}, {NULL, NULL}};
    wits_bind_members(lua, methods, NULL);
}
