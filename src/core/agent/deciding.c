/* Deciding: one think, from ranking the goals to starting the next step.
 *
 * Goals are tried best first until one has a plan. The current goal is not dropped before its replacement has a
 * plan. */
#include "core/agent/deciding.h"

#include "core/agent/acting.h"
#include "core/agent/blame.h"
#include "core/agent/claiming.h"
#include "core/agent/facts.h"
#include "core/agent/goal_attempt.h"
#include "core/agent/history.h"
#include "core/agent/legs.h"
#include "core/agent/needs.h"
#include "core/agent/orders.h"
#include "core/agent/ranking.h"
#include "core/agent/recent.h"
#include "core/agent/reservations.h"

/* Backoff: a goal without a plan is retried after FIRST_RETRY, doubling up to LAST_RETRY. Waking the agent ends the
 * wait early, unless the search gave up, since those searches are expensive. */
#define FIRST_RETRY (MICROS_PER_SECOND / 4)
#define LAST_RETRY MICROS_PER_SECOND
#define GAVE_UP_FACTOR 8

typedef struct think {
    agent_system *agents;
    agent_state *agent;
    ranking ranks;
    uint32_t slice;
    bool woken;
    bool defended;              /* the current goal is still a candidate, so others must beat its hysteresis */
    bool planned;               /* a plan was adopted that differs from the one before */
    fact_want wants[MAX_WANTS]; /* of the goal being tried */
    uint32_t want_count;
} think;

void wits_deciding_drop_search(agent_system *agents, agent_state *agent)
{
    if (!agent->pending)
        return;
    wits_search_end(agent->pending);
    agent->pending = NULL;
    for (uint32_t i = agents->searching.count; i-- > 0;)
        if (agents->searching.items[i] == agent->id)
            array_remove(&agents->searching, i);
}

static void spend(agent_system *agents, search *work, uint32_t slice)
{
    uint32_t given = slice < agents->allowance ? slice : agents->allowance;
    uint32_t left = given;
    wits_search_continue(work, &left);
    WITS_ASSERT(left <= given);
    agents->allowance -= given - left;
    agents->counts.expansions += given - left;
}

bool wits_deciding_search_on(agent_system *agents, agent_state *agent, uint32_t slice)
{
    WITS_ASSERT(agent && agent->pending);
    facts_forget_samples(agents);
    spend(agents, agent->pending, slice);
    if (agent->pending->status == PLAN_SEARCHING)
        return false;
    agent_wake(agents, agent, agents->wake_causes[WAKE_SEARCH_ENDED]);
    return true;
}

void wits_deciding_halt(agent_system *agents, agent_state *agent, stop_reason reason, const char *message)
{
    wits_acting_stop(agents, agent, reason, message);
    wits_attempt_end(agents, agent, reason, message);
    wits_deciding_drop_search(agents, agent);
    wits_claiming_release(agents, agent, true);
    for (uint32_t i = 0; i < agent->character->goal_count; i++)
        wits_reservations_stop_saving(agent, &agent->character->goals[i]);
    wits_reservations_review(agents, agent, false);
}

/* A point that has drifted a little is still the same destination. Otherwise a walk to it would keep restarting. */
static bool same_reference(wits_value a, wits_value b)
{
    if (a.type == WITS_VECTOR && b.type == WITS_VECTOR)
        return vec_distance(a.as.vector, b.as.vector) <= DEFAULT_RADIUS / 2;
    return wits_value_equal(a, b);
}

static bool is_current_goal(const agent_state *agent, const character_goal *goal)
{
    return goal == agent->attempt.goal && same_reference(goal_subject(agent, goal), agent->attempt.subject);
}

/* Why a goal may not replace the current one, or VERDICT_UNRANKED if it may. */
static verdict hysteresis_against(const agent_system *agents, const agent_state *agent, const character_goal *goal,
                                  bool defended)
{
    const character_goal *held = agent->attempt.goal;
    if (agent->activity.step.action && !agent->activity.step.action->interruptible)
        return VERDICT_UNINTERRUPTIBLE;
    if (!defended || goal == held)
        return VERDICT_UNRANKED;
    double interrupt = agent_number(agents, agent, &goal->def->interrupt);
    double held_interrupt = agent_number(agents, agent, &held->def->interrupt);
    if (interrupt > held_interrupt)
        return VERDICT_UNRANKED;
    if (interrupt < held_interrupt)
        return VERDICT_LESSER_INTERRUPT;
    if (agents->scene->now - agent->attempt.since < agent_duration(agents, agent, &held->def->commitment))
        return VERDICT_COMMITTED;
    const goal_state *challenger = goal_state_of(agent, goal);
    const goal_state *holder = goal_state_of(agent, held);
    bool same_intent = goal->intent != NO_INTENT && goal->intent == held->intent;
    double lead = same_intent ? challenger->priority / holder->priority : challenger->rank / holder->rank;
    return lead > 1 + agent_number(agents, agent, &held->def->margin) ? VERDICT_UNRANKED : VERDICT_MARGIN;
}

