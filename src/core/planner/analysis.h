/* Static analysis of a character's actions and goals, without searching, for `wits check`.
 *
 * Every finding is certain. Some faults, such as two conditions that can each be met but never together, are not
 * found. */
#ifndef WITS_PLANNER_ANALYSIS_H
#define WITS_PLANNER_ANALYSIS_H

#include "core/planner/planner.h"

/* On a reference or a location, a condition is either 0, none, or stands for some reference. */
typedef struct plan_goal {
    const plan_condition *conditions;
    uint32_t condition_count;
    bool dynamic; /* its conditions are not known until it is planned for */
} plan_goal;

typedef enum plan_finding_kind {
    PLAN_GOAL_UNREACHABLE, /* `condition` of `goal` does not hold at the start, and the actions can never meet it */
    PLAN_ACTION_UNUSABLE,  /* the same, for `condition` of `action` */
    PLAN_ACTION_UNWANTED,  /* `action` serves no goal, even by way of other actions; never with a dynamic goal */
    PLAN_ACTION_BEATEN     /* `rival` requires no more than `action`, has the same effects and always costs less */
} plan_finding_kind;

/* Indexes into the subject's arrays. Those that the kind does not mention are UINT32_MAX. */
typedef struct plan_finding {
    plan_finding_kind kind;
    uint32_t goal, action, condition, rival;
    /* For the first two kinds: an action that would meet the condition but is itself unusable, or PLAN_NO_ACTION if
     * nothing provides it. */
    uint32_t provider;
} plan_finding;

typedef struct plan_subject {
    const plan_fact *facts;
    const int32_t *start; /* by fact */
    /* By fact: it can take any value by other means than these actions. Sampled facts, references and locations
     * always can. NULL if no others do. */
    const bool *changes;
    const plan_action *actions;
    const plan_goal *goals;
    uint32_t fact_count, action_count, goal_count;
} plan_subject;

typedef void (*plan_finding_fn)(void *user, const plan_finding *finding);

/* Reports findings about goals, then about actions, each in order. An action gets findings of one kind at most, the
 * first that applies. False, with nothing reported, when out of memory. */
bool wits_plan_analyse(heap *memory, const plan_subject *subject, plan_finding_fn report, void *user);

#endif
