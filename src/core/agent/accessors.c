/* The parts of the agents' private state that the rest of the library may use. */
#include "core/agent/facts.h"
#include "core/agent/inspection.h"

void wits_agents_connect_squads(agent_system *agents, teamwork_gate teamwork)
{
    agents->teamwork = teamwork;
}

const agent_rules *wits_agents_rules(const agent_system *agents)
{
    return agents->rules;
}

const agent_counts *wits_agents_counts(const agent_system *agents)
{
    return &agents->counts;
}

agent_state *wits_agents_find(const agent_system *agents, wits_id id)
{
    return agents_find(agents, id);
}

agent_state *wits_agents_in_slot(const agent_system *agents, uint32_t slot)
{
    return slot < agents->slots.count ? agents->slots.items[slot].agent : NULL;
}

void wits_facts_forget_samples(agent_system *agents)
{
    facts_forget_samples(agents);
}

wits_id wits_agent_id(const agent_state *agent)
{
    return agent->id;
}

const character_def *wits_agent_character(const agent_state *agent)
{
    return agent->character;
}

const goal_def *wits_agent_goal(const agent_state *agent)
{
    return agent->attempt.goal ? agent->attempt.goal->def : NULL;
}

wits_value wits_agent_subject(const agent_state *agent)
{
    return agent->attempt.subject;
}

const step *wits_agent_step(const agent_state *agent, uint32_t index)
{
    if (index == 0)
        return &agent->activity.step;
    return index <= agent->attempt.plan.count ? &agent->attempt.plan.items[index - 1] : NULL;
}

wits_value wits_agent_result(const agent_state *agent)
{
    return agent->result;
}

bool wits_agent_is_paused(const agent_state *agent)
{
    return agent->paused;
}

bool wits_agent_has_resumed(const agent_state *agent)
{
    return agent->activity.resumed;
}

wits_table *wits_agent_vars(const agent_state *agent)
{
    return agent->vars;
}

random_stream *wits_agent_random(agent_state *agent)
{
    return &agent->random;
}

const agent_order *wits_agent_order(const agent_state *agent)
{
    return &agent->order;
}

tuning_view wits_agent_tuning(const agent_system *agents, const agent_state *agent)
{
    return agent_tuning_under(agents, agent, agents->rules, agent->character);
}

bool wits_agent_is_bound_for(const agent_state *agent, wits_vec3 point, double metres)
{
    return agent->activity.step.action && vec_distance(agent->activity.destination, point) <= metres;
}

bool wits_agent_is_held_up(const agent_state *agent)
{
    if (agent->woken_by || agent->pending || (agent->attempt.goal && agent->attempt.stale))
        return true;
    for (uint32_t i = 0; i < agent->character->goal_count; i++)
        if (agent->tables.goals[i].verdict >= VERDICT_MARGIN &&
            agent->tables.goals[i].verdict <= VERDICT_UNINTERRUPTIBLE)
            return true;
    return false;
}