bool wits_deciding_would_switch(agent_system *agents, agent_state *agent, const character_goal *goal)
{
    const goal_state *challenger = goal_state_of(agent, goal);
    const goal_state *holder = agent->attempt.goal ? goal_state_of(agent, agent->attempt.goal) : NULL;
    if (holder &&
        (challenger->rank != holder->rank ? challenger->rank < holder->rank : challenger->priority <= holder->priority))
        return false;
    return hysteresis_against(agents, agent, goal, holder != NULL) == VERDICT_UNRANKED;
}

static bool wants_are_met(think *thought, bool is_current)
{
    for (uint32_t i = 0; i < thought->want_count; i++) {
        const fact_want *want = &thought->wants[i];
        bool forgotten = !is_current && thought->agents->rules->facts[want->fact].type == FACT_OUTCOME;
        if (forgotten ? want->low > 0 : !wits_facts_hold(thought->agents, thought->agent, want))
            return false;
    }
    return true;
}

static bool wants_have_changed(const think *thought)
{
    const attempt *current = &thought->agent->attempt;
    bool same = current->wants.count == thought->want_count;
    for (uint32_t i = 0; same && i < thought->want_count; i++) {
        const fact_want *old = &current->wants.items[i];
        const fact_want *want = &thought->wants[i];
        same = old->fact == want->fact && old->low == want->low && old->high == want->high &&
               same_reference(old->reference, want->reference);
    }
    return current->wants_known && !same;
}

/* A step that has committed its effects, or has brought the agent to its destination, is allowed to finish. */
static bool step_is_finishing(const agent_system *agents, const agent_state *agent)
{
    const step *running = &agent->activity.step;
    if (!running->action)
        return false;
    bool finishing = agent->activity.committed || !running->action->interruptible;
    for (uint32_t i = 0; i < running->action->effect_count; i++) {
        const plan_effect *effect = &running->action->effects[i];
        if (effect->operation == PLAN_SET_ARGUMENT && agents->rules->facts[effect->fact].type == FACT_LOCATION)
            finishing = finishing || wits_facts_is_at(agents, agent, effect->fact, running->argument);
    }
    return finishing;
}

static bool plan_needs_review(agent_system *agents, agent_state *agent)
{
    attempt *current = &agent->attempt;
    for (uint32_t i = 0; i < current->relied.count; i++) {
        bool holds = wits_facts_sample(agents, agent, current->relied.items[i].fact);
        current->stale |= holds != current->relied.items[i].holds;
        current->relied.items[i].holds = holds;
    }
    for (uint32_t i = 0; i < current->plan.count; i++) {
        if (wits_facts_is_gone(agents, agent, current->plan.items[i].argument)) {
            current->stale = true;
            current->plan.count = 0;
        }
    }
    bool searching = agent->pending && agent->pending->goal == current->goal;
    return current->stale || searching ||
           (!agent->activity.step.action && (current->must_replan || current->plan.count == 0));
}

/* The finished search for a goal, or NULL while it is pending. */
static search *search_for(think *thought, const character_goal *goal, bool is_current)
{
    agent_system *agents = thought->agents;
    agent_state *agent = thought->agent;
    wits_value subject = goal_subject(agent, goal);
    search *work = agent->pending;
    if (work && work->goal == goal && work->request.continues == is_current && same_reference(work->subject, subject)) {
        if (work->status == PLAN_SEARCHING)
            return NULL;
        agent->pending = NULL;
        return work;
    }
    search_request request = {.wants = thought->wants,
                              .want_count = thought->want_count,
                              .budget = agents->budgets.expansions_per_plan,
                              .continues = is_current,
                              .rolls = true,
                              .subject = subject,
                              .batch = wits_batch_size(agents, agent, goal->def),
                              .keeps_batch = is_current};
    if (!(work = wits_search_begin(agents, agent, &request)))
        return NULL;
    if (is_current)
        agent->attempt.stale = false;
    agents->counts.searches++;
    spend(agents, work, thought->slice);
    if (work->status != PLAN_SEARCHING)
        return work;
    wits_deciding_drop_search(agents, agent);
    work->goal = goal;
    if (wits_search_suspend(work) && array_push(agents->scene->memory, &agents->searching, agent->id))
        agent->pending = work;
    else
        wits_search_end(work);
    return NULL;
}

