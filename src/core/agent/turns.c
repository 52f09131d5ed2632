/* Turn-based play: one agent decides when the game asks it to. */
#include "core/agent/acting.h"

enum {
    MOST_TRIES = 8 /* plans in one turn, when each fails before it gives a command */
};

/* Whether advancing would run a stage, rather than wait or end the step. */
static bool has_stage_due(const agent_system *agents, const activity *doing)
{
    bool is_idle = doing->commands.count == 0 && !doing->awaited && doing->resume_at <= agents->scene->now;
    return doing->step.action && is_idle && !doing->failure &&
           (doing->again || doing->stage + 1 < doing->step.action->stage_count);
}

/* The agent decides before its next stage runs. Otherwise a new plan would cancel a command that was just given. */
void wits_turns_take(agent_system *agents, agent_state *agent)
{
    activity *doing = &agent->activity;
    wits_agents_wake_contradicted(agents);
    doing->held = has_stage_due(agents, doing);
    if (!doing->held)
        wits_acting_advance(agents, agent);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        uint64_t failures = agents->counts.failed_steps;
        wits_agents_think_now(agents, agent);
        bool resumes = doing->held;
        doing->held = false;
        if (resumes)
            wits_acting_advance(agents, agent);
        if (doing->step.action || (!resumes && agents->counts.failed_steps == failures))
            return;
    }
    wits_scene_note_cut(agents->scene, agent->character->where,
                        "%d plans in one turn failed before they gave a command, so the turn ended", MOST_TRIES);
}

/* Only the game starts a think, so the queues are emptied. Each agent's `woken_by` is kept. */
void wits_turns_pass(agent_system *agents)
{
    wits_places_begin_tick(agents->places);
    wits_agents_wake_contradicted(agents);
    for (uint32_t i = 0; i < agents->slots.count; i++) {
        agent_state *agent = agents->slots.items[i].agent;
        if (agent && wits_perception_is_body(agents->senses, agent->id))
            wits_agents_stop(agents, agent, STOP_INTERRUPTED, "the agent is dead or unconscious");
    }
    for (uint32_t i = 0; i < agents->slots.count; i++)
        agents->slots.items[i].queued = QUEUED_NOWHERE;
    agents->urgent.count = 0;
}
