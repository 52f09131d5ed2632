/* Agents: the interface that the rest of the library uses to run them. inspection.h adds the calls that explain them.
 * Their state is private to this folder. */
#ifndef WITS_AGENT_AGENTS_H
#define WITS_AGENT_AGENTS_H

#include "core/agent/rules.h"
#include "core/query/query.h"
#include "support/hash.h"

#define MIN_THINK_RATE 0.01
#define MAX_THINK_RATE 10.0

enum {
    MAX_COMMANDS = 16 /* unanswered, of one agent */
};

typedef struct agent_system agent_system;
typedef struct agent_state agent_state;

typedef enum stop_reason {
    STOP_DONE,
    STOP_FAILED,
    STOP_INTERRUPTED,
    STOP_ERROR,
    STOP_RELOAD,
    STOP_REMOVED,
    STOP_NO_PLAN,
    STOP_REASON_COUNT
} stop_reason;

static inline const char *stop_reason_name(stop_reason reason)
{
    static const char *const names[] = {"done", "failed", "interrupted", "error", "reload", "removed", "no_plan"};
    return names[reason];
}

typedef struct step {
    const action_def *action;
    wits_value argument;
    double cost;
    double metres; /* that its `distance_cost` was paid for */
} step;

typedef enum order_status {
    ORDER_NONE,
    ORDER_WAITING, /* the agent has not thought about it yet, or its own goals come first */
    ORDER_UNDER_WAY,
    ORDER_DONE,
    ORDER_REFUSED,
    ORDER_FAILED,
    ORDER_CANCELLED,
    ORDER_STATUS_COUNT
} order_status;

/* The latest order that the agent was given. */
typedef struct agent_order {
    symbol goal;
    order_status status;
    wits_value subject;
    micros since;    /* when it was given, or last postponed */
    const char *why; /* reference-counted: the agent's reason; may be NULL */
    bool binding;    /* once it has ended, the agent stands by for the next, and pursues no goal of lower rank */
    bool deserted;   /* it is binding, and the agent has chosen a goal of its own instead */
} agent_order;

static inline const char *order_status_name(order_status status)
{
    static const char *const names[] = {"none", "waiting", "under_way", "done", "refused", "failed", "cancelled"};
    return names[status];
}

static inline bool order_is_open(const agent_order *order)
{
    return order->status == ORDER_WAITING || order->status == ORDER_UNDER_WAY;
}

typedef struct agent_budgets {
    uint32_t thinks_per_tick; /* 0 scales with the number of agents */
    uint32_t expansions_per_tick;
    uint32_t expansions_per_plan;
    uint32_t history_length;
} agent_budgets;

typedef struct agent_counts {
    uint64_t thinks, searches, expansions, failed_steps;
    micros worst_delay; /* the longest wait from being woken, or due, until thinking */
} agent_counts;

typedef struct squad_system squad_system;

/* What agents need of squads, which are a higher layer. It is used only for orders and tokens. */
typedef struct teamwork_gate {
    squad_system *squads;
    void (*order_settled)(squad_system *squads, wits_id agent);
    bool (*token_is_free)(squad_system *squads, wits_id agent, symbol token, text *why);
    void (*token_returned)(squad_system *squads, wits_id agent, symbol token);
} teamwork_gate;

/* ---- The system ---- */

/* NULL when out of memory. */
agent_system *wits_agents_create(scene_state *scene, perception *senses, place_system *places, agent_budgets budgets);
/* Runs no script. NULL is allowed. */
void wits_agents_destroy(agent_system *agents);
void wits_agents_connect_squads(agent_system *agents, teamwork_gate teamwork);
const agent_rules *wits_agents_rules(const agent_system *agents);
const agent_counts *wits_agents_counts(const agent_system *agents);

/* NULL for an id that is stale or not an agent's. */
agent_state *wits_agents_find(const agent_system *agents, wits_id id);
/* The agent in one of the scene's object slots, or NULL. */
agent_state *wits_agents_in_slot(const agent_system *agents, uint32_t slot);

