/* A protected call with a fresh budget, and what went wrong in it. */
#include "script/sandbox/budget.h"
#include "script/sandbox/errors.h"

void wits_sandbox_begin_call(sandbox *box)
{
    lua_pushcfunction(box->lua, wits_errors_handle);
}

bool wits_sandbox_finish_call(sandbox *box, int arg_count, int result_count)
{
    lua_State *lua = box->lua;
    if (box->depth++ == 0) {
        box->calls++;
        budget_start(box, lua, box->settings.instructions_per_call);
    }
    uint32_t nesting = box->nesting;
    int status = lua_pcall(lua, arg_count, result_count, -arg_count - 2);
    box->nesting = nesting;
    box->depth--;
    if (status == LUA_OK)
        return true;
    wits_errors_finish(box, lua, status);
    return false;
}

bool wits_sandbox_call(sandbox *box, int arg_count, int result_count)
{
    int handler = lua_gettop(box->lua) - arg_count;
    wits_sandbox_begin_call(box);
    lua_insert(box->lua, handler);
    bool ran = wits_sandbox_finish_call(box, arg_count, result_count);
    lua_remove(box->lua, handler);
    return ran;
}

void wits_sandbox_ration(sandbox *box, uint32_t instructions)
{
    box->ration = instructions;
}

void wits_sandbox_watch(sandbox *box, int mask, void (*hear)(void *user, lua_State *lua, lua_Debug *event), void *user)
{
    box->watcher.mask = mask;
    box->watcher.hear = hear;
    box->watcher.user = user;
}

bool wits_sandbox_ran_away(const sandbox *box)
{
    return box->call.ran_away;
}

const char *wits_sandbox_error(const sandbox *box)
{
    return box->error;
}

bool wits_sandbox_out_of_memory(const sandbox *box)
{
    return box->call.out_of_memory;
}
