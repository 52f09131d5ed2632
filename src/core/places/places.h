/* Places: which ones an agent knows of, whether it is at one, who has claimed it, and how far the walk is. */
#ifndef WITS_PLACES_PLACES_H
#define WITS_PLACES_PLACES_H

#include "core/base/tuning.h"
#include "core/perception/perception.h"
#include "core/places/claims.h"
#include "core/places/kinds.h"
#include "core/places/line_of_sight.h"
#include "core/places/marks.h"
#include "core/places/reach.h"

/* Metres within which an agent is at a point, a memory, or an object that says nothing else. */
#define DEFAULT_RADIUS 1.0
/* Metres above the feet that someone looks from, unless a script says otherwise. */
#define DEFAULT_EYE 1.5

enum {
    MAX_AVOIDED_MARKS = 4
};

/* The conditions that make a spot valid. */
typedef struct place_terms {
    double spacing;                  /* metres from the claims of others */
    symbol avoid[MAX_AVOIDED_MARKS]; /* marks that make it invalid; 0 ends the list early */
    double min_range, max_range;     /* metres from the threat */
    double least_cosine;             /* of the angle between its facing and the threat */
    double clearance;                /* metres that the way there keeps from the threat */
    double hides;                    /* metres above it of a point that the threat must not see; 0 for none */
} place_terms;

typedef struct place_kind {
    symbol name;
    object_traits traits;
    place_terms terms;
    tunable min_range, max_range; /* where one names a tuning value, it replaces that of `terms` */
    const char *animation;        /* what using it plays; may be NULL */
    const char *after;            /* the name or kind of a place close by that has to be used first; may be NULL */
    uint32_t capacity;            /* claims at once */
    bool once;                    /* a use that succeeds sets its prop `used` */
} place_kind;

/* A wits.shot: the numbers of a shot_request, declared once under a name. */
typedef struct shot_def {
    symbol name;
    tunable eye, height, spread, clearance, overshoot, seconds, lead;
} shot_def;

typedef struct place_rules {
    const place_kind *kinds;
    uint32_t kind_count;
    const shot_def *shots;
    uint32_t shot_count;
} place_rules;

typedef struct place_budgets {
    uint32_t paths_per_tick, rays_per_tick, places_per_tick;
} place_budgets;

typedef struct found_place {
    located where;
    double cost; /* the lower the better */
    uint64_t tie_break;
    uint32_t index; /* for a caller that keeps more about each candidate */
} found_place;

typedef ARRAY(found_place) found_list;

struct agent_system;

typedef struct place_system {
    scene_state *scene;
    const perception *senses;
    const place_rules *rules;
    /* Asks the agents, which are a higher layer. It is used only for a kind that names a tuning value. */
    tuning_view (*tuning_of)(const struct agent_system *agents, wits_id agent);
    const struct agent_system *agents;
    /* What queries have done and no script has paid for yet, in Lua instructions that take as long. It is not saved. */
    uint64_t work;
    kind_index by_kind;
    claims claims;
    marks marks;
    path_costs paths;
    reach_memory reach;
    sight_lines lines;
    uint32_t per_tick, allowance; /* places and points that queries may still score in this tick */
    uint64_t weighed;
    struct {
        double degrees, tangent;
    } spreads[7]; /* of recent shots, by whole degrees; they only save working a tangent out again */
    slot_list nearby;
    found_list candidates;
    found_list found; /* the answer of the latest query */
} place_system;

void wits_places_init(place_system *places, scene_state *scene, const perception *senses, place_budgets budgets);
void wits_places_dispose(place_system *places);

/* Gives every object its kind's traits. */
void wits_places_set_rules(place_system *places, const place_rules *rules);
/* Gives a new object its kind's traits. */
void wits_places_add(place_system *places, object *added);
/* Never NULL: a kind that the scripts do not declare has the defaults. */
const place_kind *wits_places_kind(const place_system *places, symbol name);
/* A kind's terms, with one agent's tuning values. */
place_terms wits_places_terms(const place_system *places, const place_kind *kind, wits_id agent);

/* Resets the tick's budgets, and forgets what has expired. */
void wits_places_begin_tick(place_system *places);
/* Sends the game the waiting raycasts and path queries, within the tick's budgets. */
void wits_places_ask_game(place_system *places);
/* The geometry in this box has changed. */
void wits_places_invalidate(place_system *places, wits_vec3 low, wits_vec3 high);
/* Whether an answer has contradicted a guess of the agent's, and the agent has not been woken for it yet. */
bool wits_places_contradicted(const place_system *places, wits_id agent);

/* How often a script has had to use a guess or an outdated answer. */
static inline uint64_t places_guesses(const place_system *places)
{
    return places->paths.asked.guesses + places->lines.asked.guesses;
}

/* Where an agent believes a reference to be. False for none, and for one that the agent does not know of. */
bool wits_places_locate(const place_system *places, wits_id agent, wits_value reference, wits_vec3 *position);
double wits_places_radius(const place_system *places, wits_value reference);
bool wits_places_is_at(const place_system *places, wits_id agent, wits_value reference);
uint32_t wits_places_capacity(const place_system *places, wits_value reference);
/* How many of those that hold a reference or queue for it have to finish before this agent can have a slot. */
uint32_t wits_places_ahead(const place_system *places, wits_id agent, wits_value reference);
/* An agent that blocks this one's claim, by being ahead of it or holding something within the kind's spacing. */
wits_id wits_places_rival(place_system *places, wits_id agent, wits_value reference);
/* For an agent that does not hold it yet. False when another agent blocks the claim, or when out of memory. */
bool wits_places_claim(place_system *places, wits_id agent, wits_value reference);

#endif
