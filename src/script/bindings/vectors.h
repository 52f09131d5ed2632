/* The vector userdata. */
#ifndef WITS_BINDINGS_VECTORS_H
#define WITS_BINDINGS_VECTORS_H

#include "script/bindings/bindings.h"

/* The vector at `index`, or NULL. */
const wits_vec3 *wits_bind_to_vector(lua_State *lua, int index);

/* A vector, or a table of three numbers or of x, y and z. False for anything else. */
bool wits_bind_read_vector(lua_State *lua, int index, wits_vec3 *vector);

#endif
