/* Laying a definition's table over the one that it extends. Every node of the result is a copy that belongs to the new
 * definition and remembers the node that was written, so readers need not know of inheritance. */
#include "script/merging.h"

#include "script/composing.h"
#include "support/sort.h"

enum {
    MAX_COMPOSED = 16 /* functions that one key runs */
};

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CONDITION_KEYS KEYS("requires", "keep", "effects", "wants")
#define CHARACTER_LISTS "goals", "intents", "actions", "barks", "tactics"

/* The last is for every other kind. */
static const merge_rules rules_by_kind[] = {
    {"character", KEYS("costs", "facts", "on", "squad", "tuning"), KEYS(CHARACTER_LISTS, "without"),
     .reads_parents = true},
    {"senses", NULL, KEYS("sensors"), .is_deep = true, .reads_parents = true},
    {"director", NULL, NULL, .is_deep = true},
    {"memory", .has_built_ins = true},
    {"stance", .has_built_ins = true},
    {"difficulty", .has_built_ins = true},
    {.tables = CONDITION_KEYS, .lists = KEYS("goals", "avoid", "require")},
};

const merge_rules *wits_merge_rules(const char *kind)
{
    const merge_rules *rules = rules_by_kind;
    while (rules->kind && strcmp(rules->kind, kind) != 0)
        rules++;
    return rules;
}

typedef struct merging {
    tree_builder *builder;
    reader *in;
    const merge_rules *rules;
    bool follows_script; /* a stock definition, one of whose ancestors a script has patched or replaced */
    bool skips_missing;  /* inside such a definition's wits.merge, whose entries the script may have taken away */
} merging;

static bool is_among(const char *key, const char *const *keys)
{
    while (key && keys && *keys && strcmp(*keys, key) != 0)
        keys++;
    return key && keys && *keys;
}

static bool is_table(const node *at)
{
    return at && at->type == NODE_TABLE;
}

/* ---- Copying ---- */

/* While tables are merged, nodes are copied without their children. */
static node shallow_copy(const node *from)
{
    node copy = *from;
    copy.written = node_as_written(from);
    return copy;
}

static node *new_nodes(const merging *work, size_t count)
{
    return wits_read_scratch(work->in, count, sizeof(node));
}

static const node *adopt_each(const merging *work, const node *parent, const node *from, uint32_t count,
                              bool are_items);

/* Gives a node children of its own, all the way down. */
static void adopt(const merging *work, node *at)
{
    at->fields = adopt_each(work, at, at->fields, at->field_count, false);
    at->items = adopt_each(work, at, at->items, at->item_count, true);
}

static const node *adopt_each(const merging *work, const node *parent, const node *from, uint32_t count, bool are_items)
{
    node *copies = count ? new_nodes(work, count) : NULL;
    work->builder->node_count += count;
    for (uint32_t i = 0; i < count; i++) {
        copies[i] = shallow_copy(&from[i]);
        copies[i].parent = parent;
        copies[i].owner = parent->owner;
        copies[i].key = are_items ? NULL : from[i].key;
        copies[i].position = are_items ? i + 1 : 0;
        adopt(work, &copies[i]);
    }
    return copies;
}

/* ---- The entries of lists ---- */

/* What an entry of a list is called: a name is itself, { "distance", max = 9 } is "distance", and a role, a stage, an
 * order, a consideration or a bark rule goes by the first of these keys that it has. NULL if it has no name. */
static const char *entry_name(const node *entry)
{
    static const char *const keys[] = {"name", "id", "role", "input", "on"};
    const node *name = NULL;
    for (size_t i = 0; !name && i < COUNT_OF(keys); i++)
        name = wits_read_field(entry, keys[i]);
    if (!name)
        name = is_table(entry) && entry->item_count > 0 ? entry->items : entry;
    return name->type == NODE_STRING ? name->string : NULL;
}

/* A bark rule answers to its concept as well as to its id. */
static bool is_called(const node *entry, const char *name)
{
    const node *concept = wits_read_field(entry, "on");
    const char *own = entry_name(entry);
    bool goes_by_input = own && wits_read_field(entry, "input") && !wits_read_field(entry, "name");
    return (own && strcmp(own, name) == 0) || (goes_by_input && strcmp(input_name(own), input_name(name)) == 0) ||
           (concept && concept->type == NODE_STRING && strcmp(concept->string, name) == 0);
}

