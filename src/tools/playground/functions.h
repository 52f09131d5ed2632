/* The Lua functions of a scenario, which run during play: what functions.c and lua_world.c share. */
#ifndef WITS_PLAYGROUND_FUNCTIONS_H
#define WITS_PLAYGROUND_FUNCTIONS_H

#include "playground/defining.h"
#include "playground/internal.h"

/* Keys of the registry: the metatables of the handles, and the `world` that each function is given. */
#define BODY_HANDLE "game.body"
#define THING_HANDLE "game.thing"
#define WORLD_HANDLE "game.world"

static inline scenario_lua *scenario_lua_of(lua_State *lua)
{
    return wits_sandbox_owner(lua);
}

/* functions.c. A handle is a userdata that holds an index. NO_INDEX is pushed as nil. */
void handle_push(lua_State *lua, const char *type, int index);
/* NO_INDEX if the value is not a handle of that type. */
int handle_index(lua_State *lua, int at, const char *type);
void point_push(lua_State *lua, point at);
/* Accepts a body, a thing or { x =, y = }. */
bool point_read(lua_State *lua, int at, point *found);
/* An id that is neither a body's nor a thing's becomes nil. */
void value_push(lua_State *lua, wits_value value);
/* Accepts nil, a boolean, a number, a string, a body, a thing or a point. The string lasts until the next step. */
bool value_read(lua_State *lua, int at, wits_value *found);

/* lua_world.c. For wits_sandbox_call: fills in the three keys above. */
int lua_world_open(lua_State *lua);

#endif
