/* One function made of an inherited one and a definition's own. */
#include "script/composing.h"

#include "core/agent/when.h"
#include "script/bindings/bindings.h"

#define INHERITED lua_upvalueindex(1)
#define OWN lua_upvalueindex(2)
#define REFUSAL lua_upvalueindex(3) /* the reason, when the inherited check gives none */
#define INHERITED_FILE lua_upvalueindex(4)
#define INHERITED_LINE lua_upvalueindex(5)

enum {
    CALL_WORK = 20
};

/* Calls the function on top of the stack with the values under it, and returns how many results there are. */
static int call_with_arguments(lua_State *lua)
{
    lua_insert(lua, 1);
    wits_sandbox_pay(lua, CALL_WORK + (uint64_t)lua_gettop(lua));
    wits_sandbox_enter(lua, FRAME_SMALL);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    wits_sandbox_leave(lua, FRAME_SMALL);
    return lua_gettop(lua);
}

static int call_both(lua_State *lua)
{
    int count = lua_gettop(lua);
    luaL_checkstack(lua, count + 3, NULL);
    lua_pushvalue(lua, INHERITED);
    for (int i = 1; i <= count; i++)
        lua_pushvalue(lua, i);
    wits_sandbox_pay(lua, CALL_WORK + (uint64_t)count);
    wits_sandbox_enter(lua, FRAME_SMALL);
    lua_call(lua, count, 2);
    wits_sandbox_leave(lua, FRAME_SMALL);
    if (!lua_toboolean(lua, -2)) {
        if (lua_isnil(lua, -1))
            lua_copy(lua, REFUSAL, -1);
        source_line *blamed = &bindings_of(lua)->refused_at;
        if (!blamed->file) /* otherwise the inherited check passed on its own parent's refusal */
            *blamed =
                (source_line){(symbol)lua_tointeger(lua, INHERITED_FILE), (uint32_t)lua_tointeger(lua, INHERITED_LINE)};
        return 2;
    }
    lua_settop(lua, count);
    lua_pushvalue(lua, OWN);
    return call_with_arguments(lua);
}

static int call_wrapper(lua_State *lua)
{
    lua_pushvalue(lua, INHERITED);
    lua_insert(lua, 1);
    lua_pushvalue(lua, OWN);
    int count = call_with_arguments(lua);
    bindings_of(lua)->refused_at = (source_line){0}; /* a wrapper has the last word */
    return count;
}

static int return_constant(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    return 1;
}

/* An inherited { when = TESTS, FUNCTION }. Its upvalues are the function, or nil, and the wrapped_when. */
static int call_if_tests_pass(lua_State *lua)
{
    const wrapped_when *when = lua_touserdata(lua, lua_upvalueindex(2));
    const bindings *bound = bindings_of(lua);
    wits_sandbox_enter(lua, FRAME_LARGE);
    const char *why = wits_when_objection(bound->systems->agents, bound->agent, when->tests);
    wits_sandbox_leave(lua, FRAME_LARGE);
    bindings_pay(lua, CALL_WORK);
    if (why) {
        lua_pushnil(lua);
        lua_pushstring(lua, why);
        return 2;
    }
    if (lua_isnil(lua, INHERITED)) {
        lua_pushboolean(lua, true);
        return 1;
    }
    lua_pushvalue(lua, INHERITED);
    return call_with_arguments(lua);
}

static void push_tested(const tree_builder *builder, const node *inherited)
{
    wrapped_when *when = wits_arena_alloc(builder->in->kept, 1, sizeof *when);
    if (!when) {
        luaL_error(builder->lua, "out of memory");
        return;
    }
    *when = (wrapped_when){.written = inherited, .next = builder->in->wrapped};
    builder->in->wrapped = when;
    if (inherited->item_count > 0)
        lua_rawgeti(builder->lua, LUA_REGISTRYINDEX, inherited->items->function.handle);
    else
        lua_pushnil(builder->lua);
    lua_pushlightuserdata(builder->lua, when);
    lua_pushcclosure(builder->lua, call_if_tests_pass, 2);
}

const when_test *wits_composed_tests(lua_State *lua)
{
    while (lua_tocfunction(lua, -1) == call_wrapper) {
        lua_getupvalue(lua, -1, 1);
        lua_remove(lua, -2);
    }
    if (lua_tocfunction(lua, -1) != call_if_tests_pass)
        return NULL;
    lua_getupvalue(lua, -1, 2);
    const when_test *tests = ((const wrapped_when *)lua_touserdata(lua, -1))->tests;
    lua_getupvalue(lua, -2, 1);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return tests;
}

int32_t wits_compose(const tree_builder *builder, const node *inherited, const node *own, composition how)
{
    lua_State *lua = builder->lua;
    luaL_checkstack(lua, 6, NULL);
    if (inherited->type == NODE_FUNCTION) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, inherited->function.handle);
    } else if (node_has_when(inherited)) {
        push_tested(builder, inherited);
    } else {
        lua_pushnumber(lua, inherited->number);
        lua_pushcclosure(lua, return_constant, 1);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, own->function.handle);
    if (how == COMPOSE_BOTH) {
        source_line where = inherited->function.where;
        lua_pushfstring(lua, "the `check` that it inherits from %s:%d says no",
                        symbol_name(builder->in->names, where.file), (int)where.line);
        lua_pushinteger(lua, where.file);
        lua_pushinteger(lua, where.line);
        lua_pushcclosure(lua, call_both, 5);
    } else {
        lua_pushcclosure(lua, call_wrapper, 2);
    }
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}
