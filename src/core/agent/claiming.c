/* An agent's claims, and waiting in a queue for one. */
#include "core/agent/claiming.h"

/* An agent in a queue looks for a better plan when it arrives and then this often, since another place may be free. */
#define QUEUE_REVIEW_INTERVAL (2 * MICROS_PER_SECOND)

enum {
    MAX_NAMED_HOLDERS = 8, /* in a message */
    SWITCH_PENALTY = 2 /* agents that count as ahead at any other place than the one that the agent is heading for */
};

bool wits_claiming_take(agent_system *agents, agent_state *agent, wits_value reference)
{
    if (wits_claims_find(&agents->places->claims, reference, agent->id))
        return true;
    if (!array_reserve(agents->scene->memory, &agent->claims, agent->claims.count + 1) ||
        !wits_places_claim(agents->places, agent->id, reference))
        return false;
    agent->claims.items[agent->claims.count++] = reference;
    return true;
}

/* Whether the agent is on its way to use this action, but at another place. */
static bool is_heading_elsewhere(const agent_state *agent, const step *visit)
{
    if (!agent->activity.step.action || steps_match(&agent->activity.step, visit))
        return false;
    bool is_planned = false;
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++) {
        if (steps_match(&agent->attempt.plan.items[i], visit))
            return false;
        is_planned |= agent->attempt.plan.items[i].action == visit->action;
    }
    return is_planned;
}

uint32_t wits_claiming_ahead(const agent_system *agents, const agent_state *agent, const step *visit, bool is_replan)
{
    return wits_places_ahead(agents->places, agent->id, visit->argument) +
           (is_replan && is_heading_elsewhere(agent, visit) ? SWITCH_PENALTY : 0);
}

/* Wakes the agents in the queue that the free slots are for. */
static void call_next(agent_system *agents, wits_value reference)
{
    const claims *all = &agents->places->claims;
    if (all->waiters.count == 0)
        return;
    uint32_t taken = wits_claims_count(all, reference);
    uint32_t capacity = wits_places_capacity(agents->places, reference);
    for (const waiter *next = NULL; taken < capacity && (next = wits_claims_next_waiter(all, reference, next));
         taken++) {
        agent_state *agent = agents_find(agents, next->agent);
        if (agent)
            agent_wake(agents, agent, agents->wake_causes[WAKE_PLACE_FREE]);
    }
}

static void release(agent_system *agents, agent_state *agent, uint32_t index)
{
    wits_value reference = agent->claims.items[index];
    wits_claims_release(&agents->places->claims, reference, agent->id);
    array_remove(&agent->claims, index);
    call_next(agents, reference);
}

static void leave_queue(agent_system *agents, const waiter *leaving)
{
    claims *all = &agents->places->claims;
    wits_value reference = leaving->reference;
    array_remove(&all->waiters, (size_t)(leaving - all->waiters.items));
    call_next(agents, reference);
}

bool wits_claiming_begin_step(agent_system *agents, agent_state *agent, const step *next)
{
    claims *all = &agents->places->claims;
    micros now = agents->scene->now;
    bool needs_slot = step_claims(next, CLAIM_FOR_STEP);
    bool may_start = !needs_slot || wits_claiming_take(agents, agent, next->argument);
    waiter *waiting = all->waiters.count > 0 ? wits_claims_waiter(all, agent->id) : NULL;
    if (waiting && (may_start || !wits_value_equal(waiting->reference, next->argument))) {
        leave_queue(agents, waiting);
        waiting = NULL;
    }
    agent->activity.holds_slot = needs_slot && may_start;
    if (may_start || (waiting && now < waiting->review_at))
        return may_start;
    agent->attempt.stale = true;
    if (waiting)
        waiting->review_at = now + QUEUE_REVIEW_INTERVAL;
    else
        (void)array_push(agents->scene->memory, &all->waiters,
                         ((waiter){agent->id, next->argument, now + QUEUE_REVIEW_INTERVAL, false}));
    return false;
}

/* A reload may have changed the action's `claim` since the step started, in either direction. */
void wits_claiming_end_step(agent_system *agents, agent_state *agent)
{
    const step *ended = &agent->activity.step;
    if (!agent->activity.holds_slot && !step_claims(ended, CLAIM_FOR_STEP))
        return;
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++) {
        const step *later = &agent->attempt.plan.items[i];
        if (step_claims(later, CLAIM_FOR_PLAN) && wits_value_equal(later->argument, ended->argument))
            return;
    }
    for (uint32_t i = agent->claims.count; i-- > 0;)
        if (wits_value_equal(agent->claims.items[i], ended->argument))
            release(agents, agent, i);
}

