/* What limits the scripts as a whole: their work in one tick, and the callbacks that have run away.
 *
 * A callback runs away when it passes its own budget or the cap on memory. It then fails at once for that agent, and is
 * retried only while no callback has run away for a second, so that one fault costs a tick at most once a second. */
#ifndef WITS_BASE_SCRIPT_BUDGET_H
#define WITS_BASE_SCRIPT_BUDGET_H

#include "core/base/micros.h"
#include "core/base/objects.h"
#include "support/map.h"

typedef struct runaway {
    uint64_t key;        /* of the callback and the agent; never 0 */
    wits_id agent;       /* WITS_NONE for the director */
    micros retry_at;     /* at the earliest */
    const char *message; /* counted */
} runaway;

/* A zeroed one limits nothing. Instructions here include the work that they cause in C. */
typedef struct script_budget {
    uint64_t spent; /* instructions, since the game began */
    /* The rest of this group is 0 between ticks. The two limits are values of `spent`. */
    uint64_t per_tick;
    uint64_t tick_limit, stage_limit;
    uint64_t grace; /* past the stage's limit, before callbacks are cut short */

    ARRAY(runaway) runaways;
    map by_key; /* to the index, plus one */
    micros next_retry;
} script_budget;

/* `per_tick` is 0 for the default, which grows with the number of bodies. */
void wits_script_budget_begin_tick(script_budget *budget, uint64_t per_tick, uint32_t per_callback, uint32_t bodies);
/* Whatever earlier stages have spent, the next may spend a quarter of the tick's budget, so that none starves. */
void wits_script_budget_begin_stage(script_budget *budget);
/* False if the tick has passed its budget. */
bool wits_script_budget_end_tick(script_budget *budget);

/* Whether work that could wait for the next tick may start. */
static inline bool script_budget_has_room(const script_budget *budget)
{
    return !budget->per_tick || budget->spent < budget->stage_limit;
}

/* The instructions that a callback gets when the tick is far past its budget; otherwise 0. */
static inline uint32_t script_budget_ration(const script_budget *budget)
{
    enum {
        RATIONED_INSTRUCTIONS = 2000
    };
    return budget->per_tick && budget->spent > budget->stage_limit + budget->grace ? RATIONED_INSTRUCTIONS : 0;
}

/* NULL if there is none. It lasts until the next change to the runaways. */
const runaway *wits_runaways_find(const script_budget *budget, uint64_t key);
bool wits_runaways_may_retry(const script_budget *budget, const runaway *known, micros now);
/* Adds one, or puts off its next retry. Without memory for it, the callback just runs again. */
void wits_runaways_note(script_budget *budget, const objects *all, runaway failed, micros now);
void wits_runaways_remove(script_budget *budget, heap *memory, uint64_t key);
/* Forgets all of them, and frees what the budget holds. */
void wits_runaways_clear(script_budget *budget, heap *memory);

#endif
