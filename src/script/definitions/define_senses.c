/* Compiling senses, named or written into a character. Each table is laid over those that it extends. */
#include "script/definitions/define_senses.h"

/* Metres. */
#define MAX_RANGE 1e5
#define SHORTEST_RANGE 0.01
/* Seconds. */
#define LONGEST_DETECTION 3600.0

static void read_seconds(reader *in, const node *at, sight_zone *zone)
{
    const node *times;
    uint32_t count = wits_read_list(in, at, &times);
    if (count != 1 && count != 2) {
        wits_read_mistyped(in, at, "a number or a pair of them, { nearest, farthest }");
        return;
    }
    zone->seconds[0] = wits_read_number(in, &times[0], 1, 0, LONGEST_DETECTION);
    zone->seconds[1] = count == 2 ? wits_read_number(in, &times[1], 1, 0, LONGEST_DETECTION) : zone->seconds[0];
}

static void refuse_keys(reader *in, const node *table, const char *const *keys, const char *shape)
{
    for (; *keys; keys++)
        if (wits_read_field(table, *keys))
            wits_read_error(in, wits_read_field(table, *keys), "has a zone with `%s`, which only a \"%s\" has", *keys,
                            shape);
}

static void read_shape(reader *in, const node *table, sight_zone *zone)
{
    static const char *const shapes[] = {"cone", "coffin", NULL};
    static const char *const cone_keys[] = {"angle", NULL};
    static const char *const coffin_keys[] = {"width", "widest", "end_width", NULL};
    zone->shape = (zone_shape)wits_read_choice(in, wits_read_field(table, "shape"), shapes, ZONE_CONE);
    zone->range = wits_read_number(in, wits_read_required(in, table, "range"), MAX_RANGE, SHORTEST_RANGE, MAX_RANGE);
    wits_zones_set_angles(zone, wits_read_number(in, wits_read_field(table, "angle"), 120, 0.1, 360),
                          wits_read_number(in, wits_read_field(table, "vertical"), 120, 0.1, 180));
    if (zone->shape == ZONE_CONE) {
        refuse_keys(in, table, coffin_keys, "coffin");
        return;
    }
    refuse_keys(in, table, cone_keys, "cone");
    zone->width = wits_read_number(in, wits_read_field(table, "width"), zone->range / 2, SHORTEST_RANGE, MAX_RANGE);
    zone->widest = wits_read_number(in, wits_read_field(table, "widest"), zone->range / 3, 0, zone->range);
    zone->end_width = wits_read_number(in, wits_read_field(table, "end_width"), zone->width / 3, 0, zone->width);
}

static void read_zone(reader *in, const node *table, sight_zone *zone)
{
    static const char *const keys[] = {"shape",    "range",   "angle", "width", "widest", "end_width",
                                       "vertical", "seconds", "edge",  "limit", "dark",   NULL};
    *zone = wits_perception_plain_zone;
    if (!wits_read_record(in, table, keys))
        return;
    read_shape(in, table, zone);
    if (wits_read_field(table, "seconds"))
        read_seconds(in, wits_read_field(table, "seconds"), zone);
    tune_number(in, table, "edge", &zone->edge, 0, 1);
    tune_number(in, table, "limit", &zone->limit, 0, 1);
    tune_number(in, table, "dark", &zone->dark, 0, 1);
}

/* The items of a list that may hold from `fewest` to `most`; none when it does not. */
static uint32_t read_bounded_list(reader *in, const node *list, uint32_t fewest, uint32_t most, const node **items)
{
    uint32_t count = wits_read_list(in, list, items);
    if (count >= fewest && count <= most)
        return count;
    wits_read_error(in, list, "has %u `%s`, and may have from %u to %u", (unsigned)count, list->key, (unsigned)fewest,
                    (unsigned)most);
    return 0;
}

static void read_sight(reader *in, const node *table, sight_def *sight)
{
    static const char *const keys[] = {"zones",     "glimpse", "drain",   "movement", "lose_after",
                                       "attention", "glance",  "changes", NULL};
    if (is_false(table))
        sight->zone_count = 0;
    if (is_false(table) || !wits_read_record(in, table, keys))
        return;
    const node *zones = wits_read_field(table, "zones");
    if (zones) {
        sight->zone_count = read_bounded_list(in, zones, 0, MAX_ZONES, &zones);
        for (uint32_t i = 0; i < sight->zone_count; i++)
            read_zone(in, &zones[i], &sight->zones[i]);
    }
    tune_number(in, table, "glimpse", &sight->glimpse, 0, 1);
    tune_number(in, table, "drain", &sight->drain, SHORTEST_PERIOD, INFINITY);
    tune_number(in, table, "movement", &sight->movement, 0, MAX_FACTOR);
    tune_time(in, table, "lose_after", &sight->lose_after, 0);
    tune_time(in, table, "glance", &sight->glance, SHORTEST_PERIOD);
    tune_count(in, table, "attention", &sight->attention, MAX_ATTENTION);
    tune_boolean(in, table, "changes", &sight->changes);
}

