/* A search: runs the planner for one agent, and answers its questions from the agent's scripts and beliefs. */
#ifndef WITS_AGENT_SEARCH_H
#define WITS_AGENT_SEARCH_H

#include "core/agent/state.h"

typedef enum refusal_cause {
    REFUSED_BY_CHECK,
    REFUSED_BY_COST,
    REFUSED_BY_CHANCE,
    REFUSED_BY_CLAIM,
    REFUSED_BY_TOKEN,
    REFUSED_BY_ERROR,
    REFUSED_AS_GONE,
    REFUSED_BY_CHOOSE, /* it offered nothing, and said why */
    REFUSED_BY_RESERVATION,
    REFUSED_BY_COOLDOWN,
    REFUSAL_CAUSE_COUNT
} refusal_cause;

typedef struct refusal {
    uint32_t action;
    plan_reference argument;
    refusal_cause cause;
    const char *reason; /* reference-counted; may be NULL */
    source_line where;  /* of the `check` that refused, which may be an inherited one */
} refusal;

/* One question of the planner's, and its answer. */
typedef struct search_answer {
    uint64_t question;
    double answer;
} search_answer;

struct search {
    agent_system *agents;
    agent_state *agent;
    plan_search *planner;
    plan_status status;
    search_request request; /* its `wants` are not kept */
    uint64_t dice;          /* each action's roll is a hash of this, so it is the same for every argument */
    bool guessed;           /* a path cost was not yet known */
    bool out_of_memory;
    bool counts;                /* it may use the bound on counts; one that 1.0 saved was begun without it */
    uint32_t cut_choice;        /* an action whose `choose` gave too many results, plus one; 0 for none */
    const action_def *limited;  /* the first action that could help, but only once because of its cooldown; or NULL */
    const character_goal *goal; /* what a pending search is for */
    wits_value subject;
    ARRAY(wits_value) references; /* by plan_reference - 1 */
    ARRAY(refusal) refusals;
    ARRAY(sampled_fact) samples;
    ARRAY(plan_condition) wants;
    ARRAY(plan_step) barred;
    ARRAY(int32_t) start; /* empty while the agent's own facts are the start state */
    /* The planner's own state is never saved. A load rebuilds it by replaying these answers for `spent` expansions. */
    ARRAY(search_answer) transcript;
    uint32_t spent;
    uint32_t replayed; /* answers replayed so far */
    bool replaying;
    bool diverged; /* the replay asked a different question */
    struct search *next_spare;
};

/* Starts a search, in a workspace that wits_search_end releases. NULL when out of memory. */
search *wits_search_begin(agent_system *agents, agent_state *agent, const search_request *request);
/* Continues the search, subtracting its expansions from `*allowance`. */
plan_status wits_search_continue(search *work, uint32_t *allowance);
/* Copies the start state of a search that will outlast this think. False when out of memory. */
bool wits_search_suspend(search *work);
/* For loading. The first returns an empty workspace, or NULL. The second replays the transcript to restore the planner,
 * and is false if that does not reach the saved state. No script runs. */
search *wits_search_blank(agent_system *agents, agent_state *agent);
bool wits_search_replay(search *work, bool had_ended);
void wits_search_dispose_spares(agent_system *agents);

static inline wits_value search_reference(const search *work, plan_reference reference)
{
    return reference ? work->references.items[reference - 1] : wits_nil();
}

static inline uint32_t search_step_count(const search *work)
{
    return work->status == PLAN_FOUND ? wits_plan_result(work->planner)->step_count : 0;
}

static inline step search_step(const search *work, uint32_t index)
{
    const plan_step *found = &wits_plan_result(work->planner)->steps[index];
    return (step){&work->agent->character->actions[found->action], search_reference(work, found->argument), found->cost,
                  wits_plan_metres(work->planner, index)};
}

/* A search that fails early may never price an action. This does, if it takes no argument, to note any refusal. */
void wits_search_examine(search *work, const action_def *action);
/* Why the advisor ruled a step out, or NULL if it did not. */
const refusal *wits_search_refusal(const search *work, const action_def *action, wits_value argument);

/* Why an action's squad token is not available, in the scratch sentence; NULL if it is, or if the action needs none. */
const char *wits_tokens_objection(agent_system *agents, const agent_state *agent, const action_def *action);

#endif
