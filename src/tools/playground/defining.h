/* The `game` module that scenario.lua calls, and the definitions that it leaves in the sandbox. */
#ifndef WITS_PLAYGROUND_DEFINING_H
#define WITS_PLAYGROUND_DEFINING_H

#include "playground/reader.h"
#include "script/sandbox/sandbox.h"

#define COMMON_MODULE "game.common"
/* It gives a function, to be called between scenario.lua and its amendment. */
#define AMEND_MODULE "game.amend"

/* The sandbox's owner. */
typedef struct defining {
    reader in;
    const amendment *changes; /* or NULL */
    bool is_amending;
} defining;

/* Both are for wits_sandbox_call. The first provides the modules; the second fills the reader's kinds. */
int defining_open(lua_State *lua);
int defining_gather(lua_State *lua);

#endif
