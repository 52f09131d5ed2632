/* The state of the squads: plain data, shared by the files of this folder. */
#ifndef WITS_SQUAD_STATE_H
#define WITS_SQUAD_STATE_H

#include "core/agent/agents.h"
#include "core/squad/rules.h"

/* The time between a squad's updates, unless it is woken. */
#define SQUAD_INTERVAL (MICROS_PER_SECOND / 4)

/* An order that repeats is given up after this many refusals or failures in a row. */
enum {
    MAX_ORDER_REFUSALS = 3
};

/* The squad, team or target whose token it is. All zero for none. */
typedef struct token_owner {
    wits_id id;
    symbol team;
} token_owner;

/* Why a tactic was or was not chosen. */
typedef enum tactic_verdict {
    TACTIC_RUNNING,
    TACTIC_ENDED,
    TACTIC_COOLDOWN,
    TACTIC_TOO_FEW,
    TACTIC_IRRELEVANT,
    TACTIC_OUTRANKED,
    TACTIC_UNMANNED,
    TACTIC_ERROR,
    TACTIC_COMMITTED, /* so it has not been scored */
    TACTIC_VERDICT_COUNT
} tactic_verdict;

/* A squad's record of one tactic that a member knows, or an agent's of one of its meeting tactics. */
typedef struct tactic_option {
    symbol name;
    tactic_verdict verdict;
    double priority;
    micros cooldown_until;
    const char *why; /* reference-counted; may be NULL */
} tactic_option;

typedef ARRAY(tactic_option) option_list;

/* The squad system's data about one agent. The agent holds its own order. */
typedef struct squad_member {
    uint64_t fixed;          /* the game's number for the agent's squad, or 0 */
    uint32_t squad;          /* its slot, or 0 */
    uint8_t role;            /* in the running tactic, plus one; 0 for none */
    uint8_t rank;            /* among those given that role, from 1 */
    bool under_orders;       /* the squad has not closed the agent's order yet */
    uint32_t stage, order;   /* where in the tactic the order comes from */
    uint32_t refusals;       /* of that order, in a row */
    bool has_done;           /* that order, at least once */
    bool teleported;         /* since the squad last checked who has strayed */
    token_owner token_owner; /* of the token of the agent's running step */
    uint32_t meeting;        /* its slot, or 0. The role and the order are then the meeting's */
    micros meet_at;          /* when it may next try to start a meeting */
    option_list options;     /* of its meeting tactics */
} squad_member;

typedef struct cooling_token {
    symbol name;
    micros until;
} cooling_token;

typedef ARRAY(cooling_token) cooling_list;

typedef enum ticket_state {
    TICKET_ALLOWED, /* the agent may be making a plan that needs the token */
    TICKET_HOLDING,
    TICKET_WAITING,
    TICKET_OFFERED, /* it has been woken to take the token */
    TICKET_PASSED,  /* it let an offer pass. It holds nobody up, but has its place back if it asks again */
    TICKET_STATE_COUNT
} ticket_state;

enum {
    MAX_OFFER_DOUBLINGS = 4
};

typedef struct token_ticket {
    wits_id agent;
    ticket_state state;
    micros since;   /* when the state was set */
    bool refused;   /* by the latest answer, so a plan that the agent made earlier does not hold the token */
    uint8_t misses; /* offers in a row that ran out while the agent was held up */
} token_ticket;

/* Who holds and who awaits one token of one owner. It exists only while it has something to remember. */
typedef struct token_pool {
    symbol token;
    token_owner owner;
    micros due_at;               /* its next review */
    ARRAY(token_ticket) tickets; /* in the order of the queue */
    cooling_list cooling;        /* unless the owner is a squad */
} token_pool;

/* The tactic in progress. */
typedef struct tactic_run {
    const tactic_def *def; /* NULL when there is none */
    double priority;       /* as it began */
    micros since, stage_since;
    uint32_t stage;
} tactic_run;

typedef struct tactic_ending {
    symbol name; /* 0 until a tactic has ended */
    stop_reason reason;
    micros time;
    const char *message; /* reference-counted; may be NULL */
} tactic_ending;

