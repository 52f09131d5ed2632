/* A recorded decision. It refers to definitions by name, so it survives a reload. */
#ifndef WITS_AGENT_DECISION_H
#define WITS_AGENT_DECISION_H

#include "core/agent/obstacle.h"
#include "core/agent/state.h"

/* A reference, with the label that it had at the time. */
typedef struct noted_reference {
    wits_value value;
    const char *label; /* reference-counted; NULL for none */
} noted_reference;

typedef struct noted_factor {
    symbol name;
    factor_reading reading;
} noted_factor;

/* An intent or a goal. */
typedef struct noted_option {
    symbol name, intent;
    source_line where;
    float priority;
    uint8_t verdict;
    uint8_t factor_count;
    obstacle *obstacle;
} noted_option;

typedef struct noted_step {
    symbol name;
    source_line where;
    double cost, metres;
    noted_reference argument;
} noted_step;

typedef struct noted_obstacle {
    uint32_t option;
    obstacle *cause; /* reference-counted */
} noted_obstacle;

/* One allocation, with its arrays after it. An agent keeps several decisions, so to save memory they share the options'
 * names and lines, and the few obstacles are in a separate list. */
typedef struct decision {
    size_t size;
    uint64_t signature; /* equal for decisions with the same outcome */
    micros time, last_time;
    uint32_t repeats; /* how often the same plan was made again after this one was done */
    symbol woken_by;
    symbol goal;
    noted_reference subject;
    struct outline *outline; /* of the options: the intents, and then the goals */
    struct option_rating *ratings;
    ARRAY(noted_obstacle) obstacles;
    noted_factor *factors; /* in the order of the options */
    noted_step *steps;
    uint32_t intent_count, option_count, step_count;
    bool ended;
    stop_reason ending;
    micros ended_at;
    const char *ending_message; /* reference-counted; may be NULL */
} decision;

/* A zeroed decision with room for these. NULL when out of memory. */
decision *wits_decision_blank(heap *memory, uint32_t option_count, uint32_t factor_count, uint32_t step_count);
void wits_decision_free(heap *memory, decision *noted);

/* Its obstacle is borrowed. */
noted_option wits_decision_option(const decision *noted, uint32_t index);
/* Call once for each option. It shares the option's obstacle. False when out of memory. */
bool wits_decision_set_option(heap *memory, decision *noted, uint32_t index, const noted_option *option);
/* For a complete decision: saves memory if the earlier one has the same options. */
void wits_decision_share_outline(heap *memory, decision *noted, const decision *earlier);

#endif
