/* The state of the agents: plain data, private to this folder. */
#ifndef WITS_AGENT_STATE_H
#define WITS_AGENT_STATE_H

#include "core/agent/inspection.h"

typedef struct command {
    wits_id id;
    wits_event_type type;
    micros deadline;
    wits_id object; /* what is being used or walked to */
} command;

static inline const char *command_name(wits_event_type type)
{
    if (type == WITS_EVENT_MOVE)
        return "move";
    return type == WITS_EVENT_USE ? "use" : "animate";
}

/* The action in progress. */
typedef struct activity {
    step step; /* its action is NULL when there is none */
    uint32_t stage;
    bool committed;
    bool used_argument;      /* the game was told to use the argument, which may consume it */
    bool holds_slot;         /* it claimed its argument for as long as it runs */
    bool held;               /* within a turn: the next stage waits for the agent to decide */
    bool again;              /* the stage is to be run once more */
    bool resumed;            /* the step started at this stage, after an interruption */
    const char *failure;     /* reference-counted: why a command failed, until the next tick */
    ARRAY(command) commands; /* that the game has yet to answer */
    wits_vec3 progress;      /* the agent's position when a move's deadline was last set */
    wits_vec3 destination;   /* of the latest move */
    wits_id followed;        /* what that move follows, or WITS_NONE */
    wits_table *move_values; /* owned: that move's, if it follows */
    micros resume_at;        /* the end of a wait */
    micros began;
    wits_vec3 began_at;
    symbol awaited; /* a signal */
    micros awaited_until;
} activity;

static inline bool activity_is_waiting(const activity *doing, micros now)
{
    return doing->commands.count > 0 || doing->awaited || doing->resume_at > now;
}

typedef struct sampled_fact {
    uint32_t fact;
    bool holds;
} sampled_fact;

/* The pursuit of one goal with one subject, over any number of plans. */
typedef struct attempt {
    const character_goal *goal; /* NULL when there is none */
    wits_value subject;
    micros since;
    ARRAY(fact_want) wants;
    bool wants_known;           /* false from a reload until the next think */
    ARRAY(step) plan;           /* the steps after the running one */
    ARRAY(sampled_fact) relied; /* the function facts that the plan was made with */
    uint32_t stalls;            /* steps in a row that succeeded without their effect */
    bool stale;                 /* something has changed that may make another plan better */
    bool must_replan;           /* discard the rest of the plan when the running step ends */
    bool displaced;             /* it lost a reservation, so the running step continues only as part of a new plan */
    bool keep_step;             /* the running step survived a reload, so no new plan replaces it */
} attempt;

/* Why a goal was or was not chosen. */
typedef enum verdict {
    VERDICT_UNRANKED,
    VERDICT_CHOSEN,
    VERDICT_IRRELEVANT,
    VERDICT_IDLE_INTENT,
    VERDICT_NO_ORDER,
    VERDICT_NO_SUBJECT,
    VERDICT_ERROR,
    VERDICT_COOLDOWN,
    VERDICT_MET,
    VERDICT_NO_PLAN,
    VERDICT_SEARCHING,
    VERDICT_OUTRANKED,
    VERDICT_MARGIN,
    VERDICT_COMMITTED,
    VERDICT_LESSER_INTERRUPT,
    VERDICT_UNINTERRUPTIBLE,
    VERDICT_COUNT
} verdict;

typedef struct goal_state {
    double priority;
    double rank; /* its intent's priority, or its own */
    micros cooldown_until, retry_at;
    struct obstacle *obstacle; /* why it has no plan, or what its script got wrong */
    uint8_t verdict;
    bool has_subject;  /* see goal_subject */
    uint32_t failures; /* searches in a row that found nothing */
} goal_state;

/* Whether the goal was never scored, because a goal of a better intent was chosen. */
static inline bool goal_is_unrated(const goal_state *state)
{
    return state->verdict == VERDICT_OUTRANKED && state->priority == 0;
}

/* The latest reading of one consideration. */
typedef struct factor {
    float input, output;
} factor_reading;

/* How far a need has moved: `fraction + rate * (now - since)`, of which `counted` is already in the fact. */
typedef struct need_clock {
    micros since;
    double rate, fraction, counted;
} need_clock;

/* The state whose layout depends on the agent's character and on the facts. It is one allocation, rebuilt when they
 * change. */
typedef struct agent_tables {
    size_t size;
    wits_value *references;
    goal_state *goals;
    wits_value *subjects; /* by a goal's `subject_slot` */
    need_clock *needs;
    factor_reading *factors; /* the intents' and then the goals', in the character's order */
    /* A function fact or a location is 0 here, unless it is assumed (wits_facts_assume). A function fact is then its
     * value plus one, and a location is 1, with its reference in `references`. */
    int32_t *facts;
} agent_tables;

/* A fact's value or a goal's running cooldown, by name, on its way from one set of rules to another. */
typedef struct carried_value {
    symbol name;
    bool is_cooldown;
    fact_type type;
    int32_t number; /* of a boolean, an integer or an outcome */
    symbol label;   /* of an enum */
    wits_value reference;
    micros until, length; /* of a cooldown */
} carried_value;

