/* Moving the agents from one load of the scripts to the next. */
#include "core/agent/reloading.h"

#include "core/agent/acting.h"
#include "core/agent/deciding.h"
#include "core/agent/fact_tables.h"
#include "core/agent/facts.h"
#include "core/agent/goal_attempt.h"
#include "core/agent/history.h"
#include "core/agent/parking.h"
#include "core/agent/shared_facts.h"

static const character_def *successor(const agent_rules *rules, const agent_state *agent)
{
    return wits_rules_character(rules, agent->character->name);
}

static bool report_missing_characters(const agent_system *agents, const agent_rules *rules, text *errors)
{
    bool missing = false;
    for (uint32_t i = 0; agents->rules && i < agents->rules->character_count; i++) {
        const character_def *old = &agents->rules->characters[i];
        if (wits_rules_character(rules, old->name))
            continue;
        uint32_t users = 0;
        for (uint32_t slot = 0; slot < agents->slots.count; slot++)
            users += agents->slots.items[slot].agent && agents->slots.items[slot].agent->character == old;
        if (users > 0)
            wits_text_add(errors, "%s:%u: character \"%s\" is no longer defined, but %u agent%s using it\n",
                          scene_name(agents->scene, old->where.file), (unsigned)old->where.line,
                          scene_name(agents->scene, old->name), (unsigned)users, users == 1 ? " is" : "s are");
        missing |= users > 0;
    }
    return missing;
}

wits_status wits_reloading_prepare(agent_system *agents, const agent_rules *rules, text *errors)
{
    heap *memory = agents->scene->memory;
    if (report_missing_characters(agents, rules, errors))
        return WITS_SCRIPT_ERROR;
    if (agents->rules)
        agents->next_facts = wits_parking_compare(agents->rules, rules);
    bool fits = array_reserve(memory, &agents->samples, rules->fact_count) &&
                array_reserve(memory, &agents->order, rules->goal_count) &&
                array_reserve(memory, &agents->next_waiting, rules->goal_count) &&
                array_reserve(memory, &agents->intents, rules->intent_count);
    for (uint32_t slot = 0; fits && slot < agents->slots.count; slot++) {
        agent_state *agent = agents->slots.items[slot].agent;
        fits = !agent || (wits_shared_prepare(agents, rules, agent_body(agents, agent)->team) &&
                          wits_parking_reserve(agents, agent, rules, successor(rules, agent)) &&
                          wits_tables_create(memory, rules, successor(rules, agent), &agent->next_tables));
    }
    for (uint32_t slot = 0; !fits && slot < agents->slots.count; slot++) {
        agent_state *agent = agents->slots.items[slot].agent;
        if (agent)
            wits_tables_dispose(memory, successor(rules, agent), &agent->next_tables);
    }
    agents->next_rules = fits ? rules : NULL;
    return fits ? WITS_OK : WITS_OUT_OF_MEMORY;
}

void wits_reloading_retire(agent_system *agents, const agent_rules *rules)
{
    facts_forget_samples(agents);
    for (uint32_t slot = 0; slot < agents->slots.count; slot++) {
        agent_state *agent = agents->slots.items[slot].agent;
        if (!agent)
            continue;
        const character_def *character = successor(rules, agent);
        const action_def *old = agent->activity.step.action;
        const action_def *action = old ? wits_rules_action(character, old->name) : NULL;
        wits_deciding_drop_search(agents, agent);
        if (old && !action)
            wits_acting_stop(agents, agent, STOP_RELOAD, "the action was removed");
        else if (old && (action->stage_count != old->stage_count || action->argument != old->argument))
            wits_acting_stop(agents, agent, STOP_RELOAD, "its stages or its argument changed");
        if (agent->attempt.goal && !wits_rules_goal(character, agent->attempt.goal->def->name))
            wits_attempt_end(agents, agent, STOP_RELOAD, "the goal was removed");
    }
}

void wits_reloading_forget_plan(agent_system *agents, agent_state *agent)
{
    attempt *current = &agent->attempt;
    current->plan.count = current->wants.count = current->relied.count = 0;
    current->wants_known = false;
    current->stale = current->must_replan = true;
    current->keep_step = agent->activity.step.action != NULL;
    agent_wake(agents, agent, agents->wake_causes[WAKE_RELOAD]);
}

void wits_reloading_commit(agent_system *agents, const agent_rules *rules)
{
    for (uint32_t slot = 0; slot < agents->slots.count; slot++) {
        agent_state *agent = agents->slots.items[slot].agent;
        if (!agent)
            continue;
        const character_def *character = successor(rules, agent);
        attempt *current = &agent->attempt;
        step *running = &agent->activity.step;
        if (running->action)
            running->action = wits_rules_action(character, running->action->name);
        if (current->goal)
            current->goal = wits_rules_goal(character, current->goal->def->name);
        wits_reloading_forget_plan(agents, agent);
        /* The reload may have fixed whatever made a step fail. */
        wits_attempt_prune_blacklist(agents, agent, true);
        wits_tables_switch(agents, agent, rules, character);
    }
    wits_history_forget_rules(agents);
    agents->rules = rules;
    agents->next_rules = NULL;
    wits_shared_settle(agents);
    facts_forget_samples(agents);
}
