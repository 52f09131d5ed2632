/* The playground: a small, deterministic game of bodies and things, built on the public API like any other.
 *
 *     game *play = game_create(&(game_options){.scenario = "examples/warehouse", .seed = 1}, &error);
 *     while (!game_is_over(play) && game_step(play))
 *         ... read play->events and play->happenings ...
 *
 * Everything in a game may be read. It is changed only through the functions here. */
#ifndef WITS_PLAYGROUND_GAME_H
#define WITS_PLAYGROUND_GAME_H

#include "level/level.h"
#include "playground/stamps.h"
#include "playground/state.h"
#include "support/array.h"
#include "support/hash.h"

#include <wits/wits.h>

enum {
    SPARE_SLOTS = 2048, /* bodies, and things, that a game can hold beyond those it starts with */
    CROWD_SIDE = 256,   /* at most */
    DISTRICT_SIDE = 32
};

/* Options that make the grid as hard on the agents as a real engine is. */
typedef struct world_options {
    int late_ticks;           /* that each ray and path cost takes to be answered. Not with rewinding */
    bool no_path_costs;       /* so that only a failed move says that there is no route */
    bool bulletproof_windows; /* until they are broken */
} world_options;

typedef struct late_answer {
    wits_id ticket;
    int64_t due; /* a tick */
    bool is_ray, is_clear;
    double cost;
} late_answer;

typedef struct game_options {
    const char *scenario; /* a folder with a scenario.lua */
    const char *map;      /* another level to stage it on, or NULL */
    const char *scripts;  /* in place of the scenario's own, or NULL */
    const char *language; /* of the lines, or NULL */
    uint64_t seed;
    bool watch;                         /* reload the scripts, the level and scenario.lua when they are saved */
    wits_read_scripts_fn read_scripts;  /* in place of the disk, or NULL */
    read_file_fn read_file;             /* the same for scenario.lua and levels, or NULL. Not with `watch` */
    wits_allocate_fn allocate;          /* for the runtime, or NULL */
    void *user;                         /* for those three */
    const wits_recorder_config *record; /* to record from before anything is added, or NULL */
    const char *room;         /* the text of a level, in place of the scenario's own; or NULL. Not with `watch` */
    const amendment *changes; /* to the scenario's rules, or NULL. Not with `watch` */
    world_options world;
} game_options;

/* What the game itself did, beside the runtime's events. With each are the fields that it fills. */
typedef enum happening_type {
    HAPPENING_SHOT,      /* body, from, to */
    HAPPENING_HIT,       /* body, other (who did it), amount, name (the kind of damage) */
    HAPPENING_DEATH,     /* body, other */
    HAPPENING_ANIMATION, /* body, thing, other (the target), name, tells: its effects have landed */
    HAPPENING_AFFLICTED, /* body, name */
    HAPPENING_CURED,     /* body, name */
    HAPPENING_STEP,      /* body, name (the verb), tells: a scripted step starts */
    HAPPENING_LEFT,      /* body */
    HAPPENING_ENDING,    /* thing, name, tells: its time is up */
    HAPPENING_LEVEL,     /* tells: a saved level or scenario.lua has been read; see game.news */
    HAPPENING_TOLD       /* tells: the words of world:tell, or of a print in scenario.lua */
} happening_type;

typedef struct happening {
    happening_type type;
    int body, other, thing; /* or NO_INDEX */
    const char *name, *tells;
    double amount;
    point from, to;
    bool is_quiet; /* not for the story */
} happening;

/* What came of the latest save of the level, a file that it uses, or scenario.lua. */
typedef enum news_kind {
    NEWS_NONE,
    NEWS_CHANGED, /* the walls have been changed in place, and play goes on */
    NEWS_BROKEN,  /* it does not load, and the old one plays on; the text is "file:line: cause" */
    NEWS_RESTART  /* it loads, but is too different. The old one plays on until the front end makes a new game */
} news_kind;