/* A plan made with guessed path costs or raycasts is postponed by a tick if the game's immediate answers differ. Each
 * answer may lead to another query, so this can repeat a few times. So is a plan that assumes a route which the game
 * has yet to confirm. */
static bool should_postpone(agent_system *agents, agent_state *agent, const search *work)
{
    if (!work->guessed || agent->postponements >= MAX_POSTPONEMENTS)
        return false;
    wits_places_ask_game(agents->places);
    bool again = wits_places_contradicted(agents->places, agent->id) ||
                 wits_paths_awaits_route(&agents->places->paths, agent->id);
    agent->postponements += again;
    return again;
}

static void postpone_plan(agent_system *agents, agent_state *agent, bool is_current)
{
    agent->attempt.stale |= is_current;
    agent_wake(agents, agent, agents->wake_causes[WAKE_PATH_COST]);
}

static void note_no_plan(think *thought, const character_goal *goal, const search *work)
{
    agent_system *agents = thought->agents;
    goal_state *state = goal_state_of(thought->agent, goal);
    micros wait = state->failures < 2 ? FIRST_RETRY << state->failures : LAST_RETRY;
    state->retry_at = agents->scene->now + (work->status == PLAN_GAVE_UP ? wait * GAVE_UP_FACTOR : wait);
    state->verdict = VERDICT_NO_PLAN;
    wits_obstacle_replace(agents->scene->memory, &state->obstacle, wits_blame_search(work));
    /* The current goal's stop is announced when it is dropped. Any other goal's is announced once per run of
     * failures. */
    if (state->failures++ == 0 && goal != thought->agent->attempt.goal)
        wits_attempt_announce_stop(agents, thought->agent, goal->def, goal_subject(thought->agent, goal), STOP_NO_PLAN,
                                   state->obstacle ? state->obstacle->text : NULL);
}

static bool is_backing_off(const think *thought, const goal_state *state)
{
    if (state->failures == 0)
        return false;
    bool gave_up = state->obstacle && state->obstacle->kind == OBSTACLE_GAVE_UP;
    const search *pending = thought->agent->pending;
    if (pending)
        return state != goal_state_of(thought->agent, pending->goal);
    return thought->agents->scene->now < state->retry_at && (gave_up || !thought->woken);
}

/* Ends the current attempt, for the reason that its verdict gives. `winner` may be NULL. */
static void drop_attempt(agent_system *agents, agent_state *agent, const character_goal *winner, bool stop_step)
{
    const character_goal *held = agent->attempt.goal;
    const goal_state *state = held ? goal_state_of(agent, held) : NULL;
    stop_reason reason = STOP_INTERRUPTED;
    text why = {.memory = agents->scene->memory};
    if (held && state->verdict == VERDICT_MET) {
        reason = STOP_DONE;
        wits_text_add(&why, "the goal is met");
    } else if (held && (state->verdict == VERDICT_NO_PLAN || state->verdict == VERDICT_ERROR)) {
        reason = state->verdict == VERDICT_ERROR ? STOP_ERROR : STOP_NO_PLAN;
        wits_text_add(&why, "%s", state->obstacle ? state->obstacle->text : "there is no plan");
    } else if (held && held == winner) {
        wits_text_add(&why, "the goal has a new subject");
    } else if (winner && (!held || state->priority > 0)) {
        wits_text_add(&why, "%s took over", scene_name(agents->scene, winner->def->name));
    } else {
        wits_text_add(&why, "the goal no longer matters");
    }
    wits_history_end(agents, agent, reason, text_string(&why));
    if (stop_step)
        wits_acting_stop(agents, agent, STOP_INTERRUPTED, text_string(&why));
    wits_attempt_end(agents, agent, reason, text_string(&why));
    wits_text_dispose(&why);
}

static bool starts_with_running_step(const agent_state *agent, const search *work)
{
    step first = search_step(work, 0);
    return !agent->activity.committed && steps_match(&first, &agent->activity.step);
}

