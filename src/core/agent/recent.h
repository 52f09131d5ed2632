/* What an agent keeps of its recent past for later steps: when each action with a `cooldown` ended, the stage at which
 * each action with `resume` was interrupted, and the latest signals. All of it goes by name, so it survives a reload.
 */
#ifndef WITS_AGENT_RECENT_H
#define WITS_AGENT_RECENT_H

#include "core/agent/state.h"
#include "core/base/archive.h"

/* For a running step that is ending: notes its stage if it can resume, and otherwise starts its cooldown. */
void wits_recent_note_ending(agent_system *agents, agent_state *agent, stop_reason reason);

/* Why the action has to wait for its cooldown, in the scratch sentence; NULL if it does not. */
const char *wits_cooldowns_objection(agent_system *agents, const agent_state *agent, const action_def *action);
/* At the start of a think: if a cooldown has ended, that is what woke the agent, and its plan is stale. */
void wits_cooldowns_expire(agent_system *agents, agent_state *agent);
/* At the end of a think: brings the next one forward to the end of the first cooldown. */
void wits_cooldowns_schedule(agent_system *agents, const agent_state *agent);
/* Adds `cooldowns`: the seconds left, by action. */
void wits_cooldowns_describe(const agent_system *agents, const agent_state *agent, wits_table *out);

/* For a step that is starting: moves it to the stage at which it was interrupted, if it can resume. */
void wits_bookmarks_resume(const agent_system *agents, agent_state *agent);
/* Adds `resumable`: the stage at which each action would resume. */
void wits_bookmarks_describe(const agent_system *agents, const agent_state *agent, wits_table *out);

/* Keeps a signal that ended no wait. It replaces an earlier one of its name. */
void wits_signals_keep(agent_system *agents, agent_state *agent, symbol name, const wits_table *values);
/* Forgets the kept signal of this name. True if it arrived within `max_age`; the caller then owns `*values`, which may
 * be NULL. */
bool wits_signals_take(const agent_system *agents, agent_state *agent, symbol name, micros max_age,
                       wits_table **values);

void wits_recent_dispose(heap *memory, agent_state *agent);
void wits_serialize_recent(archive *io, unsigned field, agent_state *agent);

#endif
