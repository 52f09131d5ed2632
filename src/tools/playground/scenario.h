/* A scenario: the rules of the playground's game, as scenario.lua gives them. docs/tools/scenarios.md is the manual,
 * and schema.c holds each field's range and default. Lengths are metres, times seconds, and speeds metres a second.
 *
 * Rules never change once the level is loaded, and refer to each other by their index in the scenario's lists.
 * A function is its reference in the registry of the scenario's Lua, or 0 for none. */
#ifndef WITS_PLAYGROUND_SCENARIO_H
#define WITS_PLAYGROUND_SCENARIO_H

#include "level/level.h"

#include "playground/stamps.h"
#include "support/arena.h"

#include <wits/grid.h>
#include <wits/values.h>

enum {
    NO_INDEX = -1,
    MAX_RULES = 1000, /* of one kind */
    MAX_ITEMS = 16,
    MAX_CONDITIONS = 16,
    MAX_CONTROLS = 64,
    MAX_SCENARIO_PATH = 4096
};

#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        int count;                                                                                                     \
    }

typedef enum rule_kind {
    RULE_STANCE,
    RULE_PACE,
    RULE_ITEM,
    RULE_CONDITION,
    RULE_WEAPON,
    RULE_ANIMATION,
    RULE_THING,
    RULE_BODY,
    RULE_CAST,
    RULE_CONTROL,
    RULE_KIND_COUNT
} rule_kind;

/* A name that can only be checked once the level is known. */
typedef struct mention {
    const char *text;  /* NULL when it was left out */
    const char *where; /* "file:line" */
} mention;

/* An entry of a map starts with its key, and maps are sorted by key. */
typedef struct named_value {
    mention key;
    wits_value value;
} named_value;
typedef LIST(named_value) named_values;

typedef struct item_amount {
    mention key;
    int item, amount;
} item_amount;
typedef LIST(item_amount) item_amounts;

typedef struct sound {
    const char *kind; /* NULL is silence */
    double radius;
} sound;

/* ---- Effects ---- */

typedef enum effect_verb {
    EFFECT_SHOOT,
    EFFECT_RELOAD,
    EFFECT_TAKE,
    EFFECT_DROP,
    EFFECT_THROW,
    EFFECT_DASH,
    EFFECT_HURT,
    EFFECT_HEAL,
    EFFECT_GIVE,
    EFFECT_AFFLICT,
    EFFECT_CURE,
    EFFECT_STANCE,
    EFFECT_SIGNAL,
    EFFECT_NOISE,
    EFFECT_SPAWN,
    EFFECT_BECOME,
    EFFECT_VANISH,
    EFFECT_FAIL,
    EFFECT_FUNCTION
} effect_verb;

typedef enum effect_audience {
    TO_SELF,
    TO_TARGET,
    TO_AROUND
} effect_audience;

typedef enum dash_direction {
    DASH_TOWARD,
    DASH_AWAY,
    DASH_ASIDE
} dash_direction;

typedef struct effect {
    int verb;      /* an effect_verb */
    int to;        /* an effect_audience */
    int direction; /* a dash_direction */
    int thing, item, condition, stance;
    int function;
    int rounds; /* 0 is the weapon's burst */
    double amount, radius, distance, speed, spread, height;
    bool fades, shoves;
    const char *kind, *name, *change, *reason;
} effect;
typedef LIST(effect) effects;

/* ---- Rules. Each starts with its name. ---- */

typedef struct stance_rule {
    mention name;
    double height;
    double speed; /* a factor */
} stance_rule;

typedef struct pace_rule {
    mention name;
    double speed;
    int stance;
    sound noise;
} pace_rule;

typedef struct item_rule {
    mention name;
    int most;
} item_rule;

typedef struct condition_rule {
    mention name;
    double lasts, every;
    double speed, visibility, spread; /* factors */
    bool quiet;                       /* the story leaves out its coming and going */
    bool pauses;                      /* the body and its agent stand still, and carry on afterwards */
    effects pulse;
} condition_rule;

typedef struct weapon_rule {
    mention name;
    double damage, range, interval;
    double spread; /* degrees to either side */
    int magazine, burst;
    int ammunition; /* the item that a reload spends */
    int pickup;     /* the thing that it is when dropped */
    const char *damage_kind;
    sound noise;
    int pins;         /* the condition of each enemy whom a shot hits or narrowly misses */
    double near_miss; /* metres */
} weapon_rule;

