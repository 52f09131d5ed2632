/* The default rules of perception, and looking rules up. */
#include "core/perception/rules.h"

#include <math.h>

#define SECONDS(number) ((micros)((number)*1e6 + 0.5))

const char *const wits_perception_audiences[] = {"squad", "nearby", "team", NULL};

const stimulus_def wits_perception_plain_stimulus = {
    .muffle = 0.5, .merge = SECONDS(0.5), .recent = SECONDS(30), .from_allies = true};
const impact wits_perception_plain_impact = {.priority = 1, .lasts = 30, .wakes = true};
const sight_zone wits_perception_plain_zone = {.seconds = {0.2, 1.5}, .edge = 0.5, .limit = 1, .dark = 0.25};
const awareness_level wits_perception_plain_level = {
    .enter = INFINITY, .leave = INFINITY, .hold = SECONDS(2), .decay = 0.03, .detection = 1, .hearing = 1};

static const struct {
    const char *name, *notice;
    impact effect;
} built_in_types[MEMORY_DECLARED] = {
    {"contact", "saw_enemy", {.priority = 10, .lasts = 30, .alarm = 1, .evidence = true, .wakes = true}},
    {"ally", NULL, {.priority = 0.2, .lasts = 20}},
    {"neutral", NULL, {.priority = 0.3, .lasts = 60}},
    {"body", "found_body", {.priority = 6, .lasts = INFINITY, .alarm = 0.75, .evidence = true, .wakes = true}},
    {"danger", "saw_danger", {.priority = 15, .lasts = 8, .alarm = 0.8, .evidence = true, .wakes = true}},
    {"glimpse", "glimpsed", {.priority = 3, .lasts = 15, .alarm = 0.35, .wakes = true}},
    {"noise", "heard_noise", {.priority = 1, .lasts = 20, .alarm = 0.45, .wakes = true}},
    {"damage", "hurt", {.priority = 8, .lasts = 10, .alarm = 0.85, .reveals = 0.6, .evidence = true, .wakes = true}},
    {"change", "saw_change", {.priority = 2, .lasts = 30, .alarm = 0.35, .wakes = true}},
    {"missing", "ally_missing", {.priority = 4, .lasts = 60, .alarm = 0.5, .wakes = true}},
    {"order", "ordered", {.priority = 12, .lasts = 30, .wakes = true}},
    {"failure", NULL, {.priority = 0.5, .lasts = 10}},
};

static const struct {
    const char *name;
    stance_def shape;
} built_in_stances[] = {
    {"stand", {0, 5, 2, {{0, 1.65}, {-0.22, 1.45}, {0.22, 1.45}, {0, 1}, {0, 0.5}}, 1.65, 1}},
    {"crouch", {0, 4, 2, {{0, 1.05}, {-0.25, 0.85}, {0.25, 0.85}, {0, 0.4}}, 1.05, 0.7}},
    {"prone", {0, 3, 2, {{0, 0.35}, {-0.3, 0.2}, {0.3, 0.2}}, 0.35, 0.4}},
};

static const struct {
    const char *name;
    difficulty_def factors;
} built_in_difficulties[] = {
    {"normal", {0, 1, 1, 1, 1, 1, 1}},
    {"easy", {0, 0.8, 0.6, 0.75, 1.5, 0.75, 1.5}},
    {"hard", {0, 1.2, 1.5, 1.25, 0.6, 1.5, 0.7}},
};

static const struct {
    const char *name;
    awareness_level level;
} human_levels[] = {
    {"calm", {0, 0, 0, 0, SECONDS(2), 0.03, 1, 1}},
    {"wary", {0, INFINITY, INFINITY, 0, SECONDS(2), 0.03, 1.25, 1}},
    {"suspicious", {0, 0.2, 0.1, SECONDS(0.4), SECONDS(4), 0.03, 1.25, 1}},
    {"alert", {0, 0.55, 0.4, SECONDS(0.3), SECONDS(5), 0.015, 1.5, 1}},
    {"combat", {0, 0.9, 0.7, SECONDS(0.2), SECONDS(5), 0.03, 2, 1}},
};

/* Interns names, and remembers whether one did not fit in memory. */
typedef struct namer {
    symbols *names;
    bool failed;
} namer;

static symbol name_of(namer *from, const char *name)
{
    symbol interned = wits_symbols_intern(from->names, name);
    from->failed |= name && !interned;
    return interned;
}

static void add_cone(sight_def *sight, double range, double angle, double nearest, double farthest)
{
    sight_zone *zone = &sight->zones[sight->zone_count++];
    *zone = wits_perception_plain_zone;
    zone->range = range;
    zone->seconds[0] = nearest;
    zone->seconds[1] = farthest;
    wits_zones_set_angles(zone, angle, 120);
}

