/* Compiling `wits.barks` tables: rules, their conditions and lines, and the ids that outlast a reload. */
#include "script/definitions/definitions.h"

#include "script/definitions/bark_sheets.h"

#include <stdio.h>
#include <stdlib.h>

#define SETTING_KEYS                                                                                                   \
    "cooldown", "scope", "earshot", "priority", "interruptible", "expires", "placeholders", "ends_with_action"

#define MAX_EARSHOT 1e6
#define MAX_LINE_SECONDS 3600.0

enum {
    MAX_PRIORITY = 1000000,
    MAX_SPECIFICITY = 1000,
    MAX_UNKNOWN_REPLIES = 20, /* that are reported, since each is spelt against every rule */
    /* Unhurried speech, with a breath after it. */
    LINE_MICROS = 400000,
    CHARACTER_MICROS = 60000
};

const char *const wits_bark_kinds[] = {"barks", "language", NULL};

static const bark_settings default_settings = {
    .expires = 3 * MICROS_PER_SECOND, .earshot = 20, .scope = BARK_EARSHOT, .interruptible = true};

/* A rule or a line, for finding those that share a key. */
typedef struct keyed {
    uint64_t key;
    uint32_t order;
    const node *at;
    bark_rule *rule;
    bark_line *line; /* NULL for a rule */
} keyed;

typedef struct keyed_list {
    keyed *items;
    uint32_t count, capacity;
} keyed_list;

typedef struct bark_reading {
    reader *in;
    const definitions *out;
    keyed_list rules, lines;
    bark_test tests[BARK_MAX_TESTS]; /* of the rule being read */
    uint32_t test_count;             /* may pass the limit */
} bark_reading;

static void list_keyed(reader *in, keyed_list *list, keyed item)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity * 2 + 64;
        keyed *items = wits_read_scratch(in, list->capacity, sizeof *items);
        if (list->count > 0)
            memcpy(items, list->items, list->count * sizeof *items);
        list->items = items;
    }
    item.order = list->count;
    list->items[list->count++] = item;
}

static int compare_keyed(const void *first, const void *second)
{
    const keyed *a = first;
    const keyed *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void sort_keyed(keyed_list *list)
{
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, compare_keyed);
}

/* A string that has to have something in it; NULL otherwise. */
static const char *read_words(reader *in, const node *at)
{
    const char *words = wits_read_string(in, at, NULL);
    if (words && !*words)
        wits_read_mistyped(in, at, "a string that is not empty");
    return words && *words ? words : NULL;
}

/* ---- Conditions ---- */

static void add_test(bark_reading *reading, bark_test test)
{
    if (reading->test_count++ < BARK_MAX_TESTS)
        reading->tests[reading->test_count - 1] = test;
}

static bool read_bound(reader *in, const node *at, bark_test *test)
{
    bool is_low = wits_read_is_marker(at, "at_least");
    if ((!is_low && !wits_read_is_marker(at, "at_most")) || at->item_count != 1)
        return false;
    double *bound = is_low ? &test->low : &test->high;
    *bound = wits_read_number(in, at->items, *bound, -INFINITY, INFINITY);
    return true;
}

/* A value to equal, a bound, or a list of bounds. */
static void read_comparison(bark_reading *reading, const node *at, bark_test test)
{
    reader *in = reading->in;
    bool is_measure = test.source == BARK_CONFIDENCE || test.source == BARK_AGE || test.source == BARK_DISTANCE;
    test.low = -INFINITY;
    test.high = INFINITY;
    if (test.source == BARK_VISIBLE || (at->type == NODE_BOOLEAN && !is_measure)) {
        test.equals = wits_boolean(wits_read_boolean(in, at, true));
    } else if (test.source == BARK_KIND || (at->type == NODE_STRING && !is_measure)) {
        test.equals = wits_string(wits_read_keep(in, wits_read_string(in, at, "")));
    } else if (at->type == NODE_NUMBER) {
        test.equals = wits_number(wits_read_number(in, at, 0, -INFINITY, INFINITY));
    } else if (!read_bound(in, at, &test)) {
        bool are_bounds = at->type == NODE_TABLE && at->item_count > 0 && at->field_count == 0;
        for (uint32_t i = 0; are_bounds && i < at->item_count; i++)
            are_bounds = read_bound(in, &at->items[i], &test);
        if (!are_bounds)
            wits_read_mistyped(in, at,
                               is_measure ? "a number, wits.at_least or wits.at_most"
                                          : "a boolean, a number, a string, wits.at_least or wits.at_most");
    }
    add_test(reading, test);
}

