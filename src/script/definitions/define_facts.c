/* Facts, and the tables of conditions that name them. */
#include "script/definitions/definitions.h"

enum {
    MAX_LABELS = 1024,
    DEFAULT_NEED_MAX = 100
};

static const node *argument(const node *marker, uint32_t index)
{
    return index < marker->item_count ? &marker->items[index] : NULL;
}

static void read_integer_fact(reader *in, const node *at, fact_def *fact)
{
    if (at->item_count < 2)
        wits_read_error(in, at, "needs a minimum and a maximum for \"%s\", as in wits.int(0, 5)", at->key);
    fact->type = FACT_INTEGER;
    fact->min = wits_read_integer(in, argument(at, 0), 0, -PLAN_MAX_INTEGER, PLAN_MAX_INTEGER);
    fact->max = wits_read_integer(in, argument(at, 1), fact->min, fact->min, PLAN_MAX_INTEGER);
    fact->start = wits_read_integer(in, argument(at, 2), fact->min, fact->min, fact->max);
}

static void read_need(reader *in, const node *at, fact_def *fact)
{
    static const char *const keys[] = {"per_second", "min", "max", "start", NULL};
    const node *body = wits_read_record(in, at->items, keys) ? at->items : NULL;
    fact->type = FACT_INTEGER;
    fact->need_number = 1; /* until index_facts numbers it */
    fact->per_second =
        wits_read_tunable(in, wits_read_required(in, body, "per_second"), 0, -MAX_NEED_RATE, MAX_NEED_RATE);
    fact->min = wits_read_integer(in, wits_read_field(body, "min"), 0, -PLAN_MAX_INTEGER, PLAN_MAX_INTEGER);
    fact->max =
        wits_read_integer(in, wits_read_field(body, "max"), fact->min > DEFAULT_NEED_MAX ? fact->min : DEFAULT_NEED_MAX,
                          fact->min, PLAN_MAX_INTEGER);
    fact->start = wits_read_integer(in, wits_read_field(body, "start"), fact->min, fact->min, fact->max);
}

static void read_enum_fact(reader *in, const node *at, fact_def *fact)
{
    const node *items;
    uint32_t count = wits_read_list(in, argument(at, 0), &items);
    if (count == 0 || count > MAX_LABELS || at->item_count > 1) {
        wits_read_error(in, at, "needs one list of 1 to %d names, as in wits.enum { \"stand\", \"crouch\" }",
                        MAX_LABELS);
        return;
    }
    symbol *labels = wits_read_alloc(in, count, sizeof *labels);
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = wits_read_symbol(in, wits_read_string(in, &items[i], ""));
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if (labels[earlier] == labels[i] && items[i].type == NODE_STRING)
                wits_read_error(in, &items[i], "lists the value \"%s\" twice", items[i].string);
    }
    fact->type = FACT_ENUM;
    fact->labels = labels;
    fact->max = (int32_t)count - 1;
}

static void read_type(reader *in, const node *at, fact_def *fact)
{
    if (wits_read_is_marker(at, "external") && at->item_count == 1) {
        fact->external = true;
        read_type(in, at->items, fact);
    } else if (wits_read_is_marker(at, "shared") && at->item_count > 0) {
        static const char *const scopes[] = {"team", "world", NULL};
        read_type(in, at->items, fact);
        fact->external = true;
        fact->scope = wits_read_choice(in, argument(at, 1), scopes, 0) == 1 ? SCOPE_WORLD : SCOPE_TEAM;
        if (!fact_is_stored(fact) || fact->type == FACT_OUTCOME || fact->need_number)
            wits_read_error(in, at, "shares \"%s\", but only a boolean, wits.int, wits.enum or wits.ref can be shared",
                            symbol_name(in->names, fact->name));
    } else if (at->type == NODE_BOOLEAN) {
        fact->start = at->boolean;
    } else if (at->type == NODE_FUNCTION) {
        fact->type = FACT_FUNCTION;
        fact->sample = wits_read_function(in, at);
    } else if (at->key && node_has_when(at)) {
        fact->type = FACT_FUNCTION; /* wits_define_fact_tests reads the rest */
    } else if (wits_read_is_marker(at, "int")) {
        read_integer_fact(in, at, fact);
    } else if (wits_read_is_marker(at, "need") && at->item_count == 1) {
        read_need(in, at, fact);
    } else if (wits_read_is_marker(at, "enum")) {
        read_enum_fact(in, at, fact);
    } else if (wits_read_is_marker(at, "location")) {
        fact->type = FACT_LOCATION;
    } else if (wits_read_is_marker(at, "ref")) {
        fact->type = FACT_REFERENCE;
    } else if (wits_read_is_marker(at, "outcome")) {
        fact->type = FACT_OUTCOME;
    } else {
        wits_read_mistyped(
            in, at, "true, false, a function, wits.int, wits.need, wits.enum, wits.location, wits.ref or wits.outcome");
    }
}

