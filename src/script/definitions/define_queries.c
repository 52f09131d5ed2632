/* Spatial queries, and the shots that they test. */
#include "script/definitions/definitions.h"

#include "core/places/clear_shot.h"
#include "core/places/queries.h"

#define LARGEST_NUMBER 1e15

/* A test or an input that Wits provides. */
typedef struct measure_kind {
    const char *name; /* one that ends in a dot is followed by a name of the designer's */
    measure_type measure;
    anchor_type to; /* the default; ANCHOR_NONE if it is measured against nothing */
    bool is_number; /* so a test of it needs `min` or `max` */
    const char *options[7];
} measure_kind;

static const measure_kind measure_kinds[] = {
    {"distance", MEASURE_DISTANCE, ANCHOR_AGENT, true, {0}},
    {"target_distance", MEASURE_DISTANCE, ANCHOR_TARGET, true, {0}},
    {"subject_distance", MEASURE_DISTANCE, ANCHOR_SUBJECT, true, {0}},
    {"height", MEASURE_HEIGHT, ANCHOR_AGENT, true, {0}},
    {"approach", MEASURE_APPROACH, ANCHOR_TARGET, true, {0}},
    {"retreat", MEASURE_RETREAT, ANCHOR_TARGET, true, {0}},
    {"angle", MEASURE_ANGLE, ANCHOR_TARGET, true, {0}},
    {"slot_angle", MEASURE_SLOT_ANGLE, ANCHOR_TARGET, true, {"kind", "within", "max_age"}},
    {"bearing", MEASURE_BEARING, ANCHOR_NONE, true, {0}},
    {"facing", MEASURE_FACING, ANCHOR_TARGET, true, {0}},
    {"confidence", MEASURE_CONFIDENCE, ANCHOR_NONE, true, {0}},
    {"age", MEASURE_AGE, ANCHOR_NONE, true, {0}},
    {"visible", MEASURE_VISIBLE, ANCHOR_NONE, false, {0}},
    {"props.", MEASURE_PROP, ANCHOR_NONE, false, {0}},
    {"nearest.", MEASURE_NEAREST, ANCHOR_NONE, true, {0}},
    {"marks.", MEASURE_MARK, ANCHOR_NONE, false, {0}},
    {"claimed", MEASURE_CLAIMED, ANCHOR_NONE, false, {"spacing"}},
    {"usable", MEASURE_USABLE, ANCHOR_TARGET, false, {"like"}},
    {"hidden", MEASURE_HIDDEN, ANCHOR_TARGET, false, {"like", "height", "width", "ray"}},
    {"line_of_sight", MEASURE_LINE, ANCHOR_TARGET, false, {"eye", "height", "via"}},
    {"line_of_fire", MEASURE_LINE, ANCHOR_TARGET, false, {"eye", "height", "via"}},
    {"clear_shot",
     MEASURE_CLEAR_SHOT,
     ANCHOR_TARGET,
     false,
     {"shot", "eye", "height", "via", "spread", "clearance", "overshoot"}},
    {"blocks_ally", MEASURE_BLOCKS_ALLY, ANCHOR_TARGET, false, {"shot", "via", "spread", "clearance", "overshoot"}},
    {"reachable", MEASURE_REACHABLE, ANCHOR_NONE, false, {0}},
    {"path_cost", MEASURE_PATH_COST, ANCHOR_NONE, true, {"avoid", "penalty"}},
};
static const measure_kind function_kind = {"a function", MEASURE_FUNCTION, ANCHOR_NONE, false, {0}};

static anchor read_anchor(reader *in, const node *at, anchor_type otherwise, bool allows_centre)
{
    const char *const names[] = {"agent", "target", "subject", allows_centre ? "center" : NULL, NULL};
    if (at && at->type == NODE_FUNCTION)
        return (anchor){ANCHOR_FUNCTION, wits_read_function(in, at)};
    if (at && at->type == NODE_BOOLEAN && !at->boolean && allows_centre)
        return (anchor){.type = ANCHOR_NONE};
    return (anchor){.type = (anchor_type)wits_read_choice(in, at, names, (int)otherwise)};
}

static symbol read_name(reader *in, const node *at)
{
    const char *name = wits_read_string(in, at, NULL);
    return name ? wits_read_symbol(in, name) : 0;
}

