/* Compiling the declarations, each kind after those that it may name. */
#include "script/definitions/definitions.h"

const char *const wits_agent_kinds[] = {"action", "action_set", "goal", "goal_set", "intent", "character", NULL};

/* A copy of `count` items, with room for `more`. */
static void *extended(reader *in, const void *items, size_t count, size_t more, size_t size)
{
    void *copy = wits_read_alloc(in, count + more, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

/* Has the action spend one from `fact`, and returns that fact's type. A constant cooldown needs only a boolean, which
 * is quicker to plan with. */
static plan_fact limit_uses(reader *in, plan_action *action, uint32_t fact, bool is_tuned)
{
    plan_condition *conditions = extended(in, action->conditions, action->condition_count, 1, sizeof *conditions);
    plan_effect *effects = extended(in, action->effects, action->effect_count, 1, sizeof *effects);
    conditions[action->condition_count++] = (plan_condition){fact, false, 1, is_tuned ? UNLIMITED_USES : 1};
    effects[action->effect_count++] = is_tuned ? (plan_effect){fact, PLAN_ADD, -1} : (plan_effect){fact, PLAN_SET, 0};
    action->conditions = conditions;
    action->effects = effects;
    return is_tuned ? (plan_fact){PLAN_INTEGER, 0, UNLIMITED_USES, true} : (plan_fact){PLAN_BOOLEAN, 0, 1, true};
}

/* See rules_limited_action. NULL when out of memory. */
static plan_domain *create_domain(reader *in, heap *memory, const agent_rules *rules, const character_def *character)
{
    uint32_t count = character->action_count;
    uint32_t first = 0;
    while (first < count && tunable_is(&character->actions[first].cooldown, 0))
        first++;
    if (first == count)
        return wits_plan_domain_create(memory, rules->planning_facts, rules->fact_count, character->planning, count);
    plan_fact *facts = extended(in, rules->planning_facts, rules->fact_count, count, sizeof *facts);
    plan_action *actions = extended(in, character->planning, count, 0, sizeof *actions);
    for (uint32_t i = 0; i < count; i++) {
        const tunable *cooldown = &character->actions[i].cooldown;
        uint32_t fact = rules->fact_count + i;
        facts[fact] = tunable_is(cooldown, 0) ? (plan_fact){PLAN_BOOLEAN, 0, 1, true}
                                              : limit_uses(in, &actions[i], fact, cooldown->source != 0);
    }
    return wits_plan_domain_create(memory, facts, rules->fact_count + count, actions, count);
}

static wits_status compile_domains(reader *in, heap *memory, agent_rules *rules)
{
    for (uint32_t i = 0; i < rules->character_count; i++) {
        character_def *character = &rules->characters[i];
        character->domain = create_domain(in, memory, rules, character);
        if (!character->domain)
            return WITS_OUT_OF_MEMORY;
    }
    return WITS_OK;
}

static wits_status compile(reader *in, definitions *out)
{
    if (setjmp(in->out_of_memory))
        return WITS_OUT_OF_MEMORY;
    wits_define_tuning(in, out);
    wits_define_facts(in, out);
    wits_define_perception(in, out);
    wits_define_places(in, out);
    wits_define_barks(in, out);
    wits_define_queries(in, out);
    wits_define_fact_tests(in, out);
    wits_define_actions(in, out);
    wits_define_goals(in, out);
    wits_define_tactics(in, out);
    wits_define_characters(in, out);
    wits_define_directors(in, out);
    wits_finish_tuning(in, out);
    return in->error_count > 0 ? WITS_SCRIPT_ERROR : compile_domains(in, out->memory.memory, &out->agents);
}

wits_status wits_definitions_compile(reader *in, definitions *out)
{
    wits_status status = compile(in, out);
    wits_map_dispose(in->scratch.memory, &in->members);
    return status;
}

void wits_definitions_dispose(definitions *compiled)
{
    for (uint32_t i = 0; i < compiled->agents.character_count; i++)
        if (compiled->agents.characters[i].domain)
            wits_plan_domain_destroy(compiled->agents.characters[i].domain);
    wits_arena_dispose(&compiled->memory);
}