/* For an object that has just joined the scene. NULL when out of memory. */
agent_state *wits_agents_add(agent_system *agents, wits_id id, const character_def *character);
/* Frees an agent that has been stopped. */
void wits_agents_remove(agent_system *agents, agent_state *agent);
/* Stops the agent's action and goal, and calls their `stop`. */
void wits_agents_stop(agent_system *agents, agent_state *agent, stop_reason reason, const char *message);
/* Has an agent that is new, or was stopped, think as soon as the budget allows. */
void wits_agents_start(agent_system *agents, agent_state *agent);
/* The same for any other cause. With `replan`, the agent also looks for a better plan for its current goal. */
void wits_agents_wake(agent_system *agents, agent_state *agent, symbol cause, bool replan);
/* False when out of memory, with nothing changed. */
bool wits_agents_set_character(agent_system *agents, agent_state *agent, const character_def *character);
/* Moves the agent's body, and with it the facts that it shares. False when out of memory, with nothing changed. */
bool wits_agents_set_team(agent_system *agents, agent_state *agent, symbol team);
void wits_agents_set_think_rate(agent_system *agents, agent_state *agent, double rate);
/* Delivers one of the scene's notices: wakes the agent, ends a wait for it, and calls the character's handler. */
void wits_agents_hear(agent_system *agents, agent_state *agent, const notice *heard);

/* The decide and act stages of a tick. The scene's time has already advanced by `elapsed`. */
void wits_agents_update(agent_system *agents, micros elapsed);
/* Replaces wits_agents_update in a turn-based scene, where no agent thinks or acts in a tick. */
void wits_turns_pass(agent_system *agents);
/* Has one agent decide now, and advance its action by one stage. */
void wits_turns_take(agent_system *agents, agent_state *agent);

/* A reload has three steps, and only the first can fail. It checks the new rules and allocates for them. On failure
 * nothing has changed, and `errors` has a line for each character that is in use and no longer defined. */
wits_status wits_reloading_prepare(agent_system *agents, const agent_rules *rules, text *errors);
/* While the old scripts can still be called: stops the actions and goals that cannot continue. */
void wits_reloading_retire(agent_system *agents, const agent_rules *rules);
/* While the old rules can still be read: switches to the new ones. */
void wits_reloading_commit(agent_system *agents, const agent_rules *rules);

/* Loading comes after the scene's, perception's and the places', and runs no script. It is refused if a character is no
 * longer defined. An action or a goal that cannot continue stops, with the reason "reload". */
struct archive;
void wits_agents_serialize(agent_system *agents, struct archive *io);

/* ---- One agent ---- */

wits_id wits_agent_id(const agent_state *agent);
const character_def *wits_agent_character(const agent_state *agent);
/* The current goal, or NULL; and its subject, or nil. */
const goal_def *wits_agent_goal(const agent_state *agent);
wits_value wits_agent_subject(const agent_state *agent);
/* Step 0 is the running one, whose action is NULL if there is none. The rest of the plan follows, and then NULL. */
const step *wits_agent_step(const agent_state *agent, uint32_t index);
/* What the game last answered a command with. It is borrowed. */
wits_value wits_agent_result(const agent_state *agent);
bool wits_agent_is_paused(const agent_state *agent);
/* Whether the running stage is the one at which its step has resumed. */
bool wits_agent_has_resumed(const agent_state *agent);
wits_table *wits_agent_vars(const agent_state *agent);
random_stream *wits_agent_random(agent_state *agent);
const agent_order *wits_agent_order(const agent_state *agent);
/* Whether the agent has yet to act on what woke it: it has not thought or finished planning, or its present step or
 * goal keeps it from changing course. */
bool wits_agent_is_held_up(const agent_state *agent);

/* ---- Tuning values ---- */

tuning_view wits_agent_tuning(const agent_system *agents, const agent_state *agent);

/* What a number in a definition comes to for one agent. */
static inline double agent_number(const agent_system *agents, const agent_state *agent, const tunable *given)
{
    if (!given->source)
        return given->number;
    tuning_view view = wits_agent_tuning(agents, agent);
    return tunable_value(given, &view);
}

