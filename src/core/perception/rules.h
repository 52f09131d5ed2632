/* The rules that agents perceive by, as one load of the scripts defined them. docs/designers/perception.md explains
 * each key. */
#ifndef WITS_PERCEPTION_RULES_H
#define WITS_PERCEPTION_RULES_H

#include "core/base/scripts.h"
#include "core/blackboard/blackboard.h"
#include "core/perception/zones.h"

#include <wits/perception.h>

enum {
    MAX_ZONES = 8,
    MAX_LEVELS = 8,
    MAX_ATTENTION = 32,
    MAX_MEMORIES = 256
};

/* The effect on an agent of perceiving something. */
typedef struct impact {
    double priority;
    double lasts; /* seconds */
    double alarm;
    double reveals; /* the confidence with which a hostile source becomes a contact */
    symbol notice;  /* may be none */
    bool evidence, wakes;
} impact;

/* The fields of an impact, as bits. */
enum {
    IMPACT_PRIORITY = 1,
    IMPACT_LASTS = 2,
    IMPACT_ALARM = 4,
    IMPACT_REVEALS = 8,
    IMPACT_NOTICE = 16,
    IMPACT_EVIDENCE = 32,
    IMPACT_WAKES = 64
};

/* Every named struct starts with its name, so that rules_named can search them all. */

typedef struct memory_type {
    symbol name;
    memory_class category;
    impact effect;
} memory_type;

typedef struct stimulus_def {
    symbol name;
    unsigned given; /* the fields of `effect` that replace its memory type's */
    impact effect;
    double radius; /* metres; 0 for none */
    double muffle; /* the fraction of a noise's radius that a shut portal uses up */
    micros merge, recent;
    bool from_allies;
    bool witnessed; /* an agent that sees such a change made knows who made it */
} stimulus_def;

typedef struct sample_point {
    double across, up; /* metres from the feet, across the line of sight and upwards */
} sample_point;

typedef struct stance_def {
    symbol name;
    uint32_t point_count, needed;
    sample_point points[WITS_MAX_SAMPLE_POINTS];
    double eye, visibility;
} stance_def;

/* Each number is a factor. */
typedef struct difficulty_def {
    symbol name;
    double sight, detection, hearing, reaction, memory, calming;
} difficulty_def;

typedef struct sensor_def {
    symbol name;
    micros every;
    callback run;
} sensor_def;

typedef struct sight_def {
    sight_zone zones[MAX_ZONES];
    uint32_t zone_count; /* 0 is blind */
    uint32_t attention;
    double glimpse;  /* the detection meter's threshold for a glimpse */
    double drain;    /* seconds */
    double movement; /* the factor on detecting someone who runs */
    micros lose_after, glance;
    bool changes;
} sight_def;

typedef struct hearing_def {
    double range; /* a factor; 0 is deaf */
    double off_screen;
} hearing_def;

typedef struct awareness_level {
    symbol name;
    double enter, leave; /* alarms; both are infinite for a level that is only reached as the floor */
    micros delay, hold;
    double decay; /* alarm lost per second */
    double detection, hearing;
} awareness_level;

typedef struct awareness_def {
    awareness_level levels[MAX_LEVELS]; /* the calmest first */
    uint32_t level_count;
    uint32_t after_evidence; /* the lowest level after hard evidence */
} awareness_def;

typedef enum audience {
    AUDIENCE_SQUAD,
    AUDIENCE_NEARBY,
    AUDIENCE_TEAM,
    AUDIENCE_COUNT
} audience;

/* Their names, ending in NULL. */
extern const char *const wits_perception_audiences[];

typedef struct reports_def {
    const symbol *types; /* reported automatically */
    uint32_t type_count;
    audience to;
    double range, trust;
    micros delay, every, missing_after;
} reports_def;

typedef struct target_def {
    callback score;
    double stickiness;
} target_def;

/* One character's senses. */
typedef struct senses_def {
    micros every;
    uint32_t capacity;
    sight_def sight;
    hearing_def hearing;
    awareness_def awareness;
    reports_def reports;
    target_def target;
    const sensor_def *sensors;
    uint32_t sensor_count;
} senses_def;

/* The built-in types come first, in the order of memory_class; the first stance and difficulty are the defaults. */
typedef struct perception_rules {
    memory_type *types;
    stimulus_def *stimuli;
    stance_def *stances;
    difficulty_def *difficulties;
    sensor_def *sensors;
    uint32_t type_count, stimulus_count, stance_count, difficulty_count, sensor_count;
    senses_def human;
    const senses_def *named_senses; /* in the order of their declarations */
} perception_rules;

/* The rules of scripts that say nothing about perceiving, or NULL when out of memory. */
perception_rules *wits_perception_default_rules(arena *pool, symbols *names);

/* The defaults that a definition starts from. */
extern const stimulus_def wits_perception_plain_stimulus;
extern const impact wits_perception_plain_impact;
extern const sight_zone wits_perception_plain_zone;
extern const awareness_level wits_perception_plain_level;

/* The item with this name in an array of structs that begin with theirs, or NULL. */
static inline const void *rules_named(const void *items, uint32_t count, size_t item_size, symbol name)
{
    for (uint32_t i = 0; i < count; i++) {
        const void *item = (const char *)items + i * item_size;
        if (*(const symbol *)item == name)
            return item;
    }
    return NULL;
}

/* Offers every name in such an array as a spelling suggestion. */
void wits_perception_offer_names(const void *items, uint32_t count, size_t item_size, const symbols *names,
                                 spelling *guess);

#define RULES_NAMED(items, count, name) rules_named(items, count, sizeof *(items), name)
#define RULES_OFFER(items, count, names, guess) wits_perception_offer_names(items, count, sizeof *(items), names, guess)

/* Never NULL: an undeclared kind gets the default stimulus. */
const stimulus_def *wits_perception_stimulus(const perception_rules *rules, symbol kind);

/* The impact of a memory's type, with the overrides of its kind. */
impact wits_perception_impact(const perception_rules *rules, const memory *news);

#endif
