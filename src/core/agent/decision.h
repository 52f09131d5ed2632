/* A recorded decision. It refers to definitions by name, so it survives a reload. */
#ifndef WITS_AGENT_DECISION_H
#define WITS_AGENT_DECISION_H

#include "core/agent/obstacle.h"
#include "core/agent/state.h"

/* An intent or a goal. */
typedef struct option_label {
    symbol name, intent;
    source_line where;
    uint32_t factor_count;
} option_label;

/* The names of a character's options: its intents, and then its goals. Decisions share it, so it is reference-counted.
 */
typedef struct outline {
    uint32_t owners;
    uint32_t intent_count, option_count, factor_count;
    symbol *factor_names; /* in the order of the options */
    option_label labels[];
} outline;

/* A zeroed outline with room for these. NULL when out of memory. */
outline *wits_outline_blank(heap *memory, uint32_t option_count, uint32_t factor_count);
/* NULL when out of memory. */
outline *wits_outline_of(heap *memory, const character_def *character);
bool wits_outline_equal(const outline *a, const outline *b);
/* NULL is allowed. */
void wits_outline_release(heap *memory, outline *names);

/* How an option scored. */
typedef struct option_score {
    float priority;
    verdict verdict;
    bool has_readings;
    obstacle *obstacle; /* borrowed; may be NULL */
} option_score;

/* The scores of a decision, while they are being packed. Most numbers are 0 or 1, and take no room of their own. The
 * bytes are saved as they are, so their layout is fixed:
 *
 * - a byte for each option, with its verdict and the flags in decision.c;
 * - each priority that is not 0, as a little-endian float;
 * - each reading: a byte that says which of its two numbers are 0, 1 or NaN, and then the others. */
typedef struct score_packer {
    ARRAY(uint8_t) bytes;
    ARRAY(obstacle *) obstacles;
    uint32_t options; /* added so far */
} score_packer;

/* False when out of memory. Then add every option, and after those the readings of the options that have some. */
bool wits_scores_begin(heap *memory, score_packer *packer, const outline *names);
void wits_scores_add_option(score_packer *packer, option_score score);
void wits_scores_add_readings(score_packer *packer, const factor_reading *readings, uint32_t count);
void wits_scores_dispose(heap *memory, score_packer *packer);

/* A reference, with the label that it had at the time. */
typedef struct noted_reference {
    wits_value value;
    const char *label; /* reference-counted; NULL for none */
} noted_reference;

typedef struct noted_step {
    symbol name;
    source_line where;
    double cost, metres;
    noted_reference argument;
} noted_step;

/* One allocation: the steps are followed by the obstacles, and then by the packed scores. */
typedef struct decision {
    uint64_t signature; /* equal for decisions with the same outcome */
    bool ended;
    uint8_t ending;   /* a stop_reason */
    uint32_t repeats; /* how often the same plan was made again after this one was done */
    symbol woken_by;
    symbol goal;
    micros time, last_time, ended_at;
    const char *ending_message; /* reference-counted; may be NULL */
    noted_reference subject;
    outline *outline;
    uint32_t step_count, obstacle_count, score_size;
    noted_step steps[];
} decision;

/* A decision with these scores and zeroed steps. It shares the outline and the obstacles. NULL when out of memory. */
decision *wits_decision_create(heap *memory, outline *names, const score_packer *scores, uint32_t step_count);
void wits_decision_free(heap *memory, decision *noted);

static inline obstacle *const *decision_obstacles(const decision *noted)
{
    return (obstacle *const *)(noted->steps + noted->step_count);
}

static inline const uint8_t *decision_scores(const decision *noted)
{
    return (const uint8_t *)(decision_obstacles(noted) + noted->obstacle_count);
}

/* An option, unpacked. */
typedef struct noted_option {
    option_label label;
    option_score score;
    const symbol *factor_names;
    factor_reading readings[MAX_CONSIDERATIONS];
} noted_option;

/* Reads a decision's options in order. */
typedef struct option_reader {
    const decision *noted;
    uint32_t option, factor, obstacle;
    uint32_t priority_at, reading_at; /* among the packed bytes */
    bool is_damaged;
} option_reader;

option_reader wits_decision_read(const decision *noted);
/* False after the last. */
bool wits_decision_next(option_reader *reader, noted_option *option);
/* The score of the goal with this index in the character. */
option_score wits_decision_goal(const decision *noted, uint32_t goal);
/* For loading: whether the scores fit the outline and the obstacles. */
bool wits_decision_is_valid(const decision *noted);

#endif