/* The index of the first entry of that name, or `count`. */
static uint32_t find_entry(const node *entries, uint32_t count, const char *name)
{
    uint32_t index = 0;
    while (index < count && !is_called(&entries[index], name))
        index++;
    return index;
}

static bool is_list_of_names(const node *at)
{
    for (uint32_t i = 0; is_table(at) && i < at->item_count; i++)
        if (at->items[i].type == NODE_STRING)
            return true;
    return false;
}

/* A table as it is, and any other value as a list of itself. */
static node as_table(const node *at)
{
    node table = shallow_copy(at);
    return is_table(at) ? table
                        : (node){.type = NODE_TABLE,
                                 .position = at->position,
                                 .written = table.written,
                                 .items = at,
                                 .item_count = 1};
}

static void report_missing(const merging *work, const node *inherited, const node *at, const char *verb,
                           const char *name)
{
    spelling guess = {.typed = name};
    for (uint32_t i = 0; wits_read_lists_errors(work->in) && i < inherited->field_count; i++)
        wits_spelling_offer(&guess, inherited->fields[i].key);
    for (uint32_t i = 0; wits_read_lists_errors(work->in) && i < inherited->item_count; i++)
        if (entry_name(&inherited->items[i]))
            wits_spelling_offer(&guess, entry_name(&inherited->items[i]));
    wits_read_misspelt(work->in, at, &guess, "%s \"%s\", which it does not inherit", verb, name);
}

static node without_field(const merging *work, const node *table, const node *unwanted)
{
    node copy = shallow_copy(table);
    node *fields = new_nodes(work, table->field_count);
    copy.field_count = 0;
    for (const node *at = table->fields; at != END_OF(table->fields, table->field_count); at++)
        if (at != unwanted)
            fields[copy.field_count++] = shallow_copy(at);
    copy.fields = fields;
    return copy;
}

/* At the end, or where its `before` says. `items` is the table's own list, which has room. */
static void add_entry(const merging *work, node *table, node *items, const node *entry)
{
    const node *before = wits_read_field(entry, "before");
    const char *next = wits_read_string(work->in, before, NULL);
    uint32_t index = next ? find_entry(items, table->item_count, next) : table->item_count;
    if (next && index == table->item_count)
        report_missing(work, table, before, "puts an entry before", next);
    memmove(&items[index + 1], &items[index], (table->item_count++ - index) * sizeof *items);
    items[index] = before ? without_field(work, entry, before) : shallow_copy(entry);
}

/* The fields of { when = TESTS, wits.inherited }, where the parent has tests too: both have to pass. */
static const node *join_tests(const merging *work, const node *inherited, const node *given)
{
    const node *own = wits_read_field(given, "when");
    node *both = new_nodes(work, 2);
    both[0] = shallow_copy(wits_read_field(inherited, "when"));
    both[1] = shallow_copy(own);
    node *fields = new_nodes(work, given->field_count);
    for (uint32_t i = 0; i < given->field_count; i++)
        fields[i] = shallow_copy(&given->fields[i]);
    fields[own - given->fields] =
        (node){.type = NODE_TABLE, .key = own->key, .written = both[1].written, .items = both, .item_count = 2};
    return fields;
}

/* A list in which wits.inherited stands for the parent's entries. */
static node splice(const merging *work, const node *inherited, const node *given, const node *marker)
{
    node list = shallow_copy(given);
    node old = as_table(inherited);
    node *items = new_nodes(work, (size_t)given->item_count + old.item_count);
    list.item_count = 0;
    for (const node *at = given->items; at != END_OF(given->items, given->item_count); at++)
        for (uint32_t i = 0; i < (at == marker ? old.item_count : 1); i++)
            items[list.item_count++] = shallow_copy(at == marker ? &old.items[i] : at);
    list.items = items;
    if (node_has_when(inherited) && node_has_when(given))
        list.fields = join_tests(work, inherited, given);
    return list;
}

