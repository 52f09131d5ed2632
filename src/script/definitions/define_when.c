/* A function that is written as { when = TESTS, FUNCTION }. */
#include "core/agent/when.h"
#include "core/perception/rules.h"
#include "script/definitions/definitions.h"

/* The tests of one `when`, as they are read. */
typedef struct test_list {
    const definitions *out;
    when_test items[MAX_WHEN_TESTS];
    uint32_t count;
} test_list;

/* By when_input. One that ends in a dot is followed by a name of the designer's. */
static const char *const input_names[] = {"target_distance", "target_confidence",
                                          "target_age",      "target_visible",
                                          "awareness_rank",  "has_post",
                                          "facts.",          "at.",
                                          "vars.",           "since.",
                                          "goal.",           "action.",
                                          "memories.",       "clear_shot."};

/* It may be a fact's name alone, or have a slip before its dot. */
static void report_unknown_test(reader *in, const definitions *out, const node *at)
{
    size_t length = strcspn(at->string, ".");
    const char *rest = at->string[length] ? at->string + length + 1 : NULL;
    spelling start = {.typed = memcpy(wits_read_scratch(in, length + 2, 1), at->string, length + 1)};
    for (size_t i = 0; i < COUNT_OF(input_names); i++)
        wits_spelling_offer(&start, input_names[i]);
    spelling guess = {.nearest = start.nearest};
    if (rules_fact(&out->agents, wits_symbols_find(in->names, at->string)))
        guess = (spelling){.prefix = "facts.", .nearest = at->string};
    else if (start.nearest && strchr(start.nearest, '.'))
        guess = (spelling){.prefix = start.nearest, .nearest = rest && *rest ? rest : "NAME"};
    wits_text_clear(&in->message);
    for (size_t i = 0; !guess.nearest && i < COUNT_OF(input_names); i++)
        wits_text_add(&in->message, "%s%s%s", i ? ", " : "; it takes ", input_names[i], i < WHEN_FACT ? "" : "NAME");
    wits_read_misspelt(in, at, &guess, "has unknown test \"%s\" in its `when`%s", at->string,
                       text_string(&in->message));
}

/* Returns the designer's part of the name, or NULL after an error. */
static const char *find_input(reader *in, const definitions *out, const node *at, when_test *test)
{
    for (size_t i = 0; i < COUNT_OF(input_names); i++) {
        size_t length = strlen(input_names[i]);
        if (strncmp(at->string, input_names[i], length) == 0 && (at->string[length] != '\0') == (i >= WHEN_FACT)) {
            test->input = (when_input)i;
            return at->string + length;
        }
    }
    report_unknown_test(in, out, at);
    return NULL;
}

static const fact_def *read_fact(reader *in, const definitions *out, const node *at, const char *name, when_test *test)
{
    wits_text_clear(&in->message);
    const fact_def *fact = wits_rules_find_fact(&out->agents, in->names, name, &in->message);
    if (!fact)
        wits_read_error(in, at, "tests %s", text_string(&in->message));
    else if (test->input == WHEN_AT && fact->type != FACT_REFERENCE)
        wits_read_error(in, at, "tests \"%s\", but fact \"%s\" is no wits.ref", at->string, name);
    test->fact = fact ? rules_fact_index(&out->agents, fact) : 0;
    return fact;
}

/* { "facts.mood", is = "calm" } is a range of one value. */
static void read_enum_test(reader *in, const fact_def *fact, const node *table, const node *at, when_test *test)
{
    const node *is = wits_read_field(table, "is");
    int32_t value = 0;
    if (!is || wits_read_field(table, "min") || wits_read_field(table, "max"))
        wits_read_error(in, at, "tests \"%s\", which is an enum, and so needs `is` with one of its values alone",
                        at->string);
    else if (wits_read_fact_value(in, fact, is, &value) && !test->why) {
        wits_text_clear(&in->message);
        wits_text_add(&in->message, "%s is not \"%s\"", at->string, symbol_name(in->names, fact->labels[value]));
        test->why = wits_read_keep(in, text_string(&in->message));
    }
    test->has_range = true;
    test->min.number = test->max.number = value;
}