static void read_named_tests(bark_reading *reading, const node *table, bark_source source, bool of_target)
{
    if (!wits_read_map(reading->in, table))
        return;
    for (const node *field = table->fields; field != END_OF(table->fields, table->field_count); field++)
        read_comparison(
            reading, field,
            (bark_test){.source = source, .of_target = of_target, .name = wits_read_keep(reading->in, field->key)});
}

static void read_belief_tests(bark_reading *reading, const node *at, bool of_target)
{
    static const char *const keys[] = {"kind", "visible", "confidence", "age", "distance", "props", NULL};
    static const bark_source sources[] = {BARK_KIND, BARK_VISIBLE, BARK_CONFIDENCE, BARK_AGE, BARK_DISTANCE};
    if (at && at->type == NODE_BOOLEAN) {
        read_comparison(reading, at, (bark_test){.source = BARK_KNOWN, .of_target = of_target});
    } else if (wits_read_record(reading->in, at, keys)) {
        for (size_t i = 0; i < COUNT_OF(sources); i++)
            if (wits_read_field(at, keys[i]))
                read_comparison(reading, wits_read_field(at, keys[i]),
                                (bark_test){.source = sources[i], .of_target = of_target});
        read_named_tests(reading, wits_read_field(at, "props"), BARK_PROP, of_target);
    }
}

/* Facts come last, since one that is a function costs a call. */
static void read_tests(bark_reading *reading, const node *at, bark_rule *rule)
{
    reader *in = reading->in;
    reading->test_count = 0;
    read_named_tests(reading, wits_read_field(at, "context"), BARK_CONTEXT, false);
    read_belief_tests(reading, wits_read_field(at, "about"), false);
    read_belief_tests(reading, wits_read_field(at, "target"), true);
    condition_list facts = wits_read_conditions(in, reading->out, wits_read_field(at, "when"), "tests", false);
    for (uint32_t i = 0; i < facts.count; i++)
        add_test(reading, (bark_test){.source = BARK_FACT, .fact = facts.items[i]});
    if (reading->test_count > BARK_MAX_TESTS) {
        wits_read_error(in, at, "has a rule with %u conditions, and the limit is %d", (unsigned)reading->test_count,
                        BARK_MAX_TESTS);
        return;
    }
    bark_test *tests = wits_read_alloc(in, reading->test_count, sizeof *tests);
    rule->tests = memcpy(tests, reading->tests, reading->test_count * sizeof *tests);
    rule->test_count = reading->test_count;
}

/* ---- Lines ---- */

static micros estimate_duration(const char *words)
{
    micros duration = LINE_MICROS;
    for (; *words; words++)
        if (((unsigned char)*words & 0xC0) != 0x80)
            duration += CHARACTER_MICROS;
    return duration;
}

/* "grunt.saw_enemy.3f09a1c2d4", from the words alone, so that moving or inheriting a line keeps its id. */
static const char *make_line_id(reader *in, const char *table, const char *topic, const char *words)
{
    size_t size = strlen(table) + strlen(topic) + sizeof "..0123456789";
    char *id = wits_read_alloc(in, size, 1);
    snprintf(id, size, "%s.%s.%010llx", table, topic, (unsigned long long)(hash_mix(hash_text(words)) >> 24));
    return id;
}

