/* Actions. */
#include "core/places/validity.h"
#include "script/definitions/definitions.h"

#define DEFAULT_RETRY_SECONDS 5
#define DEFAULT_TIMEOUT_SECONDS 30

static bool read_effect(reader *in, const fact_def *fact, const node *at, plan_effect *effect)
{
    if (wits_read_is_marker(at, "arg") && fact_takes_reference(fact)) {
        effect->operation = PLAN_SET_ARGUMENT;
        return true;
    }
    if (wits_read_is_marker(at, "add") && fact->type == FACT_INTEGER && at->item_count > 0) {
        effect->operation = PLAN_ADD;
        effect->amount = wits_read_integer(in, at->items, 0, -PLAN_MAX_INTEGER, PLAN_MAX_INTEGER);
        return true;
    }
    effect->operation = PLAN_SET;
    return wits_read_fact_value(in, fact, at, &effect->amount);
}

static void read_effects(reader *in, const definitions *out, const node *table, action_def *action)
{
    if (!wits_read_map(in, table))
        return;
    plan_effect *effects = wits_read_alloc(in, table->field_count, sizeof *effects);
    for (const node *at = table->fields; at != END_OF(table->fields, table->field_count); at++) {
        const fact_def *fact = wits_read_fact(in, out, at, "changes");
        plan_effect effect = {.fact = fact ? rules_fact_index(&out->agents, fact) : 0};
        if (wits_read_is_marker(at, "arg"))
            action->argument |= ARGUMENT_BOUND;
        if (fact && read_effect(in, fact, at, &effect))
            effects[action->effect_count++] = effect;
    }
    action->effects = effects;
}

/* A `keep` condition must hold when the step starts, so it is also made a precondition. */
static void require_what_is_kept(reader *in, const node *keep, action_def *action)
{
    condition_list required = action->requirements;
    plan_condition *merged = wits_read_alloc(in, required.count + action->keep.count, sizeof *merged);
    uint32_t count = 0;
    for (; count < required.count; count++)
        merged[count] = required.items[count];
    for (const plan_condition *kept = action->keep.items; kept != END_OF(action->keep.items, action->keep.count);
         kept++) {
        plan_condition *same = merged;
        while (same < merged + count && same->fact != kept->fact)
            same++;
        if (same == merged + count)
            merged[count++] = *kept;
        same->low = kept->low > same->low ? kept->low : same->low;
        same->high = kept->high < same->high ? kept->high : same->high;
        if (same->low > same->high || same->is_argument != kept->is_argument)
            wits_read_error(in, keep, "keeps a condition that contradicts what it requires");
    }
    action->requirements = (condition_list){merged, count};
}

static void read_stages(reader *in, const node *run, action_def *action)
{
    const node *items;
    action->stage_count = wits_read_list(in, run, &items);
    callback *stages = wits_read_alloc(in, action->stage_count, sizeof *stages);
    for (uint32_t i = 0; i < action->stage_count; i++)
        stages[i] = wits_read_function(in, &items[i]);
    action->stages = stages;
}

void wits_read_cost(reader *in, const node *at, action_def *action)
{
    action->cost = (tunable){0};
    action->cost_function = (callback){0};
    action->walks = false;
    if (at && at->type == NODE_FUNCTION)
        action->cost_function = wits_read_function(in, at);
    else if (at && at->type != NODE_NUMBER && at->type != NODE_STRING)
        wits_read_mistyped(in, at, "a number or a function");
    else
        action->cost = wits_read_tunable(in, at, 1, 0, INFINITY);
    action->cost.number = capped_cost(action->cost.number);
}

static claim_span read_claim(reader *in, const node *at)
{
    if (!at || at->type == NODE_BOOLEAN)
        return at && at->boolean ? CLAIM_FOR_PLAN : CLAIM_NONE;
    if (at->type == NODE_STRING && strcmp(at->string, "step") == 0)
        return CLAIM_FOR_STEP;
    wits_read_mistyped(in, at, "true, false or \"step\"");
    return CLAIM_NONE;
}