/* The var in a shot's `to`, or 0 for the target. */
static symbol read_aim(reader *in, const node *to)
{
    const char *name = wits_read_string(in, to, "target");
    if (strncmp(name, "vars.", strlen("vars.")) == 0)
        return wits_read_symbol(in, name + strlen("vars."));
    if (strcmp(name, "target") != 0)
        wits_read_mistyped(in, to, "\"target\" or \"vars.NAME\"");
    return 0;
}

/* The index of that declaration, or -1. A stock module may name a goal or an action of another, which a project need
 * not load. */
static int32_t find_named(reader *in, const node *at, const char *kind, const char *name, bool is_needed)
{
    const declarations *declared = wits_read_kind(in, kind);
    int32_t index = wits_read_lookup(declared, name);
    if (index >= 0 || (!is_needed && node_as_written(at)->owner->stock))
        return index;
    spelling guess = {.typed = name};
    wits_read_offer_names(in, declared, &guess);
    wits_read_misspelt(in, at, &guess, "tests unknown %s \"%s\"", kind, name);
    return -1;
}

symbol wits_read_memory_type(reader *in, const definitions *out, const node *at, const char *name, const char *verb)
{
    const perception_rules *rules = out->perception;
    symbol type = wits_read_symbol(in, name);
    if (!RULES_NAMED(rules->types, rules->type_count, type)) {
        spelling guess = {.typed = name};
        RULES_OFFER(rules->types, rules->type_count, in->names, &guess);
        wits_read_misspelt(in, at, &guess, "%s unknown memory type \"%s\"", verb, name);
    }
    return type;
}

symbol wits_read_memory_input(reader *in, const definitions *out, const node *at, const char *name, symbol *kind)
{
    size_t length = strcspn(name, ".");
    const char *type = memcpy(wits_read_scratch(in, length + 1, 1), name, length);
    *kind = name[length] ? wits_read_symbol(in, name + length + 1) : 0;
    return wits_read_memory_type(in, out, at, type, "considers");
}

static void read_props(reader *in, const node *table, memory_filter *filter)
{
    if (!table || !wits_read_map(in, table))
        return;
    prop_test *props = wits_read_alloc(in, table->field_count + 1, sizeof *props);
    for (uint32_t i = 0; i < table->field_count; i++) {
        const node *is = &table->fields[i];
        props[i].name = wits_read_symbol(in, is->key);
        if (is->type == NODE_BOOLEAN)
            props[i].is = wits_boolean(is->boolean);
        else if (is->type == NODE_NUMBER)
            props[i].is = wits_number(is->number);
        else if (is->type == NODE_STRING)
            props[i].is = value_from_string(wits_read_keep(in, is->string));
        else
            wits_read_mistyped(in, is, "true, false, a number or a string");
    }
    filter->props = props;
    filter->prop_count = table->field_count;
}

