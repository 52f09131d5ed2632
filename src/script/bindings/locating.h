/* Where the running agent believes an argument or an option to be. */
#ifndef WITS_BINDINGS_LOCATING_H
#define WITS_BINDINGS_LOCATING_H

#include "script/bindings/options.h"

/* Where the running agent believes the reference at `index` to be. False for nil, for wits.none, and for a handle on
 * something whose whereabouts he does not know. */
bool wits_bind_locate(lua_State *lua, int index, located *found);
/* The same for an option. */
bool wits_bind_locate_option(const options *given, const char *key, located *found);

#endif
