/* Each example scenario's trace has one hash, with every compiler, at every level of optimisation, on every platform.
 *
 * A change to how anyone decides, or to a line number that an event gives, changes these. A failure prints the new
 * one. */
#include "helpers/testing.h"
#include "record/trace.h"

#include <inttypes.h>
#include <stdio.h>

static const uint64_t golden[] = {
    UINT64_C(0x8F595EC4ED5957B7), /* warehouse */
    UINT64_C(0x80D6A614E67C52E3), /* stealth */
    UINT64_C(0x95F24EF1C2BA2761), /* horde */
    UINT64_C(0x441AA4EE69CAB037), /* dungeon */
};

enum {
    MOST_TICKS = 4000
};

static void check_hash(size_t index, uint64_t hash)
{
    if (hash != golden[index])
        fail_msg("%s has the hash 0x%016" PRIX64, trace_scenarios[index], hash);
}

static uint64_t play_out(size_t index, void (*meddle)(game *play))
{
    game *play = trace_start(trace_scenarios[index], 1);
    uint64_t hash = TRACE_START;
    while (!game_is_over(play) && play->tick < MOST_TICKS) {
        if (meddle)
            meddle(play);
        hash = trace_step(hash, play);
    }
    game_destroy(play);
    return hash;
}

TEST(each_scenario_has_its_hash)
{
    size_t wrong = 0;
    for (size_t i = 0; trace_scenarios[i]; i++) {
        uint64_t hash = play_out(i, NULL);
        if (hash != golden[i])
            print_error("    UINT64_C(0x%016" PRIX64 "), /* %s */\n", hash, strchr(trace_scenarios[i], '/') + 1);
        wrong += hash != golden[i];
    }
    assert_int_equal(wrong, 0);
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
    for (size_t i = 0; trace_scenarios[i]; i++)
        check_hash(i, play_out(i, look_at_everything));
    assert_true(clock_readings > 0 && shapes > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_scenario_has_its_hash),
        cmocka_unit_test(recording_saving_timing_drawing_and_asking_why_change_no_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
