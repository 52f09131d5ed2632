/* What the bindings of places and of place queries have in common. */
#ifndef WITS_BINDINGS_BIND_PLACES_H
#define WITS_BINDINGS_BIND_PLACES_H

#include "script/bindings/bindings.h"

/* Where the running agent believes the reference at `index` to be. False for nil, for wits.none, and for a handle on
 * something whose whereabouts he does not know. */
bool wits_bind_locate(lua_State *lua, int index, located *found);
/* The same for a field of the table of options at `index`. */
bool wits_bind_locate_option(lua_State *lua, int index, const char *key, located *found);

void wits_bind_place_queries(lua_State *lua);

#endif