typedef struct squad_state {
    wits_id id;
    uint64_t fixed;
    wits_id members[WITS_MAX_SQUAD]; /* the longest-serving first; never empty */
    uint32_t count;
    bool is_meeting; /* see meetings.c; its first member is the host */
    micros regroup_at;
    tactic_run run;
    tactic_ending last;
    option_list options;
    cooling_list cooling;
    wits_table *vars;
} squad_state;

/* The hot data that every tick reads for every squad. */
typedef struct squad_slot {
    micros due_at;
    squad_state *squad; /* NULL while the slot is free */
    uint32_t serial;
} squad_slot;

typedef struct squad_system {
    scene_state *scene;
    perception *senses;
    agent_system *agents;
    const bark_system *barks; /* given to each update, for stages that wait for a line */
    const squad_rules *rules;
    ARRAY(squad_member) members; /* by the agent's slot */
    ARRAY(squad_slot) slots;     /* slot 0 is never used */
    ARRAY(squad_state *) parked; /* copies of squads that a reload left with no tactics */
    slot_list free_slots;        /* with room for every slot */
    map by_number;               /* the slots of fixed squads */
    ARRAY(token_pool) pools;
    map pool_index; /* by token and owner: the index in `pools`, plus one */
    uint32_t count;
    uint32_t next_turn, next_member; /* where the two round-robins continue */
    uint32_t unswept;                /* members to look at without waiting for the round */
    bool has_fixed;                  /* the game has fixed a squad at some time */
    bool consulting;                 /* a tactic's callback is running */
    squad_state *forming;            /* the candidates for a meeting, while its roles are being filled */
    uint32_t next_host;              /* where the round-robin that starts meetings continues */
    uint64_t turns;
    slot_list nearby; /* scratch */
    symbol ordered, order_refused, meeting_ended;
} squad_system;

static inline squad_member *member_of(const squad_system *all, wits_id agent)
{
    WITS_ASSERT(id_slot(agent) < all->members.count);
    return &all->members.items[id_slot(agent)];
}

/* Clears what a member has from a tactic. */
static inline void member_clear_role(squad_member *one)
{
    one->role = one->rank = 0;
    one->stage = one->order = one->refusals = 0;
    one->under_orders = one->has_done = one->teleported = false;
}

/* NULL when the agent is in no squad. */
static inline squad_state *squad_of(const squad_system *all, wits_id agent)
{
    return member_of(all, agent)->squad ? all->slots.items[member_of(all, agent)->squad].squad : NULL;
}

/* NULL when the agent is in no meeting. */
static inline squad_state *meeting_of(const squad_system *all, wits_id agent)
{
    return member_of(all, agent)->meeting ? all->slots.items[member_of(all, agent)->meeting].squad : all->forming;
}

/* The squad or meeting that the agent's role belongs to, or else its squad. */
static inline squad_state *active_squad_of(const squad_system *all, wits_id agent)
{
    squad_state *squad = squad_of(all, agent);
    return (squad && squad->run.def) || !meeting_of(all, agent) ? squad : meeting_of(all, agent);
}

/* Why the agent cannot be in any squad or meeting for now, or NULL. */
static inline const char *why_unavailable(const squad_system *all, wits_id agent)
{
    if (objects_find(&all->scene->objects, agent)->suspended)
        return "the agent was suspended";
    return wits_perception_is_body(all->senses, agent) ? "the agent is down" : NULL;
}

/* The next multiple of `interval`, shifted for each slot so that the work spreads evenly over the ticks. */
static inline micros staggered_time(micros now, uint32_t slot, micros interval)
{
    micros offset = (micros)((uint64_t)(uint32_t)(slot * 0x9E3779B9U) * (uint64_t)interval >> 32);
    return now + interval - (now + offset) % interval;
}

/* NULL when the tactic has not been scored. */
static inline tactic_option *options_find(const option_list *options, symbol name)
{
    for (uint32_t i = 0; i < options->count; i++)
        if (options->items[i].name == name)
            return &options->items[i];
    return NULL;
}

