/* agent.tuning and director.tuning.
 *
 * The agents of one character share a view, whose __index is a plain table that fills as it is read, so a read calls no
 * C function. An agent with overrides has a view of its own, which works each value out. */
#include "script/bindings/bindings.h"

typedef struct tuning_userdata {
    uint32_t sort;
    symbol difficulty;
    const tuning_setting *settings;
    wits_id agent; /* whose overrides apply, or WITS_NONE for a shared view */
} tuning_userdata;

static tuning_view view_of(const bindings *bound, const tuning_userdata *held)
{
    const agent_state *agent = wits_agents_find(bound->systems->agents, held->agent);
    return agent ? wits_agent_tuning(bound->systems->agents, agent)
                 : (tuning_view){&bound->rules->tuning, held->settings, NULL, 0, held->difficulty};
}

static const tuning_userdata *check_view(lua_State *lua)
{
    const tuning_userdata *held = wits_bind_to_userdata(lua, 1, USERDATA_TUNING);
    luaL_argexpected(lua, held != NULL, 1, "agent.tuning");
    return held;
}

/* The name is argument 2. */
static uint32_t check_name(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    const symbols *names = &bound->systems->scene->names;
    known_name *known = bindings_name(lua, 2);
    if (known && known->tuning)
        return known->tuning - 1;
    spelling guess = {.typed = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : wits_bind_key_text(lua, 2)};
    int32_t index = wits_tuning_find(&bound->rules->tuning, names, &guess);
    if (known)
        known->tuning = (uint32_t)(index + 1);
    if (index >= 0)
        return (uint32_t)index;
    wits_sandbox_pay_for_hint(lua, guess.typed, bound->rules->tuning.count);
    text *message = wits_bind_message(lua);
    wits_text_add(message, "unknown tuning value \"%s\"", guess.typed);
    wits_spelling_suggest(&guess, message);
    return (uint32_t)wits_bind_raise(lua);
}

static void push_value(lua_State *lua, const tuning_userdata *held, uint32_t index)
{
    tuning_view view = view_of(bindings_of(lua), held);
    if (view.override_count > 0)
        wits_sandbox_pay(lua, 20 + view.override_count / 8);
    wits_bind_push_value(lua, wits_tuning_to_value(wits_tuning_value(&view, index)));
}

static int tuning_index(lua_State *lua)
{
    push_value(lua, check_view(lua), check_name(lua));
    return 1;
}

/* The __index of a shared view's table; its upvalue is the view. It is free, since a budget must not depend on what
 * was read before a save. */
static int fill_table(lua_State *lua)
{
    push_value(lua, lua_touserdata(lua, lua_upvalueindex(1)), check_name(lua));
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

static int tuning_assign(lua_State *lua)
{
    return luaL_error(lua, "tuning value `%s` cannot be set here: set it in a character's `tuning`, or from the game",
                      wits_bind_key_text(lua, 2));
}

static int tuning_next(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    const tuning_userdata *held = check_view(lua);
    uint32_t index = lua_isnoneornil(lua, 2) ? 0 : check_name(lua) + 1;
    wits_sandbox_pay(lua, 40);
    if (index == bound->rules->tuning.count) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushstring(lua, scene_name(bound->systems->scene, bound->rules->tuning.defs[index].name));
    push_value(lua, held, index);
    return 2;
}

static int tuning_pairs(lua_State *lua)
{
    lua_pushcfunction(lua, tuning_next);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/* Gives the view on top of the stack a metatable whose __index is a table. */
static void add_table(lua_State *lua)
{
    lua_newtable(lua);
    lua_pushvalue(lua, -2);
    lua_pushcclosure(lua, fill_table, 1);
    wits_bind_push_cache_metatable(lua, USERDATA_TUNING);
    lua_setmetatable(lua, -3);
    lua_pop(lua, 1);
}

static bool is_view_for(const tuning_userdata *kept, tuning_userdata wanted)
{
    return kept && kept->difficulty == wanted.difficulty && kept->agent == wanted.agent;
}

/* Views are kept in one table: a character's under its index plus one, the defaults' under 0, and an agent's own under
 * a negative key. It may leave other values under the view. */
static void push_view(lua_State *lua, lua_Integer key, tuning_userdata wanted)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->tuning_views);
    lua_rawgeti(lua, -1, key);
    if (is_view_for(lua_touserdata(lua, -1), wanted))
        return;
    wanted.sort = SORT_TAG + USERDATA_TUNING;
    *(tuning_userdata *)wits_bind_new_userdata(lua, USERDATA_TUNING, sizeof wanted, 0) = wanted;
    if (!wanted.agent)
        add_table(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -4, key);
}

void wits_bind_push_default_tuning(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    symbol difficulty = wits_perception_difficulty(bound->systems->senses);
    push_view(lua, 0, (tuning_userdata){0, difficulty, bound->rules->tuning.defaults, WITS_NONE});
}

static bool is_squad_mate(const bindings *bound, wits_id id)
{
    const squad_state *squad = bound->agent ? squad_of(bound->systems->squads, bound->agent) : NULL;
    for (uint32_t i = 0; squad && i < squad->count; i++)
        if (squad->members[i] == id)
            return true;
    return false;
}

static int agent_tuning(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    wits_id id = bound->self;
    if (id != bound->agent && !is_squad_mate(bound, id))
        return luaL_error(lua, "agent.tuning is only for the agent whose callback is running, and for its squad");
    const agent_state *agent = wits_agents_find(bound->systems->agents, id);
    tuning_view view = wits_agent_tuning(bound->systems->agents, agent);
    if (view.override_count > 0)
        push_view(lua, -1 - (lua_Integer)id_slot(id), (tuning_userdata){0, view.difficulty, view.settings, id});
    else
        push_view(lua, wits_agent_character(agent) - bound->rules->characters + 1,
                  (tuning_userdata){0, view.difficulty, view.settings, WITS_NONE});
    return 1;
}

/* It tells apart the views that agent_tuning gives. */
static uint64_t view_stamp(const bindings *bound)
{
    const agent_state *agent = wits_agents_find(bound->systems->agents, bound->agent);
    if (!agent)
        return 0;
    tuning_view view = wits_agent_tuning(bound->systems->agents, agent);
    uint64_t character = (uint64_t)(wits_agent_character(agent) - bound->rules->characters);
    return view.override_count > 0 ? 0 : (character + 1) << 32 | view.difficulty;
}

void wits_bind_tuning(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"__index", tuning_index},
                                         {"__newindex", tuning_assign},
                                         {"__next", tuning_next},
                                         {"__pairs", tuning_pairs},
                                         {NULL, NULL}};
    wits_bind_metatable(lua, USERDATA_TUNING, "tuning", functions);
    lua_newtable(lua);
    bindings_of(lua)->tuning_views = luaL_ref(lua, LUA_REGISTRYINDEX);
    wits_bind_cached_field(lua, "tuning", agent_tuning, view_stamp);
}
