/* Declaring: `wits.KIND "name" { ... }` as the files run, and turning what was declared into trees for the reader. */
#ifndef WITS_SCRIPT_DECLARATIONS_H
#define WITS_SCRIPT_DECLARATIONS_H

#include "script/bindings/bindings.h"
#include "script/catalogue.h"
#include "script/definitions/reader.h"

/* Both may raise a Lua error. */

/* Adds a function for each kind to the `wits` module, which is on top of the stack. */
void wits_declaring_bind(lua_State *lua);

/* Fills the reader's kinds, reporting duplicates, and pushes a list of every function in them. */
void wits_declaring_gather(lua_State *lua, reader *in, catalogue *declared);

#endif
