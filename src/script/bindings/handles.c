/* Handles: how a script holds an agent, an entity, a place or a memory. There is one for each id, so they can be
 * compared and used as keys. */
#include "script/bindings/vectors.h"

static void push_new(lua_State *lua, wits_id id)
{
    ((handle_userdata *)wits_bind_new_userdata(lua, USERDATA_HANDLE, sizeof(handle_userdata), 0))->id = id;
}

/* The handles of memories, and of objects whose slots have moved on, last only while a script holds them. */
static void push_loose(lua_State *lua, wits_id id)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->loose_handles);
    if (lua_rawgeti(lua, -1, (lua_Integer)id) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_new(lua, id);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)id);
    }
    lua_remove(lua, -2);
}

static void push_and_cache(lua_State *lua, wits_id id)
{
    bindings *bound = bindings_of(lua);
    if (!array_reserve(bound->systems->scene->memory, &bound->handles, id_slot(id) + 1))
        luaL_error(lua, "out of memory");
    push_loose(lua, id);
    lua_pushvalue(lua, -1);
    cached_handle *cached = &bound->handles.items[id_slot(id)];
    if (cached->id == bound->cache.agent)
        wits_bind_detach_cache(lua);
    if (cached->id)
        lua_rawseti(lua, LUA_REGISTRYINDEX, cached->reference);
    else
        cached->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    cached->id = id;
}

void wits_bind_push_uncached_id(lua_State *lua, wits_id id)
{
    const bindings *bound = bindings_of(lua);
    if (id == WITS_NONE)
        lua_pushnil(lua);
    else if (objects_find(&bound->systems->scene->objects, id))
        push_and_cache(lua, id);
    else
        push_loose(lua, id);
}

wits_id wits_bind_check_id(lua_State *lua, int index)
{
    wits_id id = wits_bind_to_id(lua, index);
    if (!id)
        luaL_error(lua, "expected a place, an entity or a memory, not %s", wits_bind_type_name(lua, index));
    return id;
}

wits_value wits_bind_check_reference(lua_State *lua, int index)
{
    if (!lua_toboolean(lua, index))
        return wits_nil();
    wits_id id = wits_bind_to_id(lua, index);
    return id ? wits_reference(id) : wits_vector(wits_bind_check_point(lua, index));
}

wits_vec3 wits_bind_check_point(lua_State *lua, int index)
{
    const bindings *bound = bindings_of(lua);
    wits_id id = wits_bind_to_id(lua, index);
    wits_vec3 point = {0};
    if (id && !wits_places_locate(bound->systems->places, bound->agent, wits_reference(id), &point)) {
        text *message = wits_bind_message(lua);
        wits_text_add(message, "the agent does not know where ");
        wits_scene_write_value(bound->systems->scene, wits_reference(id), message);
        wits_text_add(message, " is");
        wits_bind_raise(lua);
    }
    if (!id && !wits_bind_read_vector(lua, index, &point))
        luaL_error(lua, "expected a place, an entity, a memory or a point, not %s", wits_bind_type_name(lua, index));
    if (!vec_is_valid(point))
        luaL_error(lua, "a point has to be finite, and within 1e9 metres of the origin");
    return point;
}

static int handle_assign(lua_State *lua)
{
    return luaL_error(lua, "`%s` cannot be set on an agent or a belief; keep your own data in agent.vars",
                      wits_bind_key_text(lua, 2));
}

static int handle_to_string(lua_State *lua)
{
    wits_sandbox_pay(lua, 60);
    text *out = wits_bind_message(lua);
    wits_scene_write_value(bindings_of(lua)->systems->scene, wits_reference(wits_bind_to_id(lua, 1)), out);
    lua_pushstring(lua, text_string(out));
    return 1;
}

static int handle_rank(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)wits_bind_to_id(lua, 1));
    return 1;
}

static int handle_id(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)bindings_of(lua)->self);
    return 1;
}

static const object *object_of(lua_State *lua)
{
    return objects_find(&bindings_of(lua)->systems->scene->objects, bindings_of(lua)->self);
}

static int handle_name(lua_State *lua)
{
    lua_pushstring(lua, object_of(lua) ? object_of(lua)->name : NULL);
    return 1;
}

static int handle_position(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    wits_vec3 position;
    if (wits_places_locate(bound->systems->places, bound->agent, wits_reference(bound->self), &position))
        wits_bind_push_vector(lua, position);
    else
        lua_pushnil(lua);
    return 1;
}

static int handle_radius(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    lua_pushnumber(lua, wits_places_radius(bound->systems->places, wits_reference(bound->self)));
    return 1;
}

static int handle_exists(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    belief known;
    lua_pushboolean(lua, object_of(lua) ||
                             wits_perception_recall(bound->systems->senses, bound->agent, bound->self, &known));
    return 1;
}

void wits_bind_handles(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"__index", wits_bind_index_handle},
                                         {"__newindex", handle_assign},
                                         {"__tostring", handle_to_string},
                                         {"__rank", handle_rank},
                                         {NULL, NULL}};
    static const luaL_Reg fields[] = {
        {"id", handle_id},         {"name", handle_name},     {"position", handle_position},
        {"radius", handle_radius}, {"exists", handle_exists}, {NULL, NULL}};
    bindings *bound = bindings_of(lua);
    wits_bind_metatable(lua, USERDATA_HANDLE, "reference", functions);
    wits_bind_open_members(lua);
    lua_createtable(lua, KNOWN_NAMES, 0);
    bound->known_strings = luaL_ref(lua, LUA_REGISTRYINDEX);

    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    bound->loose_handles = luaL_ref(lua, LUA_REGISTRYINDEX);
    wits_bind_members(lua, NULL, fields);
}
