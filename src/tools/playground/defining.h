/* The `game` module that scenario.lua calls, and the definitions that it leaves in the sandbox. */
#ifndef WITS_PLAYGROUND_DEFINING_H
#define WITS_PLAYGROUND_DEFINING_H

#include "playground/reader.h"
#include "script/sandbox/sandbox.h"

#define COMMON_MODULE "game.common"
/* It gives a function, to be called between scenario.lua and its amendment. */
#define AMEND_MODULE "game.amend"

typedef struct defining {
    reader in;
    const amendment *changes; /* or NULL */
    bool is_amending;
} defining;

/* The sandbox's owner. It lasts as long as the scenario, whose functions run in it. */
typedef struct scenario_lua {
    heap memory;
    script_sources *sources;
    sandbox *box;
    defining *definitions; /* NULL once the files have loaded */
    struct game *play;     /* that a function is running for */
    bool only_reads;       /* that function may change nothing */
    text printed;          /* lines that the story has not had yet */
} scenario_lua;

/* Both are for wits_sandbox_call. The first provides the modules; the second fills the reader's kinds. */
int defining_open(lua_State *lua);
int defining_gather(lua_State *lua);

#endif
