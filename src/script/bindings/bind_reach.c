/* Where an agent can go: agent:can_reach, and its post. */
#include "script/bindings/options.h"

#define DEFAULT_POST_RADIUS 3.0
#define LEAST_POST_RADIUS 0.5

static int agent_can_reach(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:can_reach");
    reach_memory *reach = &bound->systems->places->reach;
    located to;
    wits_sandbox_pay(lua, 30);
    if (!wits_bind_locate(lua, 2, &to)) {
        lua_pushboolean(lua, false);
        lua_pushliteral(lua, "the agent does not know where to go");
        return 2;
    }
    reach_verdict verdict = wits_reach_judge(reach, bound->agent, to, REACH_ASKING).verdict;
    lua_pushboolean(lua, verdict == REACH_OPEN);
    if (verdict == REACH_OPEN)
        return 1;
    lua_pushstring(lua, wits_reach_explain(reach, bound->agent, to.position, verdict));
    return 2;
}

static int agent_hold_post(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:hold_post");
    wits_vec3 centre = lua_isnoneornil(lua, 2) ? objects_find(&bound->systems->scene->objects, bound->agent)->position
                                               : wits_bind_check_point(lua, 2);
    double radius = lua_isnoneornil(lua, 3)
                        ? DEFAULT_POST_RADIUS
                        : wits_options_check_number(lua, 3, "radius", LEAST_POST_RADIUS, MAX_POST_RADIUS);
    agent_system *agents = bound->systems->agents;
    if (!wits_acting_hold_post(agents, wits_agents_find(agents, bound->agent), centre, radius))
        return luaL_error(lua, "out of memory");
    return 0;
}

static int agent_leave_post(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:leave_post");
    (void)wits_reach_set_post(&bound->systems->places->reach, bound->agent, wits_vec(0, 0, 0), 0);
    return 0;
}

/* NULL unless the agent holds a post. */
static const walker *post_holder(lua_State *lua, const char *field)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, field);
    return wits_reach_post(&bound->systems->places->reach, bound->agent);
}

static int agent_post(lua_State *lua)
{
    const walker *one = post_holder(lua, "agent.post");
    if (one)
        wits_bind_push_vector(lua, one->post);
    else
        lua_pushnil(lua);
    return 1;
}

static int agent_post_radius(lua_State *lua)
{
    const walker *one = post_holder(lua, "agent.post_radius");
    if (one)
        lua_pushnumber(lua, one->post_radius);
    else
        lua_pushnil(lua);
    return 1;
}

void wits_bind_reach(lua_State *lua)
{
    static const luaL_Reg methods[] = {
        {"can_reach", agent_can_reach}, {"hold_post", agent_hold_post}, {"leave_post", agent_leave_post}, {NULL, NULL}};
    static const luaL_Reg fields[] = {{"post", agent_post}, {"post_radius", agent_post_radius}, {NULL, NULL}};
    wits_bind_members(lua, methods, fields);
}
