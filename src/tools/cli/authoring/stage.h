/* A stage: one game of the playground, as the Lua half of `wits test` holds it. */
#ifndef WITS_CLI_AUTHORING_STAGE_H
#define WITS_CLI_AUTHORING_STAGE_H

#include "playground/game.h"

#include <lauxlib.h>

#define STAGE_TYPE "wits.stage"

/* stage_values.c. Each check raises a Lua error. The stage is always argument 1. */
game *stage_check(lua_State *lua);
int stage_check_body(lua_State *lua, int index);
int stage_check_rule(lua_State *lua, int index, rule_kind kind);
/* A table with x and y. */
point stage_check_point(lua_State *lua, int index);
/* A boolean, a number, a string, a point or nil. */
wits_value stage_check_value(lua_State *lua, int index);
void stage_push_point(lua_State *lua, point at);
/* A body or a thing becomes its name. */
void stage_push_value(lua_State *lua, const game *play, wits_value value);
/* Sets a field of the table on top of the stack, unless the text is NULL. */
void stage_set_text(lua_State *lua, const char *key, const char *text);

/* stage_changes.c */
extern const luaL_Reg stage_changes[];

/* stage.c: start(folder, seed, file, changes, is_bare, room) gives a stage and its step in seconds, or nil and a
 * message. */
int stage_start(lua_State *lua, const char *language);

#endif
