/* Calls about one agent: its facts, its variables, its commands and its think rate. */
#ifndef WITS_AGENTS_H
#define WITS_AGENTS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Sets a stored fact: a boolean, an integer (clamped to its range), the name of an enum's value, or for a reference an
 * id, a vector or nil. A change makes the agent plan again. */
WITS_API wits_status wits_set_fact(wits_runtime *runtime, wits_id agent, const char *name, wits_value value);

/* Reads any fact. A location reads as the nearest place that the agent is at, or nil. */
WITS_API wits_status wits_get_fact(wits_runtime *runtime, wits_id agent, const char *name, wits_value *value);

/* The same for a fact that is declared with `wits.shared`, without an agent. `team` is ignored for a fact of the world.
 * For a team's fact, NULL means the value that the agents without a team share. A count reads as the real amount,
 * whatever is reserved. */
WITS_API wits_status wits_set_shared_fact(wits_runtime *runtime, const char *team, const char *name, wits_value value);
WITS_API wits_status wits_get_shared_fact(wits_runtime *runtime, const char *team, const char *name, wits_value *value);

/* `agent.vars`, the designer's own storage. A string or table that is read lasts until the variable next changes. */
WITS_API wits_status wits_set_var(wits_runtime *runtime, wits_id agent, const char *name, wits_value value);
WITS_API wits_status wits_get_var(wits_runtime *runtime, wits_id agent, const char *name, wits_value *value);

/* Overrides one of the agent's tuning values with a number, whatever its character and the difficulty say. Nil removes
 * the override. A change makes the agent plan again. */
WITS_API wits_status wits_set_tuning(wits_runtime *runtime, wits_id agent, const char *name, wits_value value);
/* Reads a tuning value, as `agent.tuning` does. */
WITS_API wits_status wits_get_tuning(wits_runtime *runtime, wits_id agent, const char *name, wits_value *value);

/* Makes the agent another character, keeping its facts, vars and memories. Its action is interrupted. From inside a
 * callback this waits, or is refused, as wits_remove does. */
WITS_API wits_status wits_set_character(wits_runtime *runtime, wits_id agent, const char *character);

/* Pauses an agent, for a stun or a cutscene, or lets it carry on. While paused it neither thinks nor acts, and its
 * step's waits and timeouts stand still. Its commands stay open: hold or answer them. It still perceives, and keeps its
 * tokens, claims and squad role. From inside a callback this waits, or is refused, as wits_remove does. */
WITS_API wits_status wits_pause(wits_runtime *runtime, wits_id agent, bool paused);

/* These scale how often an agent has a scheduled think, and how often it looks, from 0.01 to 10; default 1. At 0.25 a
 * distant agent does each a quarter as often. An event that wakes it is still handled at once. */
WITS_API wits_status wits_set_think_rate(wits_runtime *runtime, wits_id agent, double rate);
WITS_API wits_status wits_set_sense_rate(wits_runtime *runtime, wits_id agent, double rate);

/* Answers a move, animate or use command. One that was cancelled or already answered gives WITS_STALE_ID and changes
 * nothing. The script reads `result` as agent.result; a string is also the reason given for a failure. */
WITS_API wits_status wits_finish(wits_runtime *runtime, wits_id command, bool succeeded);
WITS_API wits_status wits_finish_with(wits_runtime *runtime, wits_id command, bool succeeded, wits_value result);

/* Sends a named signal, such as an animation marker, which arrives at the start of the next tick. It wakes the agent,
 * ends an agent:wait_for(name), and calls the character's handler. `values` may be NULL. */
WITS_API wits_status wits_signal(wits_runtime *runtime, wits_id agent, const char *name, const wits_table *values);

/* Makes one agent look, process the noises, reports, hits and signals that are waiting for it, decide, act and speak
 * now, outside the tick and its budgets. No time passes. Refused from inside a callback. */
WITS_API wits_status wits_think(wits_runtime *runtime, wits_id agent);

#ifdef __cplusplus
}
#endif

#endif
