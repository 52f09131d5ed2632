/* History: snapshots of what an agent decided. */
#ifndef WITS_AGENT_HISTORY_H
#define WITS_AGENT_HISTORY_H

#include "core/agent/decision.h"

/* The agent's latest think and what is left of his plan. NULL when out of memory. */
decision *wits_history_snapshot(agents *minds, const agent_state *mind);

/* After a think: keeps a snapshot if there is a new plan, or a new reason for not having a better one. */
void wits_history_record(agents *minds, agent_state *mind, bool planned);
/* Says how the latest plan ended, unless that has been said. */
void wits_history_end(agents *minds, agent_state *mind, stop_reason reason, const char *message);
void wits_history_dispose(heap *memory, agent_state *mind);

#endif