typedef struct animation_rule {
    mention name;
    double seconds;
    double at; /* when the effects land; negative is the end */
    double reach;
    int stance;
    bool needs_target; /* it fails, and spends nothing, unless the body that it names is within reach */
    item_amounts spends;
    effects effects;
    const char *tells;
} animation_rule;

/* Where `--map` puts something: between two walking distances from the stage's middle, or from what `beside` names. */
typedef struct stage_hint {
    double from, to;
    mention beside;
    bool unseen;
} stage_hint;

typedef enum thing_role {
    THING_PLACE,
    THING_ENTITY,
    THING_HAZARD,
    THING_HIDDEN
} thing_role;

typedef struct thing_rule {
    mention name;
    const char *kind, *symbol, *tells;
    int role;            /* a thing_role */
    int terrain;         /* a wits_terrain, or NO_INDEX */
    int facing;          /* on a marker: quarter turns from east to south */
    const char *resists; /* why every use of it fails, once it has been played */
    bool generated;
    double radius, height, stop_at, lasts, every;
    struct thing_light {
        double radius, brightness, height;
    } light;
    int weapon, bump;
    LIST(int) uses; /* animations */
    named_values props;
    item_amounts items;
    effects landing, pulse, ending;
    stage_hint stage;
} thing_rule;

typedef struct body_rule {
    mention name;
    double health, radius, stride, corpse_lasts;
    double speed;     /* a factor */
    double turn_rate; /* degrees a second */
    int stance, pace, dead_stance;
    bool opens_doors;
    int downed; /* instead of dying, the body gets this condition and `downed_health`, unless it has it already */
    double downed_health;
    effects dying;
    int on_hurt; /* a function */
} body_rule;

typedef enum step_verb {
    STEP_WALK,
    STEP_SNEAK,
    STEP_RUN,
    STEP_WAIT,
    STEP_HIDE,
    STEP_USE,
    STEP_FIGHT,
    STEP_REPEAT,
    STEP_LEAVE,
    STEP_ORDER,
    STEP_PLAY
} step_verb;

typedef enum fight_mode {
    FIGHT_NEVER,
    FIGHT_WHEN_HURT,
    FIGHT_ON_SIGHT
} fight_mode;

typedef struct step {
    int verb; /* a step_verb */
    mention subject;
    mention who;       /* whom an order is for */
    const char *order; /* its kind */
    int animation, stance;
    int when; /* a fight_mode */
    int from; /* a step, counting from 1 */
    double seconds, within;
    const char *tells;
} step;

typedef struct cast_rule {
    mention name;
    mention character; /* without one, the body is not an agent and follows `steps` */
    const char *kind, *team, *symbol;
    int body, weapon, group;
    int facing; /* quarter turns from east to south; NO_INDEX is the most open way */
    bool loaded;
    bool player; /* the director follows this body */
    bool extra;  /* one of a crowd, whom the story leaves out */
    item_amounts items;
    LIST(const char *) names;
    named_values facts, vars, tuning, props;
    stage_hint stage;
    LIST(step) steps;
    struct cast_fighting {
        int when;                  /* a fight_mode */
        int attack, reload, melee; /* animations */
        double range, pause;
    } fights;
    struct cast_beacon {
        mention memory; /* the type of memory that teammates get of this body, wherever it is */
        double every;
    } beacon;
    bool is_variant; /* a copy of the earlier one of its name, changed by one object of the level */
} cast_rule;

typedef enum control_verb {
    CONTROL_PLAY,
    CONTROL_USE,
    CONTROL_PACE,
    CONTROL_ORDER
} control_verb;

typedef enum control_object {
    ON_AIM,
    ON_ENEMY,
    ON_TEAMMATE,
    ON_SELF
} control_object;

typedef struct control_deed {
    int verb; /* a control_verb */
    int on;   /* a control_object */
    int animation, pace;
    bool repeats;      /* for as long as it is held */
    bool toggles;      /* a pace that stays until the next press */
    const char *what;  /* the kind of order */
    const char *about; /* the kind of thing that the order names, or NULL */
} control_deed;

/* One of the player's buttons. */
typedef struct control_rule {
    mention name;
    const char *label;
    const char *key; /* a lower-case letter, a digit, "space", "shift", "mouse1" or "mouse2"; or NULL */
    control_deed does;
} control_rule;

