/* Moving the agents from one load of the scripts to the next. */
#include "core/agent/reloading.h"

#include "core/agent/acting.h"
#include "core/agent/attempt.h"
#include "core/agent/deciding.h"
#include "core/agent/facts.h"
#include "core/agent/tables.h"

static const character_def *successor(const agent_rules *rules, const agent_state *mind)
{
    return wits_rules_character(rules, mind->character->name);
}

static bool report_missing_characters(const agents *minds, const agent_rules *rules, text *errors)
{
    bool missing = false;
    for (uint32_t i = 0; minds->rules && i < minds->rules->character_count; i++) {
        const character_def *old = &minds->rules->characters[i];
        if (wits_rules_character(rules, old->name))
            continue;
        uint32_t users = 0;
        for (uint32_t slot = 0; slot < minds->slots.count; slot++)
            users += minds->slots.items[slot].mind && minds->slots.items[slot].mind->character == old;
        if (users > 0)
            wits_text_add(errors, "%s:%u: character \"%s\" is no longer defined, but %u agent%s using it\n",
                          scene_name(minds->stage, old->where.file), (unsigned)old->where.line,
                          scene_name(minds->stage, old->name), (unsigned)users, users == 1 ? " is" : "s are");
        missing |= users > 0;
    }
    return missing;
}

wits_status wits_reloading_prepare(agents *minds, const agent_rules *rules, text *errors)
{
    heap *memory = minds->stage->memory;
    if (report_missing_characters(minds, rules, errors))
        return WITS_SCRIPT_ERROR;
    bool fits = array_reserve(memory, &minds->samples, rules->fact_count) &&
                array_reserve(memory, &minds->order, rules->goal_count) &&
                array_reserve(memory, &minds->intent_ranks, rules->intent_count);
    for (uint32_t slot = 0; fits && slot < minds->slots.count; slot++) {
        agent_state *mind = minds->slots.items[slot].mind;
        fits = !mind || wits_tables_create(memory, rules, successor(rules, mind), &mind->next_tables);
    }
    for (uint32_t slot = 0; !fits && slot < minds->slots.count; slot++) {
        agent_state *mind = minds->slots.items[slot].mind;
        if (mind)
            wits_tables_dispose(memory, successor(rules, mind), &mind->next_tables);
    }
    return fits ? WITS_OK : WITS_OUT_OF_MEMORY;
}

void wits_reloading_retire(agents *minds, const agent_rules *rules)
{
    facts_forget_samples(minds);
    for (uint32_t slot = 0; slot < minds->slots.count; slot++) {
        agent_state *mind = minds->slots.items[slot].mind;
        if (!mind)
            continue;
        const character_def *character = successor(rules, mind);
        const action_def *old = mind->activity.step.action;
        const action_def *action = old ? wits_rules_action(character, old->name) : NULL;
        wits_deciding_drop_search(minds, mind);
        if (old && !action)
            wits_acting_stop(minds, mind, STOP_RELOAD, "the action was removed");
        else if (old && (action->stage_count != old->stage_count || action->argument != old->argument))
            wits_acting_stop(minds, mind, STOP_RELOAD, "its stages or its argument changed");
        if (mind->attempt.goal && !wits_rules_goal(character, mind->attempt.goal->def->name))
            wits_attempt_end(minds, mind, STOP_RELOAD, "the goal was removed");
    }
}

void wits_reloading_forget_plan(agents *minds, agent_state *mind)
{
    attempt *current = &mind->attempt;
    current->plan.count = current->wants.count = current->relied.count = 0;
    current->wants_known = false;
    current->stale = current->remake = true;
    current->keep_step = mind->activity.step.action != NULL;
    agent_wake(minds, mind, minds->wake_causes[WAKE_RELOAD]);
}

void wits_reloading_commit(agents *minds, const agent_rules *rules)
{
    for (uint32_t slot = 0; slot < minds->slots.count; slot++) {
        agent_state *mind = minds->slots.items[slot].mind;
        if (!mind)
            continue;
        const character_def *character = successor(rules, mind);
        attempt *current = &mind->attempt;
        step *running = &mind->activity.step;
        if (running->action)
            running->action = wits_rules_action(character, running->action->name);
        if (current->goal)
            current->goal = wits_rules_goal(character, current->goal->def->name);
        wits_reloading_forget_plan(minds, mind);
        /* Whatever made a step fail may be just what the designer has mended. */
        wits_attempt_lift_bars(minds, mind, true);
        wits_tables_switch(minds, mind, rules, character);
    }
    minds->rules = rules;
    facts_forget_samples(minds);
}
