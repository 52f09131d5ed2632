/* Parking: an agent keeps each fact value and goal cooldown that new rules would drop or clamp, and gets it back when
 * rules that can hold it return. Writing to the fact, or ending the goal, discards what was parked. */
#ifndef WITS_AGENT_PARKING_H
#define WITS_AGENT_PARKING_H

#include "core/agent/state.h"
#include "core/base/document.h"

/* A stored fact's value, or a goal's cooldown, in a form that depends on no rules. */
carried_value wits_parking_value(const fact_def *fact, int32_t number, wits_value reference);
carried_value wits_parking_fact(const agent_rules *rules, const agent_tables *tables, const fact_def *fact);
carried_value wits_parking_cooldown(const goal_def *goal, const tuning_view *tuning, micros until);

/* NULL if the fact, which may be NULL, can hold the value. `*number` is the nearest that it can, if any. */
const char *wits_parking_fit(const fact_def *fact, const carried_value *value, int32_t *number);
/* Puts a value into the agent's tables, which are shaped by `rules`, as nearly as it fits. One that does not fit whole
 * is parked, and the result ends a sentence that says why; otherwise it is NULL. */
const char *wits_parking_carry(agent_system *agents, agent_state *agent, const agent_rules *rules,
                               const carried_value *value);
/* Puts each parked value into the tables likewise, and unparks those that fit. */
void wits_parking_restore(const agent_system *agents, agent_state *agent, const agent_rules *rules);
void wits_parking_discard(agent_state *agent, symbol name, bool is_cooldown);

fact_changes wits_parking_compare(const agent_rules *old_rules, const agent_rules *rules);
/* Makes room for all that these rules may park, so that carrying cannot fail. False when out of memory. */
bool wits_parking_reserve(agent_system *agents, agent_state *agent, const agent_rules *rules,
                          const character_def *character);

/* A fact's value takes the fields 1 to 5. */
void wits_serialize_carried_fact(archive *io, carried_value *value);
/* After the facts and the goals. */
void wits_serialize_parked(archive *io, unsigned field, agent_system *agents, agent_state *agent);

#endif
