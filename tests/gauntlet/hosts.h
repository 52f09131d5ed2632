/* The games that the gauntlet is played in, as the Lua module "hosts". Each of its functions makes a game, which is a
 * table of functions that is to be closed: those of gauntlet.World in judge.lua, and
 *
 *     bodies()         a list of gauntlet.Body
 *     control(input)   gives the player a gauntlet.Input, which holds until the next
 *     step()           plays a tick, and gives the time and a list of events for judge:event */
#ifndef WITS_TESTS_GAUNTLET_HOSTS_H
#define WITS_TESTS_GAUNTLET_HOSTS_H

#include <wits/wits.h>

#include <lauxlib.h>

/* The start of each game's own struct, which is a Lua userdata. */
typedef struct host {
    wits_runtime *ai;
    bool is_y_up; /* Lua's points always have z up */
} host;

/* playground(level, seed, late_ticks, no_path_costs) */
int open_playground(lua_State *lua);
/* depot(seed, is_out_of_reach) */
int open_depot(lua_State *lua);

/* Replaces the host on the stack by a game with these functions, one of which is "close". */
void host_make_game(lua_State *lua, const luaL_Reg *functions);

/* For those functions. The setters fill in the table on top of the stack. */
void *host_of(lua_State *lua);
wits_vec3 host_to_point(lua_State *lua, int index);
/* False if the table at `index` has no such field. */
bool host_get_point(lua_State *lua, int index, const char *name, wits_vec3 *point);
void host_push(lua_State *lua, wits_value value);
void host_set(lua_State *lua, const char *name, wits_value value);
/* Each adds an event to the list on top of the stack. The second leaves it on the stack, to be filled in and popped. */
void host_add_runtime_event(lua_State *lua, const wits_event *event);
void host_add_event(lua_State *lua, const char *type, wits_id agent);

#endif
