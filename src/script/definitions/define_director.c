/* Directors: their stresses, phases and populations. */
#include "script/definitions/definitions.h"

#define FURTHEST 1e9 /* metres, and seconds */

enum {
    MAX_CAP = 100000
};

const char *const wits_director_kinds[] = {"director", NULL};

static bool is_false(const node *at)
{
    return at && at->type == NODE_BOOLEAN && !at->boolean;
}

/* `false` removes the inherited value. */
static const node *setting(const node *table, const char *key)
{
    return is_false(wits_read_field(table, key)) ? NULL : wits_read_field(table, key);
}

/* The table under a key, or NULL. `keys` is NULL for a table whose keys are the designer's own. */
static const node *descend(reader *in, const node *table, const char *key, const char *const *keys)
{
    const node *at = setting(table, key);
    return (keys ? wits_read_record(in, at, keys) : wits_read_map(in, at)) ? at : NULL;
}

typedef struct key_list {
    const char **items; /* sorted, and ending in NULL */
    uint32_t count;
} key_list;

static key_list keys_of(reader *in, const node *table, uint32_t limit, const char *what)
{
    key_list keys = {(const char **)wits_read_scratch(in, limit + 1, sizeof *keys.items), 0};
    for (uint32_t i = 0; table && i < table->field_count; i++) {
        if (is_false(&table->fields[i]))
            continue;
        if (keys.count == limit) {
            wits_read_error(in, &table->fields[i], "has more than the limit of %u %s", (unsigned)limit, what);
            break;
        }
        keys.items[keys.count++] = table->fields[i].key;
    }
    return keys;
}

static double number(reader *in, const node *table, const char *key, double otherwise, double low, double high)
{
    return wits_read_number(in, setting(table, key), otherwise, low, high);
}

/* A number, or { least, most }. */
static draw_range read_range(reader *in, const node *at, draw_range otherwise, double low, double high)
{
    const node *items;
    if (!at)
        return otherwise;
    uint32_t count = wits_read_list(in, at, &items);
    if (count == 0 || count > 2) {
        wits_read_mistyped(in, at, "a number, or a range such as { 3, 5 }");
        return otherwise;
    }
    draw_range range = {wits_read_number(in, &items[0], low, low, high), 0};
    range.high = count == 2 ? wits_read_number(in, &items[1], high, low, high) : range.low;
    if (range.low > range.high)
        wits_read_error(in, at, "has `%s` from %g down to %g: the least comes first", at->key, range.low, range.high);
    return range;
}

static uint32_t read_phase_name(reader *in, const node *at, const key_list *phases)
{
    spelling guess = {.typed = wits_read_string(in, at, NULL)};
    for (uint32_t i = 0; guess.typed && i < phases->count; i++) {
        if (strcmp(phases->items[i], guess.typed) == 0)
            return i;
        wits_spelling_offer(&guess, phases->items[i]);
    }
    if (guess.typed)
        wits_read_misspelt(in, at, &guess, "has no phase \"%s\"", guess.typed);
    return 0;
}

static phase_def read_phase(reader *in, const node *all, const char *name, const key_list *phases)
{
    static const char *const keys[] = {"lasts", "ends", "next", NULL};
    const node *table = descend(in, all, name, keys);
    phase_def phase = {.name = wits_read_symbol(in, name), .where = wits_read_where(in, wits_read_field(all, name))};
    phase.lasts = read_range(in, setting(table, "lasts"), (draw_range){INFINITY, INFINITY}, 0, FURTHEST);
    phase.ends = wits_read_function(in, setting(table, "ends"));
    phase.next = read_phase_name(in, setting(table, "next"), phases);
    if (!setting(table, "next") && (setting(table, "lasts") || setting(table, "ends")))
        wits_read_error(in, wits_read_field(all, name), "has a phase \"%s\" that ends, but has no `next`", name);
    return phase;
}

static void read_things(reader *in, const node *at, population_def *def)
{
    const node *items;
    if (at->type == NODE_FUNCTION) {
        def->chooser = wits_read_function(in, at);
        return;
    }
    def->thing_count = wits_read_list(in, at, &items);
    symbol *things = wits_read_alloc(in, def->thing_count, sizeof *things);
    for (uint32_t i = 0; i < def->thing_count; i++)
        things[i] = wits_read_symbol(in, wits_read_string(in, &items[i], "?"));
    def->things = things;
    if (def->thing_count == 0)
        wits_read_mistyped(in, at, "a name, a list of names or a function");
}

