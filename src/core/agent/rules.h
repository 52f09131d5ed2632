/* The rules that agents decide by: facts, actions, goals and characters, as one load of the scripts defined them. */
#ifndef WITS_AGENT_RULES_H
#define WITS_AGENT_RULES_H

#include "core/barks/barks.h"
#include "core/base/tuning.h"
#include "core/places/paths.h"
#include "core/planner/planner.h"
#include "core/query/rules.h"

#include <wits/planning.h>

typedef enum fact_type {
    FACT_BOOLEAN,
    FACT_INTEGER,
    FACT_ENUM,
    FACT_REFERENCE,
    FACT_OUTCOME,
    FACT_LOCATION,
    FACT_FUNCTION
} fact_type;

/* Who has one value of a fact between them. */
typedef enum fact_scope {
    SCOPE_AGENT,
    SCOPE_TEAM,
    SCOPE_WORLD,
    SCOPE_COUNT
} fact_scope;

static inline const char *fact_scope_name(fact_scope scope)
{
    static const char *const names[] = {"agent", "team", "world"};
    return names[scope];
}

typedef struct fact_def {
    symbol name;
    fact_type type;
    fact_scope scope;
    source_line where;
    int32_t min, max, start;
    const symbol *labels;    /* of an enum's values, 0 to max */
    callback sample;         /* of a function fact */
    tunable per_second;      /* of a need: an integer that changes with time */
    uint32_t need_number;    /* its place among the needs, plus one; 0 for any other fact */
    uint32_t reference_slot; /* for a reference or a location: its index in agent_tables */
    bool external;           /* the game or a callback sets it, so no action has to */
    bool stock;              /* from the stock scripts; the same below */
} fact_def;

#define MAX_NEED_RATE 1e6

typedef struct condition_list {
    const plan_condition *items;
    uint32_t count;
} condition_list;

/* Sums of costs stay finite, so that a plan that exists is never taken for one that is ruled out. */
#define MAX_COST 1e15

static inline double capped_cost(double cost)
{
    return isfinite(cost) ? fmin(cost, MAX_COST) : cost;
}

/* Flags for how an action gets its argument. */
enum {
    ARGUMENT_BOUND = 1,
    ARGUMENT_CHOSEN = 2
};

/* How long an action claims its argument for. */
typedef enum claim_span {
    CLAIM_NONE,
    CLAIM_FOR_PLAN,
    CLAIM_FOR_STEP
} claim_span;

typedef struct action_def {
    symbol name;
    source_line where;
    condition_list requirements; /* the preconditions: `requires` and `keep` together */
    condition_list keep;
    const plan_effect *effects;
    uint32_t effect_count;
    tunable cost;          /* with a cost function, the least that it returns: `min_cost` */
    tunable distance_cost; /* for each metre of its route, if it `walks` */
    tunable chance;
    callback cost_function, check, update, stop;
    selector choose;
    const callback *stages;
    uint32_t stage_count;
    unsigned argument;
    symbol token; /* a squad token that must be free; 0 for none */
    claim_span claim;
    bool interruptible;
    bool lazy;
    bool walks; /* it has a `distance_cost` */
    bool stock;
    tunable cooldown;    /* seconds from its end until the agent may plan or start it again */
    tunable resume;      /* seconds for which it can resume at the stage where it was interrupted */
    tunable retry_after; /* the least seconds for which a failure blacklists it */
    tunable timeout;     /* seconds, for a command that the game does not answer */
} action_def;

typedef enum input_type {
    INPUT_TARGET_DISTANCE,
    INPUT_TARGET_CONFIDENCE,
    INPUT_TARGET_AGE,
    INPUT_TARGET_VISIBLE,
    INPUT_SUBJECT_DISTANCE,
    INPUT_SUBJECT_CONFIDENCE,
    INPUT_SUBJECT_AGE,
    INPUT_SUBJECT_VISIBLE,
    INPUT_AWARENESS_RANK,
    INPUT_POST,
    INPUT_FACT,
    INPUT_VAR,
    INPUT_MEMORIES,
    INPUT_FUNCTION
} input_type;