/* ---- Functions ---- */

static node compose(const merging *work, const node *inherited, const node *own, composition how)
{
    node made = shallow_copy(own);
    uint32_t count = 1;
    for (const node *at = inherited; at; at = at->earlier)
        count++;
    if (count > MAX_COMPOSED)
        wits_read_error(work->in, own, "runs more than the limit of %d functions for one key", MAX_COMPOSED);
    made.function.handle = wits_compose(work->builder, inherited, own, how);
    made.earlier = inherited;
    made.wraps = how == COMPOSE_WRAPPED;
    return made;
}

/* A function, or a `when` with at most one. */
static bool is_check(const node *at)
{
    return at->type == NODE_FUNCTION ||
           (node_has_when(at) && (at->item_count == 0 || (at->item_count == 1 && at->items->type == NODE_FUNCTION)));
}

/* Both have to pass: first the tests of each, and then the function of each. */
static node join_checks(const merging *work, const node *inherited, const node *given)
{
    node first = as_table(inherited);
    node second = as_table(given);
    bool has_both = first.item_count > 0 && second.item_count > 0;
    node *function = new_nodes(work, 1);
    if (has_both)
        *function = compose(work, first.items, second.items, COMPOSE_BOTH);
    else if (first.item_count + second.item_count > 0)
        *function = shallow_copy(first.item_count > 0 ? first.items : second.items);
    if (!node_has_when(inherited) && !node_has_when(given))
        return *function;
    node made = shallow_copy(node_has_when(given) ? given : inherited);
    if (node_has_when(inherited) && node_has_when(given))
        made.fields = join_tests(work, inherited, given);
    function->key = NULL;
    made.items = function;
    made.item_count = first.item_count + second.item_count > 0;
    return made;
}

/* Of a list of stages, the first is wrapped. A function with a `when` is wrapped whole, so the wrapper always runs. */
static node wrap(const merging *work, const node *inherited, const node *given)
{
    node list = as_table(inherited);
    const node *wrapped = list.item_count > 0 && list.items->type == NODE_FUNCTION ? list.items : inherited;
    bool is_tested = node_has_when(inherited) && list.item_count == (wrapped != inherited ? 1 : 0);
    wrapped = is_tested ? inherited : wrapped;
    if (given->items->type != NODE_FUNCTION) {
        wits_read_error(work->in, given, "needs a function for wits.wrap: function(inherited, agent) ... end");
        return shallow_copy(inherited);
    }
    if (!is_tested && wrapped->type != NODE_FUNCTION && wrapped->type != NODE_NUMBER) {
        wits_read_error(work->in, given, "wraps `%s`, but what it inherits there is no function or number", given->key);
        return shallow_copy(inherited);
    }
    node made = compose(work, wrapped, given->items, COMPOSE_WRAPPED);
    made.written = given;
    if (work->rules->reads_parents) {
        node *read = (node *)given; /* its reader reads the table as it was written */
        read->type = NODE_FUNCTION;
        read->function = made.function;
    }
    if (wrapped == inherited)
        return made;
    node *stages = memcpy(new_nodes(work, list.item_count), list.items, list.item_count * sizeof *stages);
    stages[0] = made;
    list.items = stages;
    return list;
}

/* ---- Tables ---- */

static node merge_tables(const merging *work, const node *inherited, const node *given);

static bool merges_by_rule(const merging *work, const node *inherited, const node *given)
{
    const merge_rules *rules = work->rules;
    bool is_top = !given->parent->parent;
    bool are_tables = is_table(inherited) && is_table(given);
    if (is_top && is_among(given->key, rules->lists))
        return is_table(given) || given->type == NODE_STRING || given->type == NODE_FUNCTION;
    if (!are_tables)
        return false;
    if (rules->is_deep)
        return inherited->item_count == 0 && given->item_count == 0;
    return is_top && (is_among(given->key, rules->tables) || (!rules->kind && is_list_of_names(inherited)));
}

static bool is_handler(const merging *work, const node *given)
{
    return work->rules->reads_parents && given->parent->key && strcmp(given->parent->key, "on") == 0;
}

