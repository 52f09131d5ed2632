/* An attempt at a goal: its start and end, its plan, and the blacklist of steps that failed. */
#include "core/agent/goal_attempt.h"

#include "core/agent/claiming.h"
#include "core/agent/facts.h"
#include "core/agent/history.h"
#include "core/agent/orders.h"
#include "core/agent/parking.h"
#include "core/agent/reservations.h"

/* Beyond this many, the oldest entry is removed early. */
enum {
    MAX_BLACKLISTED = 64
};

static void clear_outcomes(agent_system *agents, agent_state *agent)
{
    if (!agent->has_outcomes)
        return;
    wits_facts_clear_outcomes(agents->rules, agent->tables.facts);
    agent->has_outcomes = false;
    facts_forget_samples(agents);
}

void wits_attempt_begin(agent_system *agents, agent_state *agent, const character_goal *goal, wits_value subject)
{
    clear_outcomes(agents, agent);
    agent->attempt.goal = goal;
    agent->attempt.subject = subject;
    agent->attempt.since = agents->scene->now;
    agent->attempt.stalls = 0;
    wits_scene_emit(agents->scene, (wits_event){.type = WITS_EVENT_GOAL,
                                                .agent = agent->id,
                                                .name = scene_name(agents->scene, goal->def->name),
                                                .subject = subject});
}

void wits_attempt_announce_stop(agent_system *agents, agent_state *agent, const goal_def *goal, wits_value subject,
                                stop_reason reason, const char *message)
{
    scene_state *scene = agents->scene;
    wits_scene_emit(scene, (wits_event){.type = WITS_EVENT_GOAL_STOP,
                                        .agent = agent->id,
                                        .name = scene_name(scene, goal->name),
                                        .subject = subject,
                                        .reason = stop_reason_name(reason),
                                        .message = message});
    if (!goal->stop.handle)
        return;
    wits_value args[] = {wits_string(stop_reason_name(reason)), subject};
    script_answer answer;
    scene->scripts.call(scene->scripts.user, &(script_call){&goal->stop, agent->id, SCRIPT_WRITES, args, 2}, &answer);
    facts_forget_samples(agents);
}

void wits_attempt_end(agent_system *agents, agent_state *agent, stop_reason reason, const char *message)
{
    attempt *current = &agent->attempt;
    const character_goal *goal = current->goal;
    if (!goal)
        return;
    wits_history_end(agents, agent, reason, message);
    wits_orders_attempt_ended(agents, agent, reason, message);
    wits_attempt_announce_stop(agents, agent, goal->def, current->subject, reason, message);
    current->goal = NULL;
    current->subject = wits_nil();
    current->plan.count = current->wants.count = current->relied.count = 0;
    current->wants_known = current->must_replan = current->keep_step = current->displaced = false;
    wits_reservations_review(agents, agent, false);
    goal_state_of(agent, goal)->cooldown_until =
        agents->scene->now + agent_duration(agents, agent, &goal->def->cooldown);
    wits_parking_discard(agent, goal->def->name, true);
    clear_outcomes(agents, agent);
    for (uint32_t i = 0; i < agent->blacklist.count; i++)
        agent->blacklist.items[i].for_attempt = false;
}

bool wits_attempt_can_adopt(agent_system *agents, agent_state *agent, const search *work, uint32_t want_count)
{
    heap *memory = agents->scene->memory;
    uint32_t count = search_step_count(work);
    if (!array_reserve(memory, &agent->attempt.plan, count) ||
        !array_reserve(memory, &agent->attempt.wants, want_count) ||
        !array_reserve(memory, &agent->attempt.relied, work->samples.count) ||
        !wits_reservations_allow(agents, agent, work))
        return false;
    /* A claim that is taken here and then not used is released at the end of the think. */
    for (uint32_t i = 0; i < count; i++) {
        step planned = search_step(work, i);
        if (step_claims(&planned, CLAIM_FOR_PLAN) && !wits_claiming_take(agents, agent, planned.argument))
            return false;
    }
    return true;
}

