/* Bark rules, as one load of the scripts defined them, and the index that finds them. */
#ifndef WITS_BARKS_RULES_H
#define WITS_BARKS_RULES_H

#include "core/barks/barks.h"

enum {
    BARK_MAX_TESTS = 64,   /* of one rule */
    BARK_MAX_LINES = 1000, /* of one rule */
    BARK_MAX_WEIGHT = 100,
    BARK_MAX_PLACEHOLDER = 63 /* bytes of its name */
};

/* Where a test finds its value. */
typedef enum bark_source {
    BARK_FACT,
    BARK_CONTEXT,
    /* The rest are read from a belief. */
    BARK_KNOWN,
    BARK_KIND,
    BARK_VISIBLE,
    BARK_CONFIDENCE,
    BARK_AGE,
    BARK_DISTANCE,
    BARK_PROP
} bark_source;

typedef struct bark_test {
    bark_source source;
    bool of_target;      /* reads the belief about the speaker's target, not the request's subject */
    const char *name;    /* of a context entry or a prop */
    plan_condition fact; /* for a fact; the fields below are for every other source */
    wits_value equals;   /* a boolean, number or string; nil for a number from `low` to `high` */
    double low, high;
} bark_test;

typedef struct bark_translation {
    const char *text; /* NULL if it is missing */
    bool is_stale;    /* it was made from other words, and is not said */
} bark_translation;

typedef struct bark_line {
    const char *id, *text;
    const char *note;               /* may be NULL */
    bark_translation *translations; /* one for each language */
    uint64_t key;                   /* the hash of `id`; never zero */
    micros duration;
    uint32_t weight;
    bool once;
    bool repeated; /* an earlier rule has the same line */
} bark_line;

/* Who shares a cooldown. */
typedef enum bark_scope {
    BARK_EARSHOT,
    BARK_SPEAKER,
    BARK_SQUAD,
    BARK_WORLD,
    BARK_SCOPE_COUNT
} bark_scope;

typedef struct bark_settings {
    micros cooldown;
    micros expires; /* how long a line may wait for its turn */
    double earshot; /* metres */
    bark_scope scope;
    int32_t priority;
    bool interruptible;
    bool has_placeholders;
    bool ends_with_action; /* a waiting line dies when the action that asked for it ends */
} bark_settings;

typedef struct bark_rule {
    uint64_t key; /* the same from one load to the next; never zero */
    symbol topic, reply;
    source_line where;
    const bark_test *tests;
    bark_line *lines;
    uint32_t test_count, line_count;
    uint32_t specificity;
    uint32_t order; /* in its table, from 0 */
    double chance;
    callback check, spoken;
    bark_settings settings;
} bark_rule;

/* Of two rules in one table the higher rank wins: the more specific, and then the first written. Never zero. */
static inline uint64_t bark_rank(const bark_rule *rule)
{
    return (uint64_t)rule->specificity << 32 | (UINT32_MAX - rule->order);
}

/* The index is a tree. A node files each of its rules under one value that the rule requires, so a search enters only
 * the branches whose values match. */
typedef struct bark_node {
    const bark_rule *const *rules; /* the rules that are in no branch, best first */
    const struct bark_split *splits;
    uint32_t rule_count, split_count;
    uint64_t best_rank; /* here or below */
} bark_node;

typedef struct bark_branch {
    uint64_t value; /* see wits_barks_value_key and bark_fact_key */
    bark_node node;
} bark_branch;

typedef struct bark_split {
    const bark_test *probe;      /* any one of the tests that read this value */
    const bark_branch *branches; /* sorted by value */
    uint32_t branch_count;
    uint64_t best_rank;
} bark_split;

typedef struct bark_table {
    symbol name;
    bark_rule *rules; /* as written */
    uint32_t rule_count;
    const bark_branch *topics; /* whose values are symbols, sorted */
    uint32_t topic_count;
} bark_table;

typedef struct bark_problem {
    const struct bark_problem *next;
    const char *message; /* with its file and line */
} bark_problem;

typedef struct bark_language {
    symbol name;
    source_line where;
    uint32_t missing, stale, incomplete; /* translations; an incomplete one lacks a placeholder */
    const bark_problem *problems;        /* one for each of those */
} bark_language;

struct bark_rules {
    const bark_table *tables;
    uint32_t table_count;
    const bark_language *languages;
    uint32_t language_count;
};

struct voice_def {
    const bark_table *const *tables; /* among equally specific rules, the later table wins */
    uint32_t table_count;
};

/* A part of a line that has placeholders. */
typedef struct line_piece {
    enum {
        PIECE_TEXT,
        PIECE_PLACEHOLDER, /* its name, without the braces */
        PIECE_STRAY_BRACE
    } kind;
    const char *start;
    size_t length;
} line_piece;

/* Takes the first piece off `*words`. False when none is left. */
bool wits_barks_next_piece(const char **words, line_piece *piece);

/* Builds `table->topics` from its rules. False when out of memory. */
bool wits_barks_index(bark_table *table, arena *kept, arena *scratch);

/* The node filed under `value`, or NULL. */
const bark_node *wits_barks_branch(const bark_branch *branches, uint32_t count, uint64_t value);

/* Values that a test treats as equal have the same key. Unequal values may collide. */
uint64_t wits_barks_value_key(wits_value value);

/* Keys keep the order of a fact's values. */
static inline uint64_t bark_fact_key(int32_t number)
{
    return (uint64_t)((int64_t)number - INT32_MIN);
}

static inline int32_t bark_fact_number(uint64_t key)
{
    return (int32_t)((int64_t)key + INT32_MIN);
}

#endif