/* Its runtime and its grid are the same for as long as it lasts. */
typedef struct game {
    scenario *rules;
    level level;
    wits_grid *grid; /* the level's */
    wits_runtime *ai;
    wits_recorder *recorder; /* if one was asked for; it ends with the runtime */
    char scripts[MAX_SCENARIO_PATH];
    bool is_staged;
    mark *marks;
    int mark_count;
    mark *fittings; /* the objects that are terrain, whose names and props go to the doors and windows under them */
    int fitting_count;
    struct {
        point start, finish;
        int arrived; /* players, once the game is decided */
    } route;         /* of a scenario with a director */

    struct game_news {
        news_kind kind;
        char text[1024];
        bool breaks_with_past; /* earlier snapshots do not fit the new walls, health or magazines */
    } news;
    struct {
        game_options options; /* as it was made, with texts that the scenario keeps */
        file_stamps files;
        uint8_t *terrain;       /* of each cell as play began, row by row */
        bool is_worth_retrying; /* what was broken may have been the scripts, which have been reloaded since */
    } watch;
    struct {
        world_options options;
        ARRAY(late_answer) late;
    } world;

    /* All that changes in play, apart from the grid's doors and lights and the runtime. Slots never move. */
    int64_t tick;
    double time, step_seconds;
    random_stream random;
    double decided_at; /* when only one side was left, or INFINITY */
    body *bodies;
    thing *things;
    int body_count, body_capacity, thing_count, thing_capacity;
    int spawned[MAX_RULES]; /* of each cast member, for their names */
    player_state player;

    /* What the last step brought, which lasts until the next. */
    LIST(const wits_event *) events;
    LIST(happening) happenings;
    uint32_t event_capacity, happening_capacity;
    arena texts;              /* that the scenario's functions gave */
    happening unrecorded;     /* takes one for which there is no memory */
    const char *fault;        /* why game_step gave false */
    char cut_name[NAME_SIZE]; /* what is left of the first name that was too long, or empty */

    uint64_t redrawings; /* grows whenever the grid's terrain or lights may have changed, and is never rewound */

    /* Worked out from the rest. */
    reading_use reading_uses[MAX_READINGS];
    double reloads_seen;
    bool *is_settled; /* by thing: it exists, and nothing is due to happen to it, so a step passes it over */
    /* Where the living stood as the step began: see crowd.c. */
    unsigned crowd_side; /* a power of two */
    int crowd_first[CROWD_SIDE * CROWD_SIDE], district_first[DISTRICT_SIDE * DISTRICT_SIDE];
    struct crowd_link {
        point position;
        unsigned column, row;
        int next, next_in_district;
    } * crowd;    /* by body */
    double drift; /* metres that any body has moved since, along either axis; INFINITY once one has been added */
    ARRAY(int) found;
} game;

/* NULL on failure, with "file:line: cause" in `error`. */
game *game_create(const game_options *options, wits_error *error);
void game_destroy(game *play);

/* Advances by one tick. False when the game cannot go on. */
bool game_step(game *play);
/* Call this instead of a step while the game is paused. It reloads saved scripts and files, and reports that in
 * `events` and `happenings`. A saved level is loaded by the second call that finds it. */
void game_idle(game *play);
/* Whether the scenario's time is up, or one side has been left standing for long enough. */
bool game_is_over(const game *play);

/* The list of wits_warnings, with the game's own added. NULL when out of memory. */
wits_table *game_warnings(const game *play);

/* Each gives an index, or NO_INDEX. */
int game_body_named(const game *play, const char *name);
int game_body_of(const game *play, wits_id id);
int game_thing_of(const game *play, wits_id id);
/* The name of a body or a thing; NULL for any other id. */
const char *game_name_of(const game *play, wits_id id);

/* As the grid's, but with game_options.world. Bodies do not block it. */
bool game_ray_is_clear(const game *play, wits_ray_kind kind, wits_vec3 from, wits_vec3 to);

/* The nearest living enemy within `range` metres, to whom a shot would pass if that is asked for; or NO_INDEX. */
int game_nearest_enemy(const game *play, const body *someone, double range, bool in_line);

/* Each gives an index, or NO_INDEX with the cause in `fault`. */
int game_spawn_body(game *play, int cast, point position, point facing);
int game_spawn_thing(game *play, int rule, point position);

/* Orders, for agents, routines and players alike. A body has one move and one act at a time, and a new one replaces the
 * old. Each returns NULL, or why it was refused. */
move_order game_move_order(point to);
act_order game_act_order(int animation);
const char *game_walk(game *play, int who, const move_order *order);
const char *game_act(game *play, int who, const act_order *order);
/* Ends both, as failures. */
void game_halt(game *play, int who, const char *reason);

typedef struct team_order {
    const char *kind; /* such as "hold"; the scripts say what it means */
    const char *to;   /* the name of one agent on the body's team, or NULL for all of them */
    point position;
    int thing; /* or NO_INDEX */
} team_order;

/* Seconds from an act's start until its effects. */
double game_landing_time(const game *play, const act_order *order);

/* Makes a body give its teammates an order. Each gets a memory of the type "order". */
void game_give_order(game *play, int who, const team_order *order);

/* `by` is a body or NO_INDEX, and `kind` may be NULL. False if there was no hit, as when `on_hurt` returns 0. */
bool game_hurt(game *play, int who, double amount, const char *kind, int by);

static inline const cast_rule *cast_of(const game *play, const body *someone)
{
    return &play->rules->cast.items[someone->cast];
}

static inline const body_rule *build_of(const game *play, const body *someone)
{
    return &play->rules->bodies.items[cast_of(play, someone)->body];
}

static inline bool body_is_down(const game *play, const body *someone)
{
    int downed = build_of(play, someone)->downed;
    return downed != NO_INDEX && (someone->conditions >> downed & 1U);
}

static inline const thing_rule *rule_of(const game *play, const thing *something)
{
    return &play->rules->things.items[something->rule];
}

#endif
