/* The director: it tracks the players' intensity, and decides what to spawn, where and when. Unlike an agent it reads
 * the true state of the world. */
#ifndef WITS_DIRECTOR_DIRECTOR_H
#define WITS_DIRECTOR_DIRECTOR_H

#include "core/director/route.h"
#include "core/director/rules.h"
#include "core/perception/perception.h"
#include "support/hash.h"

enum {
    REASON_SIZE = 200
};

typedef struct player_state {
    wits_id id;
    wits_vec3 position; /* at the latest tick */
    wits_vec3 measured; /* where `progress` was measured */
    double progress;    /* metres along the route; negative until it has been measured */
    double intensity;
    micros calm_at; /* the player is in combat until then */
} player_state;

/* The players who are not suspended, taken together. */
typedef struct team_state {
    uint32_t count;
    double intensity; /* the highest */
    wits_id tensest;
    bool in_combat;
    double front, rear; /* the most and the least progress */
    double drift;       /* metres: the sum over all ticks of the furthest that any player's eye moved */
} team_state;

typedef struct phase_state {
    symbol name; /* zero before the first */
    uint32_t index;
    micros began;
    double began_at; /* the team's progress */
    double roll;
    uint32_t count; /* of phases begun */
} phase_state;

/* A spawn point that is being considered. */
typedef struct spawn_candidate {
    wits_vec3 position;
    double progress;
    double remoteness; /* distance from the group's first member, for sorting */
    uint32_t order;
} spawn_candidate;

/* The members that spawn together. */
typedef struct spawn_group {
    uint32_t number; /* zero when none is being placed */
    symbol thing;
    uint32_t size, placed;
    route_side preferred, side;
    spawn_candidate anchor; /* where the first was placed */
    uint32_t tried;         /* of the population's candidates */
    uint32_t seen, late;    /* points that were refused, on this attempt */
    bool searching;         /* an attempt is under way */
    micros retry_at;
    micros failing_since; /* when the group began, or last placed a member */
} spawn_group;

typedef enum waiting_for {
    WAITING_NOTHING,
    WAITING_PHASE,
    WAITING_TIME,
    WAITING_PROGRESS,
    WAITING_ROOM,
    WAITING_CHECK,
    WAITING_POINT,
    WAITING_FOR_COUNT
} waiting_for;

typedef struct population_state {
    symbol name;
    micros waited;  /* in its phases, since its last group */
    double last_at; /* the team's progress at its last group */
    double time_roll, spacing_roll;
    uint32_t groups, spawned; /* so far */
    waiting_for waiting;
    char detail[REASON_SIZE]; /* of WAITING_CHECK and WAITING_POINT */
    spawn_group group;
    ARRAY(spawn_candidate) candidates;
} population_state;

/* Something that the director has asked for, and that counts toward its caps. */
typedef struct spawned_member {
    wits_id command; /* until the game answers */
    wits_id object;  /* afterwards */
    symbol population, thing;
    wits_vec3 position; /* as of the director's latest think */
    wits_vec3 measured; /* where `progress` was measured */
    double progress;
    micros due;     /* the timeout for the game's answer; afterwards, the time of the next tip-off */
    micros look_at; /* when to consider despawning it next */
    bool dismissed;
} spawned_member;

/* The rays that tell whether any player can see one point. */
typedef struct sight_check {
    uint32_t serial; /* zero while the slot is free */
    uint32_t group;  /* the one that would spawn here, or zero */
    wits_id member;  /* the one that would despawn, or WITS_NONE */
    spawn_candidate point;
    double drift; /* the team's, when the rays were cast */
    micros expires;
    uint32_t unanswered;
    uint8_t awaited[MAX_SIGHT_RAYS / 8]; /* a bit for each ray */
    bool seen;
} sight_check;

typedef enum decision_type {
    DECISION_PHASE,
    DECISION_SPAWN,
    DECISION_WAIT,
    DECISION_TYPE_COUNT
} decision_type;

typedef struct director_decision {
    micros time;
    decision_type type;
    symbol name; /* of the phase or the population */
    source_line where;
    double intensity, progress;
    char reason[REASON_SIZE];
} director_decision;

typedef struct director_system {
    scene_state *scene;
    perception *senses;
    const director_rules *rules;
    const director_def *def; /* NULL when none is running */
    random_stream random;
    level_route route;
    ARRAY(player_state) players;
    team_state team;
    phase_state phase;
    ARRAY(population_state) populations; /* as in `def` */
    /* What reloads have taken the definitions of, in case they come back. The populations are oldest first. */
    phase_state parked_phase;
    ARRAY(population_state) parked;
    ARRAY(spawned_member) members;
    sight_check checks[MAX_SIGHT_CHECKS];
    ARRAY(wits_ray) batch;
    slot_list nearby;
    ARRAY(director_decision) history;
    micros last_think, next_think;
    uint32_t serial; /* counts checks, commands and groups */
    uint32_t turn;   /* the population that is first in line for rays */
    uint64_t rays;   /* cast so far */
} director_system;

void wits_director_init(director_system *director, scene_state *scene, perception *senses);
void wits_director_dispose(director_system *director);

/* NULL for a name that no director has. */
const director_def *wits_director_find(const director_rules *rules, symbol name);

/* Starts `def` from its first phase; NULL stops. What has been spawned still counts. False when out of memory. */
bool wits_director_start(director_system *director, const director_def *def);

/* Rejects rules that lack the running director, with a line in `errors`. After this succeeds, setting them cannot
 * fail. */
wits_status wits_director_prepare_rules(director_system *director, const director_rules *rules, text *errors);
void wits_director_set_rules(director_system *director, const director_rules *rules);

/* The direct stage of a tick. */
void wits_director_update(director_system *director, micros elapsed);

/* WITS_LIMIT past WITS_MAX_PLAYERS. */
wits_status wits_director_set_player(director_system *director, wits_id id, bool is_player);
/* NULL for an object that is not one. */
player_state *wits_director_player(const director_system *director, wits_id id);
void wits_director_stress(director_system *director, const object *victim, const stress_def *cause, double amount);

/* The route or the spawn points have been replaced. */
void wits_director_level_changed(director_system *director, bool new_route);
/* The geometry has changed, so the results of pending raycasts are discarded. */
void wits_director_invalidate(director_system *director);

/* These return false for a ticket or a command that is not pending. `made` may be WITS_NONE. */
bool wits_director_answer_ray(director_system *director, wits_id ticket, bool clear);
bool wits_director_finish(director_system *director, wits_id command, wits_id made);

/* The members of a population that are alive, or have been asked for. */
uint32_t wits_director_alive(const director_system *director, symbol population);

/* Adds the state and the history to `out`, and the same in sentences to `words`. */
void wits_director_describe(const director_system *director, wits_table *out, text *words);

#endif
