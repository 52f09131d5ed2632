/* What an action does: commands to the game, waiting, and taking effect. */

#include "core/places/uses.h"
#include "script/bindings/bindings.h"
#include "script/bindings/options.h"

static agent_state *enter(lua_State *lua, const char *name)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_ACTS, name);
    return wits_agents_find(bound->systems->agents, bound->agent);
}

static int give_command(lua_State *lua, agent_state *agent, wits_event order)
{
    order.values = wits_bind_optional_table(lua, 3);
    for (uint32_t i = 0; order.values && i < order.values->entries.count; i++)
        wits_bind_mention(lua, MENTION_VALUE_GIVEN, wits_to_string(table_key_at(order.values, i), NULL));
    wits_status status = wits_acting_command(bindings_of(lua)->systems->agents, agent, order);
    if (status == WITS_LIMIT)
        return luaL_error(lua, "an action can wait for at most %d commands at once", (int)MAX_COMMANDS);
    return status == WITS_OK ? 0 : luaL_error(lua, "out of memory");
}

/* The game would read a handle as the truth, so a threat to `avoid` reaches it as the point that the agent believes in.
 * The script's own table is left as it is. */
static void locate_threat(lua_State *lua)
{
    lua_settop(lua, 3);
    if (!lua_istable(lua, 3) || lua_getfield(lua, 3, "avoid") == LUA_TNIL || !wits_bind_to_id(lua, 4))
        return;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, 3); lua_rawset(lua, 5)) {
        wits_sandbox_pay(lua, 15);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    located threat;
    if (wits_bind_locate(lua, 4, &threat))
        wits_bind_push_vector(lua, threat.position);
    else
        lua_pushnil(lua);
    lua_setfield(lua, 5, "avoid");
    lua_replace(lua, 3);
}

/* The game is given the value all the same, and may have a meaning of its own for it, so this is no error. */
static void check_follow(lua_State *lua, wits_id destination)
{
    int top = lua_gettop(lua);
    lua_pushliteral(lua, "follow");
    int type = lua_istable(lua, 3) ? lua_rawget(lua, 3) : LUA_TNIL;
    bool is_on = type != LUA_TNIL && lua_toboolean(lua, -1);
    bool is_valid = type == LUA_TBOOLEAN || (type == LUA_TNUMBER && lua_tonumber(lua, -1) > 0);
    lua_settop(lua, top);
    if (!is_on || (is_valid && destination))
        return;
    scene_state *scene = bindings_of(lua)->systems->scene;
    const script_file *file = NULL;
    source_line where = NOWHERE;
    wits_sandbox_caller(lua, &file, &where.line);
    where.file = file ? wits_symbols_find(&scene->names, file->path) : 0;
    wits_scene_note_cut(scene, where, "this move does not follow: %s",
                        is_valid ? "its destination is a point; pass the body or the memory, not its position"
                                 : "`follow` has to be true, or a number of metres above 0");
}

static int agent_move_to(lua_State *lua)
{
    agent_state *agent = enter(lua, "agent:move_to");
    wits_id id = wits_bind_to_id(lua, 2);
    locate_threat(lua);
    check_follow(lua, id);
    return give_command(lua, agent,
                        (wits_event){.type = WITS_EVENT_MOVE,
                                     .position = wits_bind_check_point(lua, 2),
                                     .subject = value_from_id(id),
                                     .object = id_is(id, ID_OBJECT) ? id : WITS_NONE});
}

static int agent_animate(lua_State *lua)
{
    agent_state *agent = enter(lua, "agent:animate");
    return give_command(lua, agent, (wits_event){.type = WITS_EVENT_ANIMATE, .name = wits_bind_check_text(lua, 2)});
}

static int agent_stop_animation(lua_State *lua)
{
    agent_state *agent = enter(lua, "agent:stop_animation");
    wits_acting_stop_animations(bindings_of(lua)->systems->agents, agent);
    return 0;
}

