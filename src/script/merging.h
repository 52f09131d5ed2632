/* Laying a definition's table over the one that it extends. */
#ifndef WITS_SCRIPT_MERGING_H
#define WITS_SCRIPT_MERGING_H

#include "script/trees.h"

/* How a kind of definition inherits. Each list of keys ends in NULL. */
typedef struct merge_rules {
    const char *kind;
    const char *const *tables; /* keys whose tables merge by key */
    const char *const *lists;  /* keys that hold lists of names, even when one name is written without braces */
    bool is_deep;              /* every table without a list part merges by key, and nothing else does but `lists` */
    bool reads_parents;        /* its reader goes through the parents itself, so the merged table is only shown */
    bool has_built_ins;        /* `extends` may name one that no script declares, which its reader looks up */
} merge_rules;

const merge_rules *wits_merge_rules(const char *kind);

/* Fills `merged` with copies of the nodes of `given` and of `inherited`, which may be NULL; `extends` is left out.
 * Faults go to the builder's reader. Out of memory, it raises a Lua error or jumps as the reader does. */
void wits_merge(tree_builder *builder, node *merged, const node *inherited, const node *given);

#endif
