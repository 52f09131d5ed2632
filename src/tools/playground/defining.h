/* What scenario.lua calls, and the definitions that it leaves in its Lua state. A fault is raised as a Lua error. */
#ifndef WITS_PLAYGROUND_DEFINING_H
#define WITS_PLAYGROUND_DEFINING_H

#include "playground/reader.h"

enum {
    SETTINGS = RULE_KIND_COUNT /* game.scenario is kept as one more kind, of one rule */
};

/* The slots of a definition, which is a Lua table. */
enum {
    SLOT_NAME = 1,
    SLOT_TABLE,
    SLOT_LINE,
    SLOT_SOURCE
};

/* The user data of the state's allocator. */
typedef struct loading {
    scenario_reader reader;
    char path[MAX_SCENARIO_PATH];
    char *text;
    size_t length;
    const char *common_text; /* in the Lua state, once it has been required */
    size_t lua_bytes;
    const amendment *changes; /* or NULL */
    bool is_amending;
} loading;

static inline loading *loading_of(lua_State *lua)
{
    void *user = NULL;
    lua_getallocf(lua, &user);
    return user;
}

void defining_run(lua_State *lua, const char *text, size_t length, const char *file);
/* The state's `require`. */
int defining_require(lua_State *lua);
void defining_amend(lua_State *lua, loading *load);

/* Pushes the list of a kind's definitions. */
void defining_push_list(lua_State *lua, int kind);
/* Pushes the table of the definition on top of the stack, and gives the spot where it starts. */
source_spot defining_open(lua_State *lua, const loading *load);

#endif