static void read_hearing(reader *in, const node *table, hearing_def *hearing)
{
    static const char *const keys[] = {"sensitivity", "off_screen", NULL};
    if (is_false(table))
        hearing->range = 0;
    if (is_false(table) || !wits_read_record(in, table, keys))
        return;
    tune_number(in, table, "sensitivity", &hearing->range, 0, MAX_FACTOR);
    tune_number(in, table, "off_screen", &hearing->off_screen, 0, 1);
}

/* `below` is the highest `enter` of the levels before it. */
static void read_thresholds(reader *in, const node *table, awareness_level *level, double below)
{
    const node *enter = wits_read_field(table, "enter");
    const node *leave = wits_read_field(table, "leave");
    if (!enter) {
        if (leave)
            wits_read_error(in, leave, "has a level with `leave` but no `enter`");
        return;
    }
    level->enter = wits_read_number(in, enter, 1, 0, 1);
    level->leave = wits_read_number(in, leave, level->enter * 0.75, 0, level->enter);
    if (table->position > 1 && level->enter <= below)
        wits_read_error(in, enter, "has a level whose `enter` is %g, which is not above the %g of the levels before it",
                        level->enter, below);
}

static void read_level(reader *in, const node *table, awareness_def *def, double below)
{
    static const char *const keys[] = {"name",  "enter",     "leave",   "delay", "hold",
                                       "decay", "detection", "hearing", NULL};
    awareness_level *level = &def->levels[def->level_count];
    *level = wits_perception_plain_level;
    if (!wits_read_record(in, table, keys))
        return;
    const char *name = wits_read_string(in, wits_read_required(in, table, "name"), NULL);
    level->name = name ? wits_read_symbol(in, name) : 0;
    if (name && RULES_NAMED(def->levels, def->level_count, level->name))
        wits_read_error(in, table, "has two levels named \"%s\"", name);
    read_thresholds(in, table, level, below);
    tune_time(in, table, "delay", &level->delay, 0);
    tune_time(in, table, "hold", &level->hold, 0);
    tune_number(in, table, "decay", &level->decay, 0, MAX_FACTOR);
    tune_number(in, table, "detection", &level->detection, 0, MAX_FACTOR);
    tune_number(in, table, "hearing", &level->hearing, 0, MAX_FACTOR);
    def->level_count += name != NULL;
}

/* New levels keep the floor if one of them has its name, and otherwise have the second as theirs. */
static void read_levels(reader *in, const node *list, awareness_def *def)
{
    const node *levels;
    uint32_t count = read_bounded_list(in, list, 1, MAX_LEVELS, &levels);
    awareness_def made = {0};
    double below = 0;
    for (uint32_t i = 0; i < count; i++) {
        read_level(in, &levels[i], &made, below);
        if (made.level_count > 0 && made.levels[made.level_count - 1].enter <= 1)
            below = made.levels[made.level_count - 1].enter;
    }
    if (made.level_count == 0)
        return;
    const awareness_level *same = RULES_NAMED(made.levels, made.level_count, def->levels[def->after_evidence].name);
    if (def->after_evidence > 0)
        made.after_evidence = same ? (uint32_t)(same - made.levels) : made.level_count > 1;
    *def = made;
}

static void read_floor(reader *in, const node *at, awareness_def *def)
{
    def->after_evidence = 0;
    spelling guess = {.typed = is_false(at) ? NULL : wits_read_string(in, at, NULL)};
    if (!guess.typed)
        return;
    const awareness_level *level = RULES_NAMED(def->levels, def->level_count, wits_read_symbol(in, guess.typed));
    if (level) {
        def->after_evidence = (uint32_t)(level - def->levels);
        return;
    }
    RULES_OFFER(def->levels, def->level_count, in->names, &guess);
    wits_read_misspelt(in, at, &guess, "names unknown level \"%s\" in `after_evidence`", guess.typed);
}

static void read_awareness(reader *in, const node *table, awareness_def *def)
{
    static const char *const keys[] = {"levels", "after_evidence", NULL};
    if (!wits_read_record(in, table, keys))
        return;
    uint32_t errors_before = in->error_count;
    const node *levels = wits_read_field(table, "levels");
    if (levels)
        read_levels(in, levels, def);
    if (wits_read_field(table, "after_evidence"))
        read_floor(in, wits_read_field(table, "after_evidence"), def);
    for (uint32_t i = 1; levels && in->error_count == errors_before && i < def->level_count; i++)
        if (def->levels[i].enter > 1 && i != def->after_evidence)
            wits_read_error(in, levels,
                            "can never reach level \"%s\", which has no `enter` and is not `after_evidence`",
                            symbol_name(in->names, def->levels[i].name));
}

