/* Lists of names, and the sets of actions and goals that they may hold. */
#include "script/definitions/definitions.h"

#include <stdio.h>

enum {
    MAX_NESTING = 32
};

/* One list whose sets are being expanded. */
typedef struct expansion {
    reader *in;
    const char *kind;
    const declarations *members, *sets;
    member_list *list;
    member_list entered;        /* sets */
    const declaration *checked; /* only this declaration's faults are reported */
} expansion;

static const declarations *sets_of(const reader *in, const char *kind)
{
    char name[64];
    snprintf(name, sizeof name, "%s_set", kind);
    return wits_read_kind(in, name);
}

static uint64_t key_of(const member_list *list, uint32_t member)
{
    return (uint64_t)list->number << 32 | member;
}

uint32_t wits_members_find(const reader *in, const member_list *list, uint32_t member)
{
    return list->count ? (uint32_t)wits_map_get(&in->members, key_of(list, member)) : 0;
}

bool wits_members_add(reader *in, member_list *list, uint32_t member)
{
    if (wits_members_find(in, list, member))
        return false;
    if (!list->number)
        list->number = ++in->member_lists;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        uint32_t *items = wits_read_scratch(in, list->capacity, sizeof *items);
        list->items = list->count ? memcpy(items, list->items, list->count * sizeof *items) : items;
    }
    list->items[list->count++] = member;
    if (!wits_map_put(in->scratch.memory, &in->members, key_of(list, member), list->count))
        longjmp(in->out_of_memory, 1);
    return true;
}

void wits_members_remove(reader *in, member_list *list, const member_list *unwanted)
{
    member_list kept = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        wits_map_remove(&in->members, key_of(list, list->items[i]));
        if (!wits_members_find(in, unwanted, list->items[i]))
            wits_members_add(in, &kept, list->items[i]);
    }
    *list = kept;
}

static void report_unknown(const expansion *spelt, const node *name)
{
    spelling guess = {.typed = wits_read_string(spelt->in, name, NULL)};
    if (!guess.typed)
        return;
    wits_read_offer_names(spelt->in, spelt->members, &guess);
    wits_read_offer_names(spelt->in, spelt->sets, &guess);
    wits_read_misspelt(spelt->in, name, &guess, "names unknown %s \"%s\"", spelt->kind, guess.typed);
}

static void expand(expansion *spelt, const node *names, uint32_t count, int depth)
{
    for (const node *name = names; name != END_OF(names, count); name++) {
        int32_t member = name->type == NODE_STRING ? wits_read_lookup(spelt->members, name->string) : -1;
        int32_t set = name->type == NODE_STRING ? wits_read_lookup(spelt->sets, name->string) : -1;
        if (member >= 0) {
            wits_members_add(spelt->in, spelt->list, (uint32_t)member);
        } else if (set < 0) {
            if (name->owner == spelt->checked)
                report_unknown(spelt, name);
        } else if (&spelt->sets->items[set] == spelt->checked) {
            wits_read_error(spelt->in, &spelt->checked->body, "contains itself, by way of \"%s\"", name->owner->name);
        } else if (depth == MAX_NESTING) {
            wits_read_error(spelt->in, &spelt->checked->body, "has sets nested more than %d deep", MAX_NESTING);
        } else if (wits_members_add(spelt->in, &spelt->entered, (uint32_t)set)) {
            expand(spelt, spelt->sets->items[set].body.items, spelt->sets->items[set].body.item_count, depth + 1);
        }
    }
}

void wits_read_members(reader *in, const node *names, const char *kind, member_list *list)
{
    const node *items;
    uint32_t count = wits_read_list(in, names, &items);
    if (count == 0)
        return;
    const declarations *sets = sets_of(in, kind);
    expansion spelt = {in, kind, wits_read_kind(in, kind), sets, list, {0}, names->owner};
    expand(&spelt, items, count, 0);
}

void wits_define_sets(reader *in, const char *kind)
{
    const declarations *sets = sets_of(in, kind);
    member_list unused = {0};
    for (uint32_t i = 0; i < sets->count; i++)
        wits_read_members(in, &sets->items[i].body, kind, &unused);
}
