/* What has to hold whatever a game does: the promises about events, and that a save or a recording misses nothing. */
#include "helpers/game.h"
#include "record/monkey.h"
#include "record/trace_hash.h"

#include "core/agent/state.h"
#include "runtime/runtime.h"

#include <stdlib.h>

enum {
    STEPS = 500
};

static uint64_t seeds(void)
{
    return 15 * (uint64_t)test_rounds();
}

static void start(monkey *ape, uint64_t seed)
{
    if (!monkey_start(ape, seed, NULL))
        fail_msg("%s", ape->error.message);
}

/* What the events have said of one slot's agent. */
typedef struct ledger {
    wits_id agent, last_command;
    bool is_acting, is_talking;
} ledger;

typedef struct auditor {
    double time;
    ledger agents[4 * MONKEY_OBJECTS];
} auditor;

/* It sees every event as it is made, since the monkey leaves some unread. */
static void audit(void *user, const wits_event *event)
{
    auditor *books = user;
    assert_true(event->time >= books->time && event->agent >> 53 == 0 && event->command >> 53 == 0);
    books->time = event->time;
    assert_true(vec_is_valid(event->position));
    ledger *his = &books->agents[id_slot(event->agent)];
    if (his->agent != event->agent) {
        assert_false(his->is_acting);
        *his = (ledger){.agent = event->agent};
    }
    if (event->type == WITS_EVENT_ACTION_START || event->type == WITS_EVENT_ACTION_STOP) {
        assert_true(his->is_acting == (event->type == WITS_EVENT_ACTION_STOP));
        his->is_acting = !his->is_acting;
    }
    if (event->type <= WITS_EVENT_USE) {
        assert_true(his->is_acting && event->command > his->last_command);
        his->last_command = event->command;
    }
}

static double statistic(wits_runtime *ai, const char *name)
{
    wits_table *figures = wits_statistics(ai);
    double figure = number_at(figures, name);
    wits_table_release(figures);
    return figure;
}

TEST(whatever_the_game_does_events_keep_their_promises_and_nothing_is_left_behind)
{
    uint32_t counts[WITS_EVENT_DESPAWN + 1] = {0};
    for (uint64_t seed = 1; seed <= 2 * seeds(); seed++) {
        monkey ape;
        auditor books = {0};
        start(&ape, seed);
        ape.ai->systems->scene->witness = audit;
        ape.ai->systems->scene->witness_user = &books;
        for (int i = 0; i < STEPS; i++)
            monkey_step(&ape);
        for (size_t type = 0; type < COUNT_OF(counts); type++)
            counts[type] += ape.mind.event_counts[type];
        ape.is_asking = true;
        for (size_t i = 0; i < MONKEY_OBJECTS; i++)
            wits_remove(ape.ai, ape.mind.objects[i]);
        for (size_t i = 0; i < COUNT_OF(books.agents); i++)
            assert_false(books.agents[i].is_acting);
        assert_true(statistic(ape.ai, "claims") == 0 && statistic(ape.ai, "squads") == 0);
        for (uint32_t i = 0; i < ape.ai->systems->scene->events.awaited.count; i++)
            assert_int_equal(ape.ai->systems->scene->events.awaited.items[i]->type, WITS_EVENT_SPAWN);
        monkey_end(&ape);
    }
    for (size_t type = 0; type < COUNT_OF(counts); type++)
        if (counts[type] == 0)
            fail_msg("the monkey never got a %s event", wits_event_name((wits_event_type)type));
}

static void assert_same_save(monkey *a, monkey *b, uint64_t seed, int moment)
{
    const void *bytes[2];
    size_t lengths[2];
    assert_int_equal(wits_save(a->ai, &bytes[0], &lengths[0]), WITS_OK);
    assert_int_equal(wits_save(b->ai, &bytes[1], &lengths[1]), WITS_OK);
    if (lengths[0] != lengths[1] || memcmp(bytes[0], bytes[1], lengths[0]) != 0)
        fail_msg("seed %d, step %d: the two saves differ", (int)seed, moment);
}

/* The copy is made under another seed, and is replaced by a fresh load every so often. */
TEST(a_loaded_runtime_has_the_same_future_and_the_same_state_as_the_one_that_was_saved)
{
    uint32_t searches_saved = 0;
    for (uint64_t seed = 1; seed <= seeds(); seed++) {
        monkey ape;
        monkey copy = {0};
        start(&ape, seed);
        for (int moment = 0; moment < STEPS; moment++) {
            if (moment % 41 == 0) {
                const void *bytes;
                size_t length;
                if (copy.ai)
                    assert_same_save(&ape, &copy, seed, moment);
                monkey_end(&copy);
                assert_true(monkey_copy(&copy, &ape, seed + (uint64_t)moment % 2));
                assert_int_equal(wits_save(ape.ai, &bytes, &length), WITS_OK);
                if (wits_load(copy.ai, bytes, length) != WITS_OK)
                    fail_msg("seed %d, step %d: %s", (int)seed, moment, wits_last_error(copy.ai));
                searches_saved += copy.ai->systems->agents->searching.count;
            }
            monkey_step(&ape);
            monkey_step(&copy);
            if (ape.mind.trace != copy.mind.trace)
                fail_msg("seed %d, step %d: the events differ", (int)seed, moment);
        }
        monkey_end(&ape);
        monkey_end(&copy);
    }
    assert_true(searches_saved > 20);
}

static uint64_t state_of(wits_runtime *ai)
{
    const void *bytes;
    size_t length;
    while (wits_next_event(ai))
        continue;
    assert_int_equal(wits_save(ai, &bytes, &length), WITS_OK);
    return hash_bytes(bytes, length);
}