static void read_timing(reader *in, const node *table, const key_list *phases, population_def *def)
{
    const node *items;
    const node *during = setting(table, "during");
    def->during = during ? 0 : UINT32_MAX;
    for (uint32_t i = 0, count = wits_read_list(in, during, &items); i < count; i++)
        def->during |= UINT32_C(1) << read_phase_name(in, &items[i], phases);
    def->every = read_range(in, setting(table, "every"), (draw_range){0, 0}, 0, FURTHEST);
    def->first = read_range(in, setting(table, "first"), def->every, 0, FURTHEST);
    def->spacing = read_range(in, setting(table, "spacing"), (draw_range){0, 0}, 0, FURTHEST);
    def->check = wits_read_function(in, setting(table, "check"));
}

static void read_placement(reader *in, const node *table, population_def *def)
{
    static const char *const sides[SIDES] = {"ahead", "behind"};
    for (int side = 0; side < SIDES; side++) {
        const node *at = setting(table, sides[side]);
        def->has_side[side] = at != NULL;
        def->sides[side] = read_range(in, at, (draw_range){0, 1}, 0, FURTHEST);
        if (def->sides[side].low == def->sides[side].high)
            wits_read_mistyped(in, at, "a range of metres such as { 15, 40 }");
    }
    def->from_behind = number(in, table, "from_behind", 0.5, 0, 1);
    def->points = wits_read_symbol(in, wits_read_string(in, setting(table, "points"), DEFAULT_SPAWN_POINTS));
    def->min_distance = number(in, table, "min_distance", 5, 0, FURTHEST);
    def->despawn_behind = number(in, table, "despawn_behind", INFINITY, 0, INFINITY);
    def->width = number(in, table, "width", 0.7, 0, 100);
    def->height = number(in, table, "height", 1.8, 0, 100);
    def->withdraws = wits_read_boolean(in, setting(table, "withdraws"), false);
    def->tip_off = wits_read_duration(in, setting(table, "tip_off"), 0);
}

static void check_population(reader *in, const node *at, const director_def *owner, const population_def *def)
{
    if (!def->has_side[SIDE_AHEAD] && !def->has_side[SIDE_BEHIND])
        wits_read_error(in, at, "has a population \"%s\" with neither `ahead` nor `behind`", at->key);
    if (def->size.low != floor(def->size.low) || def->size.high != floor(def->size.high))
        wits_read_error(in, at, "has a population \"%s\" whose `size` is not in whole numbers", at->key);
    if (def->has_side[SIDE_BEHIND] && def->despawn_behind < def->sides[SIDE_BEHIND].high)
        wits_read_error(in, at, "has a population \"%s\" that spawns further `behind` than its `despawn_behind`",
                        at->key);
    uint32_t cap = def->cap;
    for (uint32_t i = 0; def->thing_count == 1 && i < owner->cap_count; i++)
        if (owner->caps[i].thing == def->things[0] && owner->caps[i].most < cap)
            cap = owner->caps[i].most;
    if (cap > 0 && cap < def->size.low)
        wits_read_error(in, at, "has a population \"%s\" whose groups of at least %g never fit its cap of %u", at->key,
                        def->size.low, (unsigned)cap);
}

static population_def read_population(reader *in, const node *all, const char *name, const key_list *phases,
                                      const director_def *owner)
{
    static const char *const keys[] = {"spawn",          "during",      "size",    "cap",       "first",
                                       "every",          "spacing",     "check",   "points",    "ahead",
                                       "behind",         "from_behind", "tip_off", "withdraws", "min_distance",
                                       "despawn_behind", "width",       "height",  NULL};
    const node *at = wits_read_field(all, name);
    const node *table = descend(in, all, name, keys);
    population_def def = {.name = wits_read_symbol(in, name), .where = wits_read_where(in, at)};
    if (!table)
        return def;
    if (setting(table, "spawn"))
        read_things(in, setting(table, "spawn"), &def);
    if (!setting(table, "spawn") || !setting(table, "cap"))
        wits_read_error(in, at, "has a population \"%s\" with no `%s`", name, setting(table, "cap") ? "spawn" : "cap");
    def.size = read_range(in, setting(table, "size"), (draw_range){1, 1}, 1, MAX_GROUP);
    def.cap = (uint32_t)wits_read_integer(in, setting(table, "cap"), MAX_CAP, 0, MAX_CAP);
    read_timing(in, table, phases, &def);
    read_placement(in, table, &def);
    check_population(in, at, owner, &def);
    return def;
}