static void read_source(reader *in, const definitions *out, const node *at, query_source *source)
{
    static const char *const keys[][6] = {
        [SOURCE_PLACES] = {"places", "around", "within", NULL},
        [SOURCE_MEMORIES] = {"memories", "around", "within", "kind", "max_age", NULL},
        [SOURCE_RING] = {"ring", "around", "count", "step", NULL},
        [SOURCE_GRID] = {"grid", "around", "step", NULL},
    };
    if (at && at->type == NODE_FUNCTION) {
        *source = (query_source){.type = SOURCE_FUNCTION, .function = wits_read_function(in, at)};
        return;
    }
    const node *what = NULL;
    while (at && source->type < SOURCE_FUNCTION && !(what = wits_read_field(at, keys[source->type][0])))
        source->type++;
    if (!what) {
        if (at)
            wits_read_mistyped(in, at, "a function, or a table with one of `places`, `memories`, `ring` and `grid`");
        return;
    }
    wits_read_record(in, at, keys[source->type]);
    source->around = read_anchor(in, wits_read_field(at, "around"), ANCHOR_AGENT, false);
    bool is_ring = source->type == SOURCE_RING;
    if (is_ring || source->type == SOURCE_GRID) {
        source->radius = wits_read_tunable(in, what, 1, 0, WITS_MAX_COORDINATE);
        source->step = wits_read_tunable(in, wits_read_field(at, "step"), is_ring ? -1 : 1, is_ring ? 0 : 0.25, 100);
        source->count = wits_read_tunable(in, wits_read_field(at, "count"), 16, 1, MAX_RING_POINTS);
        const node *step = wits_read_field(at, "step");
        if (!is_ring && what->type == NODE_NUMBER && (!step || step->type == NODE_NUMBER) &&
            what->number > MAX_COVER_STEPS * (step ? step->number : 1))
            wits_read_error(in, what, "has a `grid` of more than the limit of %d times its `step`", MAX_COVER_STEPS);
        return;
    }
    source->radius = wits_read_tunable(in, wits_read_field(at, "within"), INFINITY, 0, INFINITY);
    source->max_age = wits_read_tunable(in, wits_read_field(at, "max_age"), INFINITY, 0, INFINITY);
    bool is_any = what->type == NODE_BOOLEAN && what->boolean;
    if (source->type == SOURCE_PLACES) {
        source->kind = is_any ? 0 : read_name(in, what);
        return;
    }
    source->kind = read_name(in, wits_read_field(at, "kind"));
    if (!is_any && wits_read_string(in, what, NULL))
        source->memory_type = wits_read_memory_type(in, out, what, what->string, "takes its candidates from");
}

/* NULL, with an error, for anything but a function or a known name. */
static const measure_kind *find_measure(reader *in, const node *at, bool is_score)
{
    if (at && at->type == NODE_FUNCTION)
        return &function_kind;
    if (!at || at->type != NODE_STRING) {
        if (at)
            wits_read_mistyped(in, at,
                               is_score ? "the name of an input, or a function" : "the name of a test, or a function");
        return NULL;
    }
    spelling guess = {.typed = at->string};
    for (const measure_kind *kind = measure_kinds; kind < measure_kinds + COUNT_OF(measure_kinds); kind++) {
        size_t length = strlen(kind->name);
        bool is_prefix = kind->name[length - 1] == '.';
        if (strncmp(at->string, kind->name, length) == 0 && (at->string[length] != '\0') == is_prefix)
            return kind;
    }
    for (const measure_kind *kind = measure_kinds; kind < measure_kinds + COUNT_OF(measure_kinds); kind++)
        if (kind->name[strlen(kind->name) - 1] != '.')
            wits_spelling_offer(&guess, kind->name);
    wits_read_misspelt(in, at, &guess, "%s \"%s\"", is_score ? "scores by unknown input" : "requires unknown test",
                       at->string);
    return NULL;
}