/* A `priority` that is a number is a list of no considerations, with that weight. */
static const node *as_weight(const merging *work, const node *number)
{
    node *pair = new_nodes(work, 2);
    pair[1] = shallow_copy(number);
    pair[1].key = "weight";
    pair[0] = (node){.type = NODE_TABLE, .written = pair[1].written, .fields = &pair[1], .field_count = 1};
    return pair;
}

/* The value of a key that both have. */
static node merge_value(const merging *work, const node *inherited, const node *given)
{
    if (wits_read_is_marker(given, "wrap") && !is_handler(work, given))
        return wrap(work, inherited, given);
    if (wits_read_is_marker(given, "merge") && is_table(given->items)) {
        bool is_weight = inherited->type == NODE_NUMBER && strcmp(given->key, "priority") == 0;
        merging inner = *work;
        inner.skips_missing = work->follows_script;
        return merge_tables(&inner, is_weight ? as_weight(work, inherited) : inherited, given->items);
    }
    for (uint32_t i = 0; is_table(given) && i < given->item_count; i++)
        if (wits_read_is_marker(&given->items[i], "inherited"))
            return splice(work, inherited, given, &given->items[i]);
    if (merges_by_rule(work, inherited, given))
        return merge_tables(work, inherited, given);
    node made = shallow_copy(given);
    if (is_handler(work, given) && inherited->type == NODE_FUNCTION && given->type == NODE_FUNCTION)
        made.earlier = inherited;
    else if (!work->rules->is_deep && strcmp(given->key, "check") == 0 && is_check(inherited) && is_check(given))
        return join_checks(work, inherited, given);
    return made;
}

/* Changes or removes every entry that the field names. `items` is the table's own list. */
static void change_entries(const merging *work, node *table, node *items, const node *field)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->item_count; i++) {
        if (!is_called(&items[i], field->key)) {
            items[kept++] = items[i];
        } else if (!wits_read_is_marker(field, "remove")) {
            const node *entry = memcpy(new_nodes(work, 1), &items[i], sizeof *entry);
            const node *changes = wits_read_is_marker(field, "merge") ? field->items : field;
            if (!is_table(changes))
                wits_read_mistyped(work->in, field, "a table of changes or wits.remove");
            items[kept++] = is_table(changes) ? merge_tables(work, entry, changes) : *entry;
        }
    }
    table->item_count = kept;
}

/* A field for which the parent has neither a key nor an entry. `made` is untouched if the field is left out. */
static void take_new_field(const merging *work, const node *inherited, const node *field, node *made)
{
    static const node nothing = {.type = NODE_TABLE};
    bool names_entry = is_table(field) && inherited->item_count > 0 && entry_name(inherited->items) &&
                       !(inherited->position && is_list_of_names(inherited)); /* an option of one entry */
    if (work->skips_missing && (is_table(field) || field->type == NODE_MARKER))
        return;
    if (wits_read_is_marker(field, "remove"))
        report_missing(work, inherited, field, "removes", field->key);
    else if (wits_read_is_marker(field, "wrap"))
        report_missing(work, inherited, field, "wraps", field->key);
    else if (names_entry)
        report_missing(work, inherited, field, "changes", field->key);
    else
        *made = merge_value(work, &nothing, field);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const node *)a)->key, ((const node *)b)->key);
}

static bool repeats_name(const node *table, const node *entry)
{
    for (uint32_t i = 0; entry->type == NODE_STRING && i < table->item_count; i++)
        if (table->items[i].type == NODE_STRING && strcmp(table->items[i].string, entry->string) == 0)
            return true;
    return false;
}

/* A `min_cost` describes the `cost` beside it, and so goes with that. */
static bool is_overridden(const node *field, const node *own)
{
    bool is_min_cost = !own->parent && strcmp(field->key, "min_cost") == 0;
    return wits_read_field(own, field->key) || (is_min_cost && wits_read_field(own, "cost"));
}