/* Goes back to an earlier save of its own, as a player does. */
static void quick_load(monkey *ape, int moment, void **save, size_t *size, monkey_mind *then)
{
    const void *bytes;
    if (moment == STEPS / 2) {
        assert_int_equal(wits_save(ape->ai, &bytes, size), WITS_OK);
        *save = memcpy(malloc(*size), bytes, *size);
        *then = ape->mind;
    } else if (moment == 3 * STEPS / 4) {
        then->edition = ape->mind.edition;
        ape->mind = *then;
        assert_int_equal(wits_load(ape->ai, *save, *size), WITS_OK);
        free(*save);
    }
}

static uint64_t play_with_a_load(monkey *ape)
{
    void *save = NULL;
    size_t size = 0;
    monkey_mind then;
    for (int moment = 0; moment < STEPS; moment++) {
        quick_load(ape, moment, &save, &size, &then);
        monkey_step(ape);
    }
    return state_of(ape->ai);
}

TEST(a_recording_changes_nothing_and_its_replay_ends_in_the_very_same_state)
{
    for (uint64_t seed = 1; seed <= seeds(); seed++) {
        monkey plain;
        monkey taped;
        start(&plain, seed);
        start(&taped, seed);
        wits_recorder_config def = wits_default_recorder_config();
        def.snapshot_every = seed % 3 ? 1e9 : 4;
        wits_recorder *recorder = wits_record(taped.ai, &def);
        uint64_t ending = play_with_a_load(&taped);
        assert_true(play_with_a_load(&plain) == ending && plain.mind.trace == taped.mind.trace);

        wits_replay_config config = wits_default_replay_config();
        assert_int_equal(wits_recorder_bytes(recorder, &config.bytes, &config.length), WITS_OK);
        wits_replay *replay = wits_replay_open(&config, NULL);
        assert_non_null(replay);
        while (wits_replay_step(replay))
            continue;
        wits_table *described = wits_replay_describe(replay);
        if (number_at(described, "strays") > 0)
            fail_msg("seed %d: %s", (int)seed, text_at(described, "difference.text"));
        assert_true(number_at(described, "loads") == 1);
        wits_table_release(described);
        described = wits_replay_trace(replay, WITS_NONE, seed % 2 ? "go_to.run" : "work.stop", 0, INFINITY);
        if (table_at(described, "astray").as.boolean)
            fail_msg("seed %d: %s", (int)seed, text_at(described, "text"));
        wits_table_release(described);
        if (state_of(wits_replay_runtime(replay)) != ending)
            fail_msg("seed %d: the replay ends in another state", (int)seed);
        wits_replay_close(replay);
        monkey_end(&plain);
        monkey_end(&taped);
    }
}

static wits_replay *replay_of(wits_recorder *recorder)
{
    wits_replay_config config = wits_default_replay_config();
    assert_int_equal(wits_recorder_bytes(recorder, &config.bytes, &config.length), WITS_OK);
    wits_replay *replay = wits_replay_open(&config, NULL);
    assert_non_null(replay);
    return replay;
}

/* Seeks to `time` in both, and returns whether the second ends among the parts of a snapshot. */
static bool compare_replays(wits_recorder *const recorders[2], const wits_runtime *gradual, double time)
{
    uint64_t states[2];
    for (int i = 0; i < 2; i++) {
        wits_replay *replay = replay_of(recorders[i]);
        assert_int_equal(wits_replay_seek(replay, time), WITS_OK);
        wits_table *described = wits_replay_describe(replay);
        assert_true(number_at(described, "strays") == 0 && number_at(described, "gaps") == 0);
        wits_table_release(described);
        states[i] = state_of(wits_replay_runtime(replay));
        wits_replay_close(replay);
    }
    assert_true(states[0] == states[1]);
    return gradual->snapshot.recorder != NULL;
}

TEST(a_snapshot_that_is_written_over_many_steps_holds_one_moment_and_a_ring_plays_without_it_meanwhile)
{
    int unfinished = 0;
    int finished = 0;
    for (uint64_t seed = 1; seed <= seeds() / 4; seed++) {
        monkey apes[2];
        wits_recorder *recorders[2];
        wits_recorder_config def = wits_default_recorder_config();
        def.snapshot_every = 3;
        def.keep_seconds = seed % 2 ? 0.001 : 0;
        for (int i = 0; i < 2; i++) {
            start(&apes[i], seed);
            apes[i].ai->snapshot.step_bytes = i ? 200 : SIZE_MAX;
            recorders[i] = wits_record(apes[i].ai, &def);
        }
        for (int moment = 1; moment <= STEPS; moment++) {
            monkey_step(&apes[0]);
            monkey_step(&apes[1]);
            if (moment % 25 == 0)
                ++*(compare_replays(recorders, apes[1].ai, wits_time(apes[0].ai)) ? &unfinished : &finished);
        }
        assert_true(apes[0].mind.trace == apes[1].mind.trace);
        monkey_end(&apes[0]);
        monkey_end(&apes[1]);
    }
    assert_true(unfinished > 5 && finished > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_the_game_does_events_keep_their_promises_and_nothing_is_left_behind),
        cmocka_unit_test(a_loaded_runtime_has_the_same_future_and_the_same_state_as_the_one_that_was_saved),
        cmocka_unit_test(a_recording_changes_nothing_and_its_replay_ends_in_the_very_same_state),
        cmocka_unit_test(
            a_snapshot_that_is_written_over_many_steps_holds_one_moment_and_a_ring_plays_without_it_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