static void check_step_keys(reader *in, const node *table, const measure_kind *kind, bool is_score)
{
    static const char *const of_scores[] = {"name", "input", "from", "to", "curve", "floor", "ideal", NULL};
    static const char *const of_tests[] = {"name", "min", "max", "is", NULL};
    const char *keys[COUNT_OF(of_scores) + COUNT_OF(kind->options) + 1] = {0};
    size_t count = 0;
    for (const char *const *key = is_score ? of_scores : of_tests; *key; key++)
        keys[count++] = *key;
    for (size_t i = 0; i < COUNT_OF(kind->options) && kind->options[i]; i++)
        keys[count++] = kind->options[i];
    if (kind->to != ANCHOR_NONE)
        keys[count] = is_score ? "relative_to" : "to";
    if (is_score)
        wits_read_record(in, table, keys);
    else
        wits_read_keys(in, table, keys);
}

static tunable read_or_inherit(reader *in, const node *table, const char *key, tunable inherited, double low,
                               double high)
{
    const node *at = wits_read_field(table, key);
    return at ? wits_read_tunable(in, at, 0, low, high) : inherited;
}

/* `shot`, with whichever of its numbers the table gives. */
static shot_def read_shot(reader *in, const node *table, shot_def shot, double least_height)
{
    shot.eye = read_or_inherit(in, table, "eye", shot.eye, -100, 100);
    shot.height = read_or_inherit(in, table, "height", shot.height, least_height, 100);
    shot.spread = read_or_inherit(in, table, "spread", shot.spread, 0, MAX_SPREAD);
    shot.clearance = read_or_inherit(in, table, "clearance", shot.clearance, 0, 100);
    shot.overshoot = read_or_inherit(in, table, "overshoot", shot.overshoot, 0, WITS_MAX_COORDINATE);
    shot.seconds = read_or_inherit(in, table, "seconds", shot.seconds, 0, 100);
    shot.lead = read_or_inherit(in, table, "lead", shot.lead, 0, 100);
    return shot;
}

static void define_shots(reader *in, definitions *out)
{
    static const char *const keys[] = {"eye", "height", "spread", "clearance", "overshoot", "seconds", "lead", NULL};
    const declarations *declared = wits_read_kind(in, "shot");
    shot_def *shots = wits_read_alloc(in, declared->count, sizeof *shots);
    for (uint32_t i = 0; i < declared->count; i++) {
        wits_read_record(in, &declared->items[i].body, keys);
        shots[i] = read_shot(in, &declared->items[i].body, wits_default_shot, -100);
        shots[i].name = wits_read_symbol(in, declared->items[i].name);
    }
    out->places.shots = shots;
    out->places.shot_count = declared->count;
}

static void read_line(reader *in, const definitions *out, const node *table, query_step *step)
{
    int32_t named = wits_read_name(in, wits_read_field(table, "shot"), "shot");
    shot_def shot = named >= 0 ? out->places.shots[named] : wits_default_shot;
    bool hides = step->measure == MEASURE_HIDDEN;
    if (hides)
        shot.height = (tunable){.number = -1};
    shot = read_shot(in, table, shot, hides ? 0 : -100);
    step->eye = shot.eye;
    step->height = shot.height;
    step->spread = shot.spread;
    step->clearance = shot.clearance;
    step->overshoot = shot.overshoot;
}

/* What a test and a score have in common. `table` is NULL for a test that is written as its name alone. */
static void read_measure(reader *in, const definitions *out, const node *table, const node *what,
                         const measure_kind *kind, query_step *step)
{
    static const char *const rays[] = {[WITS_RAY_SIGHT] = "sight", [WITS_RAY_FIRE] = "fire", NULL};
    bool is_path = kind->measure >= MEASURE_REACHABLE;
    const char *own_name = what->type == NODE_STRING ? what->string + strlen(kind->name) : "";
    const node *to = wits_read_field(table, step->is_score ? "relative_to" : "to");
    const node *like = wits_read_field(table, "like");
    if (table)
        check_step_keys(in, table, kind, step->is_score);
    step->measure = kind->measure;
    step->function = what->type == NODE_FUNCTION ? wits_read_function(in, what) : (callback){0};
    step->to = read_anchor(in, is_path ? wits_read_field(table, "avoid") : to, kind->to, true);
    if (kind->measure == MEASURE_NEAREST || kind->measure == MEASURE_SLOT_ANGLE)
        step->key = wits_read_memory_type(in, out, what, *own_name ? own_name : "ally", "measures from");
    else if (*own_name)
        step->key = wits_read_symbol(in, own_name);
    else if (wits_read_name(in, like, "place_kind") >= 0)
        step->key = read_name(in, like);
    else
        step->key = read_name(in, wits_read_field(table, "via"));
    step->ray = (wits_ray_kind)wits_read_choice(in, wits_read_field(table, "ray"), rays,
                                                strcmp(kind->name, "line_of_fire") ? WITS_RAY_SIGHT : WITS_RAY_FIRE);
    read_line(in, out, table, step);
    step->width = wits_read_tunable(in, wits_read_field(table, "width"), 0.6, 0, 100);
    step->spacing = wits_read_tunable(in, wits_read_field(table, "spacing"), 0, 0, 100);
    step->ally_kind = read_name(in, wits_read_field(table, "kind"));
    step->within = wits_read_tunable(in, wits_read_field(table, "within"), 12, 0, INFINITY);
    step->max_age = wits_read_tunable(in, wits_read_field(table, "max_age"), 2, 0, INFINITY);
    step->penalty = wits_read_tunable(in, wits_read_field(table, "penalty"), 4, 0, 100);
    const char *name =
        wits_read_string(in, wits_read_field(table, "name"), what->type == NODE_STRING ? what->string : NULL);
    if (!name) {
        wits_text_clear(&in->message);
        wits_text_add(&in->message, "the function at %s:%u", symbol_name(in->names, step->function.where.file),
                      (unsigned)step->function.where.line);
    }
    step->name = wits_read_symbol(in, name ? name : text_string(&in->message));
}

