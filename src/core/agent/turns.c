/* Turns: one agent is asked for his decision now. */
#include "core/agent/turns.h"

#include "core/agent/acting.h"
#include "core/agent/agents.h"

enum {
    MOST_TRIES = 8 /* plans in one turn, when each comes to nothing before it has given a command */
};

/* Whether advancing would run a stage, rather than wait or end the step. */
static bool has_stage_due(const agents *minds, const activity *doing)
{
    bool is_idle = doing->commands.count == 0 && !doing->awaited && doing->resume_at <= minds->stage->now;
    return doing->step.action && is_idle && !doing->failure &&
           (doing->again || doing->stage + 1 < doing->step.action->stage_count);
}

/* He decides before his next stage runs, or a change of mind would follow one command with its cancel and another. */
void wits_turns_take(agents *minds, agent_state *mind)
{
    activity *doing = &mind->activity;
    wits_agents_wake_the_surprised(minds);
    doing->held = has_stage_due(minds, doing);
    if (!doing->held)
        wits_acting_advance(minds, mind);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        uint64_t failures = minds->counts.failed_steps;
        wits_agents_think_now(minds, mind);
        bool resumes = doing->held;
        doing->held = false;
        if (resumes)
            wits_acting_advance(minds, mind);
        if (doing->step.action || (!resumes && minds->counts.failed_steps == failures))
            return;
    }
}

/* Nobody waits in a queue for a think that only the game can ask for; what woke him is kept. */
void wits_turns_pass(agents *minds)
{
    wits_places_begin_tick(minds->spots);
    wits_agents_wake_the_surprised(minds);
    for (uint32_t i = 0; i < minds->slots.count; i++) {
        agent_state *mind = minds->slots.items[i].mind;
        if (mind && wits_perception_is_body(minds->senses, mind->id))
            wits_agents_stop(minds, mind, STOP_INTERRUPTED, "he is dead or unconscious");
    }
    for (uint32_t i = 0; i < minds->slots.count; i++)
        minds->slots.items[i].queued = QUEUED_NOWHERE;
    minds->urgent.count = 0;
}