static int agent_use(lua_State *lua)
{
    agent_state *agent = enter(lua, "agent:use");
    wits_id id = wits_bind_check_id(lua, 2);
    luaL_argcheck(lua, id_is(id, ID_OBJECT), 2, "a memory cannot be used; use what it is about");
    const char *animation = wits_uses_animation(bindings_of(lua)->systems->places, bindings_of(lua)->agent, id);
    return give_command(lua, agent, (wits_event){.type = WITS_EVENT_USE, .object = id, .name = animation});
}

static micros check_duration(lua_State *lua, int index)
{
    double seconds = luaL_checknumber(lua, index);
    luaL_argcheck(lua, seconds >= 0, index, "a time has to be 0 seconds or more");
    return micros_from(seconds);
}

static int agent_wait(lua_State *lua)
{
    agent_state *agent = enter(lua, "agent:wait");
    wits_acting_wait(bindings_of(lua)->systems->agents, agent, check_duration(lua, 2));
    return 0;
}

static int agent_wait_for(lua_State *lua)
{
    agent_state *agent = enter(lua, "agent:wait_for");
    agent_system *agents = bindings_of(lua)->systems->agents;
    micros timeout = lua_isnoneornil(lua, 3) ? agent_duration(bindings_of(lua)->systems->agents, agent,
                                                              &wits_agent_step(agent, 0)->action->timeout)
                                             : check_duration(lua, 3);
    symbol signal = wits_symbols_intern(&bindings_of(lua)->systems->scene->names,
                                        wits_bind_check_name(lua, luaL_checkstring(lua, 2)));
    if (!signal)
        return luaL_error(lua, "out of memory");
    wits_bind_mention(lua, MENTION_SIGNAL_TAKEN, lua_tostring(lua, 2));
    static const char *const keys[] = {"max_age", NULL};
    options given;
    wits_options_read(&given, lua, 4, "agent:wait_for", keys);
    double max_age = option_number(&given, "max_age", -1, 0, INFINITY);
    wits_acting_await(agents, agent, signal, timeout, max_age < 0 ? -1 : micros_from(max_age));
    return 0;
}

static int agent_commit(lua_State *lua)
{
    agent_state *agent = enter(lua, "agent:commit");
    wits_acting_commit(bindings_of(lua)->systems->agents, agent);
    return 0;
}

static int get_resumed(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    lua_pushboolean(lua, wits_agent_has_resumed(wits_agents_find(bound->systems->agents, bound->agent)));
    return 1;
}

void wits_bind_commands(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"move_to", agent_move_to},
                                       {"animate", agent_animate},
                                       {"use", agent_use},
                                       {"wait", agent_wait},
                                       {"wait_for", agent_wait_for},
                                       {"commit", agent_commit},
                                       {"stop_animation", agent_stop_animation},
                                       {NULL, NULL}};
    static const luaL_Reg properties[] = {{"resumed", get_resumed}, {NULL, NULL}};
    wits_bind_members(lua, methods, properties);
}

/* agent:say, which asks for a bark. */

/* agent:say(concept, about, context). Either of the last two may be left out. */
static int say(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:say");
    luaL_checktype(lua, 2, LUA_TSTRING);
    wits_id about = wits_bind_to_id(lua, 3);
    bool has_about = about || lua_gettop(lua) > 3;
    if (!about && has_about && wits_bind_check_reference(lua, 3).type != WITS_NIL)
        return luaL_typeerror(lua, 3, "agent, entity, place or memory");
    const wits_table *context = wits_bind_optional_table(lua, has_about ? 4 : 3);
    wits_bind_mention(lua, MENTION_SAID, lua_tostring(lua, 2));
    /* A name that is not a symbol cannot be the concept of any rule. */
    symbol topic = wits_bind_symbol(lua, lua_tostring(lua, 2));
    wits_sandbox_pay(lua, 10 + 4 * (uint64_t)wits_table_count(context));
    bark_origin origin = bound->systems->squads->consulting ? BARK_FROM_TACTIC : BARK_FROM_NOTHING;
    if (topic)
        wits_barks_request(bound->systems->barks, bound->agent, topic, about, context,
                           bound->access == SCRIPT_ACTS ? BARK_FROM_ACTION : origin);
    return 0;
}

void wits_bind_barks(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"say", say}, {NULL, NULL}};
    wits_bind_members(lua, methods, NULL);
}