static bool read_line(reader *in, const node *at, const char *topic, bool once, bark_line *line)
{
    static const char *const keys[] = {"id", "weight", "once", "duration", "note", NULL};
    const node *options = at->type == NODE_TABLE && wits_read_keys(in, at, keys) ? at : NULL;
    if (options && options->item_count != 1) {
        wits_read_error(in, at, "has a line that is a table, which holds one string: { \"Contact!\", weight = 2 }");
        return false;
    }
    line->text = wits_read_keep(in, read_words(in, options ? options->items : at));
    if (!line->text)
        return false;
    const char *id = read_words(in, wits_read_field(options, "id"));
    line->id = id ? wits_read_keep(in, id) : make_line_id(in, node_as_written(at)->owner->name, topic, line->text);
    line->key = hash_mix(hash_text(line->id)) | 1;
    line->note = wits_read_keep(in, wits_read_string(in, wits_read_field(options, "note"), NULL));
    line->weight = (uint32_t)wits_read_integer(in, wits_read_field(options, "weight"), 1, 1, BARK_MAX_WEIGHT);
    line->once = wits_read_boolean(in, wits_read_field(options, "once"), once);
    line->duration = micros_from(wits_read_number(in, wits_read_field(options, "duration"),
                                                  seconds_from(estimate_duration(line->text)), 0, MAX_LINE_SECONDS));
    return true;
}

/* Writing a line twice in one rule is another way to weight it. */
static bool merges_with_earlier(bark_rule *rule, const bark_line *line)
{
    for (bark_line *earlier = rule->lines; earlier < line; earlier++) {
        if (earlier->key == line->key && strcmp(earlier->text, line->text) == 0) {
            earlier->weight += line->weight;
            return true;
        }
    }
    return false;
}

static void read_lines(bark_reading *reading, const node *at, const char *topic, bark_rule *rule)
{
    reader *in = reading->in;
    const node *say = wits_read_required(in, at, "say");
    const node *items = NULL;
    uint32_t count = wits_read_list(in, say, &items);
    bool once = wits_read_boolean(in, wits_read_field(at, "once"), false);
    if (say && (count == 0 || count > BARK_MAX_LINES)) {
        wits_read_error(in, say, "has a rule with %u lines to say, and a rule has from 1 to %d", (unsigned)count,
                        BARK_MAX_LINES);
        return;
    }
    rule->lines = wits_read_alloc(in, count, sizeof *rule->lines);
    for (uint32_t i = 0; i < count; i++) {
        bark_line *line = &rule->lines[rule->line_count];
        if (read_line(in, &items[i], topic, once, line) && !merges_with_earlier(rule, line)) {
            if (rule->settings.has_placeholders)
                wits_check_braces(in, &items[i], line->text);
            rule->line_count++;
            list_keyed(in, &reading->lines, (keyed){.key = line->key, .at = &items[i], .rule = rule, .line = line});
        }
    }
}

static void check_line_ids(reader *in, keyed_list *lines)
{
    sort_keyed(lines);
    for (uint32_t i = 1, first = 0; i < lines->count; i++) {
        const keyed *entry = &lines->items[i];
        if (entry->key != lines->items[first].key) {
            first = i;
            continue;
        }
        entry->line->repeated = true;
        if (strcmp(entry->line->text, lines->items[first].line->text) != 0) {
            source_line where = lines->items[first].rule->where;
            wits_read_error(in, entry->at, "gives the id \"%s\" to a line, but %s:%u gives it to other words",
                            entry->line->id, symbol_name(in->names, where.file), (unsigned)where.line);
        }
    }
}

/* ---- Rules ---- */

