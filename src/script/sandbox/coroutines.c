/* pcall, xpcall and coroutines, none of which can catch or outlast a stop. */
#include "script/sandbox/budget.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/libraries.h"

#include <lualib.h>

enum {
    ERROR_WORK = 65 /* of raising one that a script catches */
};

static bool failed(int status)
{
    return status != LUA_OK && status != LUA_YIELD;
}

/* As lua_pcallk. A continuation runs at the bottom of its thread's C stack, and so starts with `resumed`. */
static int call_protected(lua_State *lua, int arg_count, int result_count, lua_KFunction continuation)
{
    sandbox *box = sandbox_of(lua);
    uint32_t nesting = box->nesting;
    wits_sandbox_pay(lua, 10 + (uint64_t)arg_count);
    wits_sandbox_enter(lua, FRAME_MEDIUM);
    int status = lua_pcallk(lua, arg_count, result_count, 0, true, continuation);
    box->nesting = nesting;
    return status;
}

static void resumed(lua_State *lua)
{
    sandbox_of(lua)->nesting = sandbox_of(lua)->thread_nesting;
}

/* Returns false and the error that is on top. */
static int return_failure(lua_State *lua, int status, lua_KContext is_continuation)
{
    if (is_continuation)
        resumed(lua);
    wits_budget_pass_on(lua, status);
    wits_sandbox_pay(lua, ERROR_WORK);
    lua_pushboolean(lua, false);
    lua_insert(lua, -2);
    return 2;
}

/* The first slot holds the handler, or nil. A handler runs after the stack has unwound, like any other script code:
 * as Lua's message handler it could run inside the hook, where nothing is counted. */
static int finish_protected(lua_State *lua, int status, lua_KContext is_continuation)
{
    if (is_continuation)
        resumed(lua);
    if (!failed(status)) {
        lua_pushboolean(lua, true);
        lua_replace(lua, 1);
        return lua_gettop(lua);
    }
    wits_budget_pass_on(lua, status);
    if (!lua_isnil(lua, 1))
        status = call_protected(lua, 1, 1, return_failure);
    return return_failure(lua, status, false);
}

static int run_protected(lua_State *lua)
{
    return finish_protected(lua, call_protected(lua, lua_gettop(lua) - 2, LUA_MULTRET, finish_protected), false);
}

static int script_pcall(lua_State *lua)
{
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return run_protected(lua);
}

static int script_xpcall(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_copy(lua, 1, 2);
    lua_replace(lua, 1);
    return run_protected(lua);
}

static int finish_body(lua_State *lua, int status, lua_KContext context)
{
    (void)context;
    if (!failed(status))
        return lua_gettop(lua);
    wits_budget_pass_on(lua, status);
    return lua_error(lua);
}

/* A thread that dies of an error from the hook keeps its hooks off, and closing it would then run its __close handlers
 * uncounted. Catching the error inside the thread turns them back on first. */
static int run_body(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    return finish_body(lua, lua_pcallk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, 0, finish_body), 0);
}

static int script_create(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    /* A thread's last instructions, short of an interval, are never seen by the hook. */
    wits_budget_charge(lua, HOOK_INTERVAL);
    lua_settop(lua, 1);
    lua_State *thread = lua_newthread(lua);
    lua_insert(lua, 1);
    lua_pushcclosure(lua, run_body, 1);
    lua_xmove(lua, thread, 1);
    return 1;
}

/* Runs Lua's own resume or close on the thread that is the first argument. */
static int switch_thread(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTHREAD);
    sandbox *box = sandbox_of(lua);
    lua_State *before = box->running;
    lua_State *thread = lua_tothread(lua, 1);
    uint32_t nesting = box->nesting;
    uint32_t thread_nesting = box->thread_nesting;
    wits_sandbox_pay(lua, 30 + (uint64_t)lua_gettop(lua));
    wits_sandbox_enter(lua, FRAME_MEDIUM);
    /* The thread stays in the first slot, so that it is alive for as long as it counts as running. */
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_rotate(lua, 2, 2);
    box->running = thread;
    box->thread_nesting = box->nesting;
    int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0);
    box->running = before;
    box->nesting = nesting;
    box->thread_nesting = thread_nesting;
    wits_budget_pass_on(lua, failed(status) ? status : lua_status(thread));
    if (failed(status))
        return lua_error(lua);
    if (!lua_toboolean(lua, 2))
        wits_sandbox_pay(lua, ERROR_WORK);
    return lua_gettop(lua) - 1;
}

static int finish_yield(lua_State *lua, int status, lua_KContext context)
{
    (void)status;
    return sandbox_of(lua)->yields_again ? lua_yieldk(lua, 0, context, finish_yield) : lua_gettop(lua);
}

static int script_yield(lua_State *lua)
{
    wits_sandbox_pay(lua, (uint64_t)lua_gettop(lua));
    return lua_yieldk(lua, lua_gettop(lua), 0, finish_yield);
}

/* Lua limits nested C calls by a count that a thread takes over from whoever resumes it. In 5.4.4 closing does not
 * pass that on, so the thread is first resumed just far enough to yield again. */
static int script_close(lua_State *lua)
{
    lua_State *thread = lua_tothread(lua, 1);
    sandbox *box = sandbox_of(lua);
    bool fits = box->nesting + FRAME_MEDIUM <= MOST_NESTING;
    if (fits && thread && lua_status(thread) == LUA_YIELD) {
        int results;
        box->yields_again = true;
        int status = lua_resume(thread, lua, 0, &results);
        box->yields_again = false;
        wits_budget_pass_on(lua, status);
        fits = status == LUA_YIELD;
        lua_pop(thread, !fits);
    }
    if (fits)
        return switch_thread(lua);
    /* An ordinary error would become the result of the close around this one, which scripts seldom read. */
    wits_errors_note_position(box, lua);
    wits_errors_set(box, "stack overflow: coroutine.close is nested too deeply", box->call.noted);
    return wits_budget_stop(lua);
}

/* Its upvalues are Lua's resume and the thread. */
static int resume_wrapped(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    int count = switch_thread(lua);
    return lua_toboolean(lua, 2) ? count - 1 : lua_error(lua);
}

static int script_wrap(lua_State *lua)
{
    script_create(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_pushcclosure(lua, resume_wrapped, 2);
    return 1;
}

void wits_library_open_control(lua_State *lua)
{
    static const luaL_Reg protected_calls[] = {{"pcall", script_pcall}, {"xpcall", script_xpcall}, {NULL, NULL}};
    static const luaL_Reg coroutines[] = {
        {"close", script_close}, {"create", script_create}, {"isyieldable", NULL},   {"resume", switch_thread},
        {"running", NULL},       {"status", NULL},          {"yield", script_yield}, {NULL, NULL},
    };
    wits_library_add(lua, -1, protected_calls);
    wits_library_open(lua, "coroutine", luaopen_coroutine, coroutines);
    lua_getfield(lua, -1, "resume");
    lua_getupvalue(lua, -1, 1);
    lua_pushcclosure(lua, script_wrap, 1);
    lua_setfield(lua, -3, "wrap");
    lua_pop(lua, 2);
}
