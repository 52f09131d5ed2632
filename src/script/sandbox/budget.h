/* The limits on a script's work and memory, and the stop that follows when one is passed. */
#ifndef WITS_SANDBOX_BUDGET_H
#define WITS_SANDBOX_BUDGET_H

#include "script/sandbox/state.h"

/* A lua_Alloc whose user is the sandbox. */
void *wits_budget_allocate(void *user, void *block, size_t old_size, size_t new_size);
void wits_budget_hook(lua_State *lua, lua_Debug *event);

/* Sets up the collector and what wits_budget_birth needs. May raise an error. */
void wits_budget_open(lua_State *lua);

/* From here on a table may be refused room to double. That refusal cannot note a position, so the hook keeps one. */
static inline bool budget_is_half_used(const sandbox *box)
{
    return box->used > box->settings.memory / 2;
}

/* Starts a budget on `lua`, which is the running thread. */
static inline void budget_start(sandbox *box, lua_State *lua, uint32_t instructions)
{
    box->call = (call_state){.instructions_left = instructions};
    lua_sethook(lua, wits_budget_hook, LUA_MASKCOUNT, budget_is_half_used(box) ? 1 : HOOK_INTERVAL);
}

/* Pays for work done in C. Raises the stop when the budget is spent. */
void wits_budget_charge(lua_State *lua, uint64_t instructions);

/* Raises an error that no script can catch, and that each further instruction raises again. The sandbox's message has
 * been set. */
int wits_budget_stop(lua_State *lua);
/* Call after catching an error on a script's behalf: raises again what the script must not catch. */
void wits_budget_pass_on(lua_State *lua, int status);

/* A number that is greater for an object made later. Zero for what is not allocated: a light C function or userdata. */
uint64_t wits_budget_birth(lua_State *lua, int index);

#endif