/* A key of `given` changes the parent's key, or else its entries of that name. The entries of `given` are added. */
static node merge_tables(const merging *work, const node *inherited, const node *given)
{
    node old = as_table(inherited);
    node own = as_table(given);
    node table = {.type = NODE_TABLE, .written = own.written, .item_count = old.item_count};
    node *fields = new_nodes(work, (size_t)old.field_count + own.field_count);
    node *items = new_nodes(work, (size_t)old.item_count + own.item_count);
    table.items = items;
    for (uint32_t i = 0; i < old.item_count; i++)
        items[i] = shallow_copy(&old.items[i]);
    for (uint32_t i = 0; i < old.field_count; i++)
        if (!is_overridden(&old.fields[i], &own))
            fields[table.field_count++] = shallow_copy(&old.fields[i]);
    for (const node *field = own.fields; field != END_OF(own.fields, own.field_count); field++) {
        const node *same = wits_read_field(&old, field->key);
        node *made = &fields[table.field_count];
        if ((!given->parent && strcmp(field->key, "extends") == 0) || (same && wits_read_is_marker(field, "remove")))
            continue;
        if (work->rules->reads_parents && wits_read_is_marker(field, "remove") &&
            is_among(given->key, KEYS(CHARACTER_LISTS)))
            wits_read_error(work->in, field, "cannot take wits.remove in `%s`; write without = { \"%s\" }", given->key,
                            field->key);
        else if (same)
            *made = merge_value(work, same, field);
        else if (find_entry(old.items, old.item_count, field->key) < old.item_count)
            change_entries(work, &table, items, field);
        else
            take_new_field(work, &old, field, made);
        made->key = field->key;
        table.field_count += made->written != NULL;
    }
    wits_sort(fields, table.field_count, sizeof *fields, compare_keys);
    table.fields = fields;
    for (const node *entry = own.items; entry != END_OF(own.items, own.item_count); entry++)
        if (!repeats_name(&table, entry))
            add_entry(work, &table, items, entry);
    return table;
}

/* Whether `names` has the entry, or the tactic of a "TACTIC.ROLE". */
static bool covers(const node *names, const node *entry)
{
    for (uint32_t i = 0; entry->type == NODE_STRING && i < names->item_count; i++) {
        const char *name = names->items[i].type == NODE_STRING ? names->items[i].string : "";
        size_t length = strlen(name);
        if (strncmp(entry->string, name, length) == 0 &&
            (!entry->string[length] || (entry->string[length] == '.' && strcmp(names->key, "tactics") == 0)))
            return true;
    }
    return false;
}

/* Takes `names` out of one of the merged table's lists, except for what `own` has written there. */
static void take_names_out(const merging *work, const node *list, const node *names, const node *own)
{
    if (!list || !names)
        return;
    node unwanted = as_table(names);
    node wanted = own ? as_table(own) : (node){0};
    unwanted.key = names->key;
    node table = as_table(list);
    node *items = new_nodes(work, table.item_count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table.item_count; i++)
        if (!covers(&unwanted, &table.items[i]) || repeats_name(&wanted, &table.items[i]))
            items[kept++] = shallow_copy(&table.items[i]);
    table.key = list->key;
    table.items = items;
    table.item_count = kept;
    *(node *)list = table;
}

/* A character's `without` takes names out of its lists, and listing a name again takes it out of `without`. */
static void settle_without(const merging *work, const node *merged, const node *given)
{
    for (const char *const *key = KEYS(CHARACTER_LISTS); *key; key++) {
        take_names_out(work, wits_read_field(merged, *key), wits_read_field(given, "without"), NULL);
        take_names_out(work, wits_read_field(merged, "without"), wits_read_field(given, *key),
                       wits_read_field(given, "without"));
    }
}

void wits_merge(tree_builder *builder, node *merged, const node *inherited, const node *given)
{
    merging work = {.builder = builder, .in = builder->in, .rules = wits_merge_rules(given->owner->kind)};
    for (const declaration *ancestor = given->owner->base; ancestor && given->owner->stock; ancestor = ancestor->base)
        work.follows_script |= !ancestor->stock;
    *merged = merge_tables(&work, inherited ? inherited : &(node){.type = NODE_TABLE}, given);
    merged->owner = given->owner;
    if (is_among("without", work.rules->lists))
        settle_without(&work, merged, given);
    adopt(&work, merged);
}