/* A utility consideration: one named factor of a priority. */
typedef struct consideration {
    symbol name;
    input_type input;
    uint32_t fact;
    symbol var;
    symbol memory_type, memory_kind; /* 0 is any kind */
    callback function;
    response_curve curve;
} consideration;

enum {
    MAX_WANTS = 256
};

/* A utility score: the function's result if there is one, and otherwise `weight` times every consideration. */
typedef struct priority_def {
    tunable weight;
    callback function;
    const consideration *considerations;
    uint32_t consideration_count;
} priority_def;

typedef struct goal_def {
    symbol name;
    source_line where;
    condition_list wants;
    condition_list save_up; /* shared counts that it reserves, up to each `low`, while it has no plan */
    bool stock;
    bool ordered; /* relevant only while the agent has an order for it */
    callback wants_function, stop;
    selector subject;
    priority_def priority;
    tunable margin;     /* hysteresis: the fraction by which another goal must outscore it */
    tunable interrupt;  /* it interrupts goals with a lower value, and waits for those with a higher */
    tunable commitment; /* seconds for which goals of the same `interrupt` cannot replace it */
    tunable cooldown;   /* seconds after it ends */
    tunable batch;      /* how much nearer one plan brings each count that it wants; 0 for all the way */
} goal_def;

typedef struct intent_def {
    symbol name;
    source_line where;
    priority_def priority;
    const uint32_t *goals; /* among all the goals */
    uint32_t goal_count;
} intent_def;

#define NO_INTENT UINT32_MAX

typedef struct character_goal {
    const goal_def *def;
    uint32_t intent;       /* among the character's, or NO_INTENT */
    uint32_t first_factor; /* among the character's considerations: its intents' come first, and then its goals' */
    /* Among an agent's subjects. Goals without a `subject` share slot 0, since only one at a time has an order. */
    uint32_t subject_slot;
} character_goal;

typedef struct signal_handler {
    symbol name;
    callback function;
} signal_handler;

typedef struct teamwork_def teamwork_def; /* a character's tactics; defined in core/squad */

typedef struct character_def {
    symbol name;
    source_line where;
    bool stock;
    bool extended; /* another character builds on it */
    const character_goal *goals;
    const intent_def *const *intents;
    const action_def *actions;   /* copies, with this character's costs */
    const plan_action *planning; /* the same, as the planner sees them */
    const signal_handler *handlers;
    const int32_t *start;         /* by fact */
    const tuning_setting *tuning; /* by tuning value */
    uint32_t goal_count, intent_count, action_count, handler_count;
    uint32_t factor_count; /* considerations, of all its intents and goals */
    uint32_t last_subject_slot;
    plan_domain *domain;
    const senses_def *senses;
    const voice_def *voice;
    const teamwork_def *teamwork;
    route_rules routes;
    micros think_interval; /* between scheduled thinks */
} character_def;

typedef struct agent_rules {
    const fact_def *facts;
    const plan_fact *planning_facts;
    const action_def *actions;
    const goal_def *goals;
    const intent_def *intents;
    character_def *characters;
    tuning_rules tuning;
    const query_def *queries; /* sorted by name */
    uint32_t query_count;
    const uint32_t *needs; /* indices of facts */
    uint32_t need_count;
    uint32_t fact_count, action_count, goal_count, intent_count, character_count;
    uint32_t reference_count;       /* facts that take a reference */
    const uint32_t *fact_by_symbol; /* the fact's index plus one, or 0 */
    uint32_t symbol_count;
    const uint32_t *shared; /* the indices of the shared facts */
    uint32_t shared_count;
    const uint32_t *character_by_symbol; /* the same for characters */
    uint32_t character_symbol_count;
} agent_rules;

/* An action with a cooldown can be in a plan only once. So the planner is given one more fact for each such action,
 * which counts the uses that are left. Its index is the number of facts plus the action's index in the character. */
enum {
    UNLIMITED_USES = 1000 /* for a cooldown that is tuned to 0 */
};