/* A step that failed, and is left out of plans for a while. */
typedef struct blacklist_entry {
    symbol action;
    bool for_attempt; /* the attempt in which it failed has not ended */
    wits_value argument;
    micros until;
    const char *why; /* reference-counted; may be NULL */
} blacklist_entry;

typedef struct action_cooldown {
    symbol action;
    bool was_running; /* at the last think */
    micros since;
    micros first_length; /* it is kept this long, so that undoing a reload that shortened it brings it back */
} action_cooldown;

/* Where an action with `resume` was interrupted. */
typedef struct bookmark {
    symbol action;
    uint32_t stage, stage_count;
    micros since;
    wits_value about; /* the step's argument, or else the goal's subject */
} bookmark;

typedef struct kept_signal {
    symbol name;
    micros arrived;
    wits_table *values; /* a shared reference; may be NULL */
} kept_signal;

/* See recent.h. Each list has a name at most once. */
typedef struct recent_past {
    ARRAY(action_cooldown) cooldowns;
    ARRAY(bookmark) bookmarks;
    ARRAY(kept_signal) signals; /* oldest first */
} recent_past;

enum {
    MAX_POSTPONEMENTS = 6 /* of one plan, in a row */
};

struct agent_state {
    wits_id id;
    const character_def *character;
    double think_rate; /* scales how often scheduled thinks come */
    agent_tables tables;
    agent_tables next_tables;         /* made ready during a reload */
    ARRAY(carried_value) parked;      /* oldest first; see parking.h */
    ARRAY(tuning_override) overrides; /* oldest first */
    bool has_outcomes;
    bool is_told_later; /* scratch, for wits_reservations_announce */
    wits_table *vars;
    wits_value result; /* owned: what the game last answered */
    random_stream random;
    attempt attempt;
    activity activity;
    agent_order order;
    recent_past recent;
    bool paused;
    micros paused_at;
    ARRAY(blacklist_entry) blacklist;
    ARRAY(wits_value) claims;
    struct search *pending; /* a search that did not fit in its tick */
    uint8_t postponements;  /* of a plan, in a row, for world queries that had only just been answered */
    symbol woken_by;        /* since the last think; 0 for nothing */
    symbol last_woken_by;
    micros last_think;
    ARRAY(struct decision *) history;
    struct late_part *unsaved_history; /* a snapshot has yet to write the history as it is; or NULL */
};

typedef enum queue_place {
    QUEUED_NOWHERE,
    QUEUED_ROUTINE,
    QUEUED_URGENT,
    QUEUE_PLACE_COUNT
} queue_place;

/* The hot data that every tick reads for every agent. */
typedef struct agent_slot {
    micros think_at, act_at;
    agent_state *agent;
    wits_id last_argument;   /* of the step started last, if it was an object */
    uint32_t command_serial; /* outlives the agent, so that no command id is reused */
    queue_place queued;
} agent_slot;

/* The built-in reasons for waking an agent. A notice uses its topic instead. */
typedef enum wake_cause {
    WAKE_START,
    WAKE_STEP_ENDED,
    WAKE_FACT_CHANGED,
    WAKE_PATH_COST,
    WAKE_RAY,
    WAKE_SEARCH_ENDED,
    WAKE_RELOAD,
    WAKE_ASKED,
    WAKE_PLACE_FREE,
    WAKE_COOLDOWN,
    WAKE_UNPAUSED,
    WAKE_CAUSES
} wake_cause;

typedef struct cached_sample {
    uint64_t serial;
    wits_id agent;
    bool holds;
} cached_sample;

/* What the `choose` functions have offered to one agent, while the sample serial stays the same. */
typedef struct cached_offer {
    uint32_t action;
    uint32_t first, count; /* among `references` */
    wits_value subject;    /* that a query was asked about */
    const char *reason;    /* reference-counted; may be NULL */
} cached_offer;

typedef struct cached_offers {
    uint64_t serial;
    wits_id agent;
    ARRAY(cached_offer) offers;
    ARRAY(wits_value) references;
} cached_offers;

typedef struct queued_think {
    wits_id agent;
    micros since;
} queued_think;

typedef ARRAY(queued_think) think_queue;

/* How the facts of one load of the scripts differ from those of the load before. */
typedef struct fact_changes {
    uint32_t misfits;    /* facts that may not be able to keep their values */
    bool is_same_layout; /* there are none, and no fact was added or moved */
} fact_changes;

#define NO_GOAL UINT32_MAX

/* An intent during one think. The intents of one rank share a list of the goals that wait to be scored. */
typedef struct ranked_intent {
    double rank;
    verdict given;                /* to its goals, unless they are scored or excluded */
    uint32_t first;               /* or NO_GOAL */
    struct ranked_intent *leader; /* the first of its rank, which has the list */
    uint32_t *last_link;
} ranked_intent;