static const memory_filter *read_filter(reader *in, const definitions *out, const node *table, const node *at,
                                        const char *name)
{
    static const char *const relations[] = {"neutral", "allied", "hostile", NULL};
    memory_filter *filter = wits_read_alloc(in, 1, sizeof *filter);
    memory_query *query = &filter->query;
    query->type = wits_read_memory_input(in, out, at, name, &query->kind);
    query->by_relation = wits_read_field(table, "relation") != NULL;
    query->relation = (wits_relation)wits_read_choice(in, wits_read_field(table, "relation"), relations, 0);
    query->by_visible = wits_read_field(table, "visible") != NULL;
    query->visible = wits_read_boolean(in, wits_read_field(table, "visible"), false);
    query->by_age = wits_read_field(table, "max_age") != NULL;
    filter->max_age = wits_read_tunable_duration(in, wits_read_field(table, "max_age"), 0);
    filter->has_radius = wits_read_field(table, "radius") != NULL;
    filter->radius = wits_read_tunable(in, wits_read_field(table, "radius"), 0, 0, INFINITY);
    query->by_distance = wits_read_field(table, "within") && !filter->has_radius;
    filter->within = wits_read_tunable(in, wits_read_field(table, "within"), 0, 0, INFINITY);
    filter->has_height = wits_read_field(table, "min_height") || wits_read_field(table, "max_height");
    filter->min_height = wits_read_tunable(in, wits_read_field(table, "min_height"), -INFINITY, -INFINITY, INFINITY);
    filter->max_height = wits_read_tunable(in, wits_read_field(table, "max_height"), INFINITY, -INFINITY, INFINITY);
    filter->min_confidence = wits_read_tunable(in, wits_read_field(table, "min_confidence"), 0, 0, 1);
    read_props(in, wits_read_field(table, "props"), filter);
    const node *names = NULL;
    uint32_t count = wits_read_list(in, wits_read_field(table, "unmarked"), &names);
    if (count > MAX_WHEN_MARKS)
        wits_read_error(in, names, "has more than the limit of %d marks in `unmarked`", MAX_WHEN_MARKS);
    for (uint32_t i = 0; i < count && i < MAX_WHEN_MARKS; i++)
        filter->unmarked[i] = wits_read_symbol(in, wits_read_string(in, &names[i], ""));
    return filter;
}

static const char *usual_reason(reader *in, const when_test *test, const char *written)
{
    const char *wrong = test->is_inverted ? "is true" : "is false";
    if (test->input == WHEN_MEMORIES)
        wrong = test->is_inverted ? "has a match" : "has no match";
    if (test->has_range)
        wrong = test->input <= WHEN_TARGET_VISIBLE ? "is out of range, or there is no target" : "is out of range";
    wits_text_clear(&in->message);
    wits_text_add(&in->message, "%s %s", written, wrong);
    return wits_read_keep(in, text_string(&in->message));
}

/* `table` is NULL for a test that is written as its name alone. */
static void read_test(reader *in, const definitions *out, const node *table, const node *at, when_test *test)
{
    static const char *const keys[] = {"why", "min", "max", "is", NULL};
    static const char *const memory_keys[] = {
        "why",    "min",      "max",        "is",         "relation",   "visible", "max_age",        "within",
        "radius", "unmarked", "clear_shot", "min_height", "max_height", "props",   "min_confidence", NULL};
    static const char *const shot_keys[] = {"why", "is", "to", "allies_only", "level_only", NULL};
    const char *name = find_input(in, out, at, test);
    if (!name)
        return;
    int32_t shot = -1;
    if (test->input == WHEN_MEMORIES) {
        wits_read_keys(in, table, memory_keys);
        test->filter = read_filter(in, out, table, at, name);
        shot = wits_read_name(in, wits_read_field(table, "clear_shot"), "shot");
    } else if (test->input == WHEN_CLEAR_SHOT) {
        wits_read_keys(in, table, shot_keys);
        test->name = read_aim(in, wits_read_field(table, "to"));
        test->allies_only = wits_read_boolean(in, wits_read_field(table, "allies_only"), false);
        test->level_only = wits_read_boolean(in, wits_read_field(table, "level_only"), false);
        shot = find_named(in, at, "shot", name, true);
    } else {
        wits_read_keys(in, table, keys);
        test->name = *name ? wits_read_symbol(in, name) : 0;
    }
    test->where = node_as_written(at)->owner->stock ? node_as_written(at)->owner->where : wits_read_where(in, at);
    test->shot = shot >= 0 ? &out->places.shots[shot] : NULL;
    const fact_def *fact =
        test->input == WHEN_FACT || test->input == WHEN_AT ? read_fact(in, out, at, name, test) : NULL;
    if (fact && fact->type == FACT_ENUM && !node_as_written(at)->owner->stock) {
        read_enum_test(in, fact, table, at, test);
        return;
    }
    if (test->input == WHEN_GOAL || test->input == WHEN_ACTION)
        find_named(in, at, test->input == WHEN_GOAL ? "goal" : "action", name, false);
    test->has_range = wits_read_field(table, "min") || wits_read_field(table, "max");
    test->min = wits_read_tunable(in, wits_read_field(table, "min"), -INFINITY, -INFINITY, INFINITY);
    test->max = wits_read_tunable(in, wits_read_field(table, "max"), INFINITY, -INFINITY, INFINITY);
    test->is_inverted = !wits_read_boolean(in, wits_read_field(table, "is"), true);
    if (test->has_range && wits_read_field(table, "is"))
        wits_read_error(in, table, "has a test with both `is` and a `min` or `max`");
    else if (!test->min.source && !test->max.source && test->min.number > test->max.number)
        wits_read_error(in, table, "has a test whose `min` is more than its `max`");
    else if (!test->has_range &&
             (test->input == WHEN_SINCE || test->input == WHEN_TARGET_DISTANCE || test->input == WHEN_TARGET_AGE))
        wits_read_error(in, at, "tests \"%s\", which is a number, with no `min` or `max`", at->string);
    if (!test->why && (test->input != WHEN_CLEAR_SHOT || test->is_inverted))
        test->why = usual_reason(in, test, at->string);
}