static bool are_identical(const fact_def *a, const fact_def *b)
{
    return a->type == b->type && a->scope == b->scope && a->min == b->min && a->max == b->max && a->start == b->start &&
           a->sample.handle == b->sample.handle && a->per_second.number == b->per_second.number &&
           a->per_second.source == b->per_second.source &&
           (!a->labels || !b->labels || memcmp(a->labels, b->labels, (size_t)(a->max + 1) * sizeof(symbol)) == 0);
}

static void index_facts(reader *in, agent_rules *rules, fact_def *facts)
{
    static const plan_fact_kind kinds[] = {
        [FACT_BOOLEAN] = PLAN_BOOLEAN,     [FACT_INTEGER] = PLAN_INTEGER, [FACT_ENUM] = PLAN_ENUM,
        [FACT_REFERENCE] = PLAN_REFERENCE, [FACT_OUTCOME] = PLAN_BOOLEAN, [FACT_LOCATION] = PLAN_LOCATION,
        [FACT_FUNCTION] = PLAN_BOOLEAN};
    plan_fact *planning = wits_read_alloc(in, rules->fact_count, sizeof *planning);
    rules->symbol_count = in->names->names.count + 1;
    uint32_t *by_symbol = wits_read_alloc(in, rules->symbol_count, sizeof *by_symbol);
    uint32_t *shared = wits_read_alloc(in, rules->fact_count, sizeof *shared);
    uint32_t *needs = wits_read_alloc(in, rules->fact_count, sizeof *needs);
    for (uint32_t i = 0; i < rules->fact_count; i++) {
        fact_def *fact = &facts[i];
        if (fact->need_number) {
            needs[rules->need_count++] = i;
            fact->need_number = rules->need_count;
        }
        if (fact_takes_reference(fact))
            fact->reference_slot = rules->reference_count++;
        planning[i] = (plan_fact){kinds[fact->type], fact->min, fact->max,
                                  fact->type == FACT_FUNCTION || fact->type == FACT_REFERENCE || fact->need_number};
        by_symbol[fact->name] = i + 1;
        if (fact->scope != SCOPE_AGENT)
            shared[rules->shared_count++] = i;
    }
    rules->shared = shared;
    rules->facts = facts;
    rules->needs = needs;
    rules->planning_facts = planning;
    rules->fact_by_symbol = by_symbol;
}

void wits_define_facts(reader *in, definitions *out)
{
    uint32_t count;
    const node **fields = wits_read_entries(in, "facts", &count);
    fact_def *facts = wits_read_alloc(in, count, sizeof *facts);
    const node *kept = NULL;
    for (uint32_t i = 0; i < count; i++) {
        fact_def fact = {.name = wits_read_symbol(in, fields[i]->key), .type = FACT_BOOLEAN, .max = 1};
        read_type(in, fields[i], &fact);
        if (kept && strcmp(kept->key, fields[i]->key) == 0) {
            fact_def *first = &facts[out->agents.fact_count - 1];
            first->external |= fact.external;
            if (kept->owner->stock == fields[i]->owner->stock && (!are_identical(first, &fact) || node_has_when(kept)))
                wits_read_error(in, fields[i], "declares \"%s\" differently from %s:%u", kept->key,
                                symbol_name(in->names, first->where.file), (unsigned)first->where.line);
        } else if (out->agents.fact_count == PLAN_MAX_FACTS) {
            wits_read_error(in, fields[i], "goes over the limit of %d facts", PLAN_MAX_FACTS);
            break;
        } else {
            kept = fields[i];
            fact.where = wits_read_where(in, kept);
            fact.stock = kept->owner->stock;
            facts[out->agents.fact_count++] = fact;
        }
    }
    index_facts(in, &out->agents, facts);
}

