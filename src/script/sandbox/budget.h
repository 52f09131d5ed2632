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

enum {
    WORK_PER_INSTRUCTION = 10,
    LEAST_WORK = 2000000 /* a game that lowers the budget of instructions still has room for its queries */
};

static inline int64_t budget_work_for(uint32_t instructions)
{
    int64_t work = (int64_t)instructions * WORK_PER_INSTRUCTION;
    return work > LEAST_WORK ? work : LEAST_WORK;
}

/* The next check of the budget comes after so many instructions, whatever had been counted towards it. */
static inline void budget_check_after(const sandbox *box, lua_State *lua, int instructions)
{
    lua_sethook(lua, wits_budget_hook, LUA_MASKCOUNT | box->watcher.mask, instructions);
}

/* Starts a budget on `lua`, which is the running thread. */
static inline void budget_start(sandbox *box, lua_State *lua, uint32_t instructions)
{
    bool rationed = box->ration > 0 && box->ration < instructions;
    instructions = rationed ? box->ration : instructions;
    box->call = (call_state){.instructions_left = instructions,
                             .work_left = rationed ? instructions : budget_work_for(instructions),
                             .instructions = instructions,
                             .rationed = rationed};
    budget_check_after(box, lua, budget_is_half_used(box) ? 1 : HOOK_INTERVAL);
}

/* Counts steps that the library takes in a script's place as instructions. Raises the stop when the budget is spent. */
void wits_budget_charge(lua_State *lua, uint64_t instructions);
/* Pays for writing the value at `index` as text, if it is a number. */
void wits_budget_pay_for_number(lua_State *lua, int index);
/* Pays for writing so many digits of a float. */
void wits_budget_pay_for_digits(lua_State *lua, double number, unsigned digits);

/* Raises an error that no script can catch, and that each further instruction raises again. The sandbox's message has
 * been set. */
int wits_budget_stop(lua_State *lua);
/* Call after catching an error on a script's behalf: raises again what the script must not catch. */
void wits_budget_pass_on(lua_State *lua, int status);

/* A number that is greater for an object made later. Zero for what is not allocated: a light C function or userdata. */
uint64_t wits_budget_birth(lua_State *lua, int index);

#endif
