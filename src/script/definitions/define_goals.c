/* Goals, intents and their priorities. */
#include "script/definitions/definitions.h"

#define DEFAULT_MARGIN 0.05
#define LARGEST_NUMBER 1e15

static void read_named_input(reader *in, const definitions *out, const node *at, consideration *considered)
{
    static const char *const inputs[] = {"target_distance",  "target_confidence",
                                         "target_age",       "target_visible",
                                         "subject_distance", "subject_confidence",
                                         "subject_age",      "subject_visible",
                                         "awareness_rank",   "has_post",
                                         "facts.NAME",       "vars.NAME",
                                         "memories.TYPE",    NULL};
    const char *name = input_name(wits_read_string(in, at, ""));
    if (strncmp(name, "vars.", strlen("vars.")) == 0) {
        considered->input = INPUT_VAR;
        considered->var = wits_read_symbol(in, name + strlen("vars."));
    } else if (strncmp(name, "facts.", strlen("facts.")) == 0) {
        wits_text_clear(&in->message);
        const fact_def *fact = wits_rules_find_fact(&out->agents, in->names, name + strlen("facts."), &in->message);
        if (!fact)
            wits_read_error(in, at, "considers %s", text_string(&in->message));
        considered->input = INPUT_FACT;
        considered->fact = fact ? rules_fact_index(&out->agents, fact) : 0;
    } else if (strncmp(name, "memories.", strlen("memories.")) == 0) {
        considered->input = INPUT_MEMORIES;
        considered->memory_type =
            wits_read_memory_input(in, out, at, name + strlen("memories."), &considered->memory_kind);
    } else if (strcmp(name, inputs[INPUT_AWARENESS_RANK]) == 0) {
        considered->input = INPUT_AWARENESS_RANK;
    } else if (at && at->type == NODE_STRING) {
        considered->input = (input_type)wits_read_choice(in, at, inputs, INPUT_AWARENESS_RANK);
    }
}

static void read_shape(reader *in, const node *at, response_curve *curve)
{
    static const char *const curves[] = {"linear", "ease_in", "ease_out", "smooth", "bell", "step", NULL};
    if (!at || at->type != NODE_TABLE) {
        curve->shape = (curve_type)wits_read_choice(in, at, curves, CURVE_LINEAR);
        return;
    }
    const node *items;
    curve->shape = CURVE_POINTS;
    curve->point_count = wits_read_list(in, at, &items);
    double *points = wits_read_alloc(in, curve->point_count, sizeof *points);
    for (uint32_t i = 0; i < curve->point_count; i++)
        points[i] = wits_read_number(in, &items[i], 0, 0, 1);
    curve->points = points;
    if (curve->point_count < 2)
        wits_read_error(in, at, "needs at least two heights in a curve");
}

response_curve wits_read_curve(reader *in, const node *table)
{
    response_curve curve = {0};
    curve.from = wits_read_tunable(in, wits_read_field(table, "from"), 0, -LARGEST_NUMBER, LARGEST_NUMBER);
    curve.to = wits_read_tunable(in, wits_read_field(table, "to"), 1, -LARGEST_NUMBER, LARGEST_NUMBER);
    curve.floor = wits_read_tunable(in, wits_read_field(table, "floor"), 0, 0, 1);
    read_shape(in, wits_read_field(table, "curve"), &curve);
    if (curve.from.source == curve.to.source && curve.from.number == curve.to.number)
        wits_read_error(in, table, "has a consideration whose `from` and `to` are the same");
    return curve;
}

static void read_consideration(reader *in, const definitions *out, const node *at, consideration *considered)
{
    static const char *const keys[] = {"name", "input", "from", "to", "curve", "floor", NULL};
    if (!wits_read_record(in, at, keys))
        return;
    const node *input = wits_read_required(in, at, "input");
    bool scripted = input && (input->type == NODE_FUNCTION || node_has_when(input));
    const node *name = scripted ? wits_read_required(in, at, "name") : wits_read_field(at, "name");
    if (scripted) {
        considered->input = INPUT_FUNCTION;
        considered->function = wits_read_condition(in, out, input);
    } else {
        read_named_input(in, out, input, considered);
    }
    considered->name =
        wits_read_symbol(in, wits_read_string(in, name, input && input->string ? input_name(input->string) : ""));
    considered->curve = wits_read_curve(in, at);
}

selector wits_read_selector(reader *in, const definitions *out, const node *at)
{
    if (!at || at->type == NODE_FUNCTION || node_has_when(at))
        return (selector){.function = wits_read_tested_function(in, out, at)};
    if (at->type != NODE_STRING) {
        wits_read_mistyped(in, at, "a function or the name of a query");
        return (selector){0};
    }
    int32_t index = wits_read_name(in, at, "query");
    const query_def *query = index >= 0 ? &out->agents.queries[index] : NULL;
    return (selector){{.where = query ? query->where : NOWHERE}, query};
}