static void adopt(think *thought, const character_goal *goal, const search *work, bool is_current)
{
    agent_system *agents = thought->agents;
    agent_state *agent = thought->agent;
    goal_state *state = goal_state_of(agent, goal);
    /* A step without an argument may depend on the subject, so it can continue only within its own attempt. */
    bool carried = starts_with_running_step(agent, work) && (is_current || agent->activity.step.action->argument);
    state->verdict = VERDICT_CHOSEN;
    state->failures = 0;
    if (!is_current) {
        drop_attempt(agents, agent, goal, !carried);
        agent->attempt.stale = false;
        wits_attempt_begin(agents, agent, goal, goal_subject(agent, goal));
    } else if (!carried) {
        wits_acting_stop(agents, agent, STOP_INTERRUPTED, "there is a better plan");
    }
    thought->planned = wits_attempt_adopt(agents, agent, work, thought->wants, thought->want_count);
}

/* Preconditions (`requires` and `check`) need hold only when a step starts, so the planner cannot judge a running step
 * whose preconditions no longer hold. Such a step continues, as does one that has no replacement. */
static bool step_stands(agent_system *agents, const agent_state *agent, const search *work)
{
    const step *running = &agent->activity.step;
    if (!running->action || (search_step_count(work) > 0 && starts_with_running_step(agent, work)))
        return false;
    const refusal *refused = wits_search_refusal(work, running->action, running->argument);
    return search_step_count(work) == 0 || agent->attempt.keep_step ||
           (refused && refused->cause == REFUSED_BY_CHECK) ||
           wits_facts_first_unmet(agents, agent, running->action->requirements, running->argument);
}

/* Plans for a goal, and sets its verdict. With `may_stand`, the running step may continue even if the new plan lacks
 * it. */
static void plan_for(think *thought, const character_goal *goal, bool is_current, bool may_stand)
{
    agent_system *agents = thought->agents;
    agent_state *agent = thought->agent;
    goal_state *state = goal_state_of(agent, goal);
    const search *pending = agent->pending;
    search *work = search_for(thought, goal, is_current);
    state->verdict = VERDICT_SEARCHING;
    if (is_current)
        agent->attempt.must_replan = true;
    if (!work)
        return;
    if (may_stand && step_stands(agents, agent, work)) {
        state->verdict = VERDICT_CHOSEN;
    } else if (may_stand && wits_legs_are_awaited(work) && !starts_with_running_step(agent, work)) {
        /* Otherwise the agent would turn toward each guess in turn. */
        state->verdict = VERDICT_CHOSEN;
        agent->attempt.stale = true;
    } else if (should_postpone(agents, agent, work) ||
               (search_step_count(work) > 0 && !wits_attempt_can_adopt(agents, agent, work, thought->want_count))) {
        postpone_plan(agents, agent, is_current);
    } else if (work->status != PLAN_FOUND) {
        note_no_plan(thought, goal, work);
    } else if (search_step_count(work) == 0) {
        state->verdict = VERDICT_MET;
    } else {
        adopt(thought, goal, work, is_current);
        /* An answer may have come during the search, while there was no attempt for it to make stale. */
        agent->attempt.stale |= !is_current && work == pending && wits_legs_were_guessed(work);
    }
    wits_search_end(work);
}

static void try_current_goal(think *thought, const character_goal *goal)
{
    agent_system *agents = thought->agents;
    agent_state *agent = thought->agent;
    goal_state *state = goal_state_of(agent, goal);
    bool changed = wants_have_changed(thought);
    bool locked = agent->activity.step.action && !agent->activity.step.action->interruptible;
    state->verdict = VERDICT_CHOSEN;
    if (locked || (!changed && step_is_finishing(agents, agent)))
        return;
    if (wants_are_met(thought, true))
        state->verdict = VERDICT_MET;
    else if (plan_needs_review(agents, agent) || changed)
        plan_for(thought, goal, true, !changed && !agent->attempt.displaced);
}

static void try_goal(think *thought, const character_goal *goal)
{
    agent_state *agent = thought->agent;
    goal_state *state = goal_state_of(agent, goal);
    bool is_current = is_current_goal(agent, goal);
    if (!is_current && (state->verdict = (uint8_t)hysteresis_against(thought->agents, agent, goal,
                                                                     thought->defended)) != VERDICT_UNRANKED)
        return;
    if (order_binds_to(&agent->order, goal) && !order_is_open(&agent->order)) {
        state->verdict = VERDICT_MET;
        return;
    }
    if (!wits_search_wants(thought->agents, agent, goal->def, goal_subject(agent, goal), thought->wants,
                           &thought->want_count))
        wits_ranking_blame_script(thought->agents, state);
    else if (is_current)
        try_current_goal(thought, goal);
    else if (wants_are_met(thought, false))
        state->verdict = VERDICT_MET;
    else if (is_backing_off(thought, state))
        state->verdict = VERDICT_NO_PLAN;
    else
        plan_for(thought, goal, false, false);
}

