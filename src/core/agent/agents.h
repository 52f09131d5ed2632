/* Agents: adding and removing them, and giving each his turn to think and act within the tick's budgets. */
#ifndef WITS_AGENT_AGENTS_H
#define WITS_AGENT_AGENTS_H

#include "core/agent/state.h"

#define MIN_THINK_RATE 0.01
#define MAX_THINK_RATE 10.0

/* False when out of memory; it is to be disposed of either way. */
bool wits_agents_init(agent_system *agents, scene_state *scene, perception *senses, place_system *places,
                      agent_budgets budgets);
/* Runs no script. */
void wits_agents_dispose(agent_system *agents);

/* For an object that has just joined the scene. NULL when out of memory. */
agent_state *wits_agents_add(agent_system *agents, wits_id id, const character_def *character);
/* For loading: the same in a slot that exists, without scheduling him. */
agent_state *wits_agents_make(agent_system *agents, wits_id id, const character_def *character);
/* Stops his action and goal, with their callbacks. */
void wits_agents_stop(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);
/* Frees an agent that has been stopped. */
void wits_agents_remove(agent_system *agents, agent_state *agent);
/* False when out of memory, with nothing changed. */
bool wits_agents_set_character(agent_system *agents, agent_state *agent, const character_def *character);
void wits_agents_set_think_rate(agent_system *agents, agent_state *agent, double rate);

/* Gives an agent one of the scene's notices: wakes him, ends a wait for it, and calls his character's handler. */
void wits_agents_hear(agent_system *agents, agent_state *agent, const notice *heard);

/* The decide and act stages of a tick; the scene's time has already moved on by `elapsed`. */
void wits_agents_update(agent_system *agents, micros elapsed);
/* The same for one agent, without budgets. */
void wits_agents_think_now(agent_system *agents, agent_state *agent);

/* Wakes those for whom an answer of the game's has changed the picture. */
void wits_agents_wake_the_surprised(agent_system *agents);

#endif
