/* Tuning values: named numbers that a character, the difficulty and the game can each change. */
#ifndef WITS_BASE_TUNING_H
#define WITS_BASE_TUNING_H

#include "core/base/micros.h"
#include "core/base/scripts.h"
#include "support/spelling.h"

enum {
    MAX_TUNING_VALUES = 4096,
    MAX_TUNING_OVERRIDES = 1024 /* of one agent */
};

/* A value, and the line that gave it. */
typedef struct tuning_setting {
    double value;
    source_line where;
    symbol character; /* whose `tuning` gave it; 0 for a default */
} tuning_setting;

typedef struct tuning_def {
    symbol name;
    bool is_scaled; /* some difficulty has a factor for it */
} tuning_def;

typedef struct tuning_factors {
    symbol difficulty;
    const double *factors; /* by tuning value; NULL if it has none */
} tuning_factors;

typedef struct tuning_rules {
    const tuning_def *defs; /* in the order of their names */
    const tuning_setting *defaults;
    const tuning_factors *difficulties; /* all of them, with the default one first */
    uint32_t count, difficulty_count;
} tuning_rules;

/* The game's value for one agent. It goes by name, so it outlasts scripts that lack the name. */
typedef struct tuning_override {
    symbol name;
    double value;
} tuning_override;

/* All that decides one agent's values. It is borrowed, and lasts until the rules or the overrides change. */
typedef struct tuning_view {
    const tuning_rules *rules;
    const tuning_setting *settings; /* its character's */
    const tuning_override *overrides;
    uint32_t override_count;
    symbol difficulty;
} tuning_view;

/* A number in a definition, which may be given as the name of a tuning value. `{.number = 2}` is a constant. */
typedef struct tunable {
    double number;    /* the constant, or what is added to the tuning value */
    uint32_t source;  /* the tuning value's index plus one, or 0 for a constant */
    double low, high; /* the sum is clamped to these, since a factor or an override may take it anywhere */
} tunable;

/* The index of the value with this name, or -1. `guess`, whose `typed` is the name, then has the nearest spelling. */
int32_t wits_tuning_find(const tuning_rules *rules, const symbols *names, spelling *guess);
/* The same with no spelling. */
int32_t wits_tuning_index(const tuning_rules *rules, const symbols *names, const char *name);
/* The factors that apply under a difficulty. One that the rules lack counts as the default. */
const tuning_factors *wits_tuning_factors(const tuning_rules *rules, symbol difficulty);
/* The override, or else the character's value times the difficulty's factor. Never NaN. */
double wits_tuning_value(const tuning_view *view, uint32_t index);
/* Adds `tuning`: each value, and where it came from. */
void wits_tuning_describe(const tuning_view *view, const symbols *names, wits_table *out);

static inline double tunable_value(const tunable *given, const tuning_view *view)
{
    if (!given->source)
        return given->number;
    uint32_t index = given->source - 1;
    bool is_plain = view->override_count == 0 && !view->rules->defs[index].is_scaled;
    double value = (is_plain ? view->settings[index].value : wits_tuning_value(view, index)) + given->number;
    return value < given->low ? given->low : value > given->high ? given->high : value;
}

static inline bool tunable_is(const tunable *given, double constant)
{
    return !given->source && given->number == constant;
}

/* A whole number is an integer, so that a script can use it as a count or an index. */
wits_value wits_tuning_to_value(double number);

#endif
