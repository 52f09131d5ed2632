/* Copying a definition's Lua table into a plain tree. */
#ifndef WITS_SCRIPT_TREES_H
#define WITS_SCRIPT_TREES_H

#include "script/definitions/reader.h"

#include <lua.h>

enum {
    MAX_NODES = 1000000
};

typedef struct tree_builder {
    lua_State *lua;
    reader *in;
    int handles;   /* the index of a table from each function met so far to its handle */
    int functions; /* the index of a list of them */
    uint32_t node_count;
} tree_builder;

/* These raise a Lua error when out of memory. */
void *wits_trees_alloc(const tree_builder *builder, size_t count, size_t item_size);
source_line wits_trees_source(const tree_builder *builder, const char *path, uint32_t line);

/* Pops a value into `tree`, whose owner is set. */
void wits_trees_build(tree_builder *builder, node *tree);

#endif