static bark_settings read_settings(reader *in, const node *at, bark_settings settings)
{
    static const char *const scopes[] = {
        [BARK_EARSHOT] = "earshot", [BARK_SPEAKER] = "speaker", [BARK_SQUAD] = "squad", [BARK_WORLD] = "world", NULL};
    settings.cooldown = wits_read_duration(in, wits_read_field(at, "cooldown"), seconds_from(settings.cooldown));
    settings.expires = wits_read_duration(in, wits_read_field(at, "expires"), seconds_from(settings.expires));
    settings.earshot = wits_read_number(in, wits_read_field(at, "earshot"), settings.earshot, 0, MAX_EARSHOT);
    settings.scope = (bark_scope)wits_read_choice(in, wits_read_field(at, "scope"), scopes, (int)settings.scope);
    settings.priority =
        wits_read_integer(in, wits_read_field(at, "priority"), settings.priority, -MAX_PRIORITY, MAX_PRIORITY);
    settings.interruptible = wits_read_boolean(in, wits_read_field(at, "interruptible"), settings.interruptible);
    settings.ends_with_action =
        wits_read_boolean(in, wits_read_field(at, "ends_with_action"), settings.ends_with_action);
    settings.has_placeholders = wits_read_boolean(in, wits_read_field(at, "placeholders"), settings.has_placeholders);
    return settings;
}

/* A rule is identified by what it matches, so editing its lines or settings, or moving it, keeps its history. */
static uint64_t rule_key(reader *in, const node *at)
{
    static const char *const identity[] = {"on", "when", "context", "about", "target", "check"};
    const char *id = read_words(in, wits_read_field(at, "id"));
    uint64_t key = hash_text(id ? id : at->owner->name);
    if (id && strcmp(node_as_written(wits_read_field(at, "id"))->owner->name, at->owner->name) != 0)
        key = hash_combine(key, hash_text(at->owner->name)); /* the table that it comes from has the id too */
    for (size_t i = 0; !id && i < COUNT_OF(identity); i++)
        key = wits_read_hash(key, wits_read_field(at, identity[i]));
    return key | 1;
}

static void read_rule(bark_reading *reading, const node *at, source_line where, bark_settings settings,
                      bark_table *table)
{
    static const char *const keys[] = {"on",     "say",    "when",        "context",    "about",
                                       "target", "check",  "specificity", "chance",     "once",
                                       "reply",  "spoken", "id",          SETTING_KEYS, NULL};
    reader *in = reading->in;
    if (!wits_read_record(in, at, keys))
        return;
    const char *topic = read_words(in, wits_read_required(in, at, "on"));
    bark_rule *rule = &table->rules[table->rule_count];
    *rule = (bark_rule){.order = table->rule_count++, .topic = topic ? wits_read_symbol(in, topic) : 0};
    rule->key = rule_key(in, at);
    rule->where = where;
    rule->settings = read_settings(in, at, settings);
    rule->chance = wits_read_number(in, wits_read_field(at, "chance"), 1, 0, 1);
    rule->check = wits_read_function(in, wits_read_field(at, "check"));
    rule->spoken = wits_read_function(in, wits_read_field(at, "spoken"));
    const char *reply = read_words(in, wits_read_field(at, "reply"));
    rule->reply = reply ? wits_read_symbol(in, reply) : 0;
    read_tests(reading, at, rule);
    int32_t conditions = (int32_t)rule->test_count + (rule->check.handle != 0);
    rule->specificity =
        (uint32_t)wits_read_integer(in, wits_read_field(at, "specificity"), conditions, 0, MAX_SPECIFICITY);
    read_lines(reading, at, topic ? topic : "", rule);
    list_keyed(in, &reading->rules, (keyed){.key = rule->key, .at = at, .rule = rule});
}

/* Rules with the same conditions are told apart by their order. */
static void separate_rules(reader *in, keyed_list *rules)
{
    sort_keyed(rules);
    for (uint32_t i = 1, first = 0; i < rules->count; i++) {
        const keyed *entry = &rules->items[i];
        const node *id = wits_read_field(entry->at, "id");
        source_line where = rules->items[first].rule->where;
        if (entry->key != rules->items[first].key)
            first = i;
        else if (id && id->type == NODE_STRING)
            wits_read_error(in, id, "gives the id \"%s\" to a rule, but %s:%u has given it to another", id->string,
                            symbol_name(in->names, where.file), (unsigned)where.line);
        else
            entry->rule->key = hash_combine(entry->key, i - first) | 1;
    }
}