static inline void options_free(heap *pool, option_list *options)
{
    for (uint32_t i = 0; i < options->count; i++)
        wits_string_release(pool, options->items[i].why);
    array_free(pool, options);
}

static inline wits_vec3 member_position(const squad_system *all, wits_id agent)
{
    return objects_find(&all->scene->objects, agent)->position;
}

static inline const teamwork_def *teamwork_of(const squad_system *all, wits_id agent)
{
    return wits_agent_character(wits_agents_find(all->agents, agent))->teamwork;
}

static inline void squad_wake(const squad_system *all, const squad_state *squad)
{
    all->slots.items[id_slot(squad->id)].due_at = 0;
}

static inline bool member_knows(const squad_system *all, wits_id agent, const tactic_def *tactic)
{
    const teamwork_def *teamwork = teamwork_of(all, agent);
    for (uint32_t i = 0; i < teamwork->tactic_count; i++)
        if (&all->rules->tactics[teamwork->tactics[i]] == tactic)
            return true;
    return false;
}

/* Whether it has any tactics for meetings, or any for squads. */
static inline bool member_has_tactics(const squad_system *all, wits_id agent, bool of_meetings)
{
    const teamwork_def *teamwork = teamwork_of(all, agent);
    for (uint32_t i = 0; i < teamwork->tactic_count; i++)
        if (tactic_is_meeting(&all->rules->tactics[teamwork->tactics[i]]) == of_meetings)
            return true;
    return false;
}

static inline bool member_declines(const squad_system *all, wits_id agent, const tactic_def *tactic, uint32_t role)
{
    const teamwork_def *teamwork = teamwork_of(all, agent);
    for (uint32_t i = 0; i < teamwork->tactic_count; i++)
        if (&all->rules->tactics[teamwork->tactics[i]] == tactic)
            return teamwork->declined_roles[i] >> role & 1;
    return false;
}

/* The member that a tactic's callbacks run as: the first that has the tactic, or else the first of all. */
static inline wits_id leader_for(const squad_system *all, const squad_state *squad, const tactic_def *tactic)
{
    for (uint32_t i = 0; i < squad->count; i++)
        if (member_knows(all, squad->members[i], tactic))
            return squad->members[i];
    return squad->members[0];
}

/* What one of a tactic's numbers comes to for its leader. */
static inline double tactic_number(const squad_system *all, const squad_state *squad, const tactic_def *tactic,
                                   const tunable *given)
{
    return given->source
               ? agent_number(all->agents, wits_agents_find(all->agents, leader_for(all, squad, tactic)), given)
               : given->number;
}

/* Replaces a reference-counted string. */
static inline void squad_note(const squad_system *all, const char **kept, const char *words)
{
    if (*kept && words && strcmp(*kept, words) == 0)
        return;
    const char *copy = wits_string_copy(all->scene->memory, words);
    wits_string_release(all->scene->memory, *kept);
    *kept = copy;
}

/* Each member's role and rank, as in squad_member, by position in the squad. */
typedef struct role_assignment {
    uint8_t role[WITS_MAX_SQUAD], rank[WITS_MAX_SQUAD];
} role_assignment;

/* membership.c */
/* The first returns a squad with no id and no members, or NULL when out of memory. The second frees one, with no
 * event. */
squad_state *wits_squad_blank(const squad_system *all);
void wits_squad_discard(const squad_system *all, squad_state *squad);
/* Founds a squad of the members of a parked one, and trades vars and cooldowns with it. False when out of memory. */
bool wits_squad_form_again(squad_system *all, squad_state *parked);
void wits_squad_place(squad_system *all, wits_id agent);
void wits_squad_leave(squad_system *all, wits_id agent, const char *why);
/* Drops the members that can no longer serve, and periodically splits and merges. False if the squad is gone. */
bool wits_squad_regroup(squad_system *all, squad_state *squad);
/* Gives a blank squad a slot and an id. False when out of memory. */
bool wits_squad_install(squad_system *all, squad_state *squad);
/* Takes the agent out of its meeting. False if it was in none, or if the meeting could not do without it and is gone.
 */
