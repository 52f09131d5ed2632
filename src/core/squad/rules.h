/* The rules that squads follow: tactics and tokens, as one load of the scripts defined them. */
#ifndef WITS_SQUAD_RULES_H
#define WITS_SQUAD_RULES_H

#include "core/agent/rules.h"

#include <wits/squads.h>

enum {
    MAX_ROLES = 8 /* the bits of a byte */
};

/* A tactic's times are in seconds. Its tunable numbers take the leader's tuning values, and an order's the member's. */

typedef struct role_def {
    symbol name;
    uint32_t min, max;
    callback suits;
} role_def;

/* Whether a member has to have a plan for an order before the tactic starts. */
typedef enum rehearsal_rule {
    REHEARSE_AS_USUAL, /* as its character says, if the order relies on nothing that the tactic does first */
    REHEARSE_ALWAYS,
    REHEARSE_NEVER
} rehearsal_rule;

/* What one stage asks of everyone in one role. */
typedef struct order_def {
    uint32_t role;
    symbol goal;
    selector subject;
    tunable patience; /* how long it may wait behind the member's own goals */
    bool awaited;     /* the stage lasts until it is settled */
    bool required;    /* the tactic fails if it is refused or fails */
    bool again;       /* repeats once settled, for as long as it has a subject */
    rehearsal_rule rehearsal;
} order_def;

typedef struct stage_def {
    symbol name;
    const order_def *orders;
    uint32_t order_count;
    callback start, finish;
    tunable lasts; /* at least */
    tunable timeout;
    bool waits_for_line;
} stage_def;

/* NULL when the stage has no order for the role. */
static inline const order_def *stage_order_for(const stage_def *stage, uint32_t role)
{
    for (uint32_t i = 0; i < stage->order_count; i++)
        if (stage->orders[i].role == role)
            return &stage->orders[i];
    return NULL;
}

typedef struct tactic_def {
    symbol name;
    source_line where;
    tunable priority; /* unless there is a priority function */
    callback priority_function, check, keep, stop;
    const role_def *roles;
    const stage_def *stages;
    uint32_t role_count, stage_count;
    tunable timeout, cooldown;
    tunable commitment; /* how long it runs before a better tactic may take over */
    double meet_within; /* metres within which a host finds others to meet; 0 for a squad's tactic */
    uint64_t shape;     /* hash of its roles, stages and orders; it runs on through a reload that keeps this */
} tactic_def;

static inline bool tactic_is_meeting(const tactic_def *tactic)
{
    return tactic->meet_within > 0;
}

/* The fewest members that it can start with. */
static inline uint32_t tactic_fewest(const tactic_def *tactic)
{
    uint32_t fewest = 0;
    for (uint32_t i = 0; i < tactic->role_count; i++)
        fewest += tactic->roles[i].min;
    return fewest ? fewest : 1;
}

/* One character's squad settings. */
struct teamwork_def {
    const uint32_t *tactics;       /* among all the tactics */
    const uint8_t *declined_roles; /* for each of those, a bit for each role that the character does without */
    uint32_t tactic_count;
    double join, leave; /* metres from the nearest other member */
    uint32_t size;
    bool rehearses; /* it takes a role only if it has a plan for the order */
};

/* Who shares a token. */
typedef enum token_scope {
    TOKEN_PER_SQUAD,
    TOKEN_PER_TEAM,
    TOKEN_PER_TARGET
} token_scope;

typedef struct token_def {
    symbol name;
    token_scope scope;
    micros timeout; /* how long a holder may take to start its action, while others wait */
    uint32_t count;
    micros cooldown; /* how long a released token stays unavailable */
} token_def;

typedef struct squad_rules {
    const tactic_def *tactics;
    const token_def *tokens;
    uint32_t tactic_count, token_count;
    uint32_t meeting_count; /* among the tactics */
} squad_rules;

/* NULL when there is none of that name. */
static inline const tactic_def *rules_tactic(const squad_rules *rules, symbol name)
{
    for (uint32_t i = 0; i < rules->tactic_count; i++)
        if (rules->tactics[i].name == name)
            return &rules->tactics[i];
    return NULL;
}

#endif
