/* The members of handles, and how a script reaches them.
 *
 * An ordinary handle's __index is a C function. The handle of the running agent has a metatable of its own, whose
 * __index is a table, the agent's cache. That holds the methods and the fields that seldom change, so that reading one
 * calls no C function. A tracer has to see every read, and so goes without. */
#include "script/bindings/bindings.h"
#include "support/assertions.h"
#include "support/specialised.h"

enum {
    FIELD_WORK = 8,
    METHOD_WORK = 15,
    MEMBER_NAMES = 80 /* about as many as a hint looks through */
};

void wits_bind_refuse_entry(lua_State *lua, script_access needed, const char *name)
{
    const bindings *bound = bindings_of(lua);
    if (!bound->self)
        luaL_error(lua, "%s is called with a colon, not a dot", name);
    if (bound->self != bound->agent)
        luaL_error(lua, "%s is only for the agent whose callback is running", name);
    if (needed == SCRIPT_ACTS)
        luaL_error(lua, "%s can only be used in an action's `run` or `update`", name);
    luaL_error(lua, "%s cannot be used here: callbacks that decide, such as cost, check and priority, only read", name);
}

/* ---- The agent's cache ---- */

static void set_metatable_of(lua_State *lua, int handle, int metatable)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, handle);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void wits_bind_detach_cache(lua_State *lua)
{
    bindings *bound = bindings_of(lua);
    if (!bound->cache.agent)
        return;
    set_metatable_of(lua, bindings_cached_handle(bound, bound->cache.agent), bound->metatables[USERDATA_HANDLE]);
    bound->cache.agent = WITS_NONE;
}

/* Lua has both the name and its entry, so this allocates nothing. */
OUT_OF_LINE static void drop(lua_State *lua, cached_field *field)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->cache.table);
    lua_pushnil(lua);
    lua_setfield(lua, -2, field->name);
    lua_pop(lua, 1);
    field->held = 0;
}

void wits_bind_update_cache(lua_State *lua)
{
    bindings *bound = bindings_of(lua);
    agent_cache *cache = &bound->cache;
    if (cache->agent != bound->agent || bound->game->tracer) {
        wits_bind_detach_cache(lua);
        int handle = bound->game->tracer ? 0 : bindings_cached_handle(bound, bound->agent);
        if (!handle)
            return;
        set_metatable_of(lua, handle, cache->metatable);
        cache->agent = bound->agent;
    }
    for (cached_field *field = cache->fields; field < cache->fields + cache->field_count; field++)
        if (field->held && field->held != field->stamp(bound))
            drop(lua, field);
}

/* ---- Reading a member ---- */

/* The slot of the member with this name, or else a free one. */
static member_slot *slot_for(bindings *bound, const void *name)
{
    size_t at = slot_of_address(name, MEMBER_SLOTS);
    while (bound->member_slots[at].name != name && bound->member_slots[at].name)
        at = (at + 1) % MEMBER_SLOTS;
    return &bound->member_slots[at];
}

void wits_bind_offer_keys(lua_State *lua, int index, spelling *guess)
{
    index = lua_absindex(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            wits_spelling_offer(guess, lua_tostring(lua, -2));
}

OUT_OF_LINE static int refuse_member(lua_State *lua, wits_id id)
{
    spelling guess = {.typed = wits_bind_key_text(lua, 2)};
    wits_sandbox_pay_for_hint(lua, guess.typed, MEMBER_NAMES);
    bool own = id == bindings_of(lua)->agent;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->members);
    wits_bind_offer_keys(lua, -1, &guess);
    text *message = wits_bind_message(lua);
    wits_text_add(message, "%s has no `%s`", own ? "the agent" : "a belief", guess.typed);
    wits_spelling_suggest(&guess, message);
    if (!guess.nearest)
        wits_text_add(message, "; look in its %s", own ? "facts, vars or props" : "props");
    return wits_bind_raise(lua);
}

/* A field that may be cached is free, since a budget must not depend on whether it was. */
static inline int read_member(lua_State *lua, const member_slot *member, wits_id id)
{
    if (!member->name)
        return refuse_member(lua, id);
    if (!member->field) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, member->method);
        return 1;
    }
    bindings_of(lua)->self = id;
    member->field(lua);
    if (!member->is_free)
        bindings_pay(lua, FIELD_WORK);
    return 1;
}

int wits_bind_index_handle(lua_State *lua)
{
    return read_member(lua, slot_for(bindings_of(lua), lua_topointer(lua, 2)), wits_bind_to_id(lua, 1));
}

/* Takes the cache, and a name that it lacks. */
static int index_cache(lua_State *lua)
{
    bindings *bound = bindings_of(lua);
    const member_slot *member = slot_for(bound, lua_topointer(lua, 2));
    WITS_ASSERT(bound->cache.agent == bound->agent);
    read_member(lua, member, bound->agent);
    cached_field *field = member->cached ? &bound->cache.fields[member->cached - 1] : NULL;
    uint64_t stamp = field ? field->stamp(bound) : 0;
    if (stamp) {
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, 1);
        field->held = stamp;
    }
    return 1;
}

/* Its upvalue is the method, which may call a script through a metamethod of any table that it reads. */
static int call_method(lua_State *lua)
{
    wits_sandbox_enter(lua, FRAME_LARGE);
    bindings_of(lua)->self = wits_bind_to_id(lua, 1);
    int count = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    wits_sandbox_leave(lua, FRAME_LARGE);
    bindings_pay(lua, METHOD_WORK);
    return count;
}

/* ---- Adding members ---- */

static void add_member(lua_State *lua, const char *name, member_slot member)
{
    bindings *bound = bindings_of(lua);
    WITS_ASSERT(strlen(name) <= LONGEST_SHORT_STRING);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bound->members);
    lua_pushstring(lua, name);
    member.name = lua_topointer(lua, -1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    *slot_for(bound, member.name) = member;
}

void wits_bind_members(lua_State *lua, const luaL_Reg *methods, const luaL_Reg *fields)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->cache.table);
    for (; methods && methods->name; methods++) {
        lua_pushcfunction(lua, methods->func);
        lua_pushcclosure(lua, call_method, 1);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, methods->name);
        add_member(lua, methods->name, (member_slot){.method = luaL_ref(lua, LUA_REGISTRYINDEX)});
    }
    lua_pop(lua, 1);
    for (; fields && fields->name; fields++)
        add_member(lua, fields->name, (member_slot){.field = fields->func});
}

void wits_bind_cached_field(lua_State *lua, const char *name, lua_CFunction field, field_stamp stamp)
{
    agent_cache *cache = &bindings_of(lua)->cache;
    WITS_ASSERT(cache->field_count < COUNT_OF(cache->fields));
    cache->fields[cache->field_count++] = (cached_field){name, stamp, 0};
    add_member(lua, name, (member_slot){.field = field, .cached = cache->field_count, .is_free = true});
}

void wits_bind_constant_field(lua_State *lua, const char *name, lua_CFunction field, int reference)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bindings_of(lua)->cache.table);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
    add_member(lua, name, (member_slot){.field = field, .is_free = true});
}

void wits_bind_open_members(lua_State *lua)
{
    bindings *bound = bindings_of(lua);
    lua_newtable(lua);
    bound->members = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_createtable(lua, 0, MEMBER_SLOTS);
    lua_pushcfunction(lua, index_cache);
    wits_bind_push_cache_metatable(lua, USERDATA_HANDLE);
    bound->cache.metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
    bound->cache.table = luaL_ref(lua, LUA_REGISTRYINDEX);
}
