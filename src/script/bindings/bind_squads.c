/* agent.squad and agent.meeting, and an agent's own role and order. */
#include "core/squad/tokens.h"
#include "script/bindings/bindings.h"

static squad_system *squads_in(lua_State *lua)
{
    return bindings_of(lua)->systems->squads;
}

/* There are two of these, which stand for the squad and the meeting of whichever agent is running. */
typedef struct squad_userdata {
    uint32_t sort;
    bool is_meeting;
} squad_userdata;

static squad_state *check_squad(lua_State *lua)
{
    const squad_userdata *view = wits_bind_to_userdata(lua, 1, USERDATA_SQUAD);
    wits_id agent = bindings_of(lua)->agent;
    squad_state *squad = NULL;
    if (!view)
        luaL_error(lua, "a squad's methods are called with a colon, not a dot");
    else if (!agent ||
             !(squad = view->is_meeting ? meeting_of(squads_in(lua), agent) : squad_of(squads_in(lua), agent)))
        luaL_error(lua, "the agent is in no %s", view->is_meeting ? "meeting" : "squad");
    return squad;
}

/* WITS_NONE for an agent that is not a member, or has left. */
static wits_id to_member(lua_State *lua, const squad_state *squad, int index)
{
    wits_id id = wits_bind_check_id(lua, index);
    for (uint32_t i = 0; i < squad->count; i++)
        if (squad->members[i] == id)
            return id;
    return WITS_NONE;
}

static int push_name(lua_State *lua, symbol name)
{
    lua_pushstring(lua, scene_name(bindings_of(lua)->systems->scene, name));
    return 1;
}