static tunable read_resume(reader *in, const node *at)
{
    if (at && at->type == NODE_BOOLEAN)
        return (tunable){.number = at->boolean ? INFINITY : 0};
    return wits_read_tunable_duration(in, at, 0);
}

static void read_distance_cost(reader *in, const definitions *out, const node *at, action_def *action)
{
    action->distance_cost = wits_read_tunable(in, at, 0, 0, MAX_COST);
    action->walks = at != NULL;
    if (at && !action_moves(&out->agents, action))
        wits_read_error(in, at,
                        "has `distance_cost`, but no destination: it needs an effect such as `at = wits.arg`, where "
                        "`at` is a wits.location");
}

static void read_action(reader *in, const definitions *out, const node *body, action_def *action)
{
    static const char *const keys[] = {
        "cost",  "requires",      "effects",  "keep",   "check",         "choose",      "claim",
        "run",   "update",        "stop",     "chance", "interruptible", "retry_after", "timeout",
        "token", "distance_cost", "cooldown", "resume", "min_cost",      "lazy",        NULL};
    wits_read_record(in, body, keys);
    wits_read_cost(in, wits_read_field(body, "cost"), action);
    double min_cost = wits_read_number(in, wits_read_field(body, "min_cost"), 0, 0, MAX_COST);
    if (action->cost_function.handle)
        action->cost.number = min_cost;
    else if (min_cost > 0)
        wits_read_error(in, wits_read_field(body, "min_cost"), "has `min_cost`, but its `cost` is no function");
    action->lazy = wits_read_boolean(in, wits_read_field(body, "lazy"), false);
    if (action->lazy && !wits_read_field(body, "choose"))
        wits_read_error(in, wits_read_field(body, "lazy"), "has `lazy`, but no `choose` to put off");
    action->check = wits_read_condition(in, out, wits_read_field(body, "check"));
    action->choose = wits_read_selector(in, out, wits_read_field(body, "choose"));
    action->update = wits_read_tested_function(in, out, wits_read_field(body, "update"));
    action->stop = wits_read_function(in, wits_read_field(body, "stop"));
    action->chance = wits_read_tunable(in, wits_read_field(body, "chance"), 1, 0, 1);
    action->claim = read_claim(in, wits_read_field(body, "claim"));
    action->interruptible = wits_read_boolean(in, wits_read_field(body, "interruptible"), true);
    action->retry_after = wits_read_tunable_duration(in, wits_read_field(body, "retry_after"), DEFAULT_RETRY_SECONDS);
    action->cooldown = wits_read_tunable_duration(in, wits_read_field(body, "cooldown"), 0);
    action->resume = read_resume(in, wits_read_field(body, "resume"));
    action->timeout = wits_read_tunable_duration(in, wits_read_field(body, "timeout"), DEFAULT_TIMEOUT_SECONDS);
    action->argument = wits_read_field(body, "choose") ? ARGUMENT_CHOSEN : 0;
    if (wits_read_name(in, wits_read_field(body, "token"), "token") >= 0)
        action->token = wits_read_symbol(in, wits_read_field(body, "token")->string);
    read_stages(in, wits_read_field(body, "run"), action);
    read_effects(in, out, wits_read_field(body, "effects"), action);
    read_distance_cost(in, out, wits_read_field(body, "distance_cost"), action);
    action->requirements =
        wits_read_conditions(in, out, wits_read_field(body, "requires"), "requires", action->argument);
    action->keep = wits_read_conditions(in, out, wits_read_field(body, "keep"), "keeps", action->argument);
    if (action->keep.count > 0)
        require_what_is_kept(in, wits_read_field(body, "keep"), action);
    if (action->claim && !action->argument)
        wits_read_error(in, wits_read_field(body, "claim"), "has `claim`, but no argument to claim");
}