static void read_intensity(reader *in, const node *body, director_def *def)
{
    static const char *const keys[] = {"gain", "radius", NULL};
    const node *all = descend(in, body, "stress", NULL);
    key_list names = keys_of(in, all, MAX_STRESSES, "stresses");
    stress_def *stresses = wits_read_alloc(in, names.count, sizeof *stresses);
    for (uint32_t i = 0; i < names.count; i++) {
        const node *table = descend(in, all, names.items[i], keys);
        stresses[i].name = wits_read_symbol(in, names.items[i]);
        stresses[i].gain = number(in, table, "gain", 1, 0, FURTHEST);
        stresses[i].radius = number(in, table, "radius", 0, 0, FURTHEST);
    }
    def->stresses = stresses;
    def->stress_count = names.count;
    def->decay = number(in, body, "decay", 1.0 / 30, 0, FURTHEST);
    def->calm_after = wits_read_duration(in, setting(body, "calm_after"), 3);
    def->combat_range = number(in, body, "combat_range", 8, 0, 1000);
}

static void read_caps(reader *in, const node *body, director_def *def)
{
    const node *all = descend(in, body, "caps", NULL);
    key_list names = keys_of(in, all, MAX_SHARED_CAPS, "caps");
    cap_def *caps = wits_read_alloc(in, names.count, sizeof *caps);
    for (uint32_t i = 0; i < names.count; i++) {
        caps[i].thing = wits_read_symbol(in, names.items[i]);
        caps[i].most = (uint32_t)wits_read_integer(in, setting(all, names.items[i]), MAX_CAP, 0, MAX_CAP);
    }
    def->caps = caps;
    def->cap_count = names.count;
}

static void read_pacing(reader *in, const node *body, director_def *def)
{
    const node *all = descend(in, body, "phases", NULL);
    key_list phase_names = keys_of(in, all, MAX_PHASES, "phases");
    phase_def *phases = wits_read_alloc(in, phase_names.count, sizeof *phases);
    for (uint32_t i = 0; i < phase_names.count; i++)
        phases[i] = read_phase(in, all, phase_names.items[i], &phase_names);
    def->phases = phases;
    def->phase_count = phase_names.count;
    def->start = read_phase_name(in, setting(body, "start"), &phase_names);
    if (phase_names.count != 1 && !setting(body, "start"))
        wits_read_error(in, body, "has no `%s`", phase_names.count == 0 ? "phases" : "start");

    all = descend(in, body, "populations", NULL);
    key_list names = keys_of(in, all, MAX_POPULATIONS, "populations");
    population_def *populations = wits_read_alloc(in, names.count, sizeof *populations);
    for (uint32_t i = 0; i < names.count; i++)
        populations[i] = read_population(in, all, names.items[i], &phase_names, def);
    def->populations = populations;
    def->population_count = names.count;
}

void wits_define_directors(reader *in, definitions *out)
{
    static const char *const keys[] = {"stress", "decay",         "calm_after", "combat_range", "start",
                                       "phases", "populations",   "caps",       "eye_height",   "sight_range",
                                       "margin", "rays_per_tick", NULL};
    const declarations *declared = wits_read_kind(in, "director");
    director_def *directors = wits_read_alloc(in, declared->count, sizeof *directors);
    for (uint32_t i = 0; i < declared->count; i++) {
        director_def *def = &directors[i];
        const node *body = &declared->items[i].body;
        wits_read_record(in, body, keys);
        def->name = wits_read_symbol(in, declared->items[i].name);
        def->where = declared->items[i].where;
        def->eye_height = number(in, body, "eye_height", 1.7, 0, 100);
        def->sight_range = number(in, body, "sight_range", INFINITY, 0, INFINITY);
        def->margin = number(in, body, "margin", 0.5, 0, 100);
        def->rays_per_tick = (uint32_t)wits_read_integer(in, setting(body, "rays_per_tick"), 256, MAX_SIGHT_RAYS,
                                                         MAX_SIGHT_RAYS * MAX_SIGHT_CHECKS);
        read_intensity(in, body, def);
        read_caps(in, body, def);
        read_pacing(in, body, def);
    }
    out->directors = (director_rules){directors, declared->count};
}
