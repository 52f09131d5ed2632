/* Barks without Lua: the index against a plain search, random chatter against its invariants, and lack of memory. */
#include "helpers/testing.h"

#include "core/barks/rules.h"
#include "support/hash.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FACTS = 6,
    FACT_VALUES = 5,
    TOPICS = 3,
    MAX_AGENTS = 40,
    TICK = 100000
};

static const char *const context_keys[] = {"room", "weapon", "count"};
static const char *const context_words[] = {"office", "hall", "roof"};

typedef struct troupe {
    heap memory;
    long allocations_left; /* negative for no limit */
    scene_state scene;
    arena pool;
    perception *senses;
    bark_system *barks;
    symbol topics[TOPICS];
    bark_table tables[2];
    const bark_table *table_list[2];
    voice_def voice;
    int32_t facts[FACTS]; /* of every agent alike */
    wits_id agents[MAX_AGENTS];
    random_stream random;
} troupe;

static void *limited_allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    long *left = user;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return (*left)-- == 0 ? NULL : realloc(block, new_size);
}

static bool fact_holds(void *user, wits_id agent, const plan_condition *condition)
{
    const troupe *cast = user;
    (void)agent;
    return cast->facts[condition->fact] >= condition->low && cast->facts[condition->fact] <= condition->high;
}

static uint32_t roll(troupe *cast, uint32_t count)
{
    return random_below(&cast->random, count);
}

static void open_troupe(troupe *cast, uint64_t seed)
{
    *cast = (troupe){.allocations_left = -1, .random = random_start(seed, 0)};
    wits_heap_init(&cast->memory, limited_allocate, &cast->allocations_left);
    cast->memory.pooled = false;
    cast->pool.memory = &cast->memory;
    wits_scene_init(&cast->scene, &cast->memory, wits_vec(0, 0, 1));
    for (int i = 0; i < TOPICS; i++)
        cast->topics[i] = wits_symbols_intern(&cast->scene.names, context_words[i]);
    cast->senses = wits_perception_create(&cast->scene, 1);
    cast->barks = wits_barks_create(&cast->scene, cast->senses, (bark_speakers){.user = cast, .holds = fact_holds});
    cast->table_list[0] = &cast->tables[0];
    cast->table_list[1] = &cast->tables[1];
    cast->voice = (voice_def){cast->table_list, 2};
}

static void close_troupe(troupe *cast)
{
    wits_barks_destroy(cast->barks);
    wits_perception_destroy(cast->senses);
    wits_arena_dispose(&cast->pool);
    wits_scene_dispose(&cast->scene);
    assert_int_equal(cast->memory.live_bytes, 0);
    wits_heap_dispose(&cast->memory);
}

static wits_id add_agent(troupe *cast, double x, symbol team)
{
    object model = {.type = OBJECT_AGENT, .team = team, .position = {x, 0, 0}, .facing = {1, 0, 0}};
    wits_id id;
    assert_int_equal(wits_objects_add(&cast->scene.objects, &model, &id), WITS_OK);
    assert_true(wits_perception_add(cast->senses, id) && wits_barks_add(cast->barks, id));
    wits_barks_set_voice(cast->barks, id, &cast->voice);
    return id;
}

static void remove_agent(troupe *cast, wits_id id)
{
    wits_barks_remove(cast->barks, id);
    wits_perception_remove(cast->senses, id);
    wits_objects_remove(&cast->scene.objects, objects_find(&cast->scene.objects, id));
}

static void tick(troupe *cast)
{
    wits_events_begin_tick(&cast->scene.events);
    cast->scene.now += TICK;
    wits_barks_update(cast->barks);
    wits_events_end_tick(&cast->scene.events);
}

static wits_value random_value(troupe *cast)
{
    switch (roll(cast, 4)) {
    case 0:
        return wits_boolean(roll(cast, 2));
    case 1:
        return wits_integer(roll(cast, 3));
    case 2:
        return wits_number(roll(cast, 3));
    default:
        return wits_string(context_words[roll(cast, 3)]);
    }
}

static bark_test random_test(troupe *cast)
{
    int32_t low = (int32_t)roll(cast, FACT_VALUES) - 2;
    bool is_range = roll(cast, 4) == 0;
    if (roll(cast, 3) > 0)
        return (bark_test){.source = BARK_FACT, .fact = {roll(cast, FACTS), false, low, low + 2 * is_range}};
    wits_value equals = is_range ? wits_nil() : random_value(cast);
    return (bark_test){BARK_CONTEXT, .name = context_keys[roll(cast, 3)], .equals = equals, .low = low, .high = 1};
}