void wits_define_actions(reader *in, definitions *out)
{
    const declarations *declared = wits_read_kind(in, "action");
    action_def *actions = wits_read_alloc(in, declared->count, sizeof *actions);
    for (uint32_t i = 0; i < declared->count; i++) {
        actions[i] = (action_def){.name = wits_read_symbol(in, declared->items[i].name),
                                  .where = declared->items[i].where,
                                  .stock = declared->items[i].stock};
        read_action(in, out, &declared->items[i].body, &actions[i]);
    }
    out->agents.actions = actions;
    out->agents.action_count = declared->count;
    wits_define_sets(in, "action");
}

/* Kinds of place. */

const char *const wits_place_kinds[] = {"place_kind", "query", "shot", NULL};

static void read_terms(reader *in, const node *body, place_kind *kind)
{
    place_terms *terms = &kind->terms;
    const node *max_range = wits_read_field(body, "max_range");
    terms->spacing = wits_read_number(in, wits_read_field(body, "spacing"), 0, 0, 100);
    kind->min_range = wits_read_tunable(in, wits_read_field(body, "min_range"), 0, 0, WITS_MAX_COORDINATE);
    kind->max_range = wits_read_tunable(in, max_range, INFINITY, 0, INFINITY);
    terms->min_range = kind->min_range.source ? 0 : kind->min_range.number;
    terms->max_range = kind->max_range.source ? INFINITY : kind->max_range.number;
    terms->least_cosine = wits_validity_least_cosine(wits_read_number(in, wits_read_field(body, "arc"), 360, 0, 360));
    terms->clearance = wits_read_number(in, wits_read_field(body, "clearance"), 0, 0, 10000);
    terms->hides = wits_read_number(in, wits_read_field(body, "hides"), 0, 0, 100);
    if (terms->max_range < terms->min_range)
        wits_read_error(in, max_range, "has a `max_range` below its `min_range`, so no place of it is ever valid");
    const node *avoid = wits_read_field(body, "avoid");
    const node *names = NULL;
    uint32_t count = wits_read_list(in, avoid, &names);
    if (count > MAX_AVOIDED_MARKS)
        wits_read_error(in, avoid, "avoids %u marks, but the limit is %d", (unsigned)count, (int)MAX_AVOIDED_MARKS);
    for (uint32_t i = 0; i < count && i < MAX_AVOIDED_MARKS; i++)
        terms->avoid[i] = wits_read_symbol(in, wits_read_string(in, &names[i], ""));
}

void wits_define_places(reader *in, definitions *out)
{
    static const char *const keys[] = {"radius",    "must_be_seen", "exposure", "animation", "after",
                                       "once",      "spacing",      "avoid",    "min_range", "max_range",
                                       "clearance", "arc",          "hides",    "capacity",  NULL};
    const declarations *declared = wits_read_kind(in, "place_kind");
    place_kind *kinds = wits_read_alloc(in, declared->count, sizeof *kinds);
    for (uint32_t i = 0; i < declared->count; i++) {
        const node *body = &declared->items[i].body;
        place_kind *kind = &kinds[i];
        wits_read_record(in, body, keys);
        kind->name = wits_read_symbol(in, declared->items[i].name);
        kind->traits.radius = wits_read_number(in, wits_read_field(body, "radius"), DEFAULT_RADIUS, 0.01, 10000);
        kind->traits.exposure = wits_read_number(in, wits_read_field(body, "exposure"), -1, 0, 1);
        kind->traits.must_be_seen = wits_read_boolean(in, wits_read_field(body, "must_be_seen"), false);
        kind->animation = wits_read_keep(in, wits_read_string(in, wits_read_field(body, "animation"), NULL));
        kind->after = wits_read_keep(in, wits_read_string(in, wits_read_field(body, "after"), NULL));
        kind->once = wits_read_boolean(in, wits_read_field(body, "once"), false);
        kind->capacity = (uint32_t)wits_read_integer(in, wits_read_field(body, "capacity"), 1, 1, MAX_CAPACITY);
        read_terms(in, body, kind);
    }
    out->places = (place_rules){.kinds = kinds, .kind_count = declared->count};
}
