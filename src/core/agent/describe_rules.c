/* The loaded rules as a table, for tools that list or draw them. */
#include "core/agent/inspection.h"

#include "core/agent/obstacle.h"

typedef struct describer {
    const agent_rules *rules;
    const scene_state *scene;
    text words;
} describer;

static wits_table *add_row(const describer *with, wits_table *list, symbol name, source_line where)
{
    wits_table *row = wits_table_add_table(list, NULL);
    wits_table_add(row, "name", wits_string(scene_name(with->scene, name)));
    wits_describe_source(with->scene, where, row);
    return row;
}

/* The caller has already written the text. */
static void add_mention(describer *with, wits_table *list, uint32_t fact)
{
    wits_table *row = wits_table_add_table(list, NULL);
    wits_table_add(row, "fact", wits_string(scene_name(with->scene, with->rules->facts[fact].name)));
    wits_table_add_text(row, "text", &with->words);
    wits_text_clear(&with->words);
}

static void add_conditions(describer *with, wits_table *row, const char *key, condition_list conditions)
{
    wits_table *list = wits_table_add_table(row, key);
    for (uint32_t i = 0; i < conditions.count; i++) {
        wits_rules_write_condition(with->rules, with->scene, &conditions.items[i], &with->words);
        add_mention(with, list, conditions.items[i].fact);
    }
}

static void add_action(describer *with, wits_table *actions, const action_def *action, const character_def *character)
{
    tuning_view tuning = {.rules = &with->rules->tuning, .settings = character->tuning};
    wits_table *row = add_row(with, actions, action->name, action->where);
    wits_table_add(row, "cost",
                   action->cost_function.handle ? wits_nil() : wits_number(tunable_value(&action->cost, &tuning)));
    if (action->walks)
        wits_table_add(row, "distance_cost", wits_number(tunable_value(&action->distance_cost, &tuning)));
    wits_table_add(row, "checks", wits_boolean(action->check.handle || action->check.when));
    wits_table_add(row, "chooses", wits_boolean(selector_is_set(&action->choose)));
    add_conditions(with, row, "requires", action->requirements);
    wits_table *effects = wits_table_add_table(row, "effects");
    for (const plan_effect *effect = action->effects; effect != END_OF(action->effects, action->effect_count);
         effect++) {
        plan_condition result = {effect->fact, effect->operation == PLAN_SET_ARGUMENT, effect->amount, effect->amount};
        if (effect->operation == PLAN_ADD)
            wits_text_add(&with->words, "%s %+d", scene_name(with->scene, with->rules->facts[effect->fact].name),
                          (int)effect->amount);
        else
            wits_rules_write_condition(with->rules, with->scene, &result, &with->words);
        add_mention(with, effects, effect->fact);
    }
}

static void add_character(describer *with, wits_table *characters, const character_def *character)
{
    wits_table *row = add_row(with, characters, character->name, character->where);
    wits_table *goals = wits_table_add_table(row, "goals");
    for (const character_goal *goal = character->goals; goal != END_OF(character->goals, character->goal_count);
         goal++) {
        wits_table *entry = add_row(with, goals, goal->def->name, goal->def->where);
        if (goal->intent != NO_INTENT)
            wits_table_add(entry, "intent",
                           wits_string(scene_name(with->scene, character->intents[goal->intent]->name)));
        if (!goal->def->wants_function.handle)
            add_conditions(with, entry, "wants", goal->def->wants);
    }
    wits_table *actions = wits_table_add_table(row, "actions");
    for (uint32_t i = 0; i < character->action_count; i++)
        add_action(with, actions, &character->actions[i], character);
}

void wits_review_describe(const agent_rules *rules, const scene_state *scene, wits_table *out)
{
    static const char *const types[] = {
        [FACT_BOOLEAN] = "boolean",     [FACT_INTEGER] = "integer", [FACT_ENUM] = "enum",
        [FACT_REFERENCE] = "reference", [FACT_OUTCOME] = "outcome", [FACT_LOCATION] = "location",
        [FACT_FUNCTION] = "function"};
    describer with = {rules, scene, {.memory = scene->memory}};
    wits_table *facts = wits_table_add_table(out, "facts");
    for (const fact_def *fact = rules->facts; fact != END_OF(rules->facts, rules->fact_count); fact++) {
        wits_table *row = add_row(&with, facts, fact->name, fact->where);
        wits_table_add(row, "type", wits_string(types[fact->type]));
        if (fact->scope != SCOPE_AGENT)
            wits_table_add(row, "shared", wits_string(fact_scope_name(fact->scope)));
        if (fact_is_stored(fact))
            wits_table_add(row, "start", wits_rules_decode(fact, &scene->names, fact->start));
    }
    wits_table *queries = wits_table_add_table(out, "queries");
    for (uint32_t i = 0; i < rules->query_count; i++)
        add_row(&with, queries, rules->queries[i].name, rules->queries[i].where);
    wits_table *characters = wits_table_add_table(out, "characters");
    for (uint32_t i = 0; i < rules->character_count; i++)
        add_character(&with, characters, &rules->characters[i]);
    wits_text_dispose(&with.words);
}
