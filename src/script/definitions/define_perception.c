/* Compiling what the scripts say about perceiving: memory types, stimuli, stances, difficulties and named senses. */
#include "script/definitions/define_senses.h"

#include "core/perception/inputs.h"

#define IMPACT_KEYS "priority", "lasts", "alarm", "evidence", "notice", "wakes", "reveals"

/* Metres from the feet. */
#define MAX_BODY_SIZE 1000.0

const char *const wits_perception_kinds[] = {"memory", "stimulus", "stance", "difficulty", "sensor", "senses", NULL};

typedef struct rule_pair {
    perception_rules built_in; /* as they are before any script tunes them */
    perception_rules *made;
} rule_pair;

/* A copy of the built-in definitions, with room after them for the declared ones. */
static void *with_room(reader *in, const void *built_in, uint32_t count, size_t item_size, const char *kind)
{
    void *items = wits_read_alloc(in, (size_t)count + wits_read_kind(in, kind)->count, item_size);
    if (count > 0)
        memcpy(items, built_in, count * item_size);
    return items;
}

/* The built-in definition that a declaration starts from, or NULL: the one that its first ancestor extends, or else
 * the one of that ancestor's name. */
static const void *built_in_for(reader *in, const declaration *declared, const void *items, uint32_t count,
                                size_t item_size)
{
    const declaration *first = declared;
    while (first->base)
        first = first->base;
    spelling guess = {.typed = first->built_in ? first->built_in->string : first->name};
    const void *found = rules_named(items, count, item_size, wits_read_symbol(in, guess.typed));
    if (found || !first->built_in || (first != declared && strcmp(first->name, declared->name) != 0))
        return found;
    for (uint32_t i = 0; i < count; i++)
        wits_spelling_offer(&guess, symbol_name(in->names, *(const symbol *)((const char *)items + i * item_size)));
    if (strcmp(guess.typed, first->name) != 0)
        wits_read_offer_names(in, wits_read_kind(in, first->kind), &guess);
    wits_read_misspelt(in, first->built_in, &guess, "names unknown %s \"%s\"", first->kind, guess.typed);
    return NULL;
}

/* The built-in definition of the declaration's name, or else a new one; either way it starts as `model`. */
static void *entry_for(reader *in, const declaration *declared, void *items, uint32_t *count, size_t item_size,
                       const void *model)
{
    symbol name = wits_read_symbol(in, declared->name);
    void *entry = (void *)rules_named(items, *count, item_size, name);
    if (!entry)
        entry = (char *)items + (*count)++ * item_size;
    memcpy(entry, model, item_size);
    memcpy(entry, &name, sizeof name);
    return entry;
}

/* Returns the fields that the table gave. */
static unsigned read_impact(reader *in, const node *table, impact *effect)
{
    static const struct {
        const char *key;
        unsigned bit;
    } fields[] = {{"priority", IMPACT_PRIORITY}, {"lasts", IMPACT_LASTS},   {"alarm", IMPACT_ALARM},
                  {"reveals", IMPACT_REVEALS},   {"notice", IMPACT_NOTICE}, {"evidence", IMPACT_EVIDENCE},
                  {"wakes", IMPACT_WAKES}};
    tune_number(in, table, "priority", &effect->priority, 0, MAX_PRIORITY);
    tune_number(in, table, "lasts", &effect->lasts, SHORTEST_PERIOD, INFINITY);
    tune_number(in, table, "alarm", &effect->alarm, 0, 1);
    tune_number(in, table, "reveals", &effect->reveals, 0, 1);
    tune_boolean(in, table, "evidence", &effect->evidence);
    tune_boolean(in, table, "wakes", &effect->wakes);
    const node *name = wits_read_field(table, "notice");
    if (name)
        effect->notice = is_false(name) ? 0 : wits_read_symbol(in, wits_read_string(in, name, "?"));
    unsigned given = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        given |= wits_read_field(table, fields[i].key) ? fields[i].bit : 0;
    return given;
}

static void read_memory_type(reader *in, const declaration *declared, const rule_pair *both)
{
    static const char *const keys[] = {IMPACT_KEYS, NULL};
    perception_rules *rules = both->made;
    const memory_type *start =
        built_in_for(in, declared, both->built_in.types, both->built_in.type_count, sizeof *start);
    const memory_type *own = RULES_NAMED(rules->types, rules->type_count, wits_read_symbol(in, declared->name));
    const memory_type model = {0, own ? own->category : MEMORY_DECLARED,
                               start ? start->effect : wits_perception_plain_impact};
    memory_type *type = entry_for(in, declared, rules->types, &rules->type_count, sizeof *type, &model);
    if (wits_read_record(in, &declared->body, keys))
        read_impact(in, &declared->body, &type->effect);
}

static void read_stimulus(reader *in, const declaration *declared, const rule_pair *both)
{
    static const char *const keys[] = {IMPACT_KEYS, "radius",      "muffle",    "merge",
                                       "recent",    "from_allies", "witnessed", NULL};
    perception_rules *rules = both->made;
    const node *table = &declared->body;
    stimulus_def *stimulus = entry_for(in, declared, rules->stimuli, &rules->stimulus_count, sizeof *stimulus,
                                       &wits_perception_plain_stimulus);
    if (!wits_read_record(in, table, keys))
        return;
    stimulus->given = read_impact(in, table, &stimulus->effect);
    tune_number(in, table, "radius", &stimulus->radius, 0, MAX_NOISE_RADIUS);
    tune_number(in, table, "muffle", &stimulus->muffle, 0, MAX_FACTOR);
    tune_time(in, table, "merge", &stimulus->merge, 0);
    tune_time(in, table, "recent", &stimulus->recent, 0);
    tune_boolean(in, table, "from_allies", &stimulus->from_allies);
    tune_boolean(in, table, "witnessed", &stimulus->witnessed);
}