static int push_members(lua_State *lua, const squad_state *squad)
{
    wits_sandbox_pay(lua, 15 + 5 * (uint64_t)squad->count);
    lua_createtable(lua, (int)squad->count, 0);
    for (uint32_t i = 0; i < squad->count; i++) {
        wits_bind_push_id(lua, squad->members[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* False for a candidate that has no role, while a meeting's roles are being filled. */
static bool is_cast(const squad_system *all, const squad_state *squad, uint32_t index)
{
    return squad != all->forming || member_of(all, squad->members[index])->role;
}

static int push_centre(lua_State *lua, const squad_state *squad)
{
    const squad_system *all = squads_in(lua);
    wits_vec3 sum = member_position(all, squad->members[0]);
    uint32_t count = 1;
    for (uint32_t i = 1; i < squad->count; i++) {
        if (!is_cast(all, squad, i))
            continue;
        sum = vec_add(sum, member_position(all, squad->members[i]));
        count++;
    }
    wits_sandbox_pay(lua, 10 + (uint64_t)squad->count);
    wits_bind_push_vector(lua, vec_scale(sum, 1.0 / count));
    return 1;
}

static int squad_in_role(lua_State *lua)
{
    const squad_state *squad = check_squad(lua);
    const tactic_def *tactic = squad->run.def;
    const char *name = luaL_checkstring(lua, 2);
    wits_sandbox_pay(lua, 15 + (tactic ? (uint64_t)squad->count * WITS_MAX_SQUAD / 2 : 0));
    lua_newtable(lua);
    for (uint32_t role = 0; tactic && role < tactic->role_count; role++) {
        if (strcmp(scene_name(squads_in(lua)->scene, tactic->roles[role].name), name) != 0)
            continue;
        for (uint32_t rank = 1; rank <= WITS_MAX_SQUAD; rank++) {
            for (uint32_t i = 0; i < squad->count; i++) {
                const squad_member *one = member_of(squads_in(lua), squad->members[i]);
                if (one->role == role + 1 && one->rank == rank) {
                    wits_bind_push_id(lua, squad->members[i]);
                    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
                }
            }
        }
    }
    return 1;
}

static int squad_position_of(lua_State *lua)
{
    wits_id id = to_member(lua, check_squad(lua), 2);
    if (id)
        wits_bind_push_vector(lua, member_position(squads_in(lua), id));
    else
        lua_pushnil(lua);
    return 1;
}

static int squad_report_of(lua_State *lua)
{
    const squad_state *squad = check_squad(lua);
    const agent_state *agent = wits_agents_find(squads_in(lua)->agents, to_member(lua, squad, 2));
    bool has_order = agent && squad->run.def && wits_agent_order(agent)->since >= squad->run.since;
    lua_pushstring(lua, order_status_name(has_order ? wits_agent_order(agent)->status : ORDER_NONE));
    lua_pushstring(lua, has_order ? wits_agent_order(agent)->why : NULL);
    return 2;
}

/* The call is protected only so that the running agent is restored before an error propagates. */
static int squad_ask(lua_State *lua)
{
    bindings *bound = bindings_of(lua);
    const squad_state *squad = check_squad(lua);
    wits_id asker = bound->agent;
    wits_id asked = to_member(lua, squad, 2);
    luaL_checktype(lua, 3, LUA_TFUNCTION);
    if (!squads_in(lua)->consulting)
        return luaL_error(lua, "squad:ask can only be used in a tactic");
    if (!asked)
        return luaL_error(lua, "squad:ask: that is no member of the squad");
    lua_pushvalue(lua, 2);
    lua_insert(lua, 4);
    wits_sandbox_pay(lua, 20);
    wits_sandbox_enter(lua, FRAME_MEDIUM);
    bound->agent = asked;
    wits_bind_update_cache(lua);
    int status = lua_pcall(lua, lua_gettop(lua) - 3, LUA_MULTRET, 0);
    bound->agent = asker;
    wits_sandbox_leave(lua, FRAME_MEDIUM);
    bool has_room = lua_checkstack(lua, 2);
    if (!has_room)
        lua_settop(lua, 0);
    wits_bind_update_cache(lua);
    if (!has_room)
        return luaL_error(lua, "stack overflow");
    return status == LUA_OK ? lua_gettop(lua) - 2 : lua_error(lua);
}

static int squad_index(lua_State *lua)
{
    static const char *const keys[] = {"id", "size", "members", "tactic", "stage", "vars", "center", NULL};
    static const luaL_Reg methods[] = {{"in_role", squad_in_role},
                                       {"position_of", squad_position_of},
                                       {"report_of", squad_report_of},
                                       {"ask", squad_ask}};
    const squad_state *squad = check_squad(lua);
    const tactic_def *tactic = squad->run.def;
    spelling guess = {.typed = luaL_checkstring(lua, 2)};
    wits_sandbox_pay(lua, 12);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (strcmp(guess.typed, methods[i].name) == 0) {
            lua_pushcfunction(lua, methods[i].func);
            return 1;
        }
    }
    if (strcmp(guess.typed, "members") == 0)
        return push_members(lua, squad);
    if (strcmp(guess.typed, "center") == 0)
        return push_centre(lua, squad);
    if (strcmp(guess.typed, "tactic") == 0)
        return push_name(lua, tactic ? tactic->name : 0);
    if (strcmp(guess.typed, "stage") == 0)
        return push_name(lua, tactic ? tactic->stages[squad->run.stage].name : 0);
    if (strcmp(guess.typed, "vars") == 0) {
        wits_bind_push_writable(lua, squad->vars);
        return 1;
    }
    if (strcmp(guess.typed, "id") == 0 || strcmp(guess.typed, "size") == 0) {
        lua_pushinteger(lua, (lua_Integer)(*guess.typed == 'i' ? squad->id : squad->count));
        return 1;
    }
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        wits_spelling_offer(&guess, methods[i].name);
    for (const char *const *key = keys; *key; key++)
        wits_spelling_offer(&guess, *key);
    text *message = wits_bind_message(lua);
    wits_text_add(message, "a squad has no `%s`", guess.typed);
    wits_spelling_suggest(&guess, message);
    return wits_bind_raise(lua);
}

static int squad_assign(lua_State *lua)
{
    return luaL_error(lua, "`%s` cannot be set on a squad; keep your own data in squad.vars",
                      wits_bind_key_text(lua, 2));
}

static const squad_member *enter(lua_State *lua, const char *name)
{
    return member_of(squads_in(lua), wits_bind_enter(lua, SCRIPT_READS, name)->agent);
}

static int agent_squad(lua_State *lua)
{
    if (enter(lua, "agent.squad")->squad)
        lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->squad_view);
    else
        lua_pushnil(lua);
    return 1;
}

static int agent_meeting(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent.meeting");
    if (meeting_of(squads_in(lua), bound->agent))
        lua_rawgeti(lua, LUA_REGISTRYINDEX, bound->meeting_view);
    else
        lua_pushnil(lua);
    return 1;
}

static int agent_partner(lua_State *lua)
{
    wits_id agent = wits_bind_enter(lua, SCRIPT_READS, "agent.partner")->agent;
    const squad_state *meeting = meeting_of(squads_in(lua), agent);
    wits_id partner = WITS_NONE;
    for (uint32_t i = 0; meeting && !partner && i < meeting->count; i++)
        if (meeting->members[i] != agent && (i == 0 || is_cast(squads_in(lua), meeting, i)))
            partner = meeting->members[i];
    wits_bind_push_id(lua, partner);
    return 1;
}

static int agent_role(lua_State *lua)
{
    const squad_member *one = enter(lua, "agent.role");
    const squad_state *squad = active_squad_of(squads_in(lua), bindings_of(lua)->agent);
    return push_name(lua, one->role ? squad->run.def->roles[one->role - 1].name : 0);
}

static int agent_rank(lua_State *lua)
{
    const squad_member *one = enter(lua, "agent.rank");
    if (one->role)
        lua_pushinteger(lua, one->rank);
    else
        lua_pushnil(lua);
    return 1;
}

static int agent_order_name(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent.order");
    const agent_order *order = wits_agent_order(wits_agents_find(bound->systems->agents, bound->agent));
    return push_name(lua, order_is_open(order) ? order->goal : 0);
}

static int agent_borrow_token(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:borrow_token");
    const char *name = wits_bind_check_text(lua, 2);
    double seconds = luaL_checknumber(lua, 3);
    luaL_argcheck(lua, seconds >= 0 && seconds <= 3600, 3, "a token is borrowed for 0 to 3600 seconds");
    wits_sandbox_pay(lua, 30);
    wits_status status =
        wits_tokens_borrow(squads_in(lua), bound->agent, wits_bind_symbol(lua, name), micros_from(seconds));
    if (status == WITS_INVALID)
        return luaL_error(lua, "agent:borrow_token: unknown token \"%s\"", name);
    lua_pushboolean(lua, status == WITS_OK);
    return 1;
}

void wits_bind_squads(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"__index", squad_index}, {"__newindex", squad_assign}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"borrow_token", agent_borrow_token}, {NULL, NULL}};
    static const luaL_Reg fields[] = {{"squad", agent_squad},
                                      {"meeting", agent_meeting},
                                      {"partner", agent_partner},
                                      {"role", agent_role},
                                      {"rank", agent_rank},
                                      {"order", agent_order_name},
                                      {NULL, NULL}};
    wits_bind_metatable(lua, USERDATA_SQUAD, "squad", functions);
    wits_bind_new_userdata(lua, USERDATA_SQUAD, sizeof(squad_userdata), 0);
    bindings_of(lua)->squad_view = luaL_ref(lua, LUA_REGISTRYINDEX);
    ((squad_userdata *)wits_bind_new_userdata(lua, USERDATA_SQUAD, sizeof(squad_userdata), 0))->is_meeting = true;
    bindings_of(lua)->meeting_view = luaL_ref(lua, LUA_REGISTRYINDEX);
    wits_bind_members(lua, methods, fields);
}