/* Each rule has one line, whose words are its table and its place in it. */
static void fill_table(troupe *cast, uint32_t number, uint32_t count, uint32_t most_tests)
{
    bark_table *table = &cast->tables[number];
    table->rules = wits_arena_alloc(&cast->pool, count, sizeof *table->rules);
    table->rule_count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t test_count = roll(cast, most_tests + 1);
        bark_test *tests = wits_arena_alloc(&cast->pool, test_count, sizeof *tests);
        for (uint32_t j = 0; j < test_count; j++)
            tests[j] = random_test(cast);
        char *words = wits_arena_alloc(&cast->pool, 32, 1);
        snprintf(words, 32, "%u %u", (unsigned)number, (unsigned)i);
        bark_line *line = wits_arena_alloc(&cast->pool, 1, sizeof *line);
        *line = (bark_line){.id = words, .text = words, .key = hash_bytes(words, strlen(words)), .weight = 1};
        table->rules[i] = (bark_rule){.key = line->key,
                                      .topic = cast->topics[roll(cast, TOPICS)],
                                      .tests = tests,
                                      .test_count = test_count,
                                      .specificity = test_count,
                                      .lines = line,
                                      .line_count = 1,
                                      .order = i,
                                      .chance = 1,
                                      .settings = {.earshot = 20, .expires = MICROS_PER_SECOND, .interruptible = true}};
    }
    assert_true(wits_barks_index(table, &cast->pool, &cast->pool));
}

static bool plainly_holds(troupe *cast, const bark_rule *rule, const wits_table *context)
{
    for (const bark_test *test = rule->tests; test < rule->tests + rule->test_count; test++) {
        wits_value value = wits_table_get(context, test->name);
        double number = wits_to_number(value, NAN);
        bool holds;
        if (test->source == BARK_FACT)
            holds = fact_holds(cast, WITS_NONE, &test->fact);
        else if (test->equals.type == WITS_NIL)
            holds = number >= test->low && number <= test->high;
        else if (value.type == WITS_NIL)
            holds = !value_is_true(test->equals);
        else
            holds = wits_value_equal(value, test->equals);
        if (!holds)
            return false;
    }
    return true;
}

static const char *plain_search(troupe *cast, symbol topic, const wits_table *context)
{
    const bark_rule *best = NULL;
    for (int number = 1; number >= 0; number--) {
        for (uint32_t i = 0; i < cast->tables[number].rule_count; i++) {
            const bark_rule *rule = &cast->tables[number].rules[i];
            if (rule->topic == topic && (!best || rule->specificity > best->specificity) &&
                plainly_holds(cast, rule, context))
                best = rule;
        }
    }
    return best ? best->lines->text : "silence";
}

TEST(the_index_finds_the_rule_that_trying_them_all_does)
{
    int silences = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        troupe cast;
        open_troupe(&cast, seed);
        fill_table(&cast, 0, roll(&cast, seed % 3 ? 1500 : 12), 6);
        fill_table(&cast, 1, roll(&cast, seed % 3 ? 300 : 12), 6);
        wits_id speaker = add_agent(&cast, 0, 0);
        for (int question = 0; question < 200; question++) {
            for (int i = 0; i < FACTS; i++)
                cast.facts[i] = (int32_t)roll(&cast, FACT_VALUES + 2) - 3;
            wits_table *context = wits_table_new(&cast.memory);
            for (uint32_t entries = roll(&cast, 5); entries > 0; entries--)
                wits_table_set(context, context_keys[roll(&cast, 3)], random_value(&cast));
            symbol topic = cast.topics[roll(&cast, TOPICS)];
            wits_barks_request(cast.barks, speaker, topic, WITS_NONE, context, BARK_FROM_NOTHING);
            tick(&cast);
            const wits_event *event = wits_events_next(&cast.scene.events);
            assert_string_equal(event ? event->text : "silence", plain_search(&cast, topic, context));
            silences += !event;
            wits_table_release(context);
        }
        close_troupe(&cast);
    }
    assert_in_range(silences, 100, 6000);
}

static void set_up_chatter(troupe *cast, uint32_t agent_count)
{
    fill_table(cast, 0, 30, 2);
    for (bark_rule *rule = cast->tables[0].rules; rule < cast->tables[0].rules + 30; rule++) {
        rule->lines->duration = (micros)(1 + roll(cast, 15)) * TICK;
        rule->lines->once = roll(cast, 4) == 0;
        rule->reply = roll(cast, 3) ? 0 : cast->topics[roll(cast, TOPICS)];
        rule->settings.priority = (int32_t)roll(cast, 3);
        rule->settings.interruptible = roll(cast, 4) > 0;
        rule->settings.cooldown = (micros)roll(cast, 3) * MICROS_PER_SECOND;
    }
    for (uint32_t i = 0; i < agent_count; i++)
        cast->agents[i] = add_agent(cast, roll(cast, 150), cast->topics[i % 2]);
}

