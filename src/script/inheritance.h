/* `extends`: finding each definition's parent, and merging their tables, parents first. */
#ifndef WITS_SCRIPT_INHERITANCE_H
#define WITS_SCRIPT_INHERITANCE_H

#include "script/trees.h"

/* Completes the declarations of one kind, in which only a patch has its `base` so far. An unused slot has no `kind`.
 * Faults go to the builder's reader. It raises a Lua error when out of memory. */
void wits_inherit(tree_builder *builder, declarations *kind);

#endif