static void check_replies(reader *in, const keyed_list *rules)
{
    bool *answered = wits_read_scratch(in, (size_t)in->names->names.count + 1, sizeof *answered);
    for (uint32_t i = 0; i < rules->count; i++)
        answered[rules->items[i].rule->topic] = true;
    for (uint32_t i = 0, unknown = 0; i < rules->count && unknown < MAX_UNKNOWN_REPLIES; i++) {
        symbol reply = rules->items[i].rule->reply;
        if (!reply || answered[reply])
            continue;
        spelling guess = {.typed = symbol_name(in->names, reply)};
        for (uint32_t j = 0; j < rules->count; j++)
            if (rules->items[j].rule->topic)
                wits_spelling_offer(&guess, symbol_name(in->names, rules->items[j].rule->topic));
        wits_read_misspelt(in, wits_read_field(rules->items[i].at, "reply"), &guess,
                           "asks for the reply \"%s\", which no rule is on", guess.typed);
        answered[reply] = true;
        unknown++;
    }
}

static void read_table(bark_reading *reading, const declaration *declared, bark_table *table)
{
    static const char *const keys[] = {"sheet", SETTING_KEYS, NULL};
    reader *in = reading->in;
    const node *body = &declared->body;
    table->name = wits_read_symbol(in, declared->name);
    if (wits_read_field(body, "on")) {
        wits_read_error(in, body, "is a list of rules, each in braces of its own: { { on = ..., say = ... } }");
        return;
    }
    if (!wits_read_keys(in, body, keys))
        return;
    bark_settings settings = read_settings(in, body, default_settings);
    const node *rows = NULL;
    uint32_t row_count = wits_read_bark_sheet(in, wits_read_field(body, "sheet"), &rows);
    table->rules = wits_read_alloc(in, (size_t)body->item_count + row_count, sizeof *table->rules);
    for (uint32_t i = 0; i < body->item_count; i++)
        read_rule(reading, &body->items[i], wits_read_where(in, &body->items[i]), settings, table);
    for (uint32_t i = 0; i < row_count; i++)
        read_rule(reading, &rows[i], rows[i].owner->where, settings, table);
    if (!wits_barks_index(table, in->kept, &in->scratch))
        longjmp(in->out_of_memory, 1);
}

void wits_define_barks(reader *in, definitions *out)
{
    const declarations *declared = wits_read_kind(in, "barks");
    bark_reading *reading = wits_read_scratch(in, 1, sizeof *reading);
    reading->in = in;
    reading->out = out;
    bark_table *tables = wits_read_alloc(in, declared->count, sizeof *tables);
    for (uint32_t i = 0; i < declared->count; i++)
        read_table(reading, &declared->items[i], &tables[i]);
    check_replies(in, &reading->rules);
    separate_rules(in, &reading->rules);
    check_line_ids(in, &reading->lines);
    bark_rules *rules = wits_read_alloc(in, 1, sizeof *rules);
    *rules = (bark_rules){.tables = tables, .table_count = declared->count};
    wits_define_languages(in, rules);
    out->barks = rules;
}

const voice_def *wits_define_voice(reader *in, definitions *out, const uint32_t *tables, uint32_t count)
{
    const bark_table **chosen = wits_read_alloc(in, count, sizeof *chosen);
    for (uint32_t i = 0; i < count; i++)
        chosen[i] = &out->barks->tables[tables[i]];
    voice_def *voice = wits_read_alloc(in, 1, sizeof *voice);
    *voice = (voice_def){chosen, count};
    return voice;
}