static wits_value read_expected(reader *in, const node *at, const measure_kind *kind)
{
    if (at && kind->measure == MEASURE_PROP && at->type == NODE_NUMBER)
        return wits_number(at->number);
    if (at && kind->measure == MEASURE_PROP && at->type == NODE_STRING)
        return wits_string(wits_read_keep(in, at->string));
    return at ? wits_boolean(wits_read_boolean(in, at, true)) : wits_nil();
}

static bool read_test(reader *in, const definitions *out, const node *at, query_step *step)
{
    const node *table = at->type == NODE_TABLE ? at : NULL;
    if (table && table->item_count != 1) {
        wits_read_error(in, at, "needs one name or function in each test, as in { \"distance\", max = 10 }");
        return false;
    }
    const node *what = table ? table->items : at;
    const measure_kind *kind = find_measure(in, what, false);
    if (!kind)
        return false;
    read_measure(in, out, table, what, kind, step);
    const node *min = wits_read_field(table, "min");
    const node *max = wits_read_field(table, "max");
    const node *is = wits_read_field(table, "is");
    step->has_range = min || max;
    step->min = wits_read_tunable(in, min, -INFINITY, -INFINITY, INFINITY);
    step->max = wits_read_tunable(in, max, INFINITY, -INFINITY, INFINITY);
    step->is = read_expected(in, is, kind);
    bool may_be_number = kind->is_number || kind->measure == MEASURE_PROP || kind->measure == MEASURE_FUNCTION;
    if (kind->is_number && !step->has_range)
        wits_read_error(in, at, "tests \"%s\", which is a number, with no `min` or `max`", what->string);
    else if (step->has_range && !may_be_number)
        wits_read_error(in, at, "tests \"%s\", which is true or false, with a `min` or `max`", what->string);
    else if (step->has_range && is)
        wits_read_error(in, is, "has a test with both `is` and a `min` or `max`");
    else if (min && max && min->type == NODE_NUMBER && max->type == NODE_NUMBER && min->number > max->number)
        wits_read_error(in, max, "has a test whose `max` is below its `min`, so nothing passes it");
    else if (is && (kind->measure == MEASURE_USABLE || kind->measure == MEASURE_HIDDEN))
        wits_read_error(in, is, "tests \"%s\" with `is`, which that test does not take", what->string);
    return true;
}

static bool read_score(reader *in, const definitions *out, const node *at, query_step *step)
{
    if (!wits_read_map(in, at))
        return false;
    const node *input = wits_read_required(in, at, "input");
    const measure_kind *kind = find_measure(in, input, true);
    if (!kind)
        return false;
    if (kind->measure == MEASURE_USABLE || kind->measure == MEASURE_HIDDEN)
        wits_read_error(in, input, "scores by \"%s\", which is only a test: put it in `require`", input->string);
    step->is_score = true;
    read_measure(in, out, at, input, kind, step);
    step->has_ideal = wits_read_field(at, "ideal") != NULL;
    step->ideal = wits_read_tunable(in, wits_read_field(at, "ideal"), 0, -LARGEST_NUMBER, LARGEST_NUMBER);
    step->curve = wits_read_curve(in, at);
    return true;
}

