/* The state of one search, shared by the planner's files. */
#ifndef WITS_PLANNER_SEARCH_H
#define WITS_PLANNER_SEARCH_H

#include "core/planner/counting.h"
#include "core/planner/dominance.h"
#include "core/planner/walks.h"

/* Most plans are found by the first stage. Only a search that outlasts it pays for the others. */
typedef enum search_stage {
    STAGE_QUICK,   /* searching, and asking for each cost lazily, when its step looks best */
    STAGE_RIVALS,  /* dominance pruning: dropping the worse places; then the first stage again */
    STAGE_USES,    /* the plan used a single-use reference twice: asking what each costs; then the first stage again */
    STAGE_UNCHAIN, /* the walks were too many to order: costing each from the start; then the first stage again */
    STAGE_PRICING, /* asking for the remaining costs */
    STAGE_MUTEXES,
    STAGE_LANDMARKS,
    STAGE_TRAVEL,  /* bounding the cost of distance, if there are walks */
    STAGE_COUNTS,  /* the thorough stage is taking long: preparing the bound on counts; then that stage again */
    STAGE_THOROUGH /* searching again with all costs known */
} search_stage;

/* The bound on counts is tried once for each run of the stages. */
typedef enum counting_state {
    COUNTING_UNTRIED,
    COUNTING_IN_USE,
    COUNTING_DROPPED
} counting_state;

/* A subgoal, and the path from it to the goal. */
typedef struct search_node {
    double cost;     /* of that path */
    uint32_t parent; /* the subgoal that `step` leads to; the goal is node 0 */
    uint16_t step;
    bool expanded;
    bool is_first : 1;   /* the step begins the plan, so the cost includes the first walk */
    bool is_counted : 1; /* its place in the queue includes the bound on counts */
} search_node;

struct plan_search {
    plan_task task;
    plan_bounds bounds;
    plan_status status;
    search_stage stage;
    uint32_t budget;
    uint32_t stage_limit; /* the count of expansions at which the next stage is due */
    uint32_t owed;        /* work that has been done but not yet taken from an allowance, in expansions */
    uint32_t priced;      /* of the usable steps, in a stage that asks for costs */
    bool has_rivals;      /* STAGE_RIVALS is due once a subgoal lacks a binding */
    plan_rivals rivals;
    travel_bounds travel;
    uint32_t rounds;      /* how often the search has run again, because a route differed from what was held */
    uint32_t round_began; /* the count of expansions at that time; each round has the whole budget */

    count_bounds counts;
    uint32_t count_after; /* as in the request */
    counting_state counting;
    int64_t credit;  /* the work that the search may still do with that bound, in expansions */
    double frontier; /* in the thorough stage: the least that a plan can cost, going by the latest node */

    ARRAY(search_node) nodes;
    word_array subgoals; /* by node */
    plan_queue open;
    index_array table; /* hashes each subgoal to its cheapest node, plus one; `count` is a power of two */
    uint32_t table_load;
    word_array servers;     /* by atom: the steps that serve it, numbered by their place among the usable */
    index_array candidates; /* the steps of the expansion in progress */

    uint32_t first_node; /* of the plan that was found */
    ARRAY(plan_step) plan;
    plan_result result;
};

/* stages.c. As wits_plan_begin, for a task that has been built. */
plan_status wits_plan_search_task(plan_search *search, uint32_t budget, uint32_t count_after);

/* astar.c. Forgets all nodes and starts from the goal. */
plan_status wits_plan_astar_start(plan_search *search);
/* Runs until the search ends, or is about to expand with `result.expansions` at `limit`, or moves to STAGE_RIVALS.
 * It also stops whenever the bound on counts has added to `owed`. */
plan_status wits_plan_astar_run(plan_search *search, uint32_t limit);

#endif