static void ask_at_random(troupe *cast, uint32_t agent_count, const wits_table *context)
{
    cast->facts[roll(cast, FACTS)] = (int32_t)roll(cast, FACT_VALUES) - 2;
    for (uint32_t count = roll(cast, 6); count > 0; count--) {
        wits_id asker = cast->agents[roll(cast, agent_count)];
        wits_barks_request(cast->barks, asker, cast->topics[roll(cast, TOPICS)], WITS_NONE, context, BARK_FROM_NOTHING);
    }
}

/* A line as a game would follow it, from the events alone. */
typedef struct heard_line {
    wits_id speaker;
    symbol team;
    double x;
    micros started, ends;
    const bark_rule *rule;
} heard_line;

static void check_against_earlier(const heard_line *line, const heard_line *earlier)
{
    bool close = fabs(line->x - earlier->x) <= 20;
    assert_false(close && earlier->ends > line->started);
    if (earlier->rule != line->rule)
        return;
    assert_false(line->rule->lines->once);
    assert_false(close && earlier->team == line->team &&
                 line->started - earlier->started < line->rule->settings.cooldown);
}

/* Returns the number of lines that were cut off. */
static int listen(troupe *cast, heard_line *heard, size_t *count)
{
    int cuts = 0;
    for (const wits_event *event; (event = wits_events_next(&cast->scene.events));) {
        const bark_rule *rule = &cast->tables[0].rules[strtol(event->text + 2, NULL, 10)];
        if (event->type == WITS_EVENT_BARK_CUT) {
            size_t at = *count - 1;
            while (at > 0 && heard[at].speaker != event->agent)
                at--;
            assert_ptr_equal(heard[at].rule, rule);
            assert_true(rule->settings.interruptible || strcmp(event->reason, "removed") == 0);
            heard[at].ends = cast->scene.now;
            cuts++;
            continue;
        }
        const object *body = objects_find(&cast->scene.objects, event->agent);
        micros now = cast->scene.now;
        heard[*count] = (heard_line){body->id, body->team, body->position.x, now, now + rule->lines->duration, rule};
        for (size_t i = 0; i < *count; i++)
            check_against_earlier(&heard[*count], &heard[i]);
        ++*count;
    }
    return cuts;
}

TEST(random_chatter_never_overlaps_breaks_a_cooldown_or_repeats_a_once_only_line)
{
    enum {
        TICKS = 600
    };
    heard_line *heard = calloc(TICKS * 10, sizeof *heard);
    for (uint64_t seed = 0; seed < 20; seed++) {
        troupe cast;
        open_troupe(&cast, seed);
        set_up_chatter(&cast, MAX_AGENTS);
        size_t count = 0;
        int cuts = 0;
        for (int i = 0; i < TICKS; i++) {
            ask_at_random(&cast, MAX_AGENTS, NULL);
            tick(&cast);
            cuts += listen(&cast, heard, &count);
            uint32_t leaver = roll(&cast, MAX_AGENTS);
            remove_agent(&cast, cast.agents[leaver]);
            cuts += listen(&cast, heard, &count);
            cast.agents[leaver] = add_agent(&cast, roll(&cast, 150), cast.topics[leaver % 2]);
        }
        assert_true(count > 100 && cuts > 10);
        close_troupe(&cast);
    }
    free(heard);
}

TEST(failing_any_allocation_leaks_nothing_and_leaves_barks_working)
{
    bool failed_one = true;
    long failing = 0;
    for (; failed_one; failing++) {
        troupe cast;
        open_troupe(&cast, 7);
        set_up_chatter(&cast, 4);
        fill_table(&cast, 1, 1, 0);
        wits_table *context = wits_table_new(&cast.memory);
        wits_table_set(context, "room", wits_string("office"));
        cast.allocations_left = failing;
        bark_table again = cast.tables[0];
        wits_barks_index(&again, &cast.pool, &cast.pool);
        for (int i = 0; i < 40; i++) {
            ask_at_random(&cast, 4, context);
            tick(&cast);
        }
        failed_one = cast.allocations_left < 0;
        cast.allocations_left = -1;
        wits_table_release(context);
        for (int i = 0; i < 300; i++)
            tick(&cast);
        wits_barks_request(cast.barks, cast.agents[0], cast.tables[1].rules->topic, WITS_NONE, NULL, BARK_FROM_NOTHING);
        tick(&cast);
        assert_non_null(wits_events_next(&cast.scene.events));
        close_troupe(&cast);
    }
    assert_true(failing > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_finds_the_rule_that_trying_them_all_does),
        cmocka_unit_test(random_chatter_never_overlaps_breaks_a_cooldown_or_repeats_a_once_only_line),
        cmocka_unit_test(failing_any_allocation_leaks_nothing_and_leaves_barks_working),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