/* The reasons of all the alternatives. NULL if one of them is known only when it fails, so that the last is given. */
static const char *reason_of_any(reader *in, const when_test *any)
{
    wits_text_clear(&in->message);
    for (const when_test *test = any + 1; test < any + any->size; test += test->size) {
        if (!test->why)
            return NULL;
        wits_text_add(&in->message, "%s%s", test > any + 1 ? ", and " : "", test->why);
    }
    return wits_read_keep(in, text_string(&in->message));
}

/* Adds a test, or a list and all that is in it. */
static void add_tests(reader *in, test_list *list, const node *at, int depth)
{
    static const char *const all_keys[] = {"why", NULL};
    static const char *const any_keys[] = {"any", "why", NULL};
    if (list->count == MAX_WHEN_TESTS || depth > MAX_WHEN_DEPTH) {
        wits_read_error(in, at, "has a `when` past the limit of %d tests and lists, or of %d lists deep",
                        MAX_WHEN_TESTS, MAX_WHEN_DEPTH);
        return;
    }
    uint32_t first = list->count++;
    when_test *test = &list->items[first];
    const node *table = at->type == NODE_TABLE ? at : NULL;
    const node *any = wits_read_field(table, "any");
    test->why = wits_read_keep(in, wits_read_string(in, wits_read_field(table, "why"), NULL));
    if (at->type == NODE_STRING || (table && !any && table->item_count == 1 && table->items->type == NODE_STRING)) {
        read_test(in, list->out, table, table ? table->items : at, test);
    } else if (!table || (!any && table->item_count == 0 && table->field_count > 0)) {
        wits_read_mistyped(in, at, "a test, such as \"facts.armed\", { any = { ... } } or a list of tests");
    } else {
        const node *items = table->items;
        if (any)
            wits_read_record(in, table, any_keys);
        else
            wits_read_keys(in, table, all_keys);
        if (any && any->type == NODE_TABLE)
            wits_read_keys(in, any, (const char *const[]){NULL});
        uint32_t count = any ? wits_read_list(in, any, &items) : table->item_count;
        if (count == 0)
            wits_read_error(in, at, "has an empty list in its `when`");
        test->input = any ? WHEN_ANY : WHEN_ALL;
        for (uint32_t i = 0; i < count; i++)
            add_tests(in, list, &items[i], depth + 1);
    }
    test->size = list->count - first;
    if (test->input == WHEN_ANY && !test->why)
        test->why = reason_of_any(in, test);
}

