/* Legs: the walks of a plan, for actions that have a `distance_cost`. */
#include "core/agent/legs.h"

#include "core/agent/transcript.h"
#include "core/places/queries.h"

/* A transcript records these as questions about the costs of actions that no character can have. */
enum {
    HELD_LEG = PLAN_MAX_ACTIONS,
    ASKED_LEG,
    FIRST_RATE
};

double wits_legs_rate(void *user, uint32_t action)
{
    search *work = user;
    uint64_t asked = transcript_question(ASKED_COST, FIRST_RATE + action, 0);
    if (work->replaying)
        return wits_transcript_recall(work, asked, 0, MAX_COST);
    const tunable *rate = &work->agent->character->actions[action].distance_cost;
    return transcript_note(work, asked, fmin(agent_number(work->agents, work->agent, rate), MAX_COST));
}

/* The place that a tool's question has put the agent at, or nil. */
static wits_value assumed_place(const agent_system *agents, const agent_state *agent)
{
    for (uint32_t i = 0; agent->tables.facts == agents->assumed_facts.items && i < agents->rules->fact_count; i++)
        if (agents->rules->facts[i].type == FACT_LOCATION && agent->tables.facts[i])
            return agent->tables.references[agents->rules->facts[i].reference_slot];
    return wits_nil();
}

/* Whether the agent may stand where a planned walk starts. The test spares most searches a look for that place. */
static bool is_between_walks(const agent_state *agent)
{
    if (!agent->activity.step.action || agent->attempt.keep_step)
        return agent->attempt.goal != NULL;
    for (uint32_t i = 0; i < agent->attempt.plan.count; i++)
        if (agent->attempt.plan.items[i].metres > 0)
            return true;
    return false;
}

/* `from` is nil for where the agent is. False if the agent does not know where `to` is. */
static bool locate_leg(const search *work, wits_value from, wits_value to, path_leg *leg)
{
    const agent_system *agents = work->agents;
    from = from.type == WITS_NIL ? assumed_place(agents, work->agent) : from;
    leg->is_first = !wits_places_locate(agents->places, work->agent->id, from, &leg->from);
    leg->has_origin =
        leg->is_first && is_between_walks(work->agent) &&
        wits_places_locate(agents->places, work->agent->id,
                           value_from_id(wits_places_current(agents->places, work->agent->id)), &leg->origin);
    if (leg->is_first)
        leg->from = agent_body(agents, work->agent)->position;
    return wits_places_locate(agents->places, work->agent->id, to, &leg->to);
}

double wits_legs_metres(void *user, plan_reference from, plan_reference to, bool asks)
{
    search *work = user;
    uint64_t asked = transcript_question(ASKED_COST, asks ? ASKED_LEG : HELD_LEG, to) ^ (uint64_t)from << 48;
    if (work->replaying)
        return wits_transcript_recall(work, asked, 0, INFINITY);
    path_costs *paths = &work->agents->places->paths;
    path_leg leg;
    double metres = INFINITY;
    if (locate_leg(work, search_reference(work, from), search_reference(work, to), &leg))
        metres =
            asks ? wits_paths_ask_leg(paths, work->agent->id, &leg) : wits_paths_held_leg(paths, work->agent->id, &leg);
    return transcript_note(work, asked, capped_cost(metres));
}

static bool has_no_route(const search *work, const step *running)
{
    path_leg leg;
    return running->action->walks && (!locate_leg(work, wits_nil(), running->argument, &leg) ||
                                      isinf(wits_paths_held_leg(&work->agents->places->paths, work->agent->id, &leg)));
}

bool wits_legs_are_awaited(const search *work)
{
    const step *running = &work->agent->activity.step;
    if (!work->guessed || !running->action)
        return false;
    wits_value from = wits_nil();
    for (uint32_t i = 0; i < search_step_count(work); i++) {
        step planned = search_step(work, i);
        path_leg leg;
        if (planned.metres > 0 && locate_leg(work, from, planned.argument, &leg) &&
            wits_paths_awaits_leg(&work->agents->places->paths, work->agent->id, &leg))
            return !has_no_route(work, running);
        from = action_moves(work->agents->rules, planned.action) ? planned.argument : from;
    }
    return false;
}

bool wits_legs_were_guessed(const search *work)
{
    for (uint32_t i = 0; work->guessed && i < search_step_count(work); i++)
        if (search_step(work, i).metres > 0)
            return true;
    return false;
}