void wits_claiming_pause(agent_system *agents, const agent_state *agent)
{
    waiter *waiting = wits_claims_waiter(&agents->places->claims, agent->id);
    if (!waiting)
        return;
    waiting->is_paused = agent->paused;
    call_next(agents, waiting->reference);
}

bool wits_claiming_is_deadlocked(const agent_system *agents, const agent_state *agent, wits_value awaited)
{
    const claims *all = &agents->places->claims;
    bool blocks = false;
    for (uint32_t i = 0; i < agent->claims.count; i++)
        blocks |= wits_claims_next_waiter(all, agent->claims.items[i], NULL) != NULL;
    if (!blocks || wits_claims_count(all, awaited) < wits_places_capacity(agents->places, awaited))
        return false;
    for (const pin *claim = wits_claims_first(all, awaited); claim; claim = claims_next(all, claim))
        if (!wits_claims_waiter(all, claim->agent))
            return false;
    return true;
}

static bool still_needs(const agent_system *agents, const agent_state *agent, wits_value claimed)
{
    if (agent->activity.step.action && wits_value_equal(agent->activity.step.argument, claimed))
        return true;
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++)
        if (wits_value_equal(agent->attempt.plan.items[i].argument, claimed))
            return true;
    return wits_places_is_at(agents->places, agent->id, claimed);
}

/* An agent keeps its position while it plans again, as it does after a reload. */
static bool still_waits(const agent_state *agent, wits_value reference)
{
    const attempt *current = &agent->attempt;
    return current->goal &&
           (current->must_replan || (current->plan.count > 0 && step_claims(&current->plan.items[0], CLAIM_FOR_STEP) &&
                                     wits_value_equal(current->plan.items[0].argument, reference)));
}

void wits_claiming_release(agent_system *agents, agent_state *agent, bool all)
{
    const claims *board = &agents->places->claims;
    const waiter *waiting = board->waiters.count > 0 ? wits_claims_waiter(board, agent->id) : NULL;
    if (waiting && (all || !still_waits(agent, waiting->reference)))
        leave_queue(agents, waiting);
    for (uint32_t i = agent->claims.count; i-- > 0;)
        if (all || !still_needs(agents, agent, agent->claims.items[i]))
            release(agents, agent, i);
}

void wits_claiming_write_holders(const agent_system *agents, wits_value reference, text *out)
{
    const claims *all = &agents->places->claims;
    uint32_t count = wits_claims_count(all, reference);
    uint32_t named = 0;
    for (const pin *claim = wits_claims_first(all, reference); claim && named < MAX_NAMED_HOLDERS;
         claim = claims_next(all, claim), named++) {
        if (named > 0)
            wits_text_add(out, "%s", named + 1 == count ? " and " : ", ");
        wits_scene_write_value(agents->scene, wits_reference(claim->agent), out);
    }
    if (named < count)
        wits_text_add(out, " and %u more", (unsigned)(count - named));
}

bool wits_claiming_explain(const agent_system *agents, const agent_state *agent, wits_table *out, text *words)
{
    const claims *all = &agents->places->claims;
    const waiter *waiting = wits_claims_waiter(all, agent->id);
    if (!waiting)
        return false;
    uint32_t position = wits_claims_queued_before(all, waiting->reference, agent->id) + 1;
    wits_table *queue = wits_table_add_table(out, "queue");
    wits_table_add(queue, "place", waiting->reference);
    wits_table_add(queue, "position", wits_integer(position));
    wits_text_add(words, " is waiting for its turn at ");
    wits_scene_write_value(agents->scene, waiting->reference, words);
    if (agent->attempt.plan.count > 0)
        wits_text_add(words, " to %s", scene_name(agents->scene, agent->attempt.plan.items[0].action->name));
    wits_text_add(words, ": it is number %u in the queue", (unsigned)position);
    if (wits_claims_first(all, waiting->reference)) {
        wits_text_add(words, ", and the place is claimed by ");
        wits_claiming_write_holders(agents, waiting->reference, words);
    }
    return true;
}