static inline micros agent_duration(const agent_system *agents, const agent_state *agent, const tunable *seconds)
{
    return micros_from(agent_number(agents, agent, seconds));
}

/* ---- Selecting ---- */

/* The caller sets the first two. */
typedef struct selected {
    wits_value *references;
    uint32_t capacity, count;
    const char *reason; /* why there are none, or NULL; it lasts until the next callback or query */
} selected;

/* Asks a `choose` or a `subject`, and pays for a query from the tick's budget. `subject` and `current` are as in
 * query_request. False if a script failed. */
bool wits_agents_select(agent_system *agents, agent_state *agent, const selector *asked, wits_value subject,
                        wits_value current, selected *out);
/* For a script, which pays for the work itself. */
bool wits_agents_query(agent_system *agents, agent_state *agent, const query_def *query, wits_value subject,
                       wits_value current, query_result *result);

/* ---- Facts ---- */

/* Function facts are cached. Call this whenever anything that one reads may have changed. */
void wits_facts_forget_samples(agent_system *agents);
bool wits_facts_hold(agent_system *agents, const agent_state *agent, const fact_want *want);
wits_value wits_facts_get(agent_system *agents, const agent_state *agent, const fact_def *fact);
/* Writes a stored fact from outside the plan. A change makes the plan stale. False with a message in `problem`. */
bool wits_facts_set(agent_system *agents, agent_state *agent, const fact_def *fact, wits_value value, text *problem);
/* A shared fact, without an agent. The team is ignored for a fact of the world. WITS_INVALID comes with a message. */
wits_value wits_shared_get(const agent_system *agents, const fact_def *fact, symbol team);
wits_status wits_shared_set(agent_system *agents, const fact_def *fact, symbol team, wits_value value, text *problem);

/* ---- The running action ---- */

/* For its callbacks. `order` has a command's type and fields; a move replaces any other move. A move's
 * `subject` is the object or memory that it leads to, if any, which it follows if its values have `follow`. */
wits_status wits_acting_command(agent_system *agents, agent_state *agent, wits_event order);
/* Gives the agent a post, and fails a move that leads out of it. False when out of memory. */
bool wits_acting_hold_post(agent_system *agents, agent_state *agent, wits_vec3 centre, double radius);
void wits_acting_stop_animations(agent_system *agents, agent_state *agent);
void wits_acting_wait(agent_system *agents, agent_state *agent, micros duration);
/* A signal that arrived up to `max_age` ago ends the wait at once. With a negative one, none does. */
void wits_acting_await(agent_system *agents, agent_state *agent, symbol signal, micros timeout, micros max_age);
/* A paused agent neither thinks nor acts, and its step's timers stand still. */
void wits_acting_pause(agent_system *agents, agent_state *agent, bool paused);
void wits_acting_commit(agent_system *agents, agent_state *agent);
/* The game's answer to a command. */
wits_status wits_acting_finish(agent_system *agents, wits_id finished, bool succeeded, wits_value result);
/* For just before an object is removed: fails the steps that need it, while their `stop` can still read it. */
void wits_acting_lose(agent_system *agents, const object *leaving);

/* ---- Orders ---- */

/* Replaces the agent's order. */
void wits_orders_give(agent_system *agents, agent_state *agent, symbol goal, wits_value subject);
/* Makes the agent's order and its later ones binding, or releases the agent. */
void wits_orders_bind(agent_state *agent, bool binding);
/* Whether the agent would put an order before what it is doing now; if not, `why` says why. */
bool wits_orders_is_willing(agent_system *agents, agent_state *agent, symbol goal, wits_value subject, text *why);
/* Does nothing unless the order is open. `why` is copied, and may be NULL. */
void wits_orders_settle(agent_system *agents, agent_state *agent, order_status status, const char *why);
/* Refuses an order that has waited behind the agent's own goals for this long. */
void wits_orders_expire(agent_system *agents, agent_state *agent, micros patience);

#endif
