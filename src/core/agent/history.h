/* History: snapshots of what an agent decided. They are keyed by name, so they outlive a reload. */
#ifndef WITS_AGENT_HISTORY_H
#define WITS_AGENT_HISTORY_H

#include "core/agent/obstacle.h"
#include "core/agent/state.h"

/* A reference, with what it was called at the time. */
typedef struct noted_reference {
    wits_value value;
    const char *label; /* counted; NULL for none */
} noted_reference;

typedef struct noted_factor {
    symbol name;
    factor_reading reading;
} noted_factor;

/* An intent or a goal. */
typedef struct noted_option {
    symbol name, intent;
    source_line where;
    float priority, rank;
    uint8_t verdict;
    uint8_t factor_count;
    obstacle *obstacle;
} noted_option;

typedef struct noted_step {
    symbol name;
    source_line where;
    double cost;
    noted_reference argument;
} noted_step;

/* One block, with its arrays after it. */
typedef struct decision {
    size_t size;
    uint64_t signature; /* equal for decisions that come to the same thing */
    micros time, last_time;
    uint32_t repeats; /* how often the same plan was made again after this one was done */
    symbol woken_by;
    symbol goal;
    noted_reference subject;
    noted_option *options; /* the intents, and then the goals */
    noted_factor *factors; /* in the order of the options */
    noted_step *steps;
    uint32_t intent_count, option_count, step_count;
    bool ended;
    stop_reason ending;
    micros ended_at;
    const char *ending_message; /* counted; may be NULL */
} decision;

/* A zeroed one of that size. NULL when out of memory. */
decision *wits_history_blank(heap *memory, uint32_t option_count, uint32_t factor_count, uint32_t step_count);
/* The agent's latest think and what is left of his plan. NULL when out of memory. */
decision *wits_history_snapshot(agents *minds, const agent_state *mind);
void wits_history_free(heap *memory, decision *noted);

/* After a think: keeps a snapshot if there is a new plan, or a new reason for not having a better one. */
void wits_history_record(agents *minds, agent_state *mind, bool planned);
/* Says how the latest plan ended, unless that has been said. */
void wits_history_end(agents *minds, agent_state *mind, stop_reason reason, const char *message);
void wits_history_dispose(heap *memory, agent_state *mind);

#endif
