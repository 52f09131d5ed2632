/* What an agent knows about itself: its facts, its vars, and what it is doing. */
#include "script/bindings/bindings.h"

static agent_state *running(const bindings *bound)
{
    return wits_agents_find(bound->systems->agents, bound->agent);
}

static agent_state *enter(lua_State *lua, const char *name)
{
    return running(wits_bind_enter(lua, SCRIPT_READS, name));
}

static const fact_def *check_fact(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    known_name *known = bindings_name(lua, 2);
    if (known && known->fact)
        return known->fact;
    const char *name = luaL_checkstring(lua, 2);
    const fact_def *fact =
        wits_rules_find_fact(bound->rules, &bound->systems->scene->names, name, wits_bind_message(lua));
    if (!fact) {
        wits_sandbox_pay_for_hint(lua, name, bound->rules->fact_count);
        wits_bind_raise(lua);
    }
    if (known)
        known->fact = fact;
    return fact;
}

static int facts_index(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    const fact_def *fact = check_fact(lua);
    if (bound->access != SCRIPT_READS)
        wits_facts_forget_samples(bound->systems->agents);
    bool calls_script = fact->type == FACT_FUNCTION;
    if (calls_script)
        wits_sandbox_enter(lua, FRAME_MEDIUM);
    wits_value value = wits_facts_get(bound->systems->agents, running(bound), fact);
    if (calls_script)
        wits_sandbox_leave(lua, FRAME_MEDIUM);
    bindings_pay(lua, calls_script ? 20 : 6);
    wits_bind_push_value(lua, value.type == WITS_NIL ? wits_boolean(false) : value);
    return 1;
}

static int facts_assign(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    const fact_def *fact = check_fact(lua);
    if (bound->access == SCRIPT_READS)
        return luaL_error(lua, "agent.facts cannot be written here: callbacks that decide, such as cost, check and "
                               "priority, only read");
    wits_sandbox_pay(lua,
                     fact->scope == SCOPE_AGENT ? 12 : 20 + 2 * (uint64_t)bound->systems->scene->objects.bodies.count);
    wits_value value = fact_takes_reference(fact) ? wits_bind_check_reference(lua, 3) : wits_bind_check_value(lua, 3);
    return wits_facts_set(bound->systems->agents, running(bound), fact, value, wits_bind_message(lua))
               ? 0
               : wits_bind_raise(lua);
}

static int agent_facts(lua_State *lua)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, wits_bind_enter(lua, SCRIPT_READS, "agent.facts")->facts_view);
    return 1;
}

static int agent_vars(lua_State *lua)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, wits_bind_enter(lua, SCRIPT_READS, "agent.vars")->vars_view);
    return 1;
}

static int give_name(lua_State *lua, symbol name)
{
    lua_pushstring(lua, scene_name(bindings_of(lua)->systems->scene, name));
    return 1;
}

static int agent_character(lua_State *lua)
{
    return give_name(lua, wits_agent_character(enter(lua, "agent.character"))->name);
}

static int agent_goal(lua_State *lua)
{
    const goal_def *goal = wits_agent_goal(enter(lua, "agent.goal"));
    return give_name(lua, goal ? goal->name : 0);
}

static int agent_action(lua_State *lua)
{
    const action_def *action = wits_agent_step(enter(lua, "agent.action"), 0)->action;
    return give_name(lua, action ? action->name : 0);
}

static int agent_subject(lua_State *lua)
{
    wits_bind_push_value(lua, wits_agent_subject(enter(lua, "agent.subject")));
    return 1;
}

static int agent_result(lua_State *lua)
{
    wits_bind_push_value(lua, wits_agent_result(enter(lua, "agent.result")));
    return 1;
}

static int agent_time(lua_State *lua)
{
    lua_pushnumber(lua, seconds_from(wits_bind_enter(lua, SCRIPT_READS, "agent.time")->systems->scene->now));
    return 1;
}

static uint64_t time_stamp(const bindings *bound)
{
    return (uint64_t)bound->systems->scene->now + 1;
}

/* A place's facing is part of the level, so it is known to all. Which way someone else is looking is not. */
static int handle_facing(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    const object *found = objects_find(&bound->systems->scene->objects, bound->self);
    if (found && (found->id == bound->agent || found->type == OBJECT_PLACE))
        wits_bind_push_vector(lua, found->facing);
    else
        lua_pushnil(lua);
    return 1;
}

void wits_bind_agent(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"__index", facts_index}, {"__newindex", facts_assign}, {NULL, NULL}};
    static const luaL_Reg fields[] = {{"character", agent_character},
                                      {"goal", agent_goal},
                                      {"action", agent_action},
                                      {"subject", agent_subject},
                                      {"result", agent_result},
                                      {"facing", handle_facing},
                                      {NULL, NULL}};
    bindings *bound = bindings_of(lua);
    wits_bind_metatable(lua, USERDATA_FACTS, "facts", functions);
    wits_bind_new_userdata(lua, USERDATA_FACTS, sizeof(uint32_t), 0);
    bound->facts_view = luaL_ref(lua, LUA_REGISTRYINDEX);
    wits_bind_members(lua, NULL, fields);
    wits_bind_constant_field(lua, "facts", agent_facts, bound->facts_view);
    wits_bind_constant_field(lua, "vars", agent_vars, bound->vars_view);
    wits_bind_cached_field(lua, "time", agent_time, time_stamp);
}