static const when_test *read_when(reader *in, const definitions *out, const node *at)
{
    static const char *const keys[] = {"when", NULL};
    wits_read_keys(in, at, keys);
    test_list *list = wits_read_scratch(in, 1, sizeof *list);
    list->out = out;
    list->count = 1;
    add_tests(in, list, wits_read_field(at, "when"), 1);
    list->items[0] = (when_test){.input = WHEN_ALL, .size = list->count};
    return memcpy(wits_read_alloc(in, list->count, sizeof(when_test)), list->items, list->count * sizeof(when_test));
}

static callback read_tests(reader *in, const definitions *out, const node *at, bool needs_function)
{
    if (at->item_count > 1 || (at->item_count == 0 && needs_function))
        wits_read_error(in, at, "needs one function beside its `when`, as in { when = \"facts.armed\", aim }");
    node alone = *at; /* tests alone are named as a function is, so that they can be traced */
    alone.type = NODE_FUNCTION;
    alone.function = (callback){.where = at->item_count ? at->owner->where : wits_read_where(in, at)};
    callback function = wits_read_function(in, at->item_count ? at->items : &alone);
    function.when = read_when(in, out, at);
    return function;
}

callback wits_read_tested_function(reader *in, const definitions *out, const node *at)
{
    return node_has_when(at) ? read_tests(in, out, at, true) : wits_read_function(in, at);
}

callback wits_read_condition(reader *in, const definitions *out, const node *at)
{
    return node_has_when(at) ? read_tests(in, out, at, false) : wits_read_function(in, at);
}

/* How many facts deep the tests of this one go, given the same of the others. */
static uint8_t depth_of(const fact_def *fact, const uint8_t *depths)
{
    const when_test *tests = fact->sample.when;
    uint8_t deepest = 0;
    for (uint32_t i = 0; tests && i < tests->size; i++)
        if (tests[i].input == WHEN_FACT && depths[tests[i].fact] > deepest)
            deepest = depths[tests[i].fact];
    return tests ? (uint8_t)(deepest + (deepest <= MAX_WHEN_DEPTH)) : 0;
}

void wits_define_fact_tests(reader *in, definitions *out)
{
    uint32_t count;
    const node **fields = wits_read_entries(in, "facts", &count);
    fact_def *facts = (fact_def *)out->agents.facts;
    const node **written = wits_read_scratch(in, out->agents.fact_count + 1, sizeof(const node *));
    for (uint32_t i = 0; i < count; i++) {
        if (!node_has_when(fields[i]) || (i > 0 && strcmp(fields[i - 1]->key, fields[i]->key) == 0))
            continue;
        const fact_def *fact = rules_fact(&out->agents, wits_read_symbol(in, fields[i]->key));
        if (!fact)
            continue;
        uint32_t index = rules_fact_index(&out->agents, fact);
        written[index] = fields[i];
        facts[index].sample = read_tests(in, out, fields[i], false);
    }
    uint8_t *depths = wits_read_scratch(in, out->agents.fact_count + 1, sizeof *depths);
    for (int round = 0; round <= MAX_WHEN_DEPTH; round++)
        for (uint32_t i = 0; i < out->agents.fact_count; i++)
            depths[i] = depth_of(&facts[i], depths);
    const node *blamed = NULL; /* the project's, if any is */
    for (uint32_t i = 0; i < out->agents.fact_count && in->error_count == 0; i++)
        if (depths[i] > MAX_WHEN_DEPTH && (!blamed || blamed->owner->stock))
            blamed = written[i];
    if (blamed)
        wits_read_error(in, blamed,
                        "has a `when` for \"%s\" that leads round in a circle of facts, or through more than %d",
                        blamed->key, MAX_WHEN_DEPTH);
    for (wrapped_when *each = in->wrapped; each; each = each->next)
        each->tests = read_when(in, out, each->written);
}