typedef struct marker_rule {
    mention key;
    mention meaning; /* a cast member or a thing */
} marker_rule;

typedef struct layer_rule {
    mention key;
    int terrain; /* a wits_terrain */
} layer_rule;

typedef struct named_function {
    mention key;
    int function;
} named_function;

typedef struct scenario {
    mention level, scripts, difficulty;
    const char *title;
    double seconds, linger, cell_size, ambient_light;
    int ticks_per_second;
    int cover;              /* the thing that is put wherever the grid finds cover */
    int rooms, chokepoints; /* and those for the middle of each room, and each way between two */
    bool friendly_fire;
    bool has_platforms; /* some thing has a height */
    bool turns;         /* a step of the game is a turn, which stands for a second in every rule */
    LIST(marker_rule) markers;
    LIST(layer_rule) layers;
    LIST(const char *) ignore;      /* classes, layers and properties of a Tiled map */
    LIST(int) offered;              /* the player's controls; with none listed, all of them */
    LIST(named_function) functions; /* that the scripts call as wits.game.NAME */
    struct scenario_director {
        mention name, from, to; /* a director of the scripts, and the marks at the ends of its route */
        double safe;            /* from either end, within which nothing spawns */
        double breadth;         /* the walk from the route within which things may spawn */
    } director;

    LIST(stance_rule) stances;
    LIST(pace_rule) paces;
    LIST(item_rule) items;
    LIST(condition_rule) conditions;
    LIST(weapon_rule) weapons;
    LIST(animation_rule) animations;
    LIST(thing_rule) things;
    LIST(body_rule) bodies;
    LIST(cast_rule) cast;
    LIST(control_rule) controls;

    char level_path[MAX_SCENARIO_PATH], scripts_path[MAX_SCENARIO_PATH];
    int cast_capacity; /* once there are variants */
    arena pool;        /* everything above points into it */
    struct scenario_lua *lua;
} scenario;

/* More definitions, which run after scenario.lua. Each is laid over the one of its name, if there is one. */
typedef struct amendment {
    const char *file; /* for messages */
    const char *text;
    bool is_bare; /* the level is another, so the scenario's steps and director are dropped first */
} amendment;

/* Stands in for the disk: gives a file's bytes, which last until the loading is over, or NULL if there is none. */
typedef const void *(*read_file_fn)(void *user, const char *path, size_t *length);

/* A zeroed one reads the scenario from the disk, as it is. */
typedef struct scenario_options {
    const amendment *changes;
    read_file_fn read;
    void *user;
    file_stamps *opened; /* gains each Lua file that is read or missed; may be NULL */
} scenario_options;

/* Writes the path of its scenario.lua, in at most MAX_SCENARIO_PATH bytes. */
void scenario_file(const char *given, char *path);
/* Whether `path` is a folder with a scenario.lua in it, or such a file itself. */
bool scenario_exists(const char *path);
/* NULL on failure, with "file:line: cause" in `error`. */
scenario *scenario_load(const char *path, wits_error *error);
scenario *scenario_load_with(const char *path, const scenario_options *options, wits_error *error);
void scenario_destroy(scenario *rules);
/* How it reads its level. `options` points to `grid` and into the scenario. False when out of memory. */
bool scenario_level_options(scenario *rules, wits_grid_config *grid, level_options *options);

/* Zeroed memory, and a copy of a text, that last as long as the scenario; NULL when out of memory. */
void *scenario_allocate(scenario *rules, size_t size);
const char *scenario_keep(scenario *rules, const char *text);
/* Adds a variant of a cast member, and makes `*cast` its index. NULL when out of memory. */
cast_rule *scenario_vary_cast(scenario *rules, int *cast, const char *where);
/* The cast member that a variant was copied from. Any other cast member gives itself. */
int original_cast(const scenario *rules, int cast);
bool scenario_ignores(const scenario *rules, const char *name);

/* The index of the rule of that kind and name, or NO_INDEX. */
int scenario_find(const scenario *rules, rule_kind kind, const char *name);
/* Writes `unknown KIND "name"`, and the nearest spelling. */
void scenario_describe_unknown(const scenario *rules, rule_kind kind, const char *name, char *text, size_t size);

#endif
