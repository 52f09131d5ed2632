/* The interface for questions about agents: explanations, and searches that change nothing. Whatever here may call a
 * script needs the scene to be observing. An `out` may be NULL where only text is wanted. */
#ifndef WITS_AGENT_INSPECTION_H
#define WITS_AGENT_INSPECTION_H

#include "core/agent/agents.h"

/* ---- The rules ---- */

/* Adds `facts`, `queries` and `characters`. */
void wits_review_describe(const agent_rules *rules, const scene_state *scene, wits_table *out);
/* Adds a line, "file:line: warning: message", for each thing that would leave a character idle. `changes` is indexed by
 * fact: whether anything but an action sets it. */
void wits_review_warn(const agent_rules *rules, const scene_state *scene, const bool *changes, text *warnings);

/* Adds `file` and `line`; writes " (file:line)". */
void wits_describe_source(const scene_state *scene, source_line where, wits_table *out);
void wits_write_source(const scene_state *scene, source_line where, text *out);

/* ---- One agent ---- */

/* Whether the running action's latest move leads to within `metres` of a point. */
bool wits_agent_is_bound_for(const agent_state *agent, wits_vec3 point, double metres);

typedef struct goal_rating {
    double priority;
    double rank; /* its intent's priority, or its own */
} goal_rating;

/* How the latest think rated a goal. Unless the goal was chosen, `why`, which may be NULL, gets the reason. */
goal_rating wits_explain_goal(agent_system *agents, const agent_state *agent, const character_goal *goal, text *why);
/* What the agent is doing now, and its latest think's verdict on each goal. */
void wits_explain_present(agent_system *agents, const agent_state *agent, wits_table *out, text *words);
/* Appends each decision in the history to a list. */
void wits_explain_history(agent_system *agents, const agent_state *agent, wits_table *list);
/* Adds the character, facts, vars, tuning values, claims and blacklisted steps. It calls function facts. */
void wits_explain_state(agent_system *agents, const agent_state *agent, wits_table *out);
/* Runs the callback of this name as a think would now, if it is one of the agent's that only read. */
void wits_agent_run_again(agent_system *agents, agent_state *agent, symbol name);
/* Writes a reference as the agent knows it: for a memory, what it is and where. */
void wits_write_reference(const agent_system *agents, const agent_state *agent, wits_value reference, text *out);

/* ---- Searches ---- */

typedef struct search search;

typedef struct search_request {
    const fact_want *wants;
    uint32_t want_count;
    const action_def *must_use; /* may be NULL */
    uint32_t budget;
    bool continues;     /* it replans for the current attempt, whose outcome facts count */
    bool rolls;         /* each action's `chance` is rolled */
    wits_value subject; /* of the goal, for a `choose` that is a query; or nil */
    uint32_t batch;     /* see batches.h; 0 for none */
    bool keeps_batch;   /* it replaces the agent's plan, so it is for what is left of that plan's batch */
} search_request;

/* A goal's `batch` for this agent, or 0 if it has none. */
uint32_t wits_batch_size(const agent_system *agents, const agent_state *agent, const goal_def *goal);

/* Gives one agent other values for some facts, until wits_facts_stop_assuming. The value of each is its `low`, or its
 * `reference`. False when out of memory, with nothing to undo. */
bool wits_facts_assume(agent_system *agents, agent_state *agent, const fact_want *assumed, uint32_t count);
void wits_facts_stop_assuming(const agent_system *agents, agent_state *agent);

/* What a goal wants now: at most MAX_WANTS conditions. False if its function failed. */
bool wits_search_wants(agent_system *agents, const agent_state *agent, const goal_def *goal, wits_value subject,
                       fact_want *wants, uint32_t *count);
/* Runs a search to its end. NULL when out of memory. */
search *wits_search_run(agent_system *agents, agent_state *agent, const search_request *request);
const plan_result *wits_search_result(const search *work, plan_status *status);
/* Adds `status`, and either `cost` and `steps` or `obstacle`; writes the same to `words`. */
void wits_describe_search(const search *work, wits_table *out, text *words);
/* NULL is allowed. */
void wits_search_end(search *work);

/* Whether the agent could plan for an ordered goal now; if not, `why` gets the reason. Unlike the rest of this header
 * it is part of a tick: it spends the tick's budget, and asks the game what the plan depends on. */
bool wits_orders_rehearse(agent_system *agents, agent_state *agent, symbol goal, wits_value subject, text *why);
/* How often scripts have had to guess at the game's answers. If that has risen since, the second asks the game now, and
 * returns whether it had anything to ask. */
uint64_t wits_agents_guesses(const agent_system *agents);
bool wits_agents_settle_guesses(agent_system *agents, uint64_t since);
/* Whether the latest route that was assumed is this agent's, and still unanswered. If so, `why` says that. */
bool wits_agents_awaits_route(const agent_system *agents, wits_id agent, text *why);

/* What one step would cost in a search now. For INFINITY, `why` may get the script's reason. NaN when out of memory. */
double wits_search_price(agent_system *agents, agent_state *agent, const action_def *action, wits_value argument,
                         text *why);

/* "Why not this action?", answered by making the planner use it. Adds `verdict`, with the action's best plan or its
 * obstacle. False if the action does nothing towards the request's conditions. */
bool wits_why_not_for(agent_system *agents, agent_state *agent, const action_def *action, search_request request,
                      wits_table *out, text *words);
/* The same for each of the agent's goals that the action could serve. */
void wits_why_not_action(agent_system *agents, agent_state *agent, const action_def *action, wits_table *out,
                         text *words);
/* Runs a query as of now, and reports on every candidate. */
void wits_why_not_query(agent_system *agents, agent_state *agent, const query_def *query, wits_table *out, text *words);

#endif
