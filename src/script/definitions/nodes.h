/* The designer's tables as plain trees. */
#ifndef WITS_DEFINITIONS_NODES_H
#define WITS_DEFINITIONS_NODES_H

#include "core/base/scripts.h"

typedef enum node_type {
    NODE_BOOLEAN,
    NODE_NUMBER,
    NODE_STRING,
    NODE_FUNCTION,
    NODE_TABLE,
    NODE_MARKER, /* such as wits.arg or wits.at_least(1): `string` is its name and `items` are its arguments */
    NODE_OTHER   /* `string` says what it is */
} node_type;

/* Where a node stands in its file. locate.c fills this in, for a whole table at a time, when it is first asked. */
typedef struct node_source {
    const char *value; /* where its value starts; NULL unless it is written out in its table */
    uint32_t line, value_line;
    bool has_located_entries;
} node_source;

typedef struct node {
    node_type type;
    bool boolean, is_integer;
    bool wraps;        /* `earlier`, rather than running after it */
    uint32_t position; /* in its parent's list, from 1; 0 for a field */
    const char *key;   /* NULL for an item of a list */
    const struct node *parent;
    const struct declaration *owner;
    double number;
    int64_t integer;    /* the same, exactly, if `is_integer` */
    const char *string; /* lasts only while reading: see wits_read_keep */
    callback function;
    const struct node *fields, *items; /* fields are sorted by key */
    uint32_t field_count, item_count;
    node_source source;
    const struct node *written; /* for a copy that `extends` made, the node in the designer's table; else NULL */
    const struct node *earlier; /* an inherited function that this one runs as well, or wraps */
    const char *fault;          /* the format of the first error reported at it, or at a copy of it */
    const struct declaration *fault_owner;
} node;

static inline const node *node_as_written(const node *at)
{
    return at->written ? at->written : at;
}

/* One `wits.KIND "name" { ... }`. */
typedef struct declaration {
    const char *kind;
    const char *name; /* NULL for wits.facts */
    source_line where;
    bool stock;
    node body;                      /* with what it inherits, unless its kind's reader goes through `base` itself */
    const node *merged;             /* with what it inherits, whatever its kind */
    const struct declaration *base; /* the one that it extends or patches, or NULL */
    const node *built_in;           /* its `extends`, if no script declares that name and it may be a built-in one */
    uint32_t ancestors;
    bool is_orphan;        /* its parent is missing, so its other faults are not listed */
    uint64_t digest;       /* of its table and its ancestors': see catalogue.h */
    uint64_t sheet_digest; /* of the cells that it takes from its `sheet`, once it has been compiled */
} declaration;

/* The declarations of one kind, sorted by name. Duplicates are reported, and replaced stock ones gone, beforehand. */
typedef struct declarations {
    const char *kind;
    const declaration *items;
    uint32_t count;
    uint32_t slot_count;           /* of `items`: those that have been patched lie past `count`, among unused slots */
    const uint32_t *parents_first; /* the index of every declaration, patched ones too, each after its base */
    uint32_t layer_count;          /* how many that is */
} declarations;

#endif