const fact_def *wits_read_fact(reader *in, const definitions *out, const node *field, const char *verb)
{
    wits_text_clear(&in->message);
    const fact_def *fact = wits_read_lists_errors(in)
                               ? wits_rules_find_fact(&out->agents, in->names, field->key, &in->message)
                               : rules_fact(&out->agents, wits_symbols_find(in->names, field->key));
    if (!fact)
        wits_read_error(in, field, "%s %s", verb, text_string(&in->message));
    return fact;
}

/* False, having reported it, for a node that no fact could hold. */
static bool read_plain(reader *in, const fact_def *fact, const node *at, wits_value *value)
{
    if (at->type == NODE_BOOLEAN)
        *value = wits_boolean(at->boolean);
    else if (at->type == NODE_NUMBER)
        *value = wits_number(at->number);
    else if (at->type == NODE_STRING)
        *value = wits_string(at->string);
    else {
        const char *wanted = fact->type == FACT_ENUM ? "the name of a value" : "true or false";
        if (fact_takes_reference(fact))
            wanted = "wits.arg or wits.none";
        wits_read_mistyped(in, at, fact->type == FACT_INTEGER ? "a whole number" : wanted);
        return false;
    }
    wits_text_clear(&in->message);
    return true;
}

bool wits_read_fact_value(reader *in, const fact_def *fact, const node *at, int32_t *number)
{
    wits_value value;
    if (!read_plain(in, fact, at, &value))
        return false;
    if (!wits_rules_encode(fact, in->names, value, number, &in->message)) {
        wits_read_error(in, at, "gives a wrong value: %s", text_string(&in->message));
        return false;
    }
    if (fact->type == FACT_INTEGER)
        *number = wits_read_integer(in, at, *number, fact->min, fact->max);
    return true;
}

static bool read_condition(reader *in, const definitions *out, const fact_def *fact, const node *at,
                           plan_condition *condition)
{
    wits_comparison comparison = wits_read_is_marker(at, "at_least") ? WITS_AT_LEAST : WITS_EQUAL;
    if (wits_read_is_marker(at, "at_most"))
        comparison = WITS_AT_MOST;
    wits_value value;
    fact_want want;
    if (!read_plain(in, fact, comparison != WITS_EQUAL && at->item_count > 0 ? at->items : at, &value))
        return false;
    if (!wits_rules_make_want(&out->agents, in->names, fact, comparison, value, &want, &in->message)) {
        wits_read_error(in, at, "has a wrong condition: %s", text_string(&in->message));
        return false;
    }
    if (want.low > want.high)
        wits_read_error(in, at, "has a condition that can never hold: fact \"%s\" is from %d to %d", at->key,
                        (int)fact->min, (int)fact->max);
    *condition = (plan_condition){want.fact, false, want.low, want.high};
    return true;
}

condition_list wits_read_conditions(reader *in, const definitions *out, const node *table, const char *verb,
                                    bool allows_argument)
{
    if (!wits_read_map(in, table))
        return (condition_list){NULL, 0};
    plan_condition *conditions = wits_read_alloc(in, table->field_count, sizeof *conditions);
    uint32_t count = 0;
    for (const node *at = table->fields; at != END_OF(table->fields, table->field_count); at++) {
        const fact_def *fact = wits_read_fact(in, out, at, verb);
        if (!fact)
            continue;
        if (!wits_read_is_marker(at, "arg") || !fact_takes_reference(fact))
            count += read_condition(in, out, fact, at, &conditions[count]);
        else if (allows_argument)
            conditions[count++] = (plan_condition){rules_fact_index(&out->agents, fact), true, 0, 0};
        else
            wits_read_error(in, at,
                            "uses wits.arg for \"%s\", but nothing gives it an argument: an action needs "
                            "`choose` or an effect of wits.arg, and a goal needs `subject`",
                            at->key);
    }
    return (condition_list){conditions, count};
}
