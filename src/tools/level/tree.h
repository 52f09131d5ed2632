/* Tiled's files as trees. XML and JSON are read into the same tree, with the names that the XML has, so that all that
 * gives them a meaning is written once. A function that gives false or NULL has written the reason. */
#ifndef WITS_LEVEL_TREE_H
#define WITS_LEVEL_TREE_H

#include "level/reader.h"
#include "support/arena.h"

enum {
    TREE_MAX_DEPTH = 128,
    TREE_MAX_NODES = 2000000, /* in all of a level's files */
    TREE_MAX_ATTRIBUTES = 64,
    TREE_MAX_JSON_VALUES = 8000000,
    TREE_MAX_NUMBER = 100000000 /* of a size or a coordinate, either side of zero */
};

typedef struct tree_attribute {
    const char *name, *value;
    struct tree_attribute *next;
} tree_attribute;

typedef struct tree_node {
    const char *tag, *file;
    int line;
    int attribute_count;
    tree_attribute *attributes;
    char *text; /* NULL when it has none. Tiles that were listed one by one are here too, as CSV */
    size_t text_length, text_capacity;
    struct tree_node *parent, *first, *last, *next;
} tree_node;

/* Holds the trees of one level, and whatever else is needed only while it is read. */
typedef struct tree_store {
    level_reader *reader;
    arena pool;
    size_t node_count;
} tree_store;

/* Zeroed, and freed with the store's pool. */
void *tree_allocate(tree_store *store, size_t size);
char *tree_copy(tree_store *store, const char *text);

/* Writes "file:line: cause" for a node. */
bool tree_fail(const tree_store *store, wits_status status, const tree_node *at, const char *format, ...);

/* ---- Building. These copy what they are given, but for `file`. ---- */

tree_node *tree_add(tree_store *store, tree_node *parent, const char *tag, const char *file, int line);
bool tree_set(tree_store *store, tree_node *node, const char *name, const char *value);
bool tree_append(tree_store *store, tree_node *node, const char *text, size_t length);

/* Each gives the root. `file` must last as long as the store. */
const tree_node *tree_from_xml(tree_store *store, const char *file, const char *text);
const tree_node *tree_from_json(tree_store *store, const char *file, const char *text);

/* ---- Reading. A NULL node has no attributes and no children. ---- */

bool tree_is(const tree_node *node, const char *tag);
const tree_node *tree_child(const tree_node *node, const char *tag);
const char *tree_text(const tree_node *node, const char *name, const char *otherwise);
/* Tiled 1.9 writes "class" where the versions before and after it write "type". "" when there is neither. */
const char *tree_class(const tree_node *node);

/* Reads a finite decimal number, and gives the text after it; or NULL, without writing a reason. */
const char *tree_scan_number(const char *text, double *number);
/* These leave `*value` as it is when the attribute is not there. */
bool tree_number(const tree_store *store, const tree_node *node, const char *name, double *value);
bool tree_integer(const tree_store *store, const tree_node *node, const char *name, int64_t low, int64_t high,
                  int64_t *value);
/* An integer from 1 up, which must be there. */
bool tree_size(const tree_store *store, const tree_node *node, const char *name, int64_t *value);

#endif
