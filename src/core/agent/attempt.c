/* An attempt at a goal: its beginning and end, its plan, and the claims and bars that go with it. */
#include "core/agent/attempt.h"

#include "core/agent/facts.h"
#include "core/agent/history.h"
#include "core/agent/orders.h"

/* Past this many the oldest bar is lifted early. */
enum {
    MAX_BARS = 64
};

static void clear_outcomes(agents *minds, agent_state *mind)
{
    if (!mind->has_outcomes)
        return;
    wits_facts_clear_outcomes(minds->rules, mind->tables.facts);
    mind->has_outcomes = false;
    facts_forget_samples(minds);
}

void wits_attempt_begin(agents *minds, agent_state *mind, const character_goal *goal, wits_value subject)
{
    clear_outcomes(minds, mind);
    mind->attempt.goal = goal;
    mind->attempt.subject = subject;
    mind->attempt.since = minds->stage->now;
    mind->attempt.stalls = 0;
    wits_scene_emit(minds->stage, (wits_event){.type = WITS_EVENT_GOAL,
                                               .agent = mind->id,
                                               .name = scene_name(minds->stage, goal->def->name),
                                               .subject = subject});
}

void wits_attempt_announce_stop(agents *minds, agent_state *mind, const goal_def *goal, wits_value subject,
                                stop_reason reason, const char *message)
{
    scene *stage = minds->stage;
    wits_scene_emit(stage, (wits_event){.type = WITS_EVENT_GOAL_STOP,
                                        .agent = mind->id,
                                        .name = scene_name(stage, goal->name),
                                        .subject = subject,
                                        .reason = stop_reason_name(reason),
                                        .message = message});
    if (!goal->stop.handle)
        return;
    wits_value args[] = {wits_string(stop_reason_name(reason)), subject};
    script_answer answer;
    stage->scripts.call(stage->scripts.user, &(script_call){&goal->stop, mind->id, SCRIPT_WRITES, args, 2}, &answer);
    facts_forget_samples(minds);
}

void wits_attempt_end(agents *minds, agent_state *mind, stop_reason reason, const char *message)
{
    attempt *current = &mind->attempt;
    const character_goal *goal = current->goal;
    if (!goal)
        return;
    wits_history_end(minds, mind, reason, message);
    wits_orders_attempt_ended(minds, mind, reason, message);
    wits_attempt_announce_stop(minds, mind, goal->def, current->subject, reason, message);
    current->goal = NULL;
    current->subject = wits_nil();
    current->plan.count = current->wants.count = current->relied.count = 0;
    current->wants_known = current->remake = current->keep_step = false;
    goal_state_of(mind, goal)->cooldown_until = minds->stage->now + goal->def->cooldown;
    clear_outcomes(minds, mind);
    for (uint32_t i = 0; i < mind->bars.count; i++)
        mind->bars.items[i].for_attempt = false;
}

static bool needs_claim(const step *planned)
{
    return planned->action && planned->action->claim && planned->argument.type != WITS_NIL;
}

bool wits_attempt_can_adopt(agents *minds, agent_state *mind, const search *work, uint32_t want_count)
{
    heap *memory = minds->stage->memory;
    uint32_t count = search_step_count(work);
    if (!array_reserve(memory, &mind->attempt.plan, count) ||
        !array_reserve(memory, &mind->attempt.wants, want_count) ||
        !array_reserve(memory, &mind->attempt.relied, work->samples.count))
        return false;
    /* What is taken here and not used after all is given back at the end of the think. */
    for (uint32_t i = 0; i < count; i++) {
        step planned = search_step(work, i);
        if (!needs_claim(&planned) || wits_claims_holder(&minds->spots->claims, planned.argument) == mind->id)
            continue;
        if (!array_reserve(memory, &mind->claims, mind->claims.count + 1) ||
            !wits_places_claim(minds->spots, mind->id, planned.argument))
            return false;
        mind->claims.items[mind->claims.count++] = planned.argument;
    }
    return true;
}

static void announce_plan(agents *minds, const agent_state *mind, const search *work)
{
    scene *stage = minds->stage;
    wits_table *values = wits_table_new(stage->memory);
    wits_table_add(values, "cost", wits_number(wits_plan_result(work->planner)->cost));
    wits_table *steps = wits_table_add_table(values, "steps");
    for (uint32_t i = 0; i < search_step_count(work); i++) {
        step planned = search_step(work, i);
        wits_table *row = wits_table_add_table(steps, NULL);
        wits_table_add(row, "arg", planned.argument);
        wits_table_add(row, "cost", wits_number(planned.cost));
        wits_table_add(row, "name", wits_string(scene_name(stage, planned.action->name)));
    }
    wits_scene_emit(stage, (wits_event){.type = WITS_EVENT_PLAN,
                                        .agent = mind->id,
                                        .name = scene_name(stage, mind->attempt.goal->def->name),
                                        .values = values});
    wits_table_release(values);
}

bool wits_attempt_adopt(agents *minds, agent_state *mind, const search *work, const fact_want *wants,
                        uint32_t want_count)
{
    attempt *current = &mind->attempt;
    uint32_t first = mind->activity.step.action ? 1 : 0;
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
    current->remake = false;
    if (changed)
        announce_plan(minds, mind, work);
    return changed;
}

bool wits_attempt_is_met(agents *minds, const agent_state *mind)
{
    for (uint32_t i = 0; i < mind->attempt.wants.count; i++)
        if (!wits_facts_hold(minds, mind, &mind->attempt.wants.items[i]))
            return false;
    return mind->attempt.wants_known;
}

static bool still_needs(const agents *minds, const agent_state *mind, wits_value claimed)
{
    if (mind->activity.step.action && wits_value_equal(mind->activity.step.argument, claimed))
        return true;
    for (uint32_t i = 0; i < mind->attempt.plan.count; i++)
        if (wits_value_equal(mind->attempt.plan.items[i].argument, claimed))
            return true;
    return wits_places_is_at(minds->spots, mind->id, claimed);
}

void wits_attempt_release_claims(agents *minds, agent_state *mind, bool all)
{
    for (uint32_t i = mind->claims.count; i-- > 0;) {
        if (!all && still_needs(minds, mind, mind->claims.items[i]))
            continue;
        wits_claims_release(&minds->spots->claims, mind->claims.items[i]);
        array_remove(&mind->claims, i);
    }
}

static void lift_bar(agents *minds, agent_state *mind, uint32_t index)
{
    wits_string_release(minds->stage->memory, mind->bars.items[index].why);
    array_remove(&mind->bars, index);
}

void wits_attempt_bar(agents *minds, agent_state *mind, const step *failed, const char *why)
{
    heap *memory = minds->stage->memory;
    if (mind->bars.count == MAX_BARS)
        lift_bar(minds, mind, 0);
    if (array_reserve(memory, &mind->bars, mind->bars.count + 1))
        mind->bars.items[mind->bars.count++] =
            (bar){failed->action->name, mind->attempt.goal != NULL, failed->argument,
                  minds->stage->now + failed->action->retry_after, wits_string_copy(memory, why)};
}

bool wits_attempt_lift_bars(agents *minds, agent_state *mind, bool all)
{
    uint32_t before = mind->bars.count;
    for (uint32_t i = before; i-- > 0;)
        if (all || (!mind->bars.items[i].for_attempt && mind->bars.items[i].until <= minds->stage->now))
            lift_bar(minds, mind, i);
    return mind->bars.count < before;
}
