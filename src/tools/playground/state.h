/* The state of a game in play. It is plain data with no pointer in it, so a copy of it is a snapshot. Rules are named
 * by their index in the scenario, and bodies and things by theirs in the game. Times are seconds on the game's clock.
 */
#ifndef WITS_PLAYGROUND_STATE_H
#define WITS_PLAYGROUND_STATE_H

#include "playground/plane.h"
#include "playground/scenario.h"

enum {
    NAME_SIZE = 32,
    MAX_WAYPOINTS = 12, /* a longer route is asked for again when these run out */
    FIXED_READINGS = 4,
    MAX_READINGS = FIXED_READINGS + MAX_ITEMS + MAX_CONDITIONS
};

typedef struct move_order {
    wits_id command; /* to answer, or WITS_NONE */
    point to;
    double within; /* metres from `to` that count as there */
    int pace, stance;
    int steps; /* in a game of turns, after which it counts as done; 0 is all the way */
    bool faces, avoids;
    point face;   /* what to look at on the way */
    point threat; /* whose view to keep out of */
    wits_hazard hazards[WITS_MAX_HAZARDS];
    size_t hazard_count;
} move_order;

typedef struct act_order {
    wits_id command;
    int animation; /* NO_INDEX only lets the time pass */
    int thing;     /* that is being used, or NO_INDEX */
    int target;    /* a body, or NO_INDEX */
    bool aims;
    point aim;
    double seconds; /* in place of the animation's own, unless negative */
} act_order;

typedef struct walk {
    bool active;
    int next, count;
    bool is_whole;      /* the last waypoint is the route's end */
    double closest;     /* metres to the next waypoint at best, */
    double closest_at;  /* and when */
    int retries;        /* routes asked for since a waypoint was last reached */
    double paused_till; /* while the body opens a door */
    move_order order;
    point waypoints[MAX_WAYPOINTS];
} walk;

typedef struct act {
    bool active;
    act_order order;
    double elapsed;
    bool has_landed;
    int affected; /* bodies that its effects have reached */
    struct {
        int rounds;
        double next_at, spread, height;
    } burst;
    struct {
        double distance, speed;
        point direction;
        bool shoves;
    } dash;
} act;

/* How far a body with steps has got. */
typedef struct routine {
    int step, stage;
    bool is_announced;
    double until;    /* the end of a wait, or the next look at a goal that moves */
    int mode;        /* a fight_mode */
    int foe;         /* the body that it is fighting, or NO_INDEX */
    double ready_at; /* the time of the next look or attack */
} routine;

typedef enum body_life {
    BODY_GONE, /* the slot is free */
    BODY_ALIVE,
    BODY_DEAD
} body_life;

/* Whether the scripts have a fact that a body's reading is written to. */
typedef enum reading_use {
    READING_UNTRIED,
    READING_IS_FACT,
    READING_IS_NO_FACT
} reading_use;

/* What every step reads comes first, so that it shares a few cache lines. */
typedef struct body {
    body_life life;
    int cast;
    point position, facing;
    wits_id id;
    uint32_t conditions; /* a bit for each condition that the body has */
    int stance;
    bool is_agent;
    bool is_paused;   /* by a condition */
    bool has_news;    /* a reading may have changed */
    bool is_doubtful; /* an action has ended, whose effects may have overwritten the facts */
    bool was_hurt;
    bool last_order_failed;
    int weapon, rounds;
    double conditions_due_at; /* no condition pulses or ends before this */
    double health;
    double stride; /* metres since the last footstep */
    act act;
    walk walk;
    int items[MAX_ITEMS];
    int readings[MAX_READINGS];
    struct {
        double ends_at, pulse_at;
    } condition[MAX_CONDITIONS];
    char name[NAME_SIZE];
    double died_at;
    int64_t free_at;  /* the tick from which a removed body's slot may be reused */
    int failed_moves; /* of the runtime's commands */
    routine routine;
} body;

/* In place of a rule's own, unless 0. */
typedef struct own_light {
    double radius, brightness;
} own_light;

typedef struct thing {
    bool exists;
    char name[NAME_SIZE];
    wits_id id; /* WITS_NONE for one that is hidden from the agents */
    int rule;
    int owner; /* the body that threw or dropped it, or NO_INDEX */
    point position;
    bool is_derived; /* cover, a room or a chokepoint, worked out from the walls */
    own_light shine;
    uint32_t light; /* its number in the grid, or 0 */
    int rounds;     /* in a weapon that was dropped */
    int items[MAX_ITEMS];
    double ends_at, pulse_at;
    bool in_flight;
    point landing;
    double speed;
} thing;

/* The designer's control of a body. */
typedef struct player_state {
    int body;      /* or NO_INDEX */
    point heading; /* of unit length, or zero */
    bool aims;
    point aim;
    uint64_t on;    /* a bit for each control rule that is held or toggled */
    bool has_acted; /* since the player's last turn */
} player_state;

static inline player_state nobody_playing(void)
{
    return (player_state){.body = NO_INDEX};
}

/* A marker of the level, where the level or the staging put it. */
typedef struct mark {
    char name[NAME_SIZE], kind[NAME_SIZE];
    point position;
    int cast, thing_rule; /* what it means: one of them is NO_INDEX */
    int order;            /* among the marks that mean the same, from 1 */
    int index;            /* of the body or the thing that it became */

    /* What only an object of a Tiled map has. Marks never change in play, so these may point into the scenario. */
    bool has_own_name;
    point facing; /* or zero */
    int rank;     /* its property "order" */
    own_light light;
    named_values props;
} mark;

#endif