static void announce_plan(agent_system *agents, const agent_state *agent, const search *work)
{
    scene_state *scene = agents->scene;
    wits_table *values = wits_table_new(scene->memory);
    wits_table_add(values, "cost", wits_number(wits_plan_result(work->planner)->cost));
    wits_table *steps = wits_table_add_table(values, "steps");
    for (uint32_t i = 0; i < search_step_count(work); i++) {
        step planned = search_step(work, i);
        wits_table *row = wits_table_add_table(steps, NULL);
        wits_table_add(row, "arg", planned.argument);
        wits_table_add(row, "cost", wits_number(planned.cost));
        if (planned.metres > 0)
            wits_table_add(row, "metres", wits_number(planned.metres));
        wits_table_add(row, "name", wits_string(scene_name(scene, planned.action->name)));
    }
    wits_scene_emit(scene, (wits_event){.type = WITS_EVENT_PLAN,
                                        .agent = agent->id,
                                        .name = scene_name(scene, agent->attempt.goal->def->name),
                                        .values = values});
    wits_table_release(values);
}

bool wits_attempt_adopt(agent_system *agents, agent_state *agent, const search *work, const fact_want *wants,
                        uint32_t want_count)
{
    attempt *current = &agent->attempt;
    uint32_t first = agent->activity.step.action ? 1 : 0;
    uint32_t count = search_step_count(work) - first;
    bool changed = !current->wants_known || current->plan.count != count;
    for (uint32_t i = 0; i < count; i++) {
        step planned = search_step(work, first + i);
        changed = changed || !steps_match(&planned, &current->plan.items[i]);
        current->plan.items[i] = planned;
    }
    current->plan.count = count;
    for (current->wants.count = 0; current->wants.count < want_count; current->wants.count++)
        current->wants.items[current->wants.count] = wants[current->wants.count];
    for (current->relied.count = 0; current->relied.count < work->samples.count; current->relied.count++)
        current->relied.items[current->relied.count] = work->samples.items[current->relied.count];
    current->wants_known = true;
    current->must_replan = current->displaced = false;
    wits_reservations_review(agents, agent, true);
    if (changed)
        announce_plan(agents, agent, work);
    return changed;
}

bool wits_attempt_is_met(agent_system *agents, const agent_state *agent)
{
    for (uint32_t i = 0; i < agent->attempt.wants.count; i++)
        if (!wits_facts_hold(agents, agent, &agent->attempt.wants.items[i]))
            return false;
    return agent->attempt.wants_known;
}

static void remove_from_blacklist(agent_system *agents, agent_state *agent, uint32_t index)
{
    wits_string_release(agents->scene->memory, agent->blacklist.items[index].why);
    array_remove(&agent->blacklist, index);
}

void wits_attempt_blacklist(agent_system *agents, agent_state *agent, const step *failed, const char *why)
{
    heap *memory = agents->scene->memory;
    if (agent->blacklist.count == MAX_BLACKLISTED) {
        wits_scene_note_cut(agents->scene, failed->action->where,
                            "an agent has more than %d failed steps barred, so the oldest may be tried again early",
                            MAX_BLACKLISTED);
        remove_from_blacklist(agents, agent, 0);
    }
    if (array_reserve(memory, &agent->blacklist, agent->blacklist.count + 1))
        agent->blacklist.items[agent->blacklist.count++] =
            (blacklist_entry){failed->action->name, agent->attempt.goal != NULL, failed->argument,
                              agents->scene->now + agent_duration(agents, agent, &failed->action->retry_after),
                              wits_string_copy(memory, why)};
}

bool wits_attempt_prune_blacklist(agent_system *agents, agent_state *agent, bool all)
{
    uint32_t before = agent->blacklist.count;
    for (uint32_t i = before; i-- > 0;)
        if (all || (!agent->blacklist.items[i].for_attempt && agent->blacklist.items[i].until <= agents->scene->now))
            remove_from_blacklist(agents, agent, i);
    return agent->blacklist.count < before;
}
