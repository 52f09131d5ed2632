/* A protected call with a fresh budget, and what went wrong in it. */
#include "script/sandbox/budget.h"
#include "script/sandbox/errors.h"

bool wits_sandbox_call(sandbox *box, int arg_count, int result_count)
{
    lua_State *lua = box->lua;
    if (box->depth++ == 0) {
        box->calls++;
        budget_start(box, lua, box->settings.instructions_per_call);
    }
    int handler = lua_gettop(lua) - arg_count;
    lua_pushcfunction(lua, wits_errors_handle);
    lua_insert(lua, handler);
    int status = lua_pcall(lua, arg_count, result_count, handler);
    box->depth--;
    if (status != LUA_OK)
        wits_errors_finish(box, lua, status);
    else if (result_count == 1)
        lua_copy(lua, -1, handler); /* the usual case, for half the price of rotating */
    else if (result_count != 0)
        lua_rotate(lua, handler, -1);
    lua_pop(lua, 1);
    return status == LUA_OK;
}

const char *wits_sandbox_error(const sandbox *box)
{
    return box->error;
}

bool wits_sandbox_out_of_memory(const sandbox *box)
{
    return box->call.out_of_memory;
}