struct agent_system {
    scene_state *scene;
    perception *senses;
    place_system *places;
    const agent_rules *rules;
    const agent_rules *next_rules; /* from when a reload is prepared until it is committed; or NULL */
    fact_changes next_facts;       /* in those rules */
    teamwork_gate teamwork;
    agent_budgets budgets;
    agent_counts counts;
    ARRAY(agent_slot) slots;
    think_queue urgent, routine;
    ARRAY(wits_id) searching;      /* agents with a pending search, oldest first */
    struct search *spare_searches; /* a list */
    uint32_t allowance;            /* expansions left in this tick */
    ARRAY(cached_sample) samples;  /* by fact: a function's answer, while the serial stays the same */
    uint64_t sample_serial;
    cached_offers chosen;
    query_system queries;
    ARRAY(struct fact_pool) pools; /* of the shared facts */
    map pool_index;                /* by pool_key: the index plus one */
    ARRAY(uint32_t) order;         /* the thinking agent's scored candidates, best first */
    ARRAY(uint32_t) next_waiting;  /* by goal: the links of the intents' lists */
    ARRAY(ranked_intent) intents;
    struct history_cache *history; /* may be NULL */
    text sentence;                 /* scratch */
    symbol wake_causes[WAKE_CAUSES];
    /* While an agent has assumed facts, its tables point to these copies, and its own are kept here. */
    ARRAY(int32_t) assumed_facts;
    ARRAY(wits_value) assumed_references;
    agent_tables own_tables;
};

/* NULL for an id that is stale or not an agent's. */
static inline agent_state *agents_find(const agent_system *agents, wits_id id)
{
    agent_state *agent = id_slot(id) < agents->slots.count ? agents->slots.items[id_slot(id)].agent : NULL;
    return agent && agent->id == id ? agent : NULL;
}

static inline agent_slot *agent_slot_of(const agent_system *agents, const agent_state *agent)
{
    WITS_ASSERT(id_slot(agent->id) < agents->slots.count);
    return &agents->slots.items[id_slot(agent->id)];
}

static inline object *agent_body(const agent_system *agents, const agent_state *agent)
{
    WITS_ASSERT(objects_find(&agents->scene->objects, agent->id));
    return &agents->scene->objects.slots.items[id_slot(agent->id)];
}

static inline goal_state *goal_state_of(const agent_state *agent, const character_goal *goal)
{
    WITS_ASSERT(goal >= agent->character->goals && goal < agent->character->goals + agent->character->goal_count);
    return &agent->tables.goals[goal - agent->character->goals];
}

/* What the goal was last scored with, or nil. */
static inline wits_value goal_subject(const agent_state *agent, const character_goal *goal)
{
    return goal_state_of(agent, goal)->has_subject ? agent->tables.subjects[goal->subject_slot] : wits_nil();
}

static inline void goal_set_subject(agent_state *agent, const character_goal *goal, const wits_value *subject)
{
    goal_state_of(agent, goal)->has_subject = subject->type != WITS_NIL;
    if (subject->type != WITS_NIL)
        agent->tables.subjects[goal->subject_slot] = *subject;
}

/* The agent's tuning values as they would be with these rules and this character. */
static inline tuning_view agent_tuning_under(const agent_system *agents, const agent_state *agent,
                                             const agent_rules *rules, const character_def *character)
{
    return (tuning_view){&rules->tuning, character->tuning, agent->overrides.items, agent->overrides.count,
                         wits_perception_difficulty(agents->senses)};
}

/* The time that the running step's timers go by. It stands still while the agent is paused. */
static inline micros agent_clock(const agent_system *agents, const agent_state *agent)
{
    return agent->paused ? agent->paused_at : agents->scene->now;
}

static inline bool steps_match(const step *a, const step *b)
{
    return a->action == b->action && wits_value_equal(a->argument, b->argument);
}

/* Queues the agent to think as soon as the budget allows. Without memory for that, it waits for its scheduled think. */
static inline void agent_wake(agent_system *agents, agent_state *agent, symbol cause)
{
    agent_slot *slot = agent_slot_of(agents, agent);
    if (!agent->woken_by)
        agent->woken_by = cause;
    if (slot->queued != QUEUED_URGENT &&
        array_push(agents->scene->memory, &agents->urgent, ((queued_think){agent->id, agents->scene->now})))
        slot->queued = QUEUED_URGENT;
}

/* The scratch text, emptied. It lasts until the next callback, or the next call of this. */
static inline text *agents_sentence(agent_system *agents)
{
    wits_text_clear(&agents->sentence);
    return &agents->sentence;
}

/* For loading: makes an agent in a slot that exists, without scheduling it. NULL when out of memory. */
agent_state *wits_agents_make(agent_system *agents, wits_id id, const character_def *character);
/* One agent thinks now, without budgets. */
void wits_agents_think_now(agent_system *agents, agent_state *agent);
/* Wakes the agents that planned on a guess which a world query has contradicted. */
void wits_agents_wake_contradicted(agent_system *agents);

#endif
