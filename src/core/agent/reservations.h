/* Reservations: the part of a shared count that each plan is going to withdraw.
 *
 * The reservations in a pool never add up to more than its count holds above its minimum. */
#ifndef WITS_AGENT_RESERVATIONS_H
#define WITS_AGENT_RESERVATIONS_H

#include "core/agent/state.h"

typedef struct reservation {
    wits_id agent;
    int32_t amount; /* above zero */
} reservation;

/* One shared fact of one team, or of the world. It refers to the fact by name, so it survives a reload. */
typedef struct fact_pool {
    carried_value value; /* its name is always set */
    bool has_value;      /* until then, the fact has its starting value */
    fact_scope scope;
    symbol team;                     /* 0 for the world, and for the agents that have no team */
    ARRAY(reservation) reservations; /* oldest first */
    int64_t reserved;                /* their sum */
    ARRAY(wits_id) served;           /* the agents that have ever reserved here, least recent first */
} fact_pool;

static inline uint64_t pool_key(symbol name, fact_scope scope, symbol team)
{
    return (uint64_t)name << 32 | (scope == SCOPE_TEAM ? team : UINT32_MAX);
}

/* NULL if it has not been made. */
static inline fact_pool *pool_for(const agent_system *agents, const fact_def *fact, symbol team)
{
    uint64_t index = wits_map_get(&agents->pool_index, pool_key(fact->name, fact->scope, team));
    return index ? &agents->pools.items[index - 1] : NULL;
}

/* An agent's pools always exist. */
static inline fact_pool *pool_of(const agent_system *agents, const agent_state *agent, const fact_def *fact)
{
    uint64_t index =
        wits_map_get(&agents->pool_index, pool_key(fact->name, fact->scope, agent_body(agents, agent)->team));
    WITS_ASSERT(index);
    return &agents->pools.items[index - 1];
}

static inline bool pool_includes(const agent_system *agents, const fact_pool *pool, const agent_state *agent)
{
    return pool->scope == SCOPE_WORLD || agent_body(agents, agent)->team == pool->team;
}

/* NULL if the agent has none. */
static inline reservation *pool_reservation(const fact_pool *pool, wits_id agent)
{
    for (uint32_t i = 0; i < pool->reservations.count; i++)
        if (pool->reservations.items[i].agent == agent)
            return &pool->reservations.items[i];
    return NULL;
}

/* ---- Planning ---- */

/* Takes what others have reserved out of a copy of the agent's facts. */
void wits_reservations_subtract(const agent_system *agents, const agent_state *agent, int32_t *facts);
/* Whether the action requires a count to be lower than it is, which only seems so without others' reservations. */
bool wits_reservations_mislead(const agent_system *agents, const agent_state *agent, const action_def *action);
/* Whether enough is still free for the plan that a search found. */
bool wits_reservations_allow(const agent_system *agents, const agent_state *agent, const search *work);

/* ---- Keeping them up to date ---- */

/* Reserves what the agent's remaining steps need and what it is saving up, and releases the rest. If too little is
 * free, the agent is displaced: it has to plan again. A new plan that needs more than the old one counts as the newest.
 */
void wits_reservations_review(agent_system *agents, agent_state *agent, bool is_new_plan);
/* The same after the rules have changed, if the steps need more than is reserved. */
void wits_reservations_catch_up(agent_system *agents, agent_state *agent);
/* The next review releases what the agent has saved up for this goal. */
void wits_reservations_stop_saving(agent_state *agent, const character_goal *goal);
/* Releases what the agent holds of its team's counts. */
void wits_reservations_leave_team(agent_system *agents, agent_state *agent);
/* The agent's step has withdrawn this much. */
void wits_reservations_spend(agent_system *agents, fact_pool *pool, const agent_state *agent, int32_t amount);
/* Displaces the newest plans until the rest fit in the count. */
void wits_reservations_fit(agent_system *agents, fact_pool *pool, const fact_def *fact, int32_t count);
/* Has those who share the pool look for better plans, except `actor`, which may be NULL. */
void wits_reservations_announce(agent_system *agents, const fact_pool *pool, const agent_state *actor, bool wakes_all);
/* For a displaced agent: why its running step can no longer withdraw, in the scratch sentence; or NULL. */
const char *wits_reservations_shortfall(agent_system *agents, const agent_state *agent);

/* ---- Explaining ---- */

/* Adds a clause on each count that the search could have used, and that others have reserved from. */
void wits_reservations_blame(const search *work, text *out);
/* Adds `shared`, with each shared fact's scope and reservations. */
void wits_reservations_describe(const agent_system *agents, const agent_state *agent, wits_table *out);

#endif
