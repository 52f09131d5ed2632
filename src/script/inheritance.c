/* `extends`: finding each definition's parent, and merging their tables, parents first. */
#include "script/inheritance.h"

#include "script/merging.h"
#include "support/hash.h"

#include <lauxlib.h>

enum {
    MAX_ANCESTORS = 255
};

typedef enum progress {
    UNSEEN,
    WAITING, /* for its ancestors */
    MERGED
} progress;

static const node *extends_of(const declaration *declared)
{
    return declared->name ? wits_read_field(&declared->body, "extends") : NULL;
}

/* What else is wrong with a definition that has no parent is mostly what it would have inherited. */
static void orphan(declaration *child)
{
    child->base = NULL;
    child->is_orphan = !wits_merge_rules(child->kind)->reads_parents;
}

static void report_unknown(reader *in, const declarations *kind, const node *extends)
{
    spelling guess = {.typed = extends->string};
    wits_read_offer_names(in, kind, &guess);
    wits_read_misspelt(in, extends, &guess, "names unknown %s \"%s\"", kind->kind, guess.typed);
}

static void find_base(reader *in, const declarations *kind, declaration *child)
{
    const node *extends = extends_of(child);
    if (!extends || child->base)
        return;
    const char *name = wits_read_string(in, extends, NULL);
    bool is_patch = name && strcmp(name, child->name) == 0;
    int32_t index = name && !is_patch ? wits_read_lookup(kind, name) : -1;
    if (index >= 0) {
        child->base = &kind->items[index];
    } else if (name && wits_merge_rules(kind->kind)->has_built_ins) {
        child->built_in = extends;
    } else {
        if (is_patch)
            wits_read_error(in, extends,
                            "extends itself, but there is no other %s of that name to patch; a stock one needs its "
                            "`require`",
                            kind->kind);
        else if (name)
            report_unknown(in, kind, extends);
        orphan(child);
    }
}

/* Moves the table as it was written out of the declaration, to make room for the merged one. */
static const node *set_aside(reader *in, declaration *child)
{
    node *written = wits_read_scratch(in, 1, sizeof *written);
    *written = child->body;
    for (uint32_t i = 0; i < written->field_count; i++)
        ((node *)written->fields)[i].parent = written;
    for (uint32_t i = 0; i < written->item_count; i++)
        ((node *)written->items)[i].parent = written;
    return written;
}

static void merge_with_base(tree_builder *builder, declaration *child)
{
    reader *in = builder->in;
    const node *extends = extends_of(child);
    child->merged = &child->body;
    if (!extends)
        return;
    if (child->base && (child->base->ancestors == MAX_ANCESTORS || builder->node_count > MAX_NODES)) {
        if (builder->node_count > MAX_NODES)
            wits_read_error(in, extends, "inherits beyond the limit of a million values in all definitions");
        else
            wits_read_error(in, extends, "is in a line of more than %d ancestors", MAX_ANCESTORS);
        orphan(child);
    }
    if (child->base) {
        child->ancestors = child->base->ancestors + 1;
        child->is_orphan = child->base->is_orphan;
        child->digest = hash_combine(child->digest, child->base->digest);
    }
    const node *inherited = child->base ? child->base->merged : NULL;
    if (wits_merge_rules(child->kind)->reads_parents) {
        node *shown = wits_read_scratch(in, 1, sizeof *shown);
        wits_merge(builder, shown, inherited, &child->body);
        child->merged = shown;
    } else {
        wits_merge(builder, &child->body, inherited, set_aside(in, child));
    }
}

static void inherit(tree_builder *builder, declarations *kind)
{
    reader *in = builder->in;
    declaration *items = (declaration *)kind->items;
    progress *states = wits_read_scratch(in, kind->slot_count, sizeof *states);
    uint32_t *waiting = wits_read_scratch(in, kind->slot_count, sizeof *waiting);
    uint32_t *order = wits_read_scratch(in, kind->slot_count, sizeof *order);
    kind->parents_first = order;
    for (uint32_t first = 0; first < kind->slot_count; first++) {
        uint32_t count = 0;
        for (uint32_t at = first; items[at].kind && states[at] == UNSEEN;) {
            declaration *child = &items[at];
            states[waiting[count++] = at] = WAITING;
            find_base(in, kind, child);
            if (!child->base)
                break;
            at = (uint32_t)(child->base - items);
            if (states[at] == WAITING) {
                wits_read_error(in, extends_of(child), "extends itself, by way of \"%s\"", child->base->name);
                orphan(child);
            }
        }
        while (count > 0) {
            uint32_t at = waiting[--count];
            merge_with_base(builder, &items[at]);
            states[order[kind->layer_count++] = at] = MERGED;
        }
    }
}

void wits_inherit(tree_builder *builder, declarations *kind)
{
    if (setjmp(builder->in->out_of_memory))
        luaL_error(builder->lua, "out of memory");
    else
        inherit(builder, kind);
}
