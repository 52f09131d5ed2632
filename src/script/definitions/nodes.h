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
} node;

/* One `wits.KIND "name" { ... }`. */
typedef struct declaration {
    const char *kind;
    const char *name; /* NULL for wits.facts */
    source_line where;
    bool stock;
    node body;
} declaration;

/* The declarations of one kind, sorted by name. Duplicates are reported, and replaced stock ones gone, beforehand. */
typedef struct declarations {
    const char *kind;
    const declaration *items;
    uint32_t count;
} declarations;

#endif
