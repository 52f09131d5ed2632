/* Places and distances. */
#include "script/bindings/bindings.h"

enum {
    DEFAULT_PLACES = 16,
    MAX_PLACES = 1024
};

static wits_vec3 own_position(const bindings *bound)
{
    return objects_find(&bound->systems->stage->objects, bound->agent)->position;
}

static void read_query(lua_State *lua, int index, place_query *query)
{
    static const char *const keys[] = {"around", "within", "limit", NULL};
    if (!wits_bind_options(lua, index, "agent:places", keys))
        return;
    if (lua_getfield(lua, index, "around") != LUA_TNIL)
        query->centre = wits_bind_check_point(lua, -1);
    lua_pop(lua, 1);
    query->radius = wits_bind_number_option(lua, index, "within", query->radius, 0, INFINITY);
    query->limit = (uint32_t)wits_bind_number_option(lua, index, "limit", query->limit, 1, MAX_PLACES);
}

static int agent_places(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:places");
    places *spots = bound->systems->spots;
    const char *kind = luaL_optstring(lua, 2, NULL);
    place_query query = {wits_symbols_find(&bound->systems->stage->names, kind), own_position(bound), INFINITY,
                         DEFAULT_PLACES};
    read_query(lua, 3, &query);
    spots->found.count = 0;
    if ((query.kind || !kind) && !wits_places_find(spots, bound->agent, &query))
        return luaL_error(lua, "out of memory");
    lua_createtable(lua, (int)spots->found.count, 0);
    for (uint32_t i = 0; i < spots->found.count; i++) {
        wits_bind_push_id(lua, spots->found.items[i].id);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* False for a handle on something whose whereabouts the agent does not know. */
static bool locate(lua_State *lua, const bindings *bound, wits_vec3 *point)
{
    wits_id id = wits_bind_to_id(lua, 2);
    if (id)
        return wits_places_locate(bound->systems->spots, bound->agent, wits_reference(id), point);
    *point = wits_bind_check_point(lua, 2);
    return true;
}

static int agent_distance(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:distance");
    wits_vec3 point;
    lua_pushnumber(lua, locate(lua, bound, &point) ? vec_distance(own_position(bound), point) : INFINITY);
    return 1;
}

static int agent_path_cost(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:path_cost");
    wits_vec3 point;
    lua_pushnumber(lua, locate(lua, bound, &point) ? wits_paths_cost(&bound->systems->spots->paths, bound->agent, point)
                                                   : INFINITY);
    return 1;
}

static int agent_is_at(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:is_at");
    lua_pushboolean(lua, wits_places_is_at(bound->systems->spots, bound->agent, wits_bind_check_reference(lua, 2)));
    return 1;
}

static int handle_claimant(lua_State *lua)
{
    wits_bind_push_id(
        lua, wits_claims_holder(&bindings_of(lua)->systems->spots->claims, wits_reference(wits_bind_to_id(lua, 1))));
    return 1;
}

void wits_bind_places(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"places", agent_places},
                                       {"distance", agent_distance},
                                       {"path_cost", agent_path_cost},
                                       {"is_at", agent_is_at},
                                       {NULL, NULL}};
    static const luaL_Reg fields[] = {{"claimant", handle_claimant}, {NULL, NULL}};
    wits_bind_members(lua, methods, fields);
}