static void read_points(reader *in, const node *list, stance_def *stance)
{
    const node *points;
    uint32_t count = wits_read_list(in, list, &points);
    if (count == 0 || count > WITS_MAX_SAMPLE_POINTS) {
        wits_read_error(in, list, "has %u `points`, and needs from 1 to %d", (unsigned)count, WITS_MAX_SAMPLE_POINTS);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].type != NODE_TABLE || points[i].item_count != 2 || points[i].field_count > 0) {
            wits_read_mistyped(in, &points[i], "a pair of numbers, { across, up }");
            continue;
        }
        stance->points[i].across = wits_read_number(in, &points[i].items[0], 0, -MAX_BODY_SIZE, MAX_BODY_SIZE);
        stance->points[i].up = wits_read_number(in, &points[i].items[1], 0, -MAX_BODY_SIZE, MAX_BODY_SIZE);
    }
    stance->point_count = count;
    stance->needed = stance->needed < count ? stance->needed : count;
}

static void read_stance(reader *in, const declaration *declared, const rule_pair *both)
{
    static const char *const keys[] = {"points", "needed", "eye", "visibility", NULL};
    perception_rules *rules = both->made;
    const node *table = &declared->body;
    const stance_def model = {.point_count = 1, .needed = 1, .visibility = 1};
    const stance_def *start =
        built_in_for(in, declared, both->built_in.stances, both->built_in.stance_count, sizeof *start);
    stance_def *stance =
        entry_for(in, declared, rules->stances, &rules->stance_count, sizeof *stance, start ? start : &model);
    bool is_new = !start;
    if (!wits_read_record(in, table, keys))
        return;
    const node *points = is_new ? wits_read_required(in, table, "points") : wits_read_field(table, "points");
    if (points)
        read_points(in, points, stance);
    if (is_new)
        stance->eye = stance->points[0].up;
    tune_count(in, table, "needed", &stance->needed, stance->point_count);
    tune_number(in, table, "eye", &stance->eye, -MAX_BODY_SIZE, MAX_BODY_SIZE);
    tune_number(in, table, "visibility", &stance->visibility, 0, MAX_FACTOR);
}

static void read_difficulty(reader *in, const declaration *declared, const rule_pair *both)
{
    static const char *const keys[] = {"sight",  "detection", "hearing", "reaction",
                                       "memory", "calming",   "tuning",  NULL};
    perception_rules *rules = both->made;
    const node *table = &declared->body;
    const difficulty_def model = {0, 1, 1, 1, 1, 1, 1};
    const difficulty_def *start =
        built_in_for(in, declared, both->built_in.difficulties, both->built_in.difficulty_count, sizeof *start);
    difficulty_def *factors =
        entry_for(in, declared, rules->difficulties, &rules->difficulty_count, sizeof *factors, start ? start : &model);
    if (!wits_read_record(in, table, keys))
        return;
    tune_number(in, table, "sight", &factors->sight, 0, MAX_FACTOR);
    tune_number(in, table, "detection", &factors->detection, 0, MAX_FACTOR);
    tune_number(in, table, "hearing", &factors->hearing, 0, MAX_FACTOR);
    tune_number(in, table, "reaction", &factors->reaction, 0, MAX_FACTOR);
    tune_number(in, table, "memory", &factors->memory, 1 / MAX_FACTOR, MAX_FACTOR);
    tune_number(in, table, "calming", &factors->calming, 0, MAX_FACTOR);
}

static void read_sensor(reader *in, const declaration *declared, const rule_pair *both)
{
    static const char *const keys[] = {"every", "run", NULL};
    perception_rules *rules = both->made;
    const sensor_def model = {.every = MICROS_PER_SECOND / 2};
    sensor_def *sensor = entry_for(in, declared, rules->sensors, &rules->sensor_count, sizeof *sensor, &model);
    if (!wits_read_record(in, &declared->body, keys))
        return;
    tune_time(in, &declared->body, "every", &sensor->every, SHORTEST_PERIOD);
    sensor->run = wits_read_function(in, wits_read_required(in, &declared->body, "run"));
}

static void read_each(reader *in, const char *kind, const rule_pair *both,
                      void (*read_one)(reader *in, const declaration *declared, const rule_pair *both))
{
    const declarations *declared = wits_read_kind(in, kind);
    for (uint32_t i = 0; i < declared->count; i++)
        read_one(in, &declared->items[i], both);
}

void wits_define_perception(reader *in, definitions *out)
{
    perception_rules *rules = wits_perception_default_rules(in->kept, in->names);
    if (!rules)
        longjmp(in->out_of_memory, 1); /* NOLINT(cert-err52-cpp): how every reader gives up */
    const rule_pair both = {*rules, rules};
    rules->types = with_room(in, rules->types, rules->type_count, sizeof *rules->types, "memory");
    rules->stimuli = with_room(in, NULL, 0, sizeof *rules->stimuli, "stimulus");
    rules->stances = with_room(in, rules->stances, rules->stance_count, sizeof *rules->stances, "stance");
    rules->difficulties =
        with_room(in, rules->difficulties, rules->difficulty_count, sizeof *rules->difficulties, "difficulty");
    rules->sensors = with_room(in, NULL, 0, sizeof *rules->sensors, "sensor");
    read_each(in, "memory", &both, read_memory_type);
    read_each(in, "stimulus", &both, read_stimulus);
    read_each(in, "stance", &both, read_stance);
    read_each(in, "difficulty", &both, read_difficulty);
    read_each(in, "sensor", &both, read_sensor);
    wits_define_named_senses(in, rules);
    out->perception = rules;
}
