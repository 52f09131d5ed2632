/* One function made of an inherited one and a definition's own. */
#ifndef WITS_SCRIPT_COMPOSING_H
#define WITS_SCRIPT_COMPOSING_H

#include "script/trees.h"

typedef enum composition {
    COMPOSE_BOTH,   /* the inherited one has to return a true value, and then the other answers */
    COMPOSE_WRAPPED /* the definition's own is called with the inherited one before its arguments */
} composition;

/* The handle of the new function. An inherited number counts as a function that returns it, and an inherited
 * { when = TESTS, FUNCTION } as one that runs the tests first. May raise a Lua error. */
int32_t wits_compose(const tree_builder *builder, const node *inherited, const node *own, composition how);

/* The outermost tests that the function on top of the stack wraps, or NULL. It is replaced by what they stand before,
 * so that another call finds the next. */
const when_test *wits_composed_tests(lua_State *lua);

#endif