static priority_def read_priority(reader *in, const definitions *out, const node *at)
{
    static const char *const keys[] = {"weight", NULL};
    priority_def priority = {.weight = {.number = 1}};
    if (!at || at->type == NODE_NUMBER || at->type == NODE_STRING) {
        priority.weight = wits_read_tunable(in, at, 1, 0, INFINITY);
    } else if (at->type == NODE_FUNCTION) {
        priority.function = wits_read_function(in, at);
    } else if (at->type != NODE_TABLE) {
        wits_read_mistyped(in, at, "a number, a function or a list of considerations");
    } else if (at->item_count > MAX_CONSIDERATIONS) {
        wits_read_error(in, at, "has more than the limit of %d considerations", MAX_CONSIDERATIONS);
    } else {
        wits_read_keys(in, at, keys);
        consideration *considerations = wits_read_alloc(in, at->item_count, sizeof *considerations);
        for (uint32_t i = 0; i < at->item_count; i++)
            read_consideration(in, out, &at->items[i], &considerations[i]);
        priority.weight = wits_read_tunable(in, wits_read_field(at, "weight"), 1, 0, LARGEST_NUMBER);
        priority.considerations = considerations;
        priority.consideration_count = at->item_count;
    }
    return priority;
}

static condition_list read_savings(reader *in, const definitions *out, const node *at)
{
    condition_list amounts = wits_read_conditions(in, out, at, "saves up", false);
    for (uint32_t i = 0; i < amounts.count; i++) {
        const fact_def *fact = &out->agents.facts[amounts.items[i].fact];
        if (fact->scope == SCOPE_AGENT || fact->type != FACT_INTEGER || amounts.items[i].low <= fact->min)
            wits_read_error(in, at,
                            "can save up only a wits.shared(wits.int(...)), and an amount above its minimum, as in "
                            "save_up = { planks = 8 }");
    }
    return amounts;
}

static void read_goal(reader *in, const definitions *out, const node *body, goal_def *goal)
{
    static const char *const keys[] = {"wants",      "priority", "subject",   "stop",  "ordered", "margin",
                                       "commitment", "cooldown", "interrupt", "batch", "save_up", NULL};
    wits_read_record(in, body, keys);
    const node *wants = wits_read_required(in, body, "wants");
    goal->ordered = wits_read_boolean(in, wits_read_field(body, "ordered"), false);
    if (wants && wants->type == NODE_FUNCTION)
        goal->wants_function = wits_read_function(in, wants);
    else
        goal->wants = wits_read_conditions(in, out, wants, "wants", goal->ordered || wits_read_field(body, "subject"));
    if (goal->wants.count > MAX_WANTS)
        wits_read_error(in, wants, "wants more than the limit of %d conditions", MAX_WANTS);
    goal->save_up = read_savings(in, out, wits_read_field(body, "save_up"));
    goal->priority = read_priority(in, out, wits_read_field(body, "priority"));
    goal->subject = wits_read_selector(in, out, wits_read_field(body, "subject"));
    goal->stop = wits_read_function(in, wits_read_field(body, "stop"));
    goal->margin = wits_read_tunable(in, wits_read_field(body, "margin"), DEFAULT_MARGIN, 0, INFINITY);
    goal->interrupt = wits_read_tunable(in, wits_read_field(body, "interrupt"), 0, -LARGEST_NUMBER, LARGEST_NUMBER);
    goal->commitment = wits_read_tunable_duration(in, wits_read_field(body, "commitment"), 0);
    goal->cooldown = wits_read_tunable_duration(in, wits_read_field(body, "cooldown"), 0);
    goal->batch = wits_read_tunable(in, wits_read_field(body, "batch"), 0, 1, PLAN_MAX_INTEGER);
}

static void define_intents(reader *in, definitions *out)
{
    static const char *const keys[] = {"priority", "goals", NULL};
    const declarations *declared = wits_read_kind(in, "intent");
    intent_def *intents = wits_read_alloc(in, declared->count, sizeof *intents);
    for (uint32_t i = 0; i < declared->count; i++) {
        const node *body = &declared->items[i].body;
        member_list goals = {0};
        wits_read_record(in, body, keys);
        wits_read_members(in, wits_read_required(in, body, "goals"), "goal", &goals);
        uint32_t *kept = wits_read_alloc(in, goals.count, sizeof *kept);
        for (uint32_t j = 0; j < goals.count; j++)
            kept[j] = goals.items[j];
        intents[i] = (intent_def){wits_read_symbol(in, declared->items[i].name), declared->items[i].where,
                                  read_priority(in, out, wits_read_required(in, body, "priority")), kept, goals.count};
    }
    out->agents.intents = intents;
    out->agents.intent_count = declared->count;
}

void wits_define_goals(reader *in, definitions *out)
{
    const declarations *declared = wits_read_kind(in, "goal");
    goal_def *goals = wits_read_alloc(in, declared->count, sizeof *goals);
    for (uint32_t i = 0; i < declared->count; i++) {
        goals[i] = (goal_def){.name = wits_read_symbol(in, declared->items[i].name),
                              .where = declared->items[i].where,
                              .stock = declared->items[i].stock};
        read_goal(in, out, &declared->items[i].body, &goals[i]);
    }
    out->agents.goals = goals;
    out->agents.goal_count = declared->count;
    wits_define_sets(in, "goal");
    define_intents(in, out);
}