static bool is_open(verdict given)
{
    return given == VERDICT_UNRANKED || (given >= VERDICT_MARGIN && given <= VERDICT_LESSER_INTERRUPT);
}

/* Tries the goals that are still open, best first. Returns the one that is chosen or still being searched for. */
static const character_goal *choose(think *thought)
{
    agent_system *agents = thought->agents;
    agent_state *agent = thought->agent;
    const character_goal *goal;
    for (uint32_t place = 0; (goal = wits_ranking_at(&thought->ranks, place)); place++) {
        const goal_state *state = goal_state_of(agent, goal);
        if (!is_open(state->verdict))
            continue;
        try_goal(thought, goal);
        if (state->verdict == VERDICT_CHOSEN || state->verdict == VERDICT_SEARCHING)
            return goal;
        if (state->verdict == VERDICT_MET)
            wits_reservations_stop_saving(agent, goal);
        if (state->verdict == VERDICT_MET && order_binds_to(&agent->order, goal))
            return NULL;
        /* A step that survived a reload has met its goal, which may be chosen again, so lower goals wait one tick. */
        if (goal == agent->attempt.goal && state->verdict == VERDICT_MET && !agent->attempt.wants_known) {
            agent_wake(agents, agent, agents->wake_causes[WAKE_STEP_ENDED]);
            return NULL;
        }
        if (goal == agent->attempt.goal && thought->defended) {
            /* The goals that its hysteresis held back are tried again. */
            thought->defended = false;
            return choose(thought);
        }
    }
    return NULL;
}

/* Drops the current goal if it is no longer a candidate, and sets the verdict of each goal that was not reached. */
static void conclude(think *thought, const character_goal *winner)
{
    agent_system *agents = thought->agents;
    agent_state *agent = thought->agent;
    bool searching = winner && goal_state_of(agent, winner)->verdict == VERDICT_SEARCHING;
    bool locked = agent->activity.step.action && !agent->activity.step.action->interruptible;
    if ((!winner || (searching && !thought->defended)) && !locked &&
        (agent->attempt.goal || agent->activity.step.action))
        drop_attempt(agents, agent, NULL, true);
    if (!searching)
        wits_deciding_drop_search(agents, agent);
    for (uint32_t place = 0; place < agents->order.count; place++) {
        uint32_t i = agents->order.items[place];
        if (agent->tables.goals[i].verdict == VERDICT_UNRANKED)
            agent->tables.goals[i].verdict =
                &agent->character->goals[i] == agent->attempt.goal ? VERDICT_CHOSEN : VERDICT_OUTRANKED;
    }
}

void wits_deciding_think(agent_system *agents, agent_state *agent, uint32_t slice)
{
    WITS_ASSERT(!agents->scene->observing);
    think thought;
    thought.agents = agents;
    thought.agent = agent;
    thought.slice = slice;
    thought.planned = false;
    wits_needs_catch_up(agents, agent);
    wits_cooldowns_expire(agents, agent);
    /* A think that only resumes a postponed plan does not end the backoff of goals that have just failed. */
    thought.woken =
        wits_attempt_prune_blacklist(agents, agent, false) || (agent->woken_by && agent->postponements == 0);
    agent->last_woken_by = agent->woken_by;
    agent->last_think = agents->scene->now;
    agent->woken_by = 0;
    agents->counts.thinks++;
    facts_forget_samples(agents);
    wits_facts_drop_removed(agents, agent);
    wits_acting_update(agents, agent);

    wits_ranking_rank(&thought.ranks, agents, agent);
    const character_goal *held = agent->attempt.goal;
    thought.defended = held && goal_state_of(agent, held)->verdict == VERDICT_UNRANKED;
    uint8_t postponements = agent->postponements;
    WITS_ASSERT(postponements <= MAX_POSTPONEMENTS);
    const character_goal *winner = choose(&thought);
    if (agent->postponements == postponements)
        agent->postponements = 0;
    conclude(&thought, winner);
    wits_orders_review(agents, agent);
    if (!winner || goal_state_of(agent, winner)->verdict != VERDICT_SEARCHING)
        wits_history_record(agents, agent, thought.planned);

    /* While a better goal's plan is postponed, the old plan's next step is not started, since it might be
     * uninterruptible. */
    if (!winner || winner == agent->attempt.goal || agent->pending)
        wits_acting_start(agents, agent);
    wits_claiming_release(agents, agent, false);
    wits_reservations_review(agents, agent, false);
    wits_cooldowns_schedule(agents, agent);
}
