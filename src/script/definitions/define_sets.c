/* Lists of names, and the sets of actions and goals that they may hold. */
#include "script/definitions/definitions.h"

#include <stdio.h>

enum {
    MAX_NESTING = 32
};

/* One list being spelt out. */
typedef struct expansion {
    reader *in;
    const char *kind;
    const declarations *members, *sets;
    member_list *list;
    bool *entered;              /* by set */
    const declaration *checked; /* only this declaration's faults are reported */
} expansion;

static const declarations *sets_of(const reader *in, const char *kind)
{
    char name[64];
    snprintf(name, sizeof name, "%s_set", kind);
    return wits_read_kind(in, name);
}

member_list wits_read_member_list(reader *in, const char *kind)
{
    uint32_t most = wits_read_kind(in, kind)->count;
    return (member_list){wits_read_scratch(in, most, sizeof(uint32_t)), 0, wits_read_scratch(in, most, sizeof(bool))};
}

static void report_unknown(const expansion *spelt, const node *name)
{
    spelling guess = {.typed = wits_read_string(spelt->in, name, NULL)};
    if (!guess.typed)
        return;
    wits_read_offer_names(spelt->members, &guess);
    wits_read_offer_names(spelt->sets, &guess);
    wits_read_misspelt(spelt->in, name, &guess, "names unknown %s \"%s\"", spelt->kind, guess.typed);
}

static void expand(expansion *spelt, const node *names, uint32_t count, int depth)
{
    for (const node *name = names; name != END_OF(names, count); name++) {
        int32_t member = name->type == NODE_STRING ? wits_read_lookup(spelt->members, name->string) : -1;
        int32_t set = name->type == NODE_STRING ? wits_read_lookup(spelt->sets, name->string) : -1;
        if (member >= 0) {
            member_list_add(spelt->list, (uint32_t)member);
        } else if (set < 0) {
            if (name->owner == spelt->checked)
                report_unknown(spelt, name);
        } else if (&spelt->sets->items[set] == spelt->checked) {
            wits_read_error(spelt->in, &spelt->checked->body, "contains itself, by way of \"%s\"", name->owner->name);
        } else if (depth == MAX_NESTING) {
            wits_read_error(spelt->in, &spelt->checked->body, "has sets nested more than %d deep", MAX_NESTING);
        } else if (!spelt->entered[set]) {
            spelt->entered[set] = true;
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
    expansion spelt = {
        in, kind, wits_read_kind(in, kind), sets, list, wits_read_scratch(in, sets->count, sizeof(bool)), names->owner};
    expand(&spelt, items, count, 0);
}

void wits_define_sets(reader *in, const char *kind)
{
    const declarations *sets = sets_of(in, kind);
    member_list unused = wits_read_member_list(in, kind);
    for (uint32_t i = 0; i < sets->count; i++)
        wits_read_members(in, &sets->items[i].body, kind, &unused);
}