bool wits_meeting_leave(squad_system *all, wits_id agent, const char *why);
/* Releases and tells the members of a meeting whose tactic has ended, and frees it. `leaver` may be WITS_NONE. The
 * first runs no script, and the second also stops their ordered actions. */
void wits_meeting_release_all(squad_system *all, squad_state *meeting, wits_id leaver);
void wits_meeting_dissolve(squad_system *all, squad_state *meeting, wits_id leaver);

/* parking.c: for new rules, once the agents have them. */
void wits_squad_update_parked(squad_system *all);

/* roles.c */
/* The number that such a function gives, with its reason in `*why`; negative if it failed. */
double wits_squad_rate(squad_system *all, const callback *function, wits_id agent, const char **why);

/* tactic_selection.c */
void wits_squad_choose(squad_system *all, squad_state *squad);
/* Sets the option's priority, and its verdict: TACTIC_OUTRANKED marks a candidate until it has been tried. */
void wits_squad_score(squad_system *all, const tactic_def *tactic, wits_id leader, tactic_option *option);
/* Calls a candidate's `check`. If that refuses, it is a candidate no longer. */
bool wits_squad_check(squad_system *all, const tactic_def *tactic, wits_id leader, tactic_option *option);
/* For an explanation: the option as it would be, had the functions that could not change the choice been called too.
 * It calls them only while the scene is observing. The caller releases `why`. */
tactic_option wits_squad_whole_option(squad_system *all, const squad_state *squad, const tactic_def *tactic);
/* The best candidate with a priority above `highest`; of equals, the first by name. NULL for none. */
const tactic_def *wits_squad_best_untried(const squad_system *all, const option_list *options, bool of_meetings,
                                          double highest);

/* meetings.c */
/* Has the agent try to start a meeting, if it is free and its time has come. */
void wits_meeting_consider(squad_system *all, wits_id host);
/* Drops the members that have left, and runs the tactic. It frees a meeting that ends. */
void wits_meeting_update(squad_system *all, squad_state *meeting);

/* roles.c: false, with the reason in `why`, when a role cannot be filled. */
bool wits_squad_assign_roles(squad_system *all, squad_state *squad, const tactic_def *tactic, role_assignment *cast,
                             text *why);

/* rehearsal.c: whether the member at `index` could carry out the first order of its role; if not, `why` says why. */
bool wits_squad_rehearse(squad_system *all, squad_state *squad, const tactic_def *tactic, const role_assignment *cast,
                         uint32_t index, text *why);

/* tactic_stages.c */
void wits_squad_begin(squad_system *all, squad_state *squad, const tactic_def *tactic, double priority,
                      const role_assignment *cast);
void wits_squad_run(squad_system *all, squad_state *squad);
/* Does nothing when no tactic is running. */
void wits_squad_end(squad_system *all, squad_state *squad, stop_reason reason, const char *message);

/* orders.c */
/* Calls one of a tactic's functions as a member. False if it failed. */
bool wits_squad_call(squad_system *all, const callback *function, wits_id agent, script_access access,
                     const wits_value *argument, script_answer *answer);
static inline const order_def *order_def_of(const squad_state *squad, const squad_member *one)
{
    WITS_ASSERT(squad->run.def && one->stage < squad->run.def->stage_count);
    return &squad->run.def->stages[one->stage].orders[one->order];
}
/* Why the order has no subject, or NULL if all is well. */
const char *wits_squad_find_subject(squad_system *all, const order_def *order, wits_id agent, script_access access,
                                    wits_value *subject);
/* Gives a member one of the present stage's orders. */
void wits_squad_order(squad_system *all, squad_state *squad, wits_id agent, uint32_t order);
/* Closes the member's order if it is settled or has waited too long, and gives it again if it repeats. */
void wits_squad_follow_up(squad_system *all, squad_state *squad, wits_id agent);
/* Closes the member's order, if any, with this status unless it is already settled. */
void wits_squad_close_order(squad_system *all, const squad_state *squad, wits_id agent, order_status status,
                            const char *why);

#endif