static void make_human(senses_def *human, const symbol *reported, uint32_t reported_count, namer *from)
{
    *human = (senses_def){
        .every = SECONDS(0.1),
        .capacity = 24,
        .sight = {.attention = 8,
                  .glimpse = 0.4,
                  .drain = 4,
                  .movement = 2,
                  .lose_after = SECONDS(1),
                  .glance = SECONDS(0.5),
                  .changes = true},
        .hearing = {.range = 1, .off_screen = 0.5},
        .awareness = {.level_count = COUNT_OF(human_levels), .after_evidence = 1},
        .reports = {reported, reported_count, AUDIENCE_SQUAD, 20, 0.8, SECONDS(0.5), SECONDS(1), SECONDS(20)},
        .target = {.stickiness = 0.25},
    };
    add_cone(&human->sight, 8, 120, 0.04, 0.12);
    add_cone(&human->sight, 35, 110, 0.1, 1.5);
    add_cone(&human->sight, 12, 170, 0.4, 1.5);
    for (size_t i = 0; i < COUNT_OF(human_levels); i++) {
        human->awareness.levels[i] = human_levels[i].level;
        human->awareness.levels[i].name = name_of(from, human_levels[i].name);
    }
}

static void fill_built_ins(perception_rules *rules, namer *from)
{
    for (uint32_t i = 0; i < rules->type_count; i++) {
        rules->types[i] =
            (memory_type){name_of(from, built_in_types[i].name), (memory_class)i, built_in_types[i].effect};
        rules->types[i].effect.notice = name_of(from, built_in_types[i].notice);
    }
    for (uint32_t i = 0; i < rules->stance_count; i++) {
        rules->stances[i] = built_in_stances[i].shape;
        rules->stances[i].name = name_of(from, built_in_stances[i].name);
    }
    for (uint32_t i = 0; i < rules->difficulty_count; i++) {
        rules->difficulties[i] = built_in_difficulties[i].factors;
        rules->difficulties[i].name = name_of(from, built_in_difficulties[i].name);
    }
}

perception_rules *wits_perception_default_rules(arena *pool, symbols *names)
{
    static const memory_class reported_classes[] = {MEMORY_CONTACT, MEMORY_DANGER, MEMORY_BODY};
    perception_rules *rules = wits_arena_alloc(pool, 1, sizeof *rules);
    symbol *reported = wits_arena_alloc(pool, COUNT_OF(reported_classes), sizeof *reported);
    if (!rules || !reported)
        return NULL;
    rules->type_count = COUNT_OF(built_in_types);
    rules->stance_count = COUNT_OF(built_in_stances);
    rules->difficulty_count = COUNT_OF(built_in_difficulties);
    rules->types = wits_arena_alloc(pool, rules->type_count, sizeof *rules->types);
    rules->stances = wits_arena_alloc(pool, rules->stance_count, sizeof *rules->stances);
    rules->difficulties = wits_arena_alloc(pool, rules->difficulty_count, sizeof *rules->difficulties);
    if (!rules->types || !rules->stances || !rules->difficulties)
        return NULL;
    namer from = {names, false};
    fill_built_ins(rules, &from);
    for (size_t i = 0; i < COUNT_OF(reported_classes); i++)
        reported[i] = rules->types[reported_classes[i]].name;
    make_human(&rules->human, reported, COUNT_OF(reported_classes), &from);
    return from.failed ? NULL : rules;
}

void wits_perception_offer_names(const void *items, uint32_t count, size_t item_size, const symbols *names,
                                 spelling *guess)
{
    for (uint32_t i = 0; i < count; i++) {
        const void *item = (const char *)items + i * item_size;
        wits_spelling_offer(guess, symbol_name(names, *(const symbol *)item));
    }
}

const stimulus_def *wits_perception_stimulus(const perception_rules *rules, symbol kind)
{
    const stimulus_def *found = RULES_NAMED(rules->stimuli, rules->stimulus_count, kind);
    return found ? found : &wits_perception_plain_stimulus;
}

impact wits_perception_impact(const perception_rules *rules, const memory *news)
{
    /* The kind of a seen object or of a failure is not a stimulus's name, even if it is spelt the same. */
    if (news->category <= MEMORY_NEUTRAL || news->category == MEMORY_FAILURE)
        return rules->types[news->category].effect;
    const memory_type *type = news->category < MEMORY_DECLARED
                                  ? &rules->types[news->category]
                                  : RULES_NAMED(rules->types, rules->type_count, news->type);
    const impact *base = type ? &type->effect : &wits_perception_plain_impact;
    const stimulus_def *kind = wits_perception_stimulus(rules, news->kind);
    return (impact){
        .priority = (kind->given & IMPACT_PRIORITY ? &kind->effect : base)->priority,
        .lasts = (kind->given & IMPACT_LASTS ? &kind->effect : base)->lasts,
        .alarm = (kind->given & IMPACT_ALARM ? &kind->effect : base)->alarm,
        .reveals = (kind->given & IMPACT_REVEALS ? &kind->effect : base)->reveals,
        .notice = (kind->given & IMPACT_NOTICE ? &kind->effect : base)->notice,
        .evidence = (kind->given & IMPACT_EVIDENCE ? &kind->effect : base)->evidence,
        .wakes = (kind->given & IMPACT_WAKES ? &kind->effect : base)->wakes,
    };
}