/* Steps of about the same cost keep the designer's order. A test comes before a score, as it may spare it. */
static int rank_of(const query_step *step)
{
    if (step->measure < MEASURE_FUNCTION)
        return step->is_score ? 2 : step->measure >= MEASURE_NEAREST;
    int tier = 1 + (step->measure >= MEASURE_EXPOSURE) + (step->measure >= MEASURE_REACHABLE);
    return 3 * tier + step->is_score + (step->is_score && step->measure == MEASURE_PATH_COST);
}

static void add_step(query_def *query, query_step *steps, query_step added)
{
    uint32_t at = query->step_count++;
    for (; at > 0 && rank_of(&steps[at - 1]) > rank_of(&added); at--)
        steps[at] = steps[at - 1];
    steps[at] = added;
    query->has_scores |= added.is_score;
}

/* The part of a test that needs no raycast is a step of its own, so that it runs with the other cheap ones. */
static void add_in_parts(query_def *query, query_step *steps, query_step added)
{
    query_step cheap = added;
    if (!added.is_score && added.measure == MEASURE_USABLE) {
        add_step(query, steps, cheap);
        added.measure = MEASURE_EXPOSURE;
    } else if (!added.is_score && added.measure == MEASURE_CLEAR_SHOT &&
               (added.is.type == WITS_NIL || value_is_true(added.is))) {
        cheap.measure = MEASURE_MISSES_ALLIES;
        add_step(query, steps, cheap);
        added.allies_tested = true;
    }
    add_step(query, steps, added);
}

/* The items of `require` or `score`. A field here is most likely a step that lacks its braces. */
static uint32_t read_steps_list(reader *in, const node *list, const char *what, uint32_t most, const node **items)
{
    if (list && list->type == NODE_TABLE && list->field_count > 0) {
        wits_read_error(in, list->fields, "has `%s` directly in its `%s`: put braces round each of the %s",
                        list->fields->key, list->key, what);
        return 0;
    }
    uint32_t count = wits_read_list(in, list, items);
    if (count > most)
        wits_read_error(in, list, "has more than the limit of %u %s", (unsigned)most, what);
    return count > most ? 0 : count;
}

static void read_query(reader *in, const definitions *out, const node *body, query_def *query)
{
    static const char *const keys[] = {"from", "require", "score", "limit", "among", "wait", NULL};
    wits_read_record(in, body, keys);
    read_source(in, out, wits_read_required(in, body, "from"), &query->source);
    query->limit = wits_read_tunable(in, wits_read_field(body, "limit"), 1, 1, MAX_QUERY_RESULTS);
    query->among = wits_read_tunable(in, wits_read_field(body, "among"), 1, 1, MAX_QUERY_RESULTS);
    query->waits = wits_read_boolean(in, wits_read_field(body, "wait"), false);
    const node *tests = NULL;
    const node *scores = NULL;
    uint32_t test_count = read_steps_list(in, wits_read_field(body, "require"), "tests", MAX_QUERY_TESTS, &tests);
    uint32_t score_count = read_steps_list(in, wits_read_field(body, "score"), "scores", MAX_CONSIDERATIONS, &scores);
    query_step *steps = wits_read_alloc(in, 2 * test_count + score_count, sizeof *steps);
    for (uint32_t i = 0; i < test_count + score_count; i++) {
        query_step step = {0};
        if (i < test_count ? !read_test(in, out, &tests[i], &step)
                           : !read_score(in, out, &scores[i - test_count], &step))
            continue;
        add_in_parts(query, steps, step);
    }
    query->steps = steps;
}

void wits_define_queries(reader *in, definitions *out)
{
    define_shots(in, out);
    const declarations *declared = wits_read_kind(in, "query");
    query_def *queries = wits_read_alloc(in, declared->count, sizeof *queries);
    for (uint32_t i = 0; i < declared->count; i++) {
        queries[i].name = wits_read_symbol(in, declared->items[i].name);
        queries[i].where = declared->items[i].where;
        read_query(in, out, &declared->items[i].body, &queries[i]);
    }
    out->agents.queries = queries;
    out->agents.query_count = declared->count;
}