/* The action whose uses a planner's fact counts, or NULL for a fact of the scripts. */
static inline const action_def *rules_limited_action(const agent_rules *rules, const character_def *character,
                                                     uint32_t fact)
{
    return fact < rules->fact_count ? NULL : &character->actions[fact - rules->fact_count];
}

static inline bool rules_has_fact(const agent_rules *rules, symbol name)
{
    return name < rules->symbol_count && rules->fact_by_symbol[name];
}

/* Each is NULL when there is none of that name. */
static inline const fact_def *rules_fact(const agent_rules *rules, symbol name)
{
    return rules_has_fact(rules, name) ? &rules->facts[rules->fact_by_symbol[name] - 1] : NULL;
}
const character_def *wits_rules_character(const agent_rules *rules, symbol name);
const action_def *wits_rules_action(const character_def *character, symbol name);
const character_goal *wits_rules_goal(const character_def *character, symbol name);

/* By string. Unless `guess` is NULL, it is offered every query's name when there is none of this one. */
const query_def *wits_rules_query(const agent_rules *rules, const symbols *names, const char *name, spelling *guess);

/* The same by string. For an unknown name, `problem` gets a message with the nearest spelling. */
const fact_def *wits_rules_find_fact(const agent_rules *rules, const symbols *names, const char *name, text *problem);
const character_def *wits_rules_find_character(const agent_rules *rules, const symbols *names, const char *name,
                                               text *problem);
const action_def *wits_rules_find_action(const character_def *character, const symbols *names, const char *name,
                                         text *problem);
const character_goal *wits_rules_find_goal(const character_def *character, const symbols *names, const char *name,
                                           text *problem);

static inline uint32_t rules_fact_index(const agent_rules *rules, const fact_def *fact)
{
    return (uint32_t)(fact - rules->facts);
}

/* Whether an action leaves the agent at its argument. */
static inline bool action_moves(const agent_rules *rules, const action_def *action)
{
    for (uint32_t i = 0; i < action->effect_count; i++)
        if (action->effects[i].operation == PLAN_SET_ARGUMENT &&
            rules->facts[action->effects[i].fact].type == FACT_LOCATION)
            return true;
    return false;
}

static inline bool fact_takes_reference(const fact_def *fact)
{
    return fact->type == FACT_REFERENCE || fact->type == FACT_LOCATION;
}

/* Scripts write "no reference" as wits.none, which is false. Unlike nil it can be stored in a table, and `if` still
 * treats it as nothing. */
static inline wits_value reference_from(wits_value value)
{
    return value_is_true(value) ? value : wits_nil();
}

/* Whether the agent stores the fact's value, rather than computing it. */
static inline bool fact_is_stored(const fact_def *fact)
{
    return fact->type != FACT_LOCATION && fact->type != FACT_FUNCTION;
}

/* Encodes a value as the number that a fact holds, clamping an integer. For a fact that takes a reference it only
 * checks the value. False with a message in `problem` when the value does not suit the fact. */
bool wits_rules_encode(const fact_def *fact, const symbols *names, wits_value value, int32_t *number, text *problem);
wits_value wits_rules_decode(const fact_def *fact, const symbols *names, int32_t number);

/* Builds the condition that compares a fact with a value. It fails as wits_rules_encode does. */
bool wits_rules_make_want(const agent_rules *rules, const symbols *names, const fact_def *fact,
                          wits_comparison comparison, wits_value value, fact_want *want, text *problem);

/* Writes "clips >= 1" or "at = rack". */
void wits_rules_write_want(const agent_rules *rules, const scene_state *scene, const fact_want *want, text *out);
/* The same for a condition whose argument is not known: "at = arg". */
void wits_rules_write_condition(const agent_rules *rules, const scene_state *scene, const plan_condition *condition,
                                text *out);

static inline fact_want want_from(const plan_condition *condition, wits_value argument)
{
    return (fact_want){condition->fact, condition->low, condition->high,
                       condition->is_argument ? argument : wits_nil()};
}

#endif
