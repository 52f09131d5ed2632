/* The tracer: notes what one callback does whenever it runs, line by line. It only reads the Lua state, so a traced
 * callback does and spends exactly what an untraced one does. */
#ifndef WITS_TRACING_TRACER_H
#define WITS_TRACING_TRACER_H

#include "script/bindings/bindings.h"

typedef struct tracer tracer;

/* Follows the callback of this name, for one agent, or for anyone with WITS_NONE. With a NULL name it follows nothing,
 * and only finds the line at which each callback returns. `name` outlives it. NULL when out of memory. Set it as the
 * game link's `tracer` while no callback is running. */
tracer *wits_tracer_create(heap *memory, const char *name, wits_id agent);
/* Has it follow the calls for the agent's squad or meeting too, as suits a tactic. */
void wits_tracer_include_squad(tracer *self);
/* NULL is allowed. */
void wits_tracer_destroy(tracer *self);

/* The gate calls these round each callback. After one that `ran`, its two results are on top of the stack. The second
 * gives the line that returned them, if that is known. */
void wits_tracer_enter(tracer *self, bindings *bound, const script_call *call);
source_line wits_tracer_leave(tracer *self, bindings *bound, const script_call *call, bool ran);
/* In place of both, for a call that its `when` has ruled out. `why` is NULL for tests alone that have passed. */
void wits_tracer_skip(tracer *self, const bindings *bound, const script_call *call, const char *why);

/* The calls that have been noted so far are dropped when another comes. */
void wits_tracer_end_step(tracer *self);
bool wits_tracer_has_calls(const tracer *self);
/* Adds `name` and `calls`, and writes the same to `words`. docs/designers/debugging.md lists the fields. */
void wits_tracer_describe(const tracer *self, wits_table *out, text *words);

#endif
