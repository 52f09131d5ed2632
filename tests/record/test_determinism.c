/* The examples of release 1.0.0 each have one hash, with every compiler, optimisation level and platform.
 *
 * They are frozen copies, and this program is linked with a frozen copy of that release's stock cast. The hash leaves
 * out messages, and with them file names and line numbers. So it changes only when the library or the playground
 * behaves differently. A failure prints the new hash. */
#include "helpers/testing.h"
#include "record/trace.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
    const char *name;
    uint64_t hash;
} examples[] = {
    {"warehouse", UINT64_C(0x42CDFB0D8AA01123)},
    {"stealth", UINT64_C(0xA0C9EB6A811EC240)},
    {"horde", UINT64_C(0x6DC0ABB87FB0126D)},
    {"dungeon", UINT64_C(0x8DA66D12A061E98B)},
};

enum {
    EXAMPLE_COUNT = sizeof examples / sizeof *examples,
    MAX_TICKS = 4000
};

/* A string with a space in it is wording for people. Names and reasons for code have none. */
static uint64_t hash_value(uint64_t hash, wits_value value)
{
    if (value.type == WITS_STRING && strchr(value.as.string, ' '))
        return hash;
    const wits_table *table = wits_to_table(value);
    if (!table)
        return trace_value(hash, value);
    for (size_t i = 0; i < wits_table_count(table); i++)
        hash = hash_value(hash_value(hash, wits_table_key(table, i)), wits_table_value(table, i));
    return hash;
}

static uint64_t hash_event(uint64_t hash, const wits_event *event)
{
    const wits_value parts[] = {
        wits_integer(event->type),
        wits_number(event->time),
        wits_reference(event->agent),
        wits_reference(event->command),
        wits_reference(event->object),
        wits_vector(event->position),
        event->subject,
        wits_string(event->name ? event->name : ""),
        wits_string(event->reason ? event->reason : ""),
        event->values ? wits_nested(event->values) : wits_nil(),
    };
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        hash = hash_value(hash, parts[i]);
    return hash;
}

static game *start_example(size_t index)
{
    char folder[128];
    snprintf(folder, sizeof folder, "tests/record/released/1/examples/%s", examples[index].name);
    return trace_start(folder, 1);
}

static void check_hashes(void (*before_tick)(game *play))
{
    int wrong = 0;
    for (size_t i = 0; i < EXAMPLE_COUNT; i++) {
        game *play = start_example(i);
        uint64_t hash = TRACE_START;
        while (!game_is_over(play) && play->tick < MAX_TICKS) {
            if (before_tick)
                before_tick(play);
            if (!game_step(play))
                fail_msg("%s", play->fault);
            for (size_t e = 0; e < (size_t)play->events.count; e++)
                hash = hash_event(hash, play->events.items[e]);
        }
        game_destroy(play);
        if (hash != examples[i].hash)
            print_error("    {\"%s\", UINT64_C(0x%016" PRIX64 ")},\n", examples[i].name, hash);
        wrong += hash != examples[i].hash;
    }
    assert_int_equal(wrong, 0);
}

TEST(each_example_has_its_hash)
{
    check_hashes(NULL);
}

TEST(the_hash_covers_decisions_and_ignores_wording)
{
    wits_event event = {.type = WITS_EVENT_ACTION_STOP, .name = "go_to", .reason = "failed", .message = "a.lua:3: no"};
    uint64_t hash = hash_event(TRACE_START, &event);
    event.message = "b.lua:4: no route";
    assert_true(hash_event(TRACE_START, &event) == hash);
    event.reason = "done";
    assert_true(hash_event(TRACE_START, &event) != hash);
}

TEST(the_stock_cast_here_is_the_frozen_one)
{
    game *play = start_example(0);
    assert_non_null(wits_script_text(play->ai, "wits/cover_fire.lua"));
    game_destroy(play);
}

static uint64_t false_clock(void *user)
{
    return *(uint64_t *)user += 1000;
}

static void count_line(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    (void)pen, (void)from, (void)to;
    ++*(uint64_t *)user;
}

static uint64_t clock_readings, shapes;

static void look_at_everything(game *play)
{
    wits_recorder_config def = wits_default_recorder_config();
    if (play->tick == 0) {
        def.keep_seconds = 3;
        def.snapshot_every = 1;
        assert_non_null(wits_record(play->ai, &def));
        assert_int_equal(wits_set_clock(play->ai, false_clock, &clock_readings), WITS_OK);
    }
    if (play->tick % 37 != 0)
        return;
    const body *someone = &play->bodies[play->tick / 37 % play->body_count];
    const void *bytes;
    size_t length;
    assert_int_equal(wits_save(play->ai, &bytes, &length), WITS_OK);
    wits_table_release(wits_take_profile(play->ai));
    wits_table_release(wits_describe(play->ai, someone->id));
    wits_table_release(wits_history(play->ai, someone->id));
    wits_table_release(wits_why_not(play->ai, someone->id, "go_to"));
    wits_table_release(wits_explain_hearing(play->ai, someone->id, WITS_NONE));
    for (int i = 0; i < play->body_count; i++)
        wits_table_release(wits_explain_sight(play->ai, someone->id, play->bodies[i].id));
    wits_table_release(wits_describe_director(play->ai));
    wits_why(play->ai, someone->id);
    wits_drawer drawer = wits_default_drawer();
    drawer.user = &shapes;
    drawer.line = count_line;
    drawer.selected = someone->id;
    assert_int_equal(wits_draw(play->ai, &drawer), WITS_OK);
}

TEST(recording_saving_timing_drawing_and_asking_why_change_no_hash)
{
    check_hashes(look_at_everything);
    assert_true(clock_readings > 0 && shapes > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_example_has_its_hash),
        cmocka_unit_test(the_hash_covers_decisions_and_ignores_wording),
        cmocka_unit_test(the_stock_cast_here_is_the_frozen_one),
        cmocka_unit_test(recording_saving_timing_drawing_and_asking_why_change_no_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