static void read_reported_types(reader *in, const perception_rules *rules, const node *list, reports_def *reports)
{
    const node *names;
    reports->type_count = wits_read_list(in, list, &names);
    symbol *types = wits_read_alloc(in, reports->type_count, sizeof *types);
    for (uint32_t i = 0; i < reports->type_count; i++) {
        spelling guess = {.typed = wits_read_string(in, &names[i], "contact")};
        types[i] = wits_read_symbol(in, guess.typed);
        if (RULES_NAMED(rules->types, rules->type_count, types[i]))
            continue;
        RULES_OFFER(rules->types, rules->type_count, in->names, &guess);
        wits_read_misspelt(in, &names[i], &guess, "reports unknown memory type \"%s\"", guess.typed);
    }
    reports->types = types;
}

static void read_reports(reader *in, const perception_rules *rules, const node *table, reports_def *reports)
{
    static const char *const keys[] = {"types", "to", "range", "delay", "trust", "every", "missing_after", NULL};
    if (is_false(table))
        reports->type_count = 0;
    if (is_false(table) || !wits_read_record(in, table, keys))
        return;
    if (wits_read_field(table, "types"))
        read_reported_types(in, rules, wits_read_field(table, "types"), reports);
    reports->to =
        (audience)wits_read_choice(in, wits_read_field(table, "to"), wits_perception_audiences, (int)reports->to);
    tune_number(in, table, "range", &reports->range, 0, MAX_RANGE);
    tune_number(in, table, "trust", &reports->trust, 0, 1);
    tune_time(in, table, "delay", &reports->delay, 0);
    tune_time(in, table, "every", &reports->every, SHORTEST_PERIOD);
    tune_time(in, table, "missing_after", &reports->missing_after, 0);
}

static void read_target(reader *in, const node *table, target_def *target)
{
    static const char *const keys[] = {"score", "stickiness", NULL};
    if (!wits_read_record(in, table, keys))
        return;
    if (wits_read_field(table, "score"))
        target->score = wits_read_function(in, wits_read_field(table, "score"));
    tune_number(in, table, "stickiness", &target->stickiness, 0, MAX_FACTOR);
}

static void add_sensors(reader *in, const perception_rules *rules, const node *list, senses_def *def)
{
    const node *names;
    uint32_t count = wits_read_list(in, list, &names);
    sensor_def *sensors = wits_read_alloc(in, (size_t)def->sensor_count + count, sizeof *sensors);
    for (uint32_t i = 0; i < def->sensor_count; i++)
        sensors[i] = def->sensors[i];
    for (uint32_t i = 0; i < count; i++) {
        int32_t index = wits_read_name(in, &names[i], "sensor");
        if (index >= 0 && !RULES_NAMED(sensors, def->sensor_count, rules->sensors[index].name))
            sensors[def->sensor_count++] = rules->sensors[index];
    }
    def->sensors = sensors;
}

static void lay_over(reader *in, const perception_rules *rules, const node *table, senses_def *def)
{
    static const char *const keys[] = {"extends",   "every",   "capacity", "sight",   "hearing",
                                       "awareness", "reports", "target",   "sensors", NULL};
    if (!wits_read_record(in, table, keys))
        return;
    tune_time(in, table, "every", &def->every, SHORTEST_PERIOD);
    tune_count(in, table, "capacity", &def->capacity, MAX_MEMORIES);
    read_sight(in, wits_read_field(table, "sight"), &def->sight);
    read_hearing(in, wits_read_field(table, "hearing"), &def->hearing);
    read_awareness(in, wits_read_field(table, "awareness"), &def->awareness);
    read_reports(in, rules, wits_read_field(table, "reports"), &def->reports);
    read_target(in, wits_read_field(table, "target"), &def->target);
    if (wits_read_field(table, "sensors"))
        add_sensors(in, rules, wits_read_field(table, "sensors"), def);
}

void wits_define_named_senses(reader *in, perception_rules *rules)
{
    const declarations *declared = wits_read_kind(in, "senses");
    senses_def *defs = wits_read_alloc(in, declared->slot_count, sizeof *defs);
    for (uint32_t i = 0; i < declared->layer_count; i++) {
        uint32_t index = declared->parents_first[i];
        const declaration *base = declared->items[index].base;
        defs[index] = base ? defs[base - declared->items] : rules->human;
        lay_over(in, rules, &declared->items[index].body, &defs[index]);
    }
    rules->named_senses = defs;
}

const senses_def *wits_define_senses(reader *in, definitions *out, const node *senses)
{
    const perception_rules *rules = out->perception;
    bool is_table = senses && senses->type == NODE_TABLE;
    if (senses && !is_table && senses->type != NODE_STRING) {
        wits_read_mistyped(in, senses, "a table or the name of a wits.senses");
        return &rules->human;
    }
    int32_t named = wits_read_name(in, is_table ? wits_read_field(senses, "extends") : senses, "senses");
    const senses_def *base = named >= 0 ? &rules->named_senses[named] : &rules->human;
    if (!is_table)
        return base;
    senses_def *def = wits_read_alloc(in, 1, sizeof *def);
    *def = *base;
    lay_over(in, rules, senses, def);
    return def;
}
