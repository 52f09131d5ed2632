/* The tree that a Tiled file is read into: its memory, building it, and reading numbers from it. */
#include "level/tree.h"

#include "support/format.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 64 /* characters */
};

void *tree_allocate(tree_store *store, size_t size)
{
    void *room = wits_arena_alloc(&store->pool, size, 1);
    if (!room)
        level_out_of_memory(store->reader);
    return room;
}

char *tree_copy(tree_store *store, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = tree_allocate(store, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool tree_fail(const tree_store *store, wits_status status, const tree_node *at, const char *format, ...)
{
    char cause[LEVEL_MAX_CAUSE];
    va_list arguments;
    va_start(arguments, format);
    wits_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return level_fail(&(level_reader){.name = at->file, .error = store->reader->error}, status, at->line, "%s", cause);
}

tree_node *tree_add(tree_store *store, tree_node *parent, const char *tag, const char *file, int line)
{
    tree_node added = {.file = file, .line = line, .parent = parent};
    if (++store->node_count > TREE_MAX_NODES) {
        tree_fail(store, WITS_LIMIT, &added, "a level's files may hold %d elements", TREE_MAX_NODES);
        return NULL;
    }
    added.tag = tree_copy(store, tag);
    tree_node *node = added.tag ? tree_allocate(store, sizeof *node) : NULL;
    if (!node)
        return NULL;
    *node = added;
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    return node;
}

bool tree_set(tree_store *store, tree_node *node, const char *name, const char *value)
{
    if (++node->attribute_count > TREE_MAX_ATTRIBUTES)
        return tree_fail(store, WITS_LIMIT, node, "an element may have %d attributes", TREE_MAX_ATTRIBUTES);
    tree_attribute *attribute = tree_allocate(store, sizeof *attribute);
    if (!attribute)
        return false;
    *attribute = (tree_attribute){tree_copy(store, name), tree_copy(store, value), node->attributes};
    node->attributes = attribute;
    return attribute->name && attribute->value;
}

bool tree_append(tree_store *store, tree_node *node, const char *text, size_t length)
{
    if (node->text_length + length >= node->text_capacity) {
        size_t capacity = node->text_capacity * 2 + length + 1;
        char *grown = tree_allocate(store, capacity);
        if (!grown)
            return false;
        node->text = node->text ? memcpy(grown, node->text, node->text_length) : grown;
        node->text_capacity = capacity;
    }
    memcpy(node->text + node->text_length, text, length);
    node->text_length += length;
    return true;
}

bool tree_is(const tree_node *node, const char *tag)
{
    return node && strcmp(node->tag, tag) == 0;
}

const tree_node *tree_child(const tree_node *node, const char *tag)
{
    const tree_node *child = node ? node->first : NULL;
    while (child && !tree_is(child, tag))
        child = child->next;
    return child;
}

const char *tree_text(const tree_node *node, const char *name, const char *otherwise)
{
    for (const tree_attribute *each = node ? node->attributes : NULL; each; each = each->next)
        if (strcmp(each->name, name) == 0)
            return each->value;
    return otherwise;
}

const char *tree_class(const tree_node *node)
{
    const char *named = tree_text(node, "class", "");
    return *named ? named : tree_text(node, "type", "");
}

const char *tree_scan_number(const char *text, double *number)
{
    size_t length = strspn(text, "0123456789+-.eE");
    if (length == 0 || length > LONGEST_NUMBER)
        return NULL;
    char *end = NULL;
    *number = strtod(text, &end);
    return end == text + length && isfinite(*number) ? end : NULL;
}

static bool is_number_within(const char *text, double low, double high, double *number)
{
    const char *rest = tree_scan_number(text, number);
    return rest && !*rest && *number >= low && *number <= high;
}

bool tree_number(const tree_store *store, const tree_node *node, const char *name, double *value)
{
    const char *text = tree_text(node, name, NULL);
    return !text || is_number_within(text, -TREE_MAX_NUMBER, TREE_MAX_NUMBER, value) ||
           tree_fail(store, WITS_INVALID, node, "\"%s\" must be a number from -%d to %d, not \"%.40s\"", name,
                     TREE_MAX_NUMBER, TREE_MAX_NUMBER, text);
}

bool tree_integer(const tree_store *store, const tree_node *node, const char *name, int64_t low, int64_t high,
                  int64_t *value)
{
    const char *text = tree_text(node, name, NULL);
    double number = 0;
    if (!text)
        return true;
    if (!is_number_within(text, (double)low, (double)high, &number) || number != floor(number))
        return tree_fail(store, WITS_INVALID, node, "\"%s\" must be a whole number from %.0f to %.0f, not \"%.40s\"",
                         name, (double)low, (double)high, text);
    *value = (int64_t)number;
    return true;
}

bool tree_size(const tree_store *store, const tree_node *node, const char *name, int64_t *value)
{
    if (!tree_text(node, name, NULL))
        return tree_fail(store, WITS_INVALID, node, "the %s has no \"%s\"", node->tag, name);
    return tree_integer(store, node, name, 1, TREE_MAX_NUMBER, value);
}
