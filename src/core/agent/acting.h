/* Acting: running the steps of a plan, stage by stage, through commands to the game. */
#ifndef WITS_AGENT_ACTING_H
#define WITS_AGENT_ACTING_H

#include "core/agent/state.h"

enum {
    MAX_COMMANDS = 16 /* unanswered, of one agent */
};

/* Starts the next step, and carries on through any that take no time. */
void wits_acting_start(agent_system *agents, agent_state *agent);
/* Deals with answered commands and timers that have run out. A step that ends wakes the agent. */
void wits_acting_advance(agent_system *agents, agent_state *agent);
/* On every think: sees that the running step can go on, and calls its `update`. */
void wits_acting_tend(agent_system *agents, agent_state *agent);
/* Ends the running step from outside, if there is one, and the rest of the plan with it. */
void wits_acting_stop(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);
/* For just before an object is removed: fails the steps that need it, while their `stop` can still read it. */
void wits_acting_lose(agent_system *agents, const object *leaving);

/* For the running step's callbacks. `order` has a command's type and fields; a move replaces any other. */
wits_status wits_acting_command(agent_system *agents, agent_state *agent, wits_event order);
void wits_acting_wait(agent_system *agents, agent_state *agent, micros duration);
void wits_acting_await(agent_system *agents, agent_state *agent, symbol signal, micros timeout);
void wits_acting_commit(agent_system *agents, agent_state *agent);

/* For the game. */
wits_status wits_acting_finish(agent_system *agents, wits_id finished, bool succeeded, wits_value result);
void wits_acting_signal(agent_system *agents, agent_state *agent, symbol signal, const wits_table *values);

#endif
