/* Runtimes share nothing: eight at once, each on its own thread, do just what each does alone. ThreadSanitizer and
 * Helgrind see a race here even when it leaves the traces as they were. */
#include "helpers/testing.h"
#include "record/trace.h"
#include "rewind/rewind.h"

#include <pthread.h>
#include <stdio.h>

enum {
    THREADS = 8,
    SCENARIOS = 4,
    TICKS = 600
};

/* cmocka is not for threads, so a match reports here and is judged afterwards. */
typedef struct match {
    const char *scenario;
    uint64_t seed;
    uint64_t hash; /* of its events, explanations, last save and recording */
    size_t events, reloads, replayed_steps;
    char fault[2048];
} match;

static bool give_up(match *self, const char *why)
{
    snprintf(self->fault, sizeof self->fault, "%s", why);
    return false;
}

static void add_bytes(match *self, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        self->hash = (self->hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001B3);
}

static bool play_ticks(match *self, game *play, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        if (!game_step(play))
            return give_up(self, play->fault);
        for (int i = 0; i < play->events.count; i++) {
            const wits_event *event = play->events.items[i];
            wits_table *described = wits_describe_event(play->ai, event);
            self->hash = trace_value(self->hash, wits_nested(described));
            wits_table_release(described);
            self->events++;
            self->reloads += event->type == WITS_EVENT_RELOAD && event->ok;
        }
    }
    for (int i = 0; i < play->body_count; i++) {
        const char *why = wits_why(play->ai, play->bodies[i].id);
        self->hash = trace_value(self->hash, wits_string(why ? why : ""));
    }
    return true;
}

static bool replay(match *self, const void *bytes, size_t length)
{
    wits_replay_config config = wits_default_replay_config();
    config.bytes = bytes;
    config.length = length;
    wits_error error;
    wits_replay *again = wits_replay_open(&config, &error);
    if (!again)
        return give_up(self, error.message);
    while (wits_replay_step(again) && wits_replay_state(again) == WITS_REPLAY_FAITHFUL)
        self->replayed_steps++;
    wits_replay_close(again);
    return true;
}

/* It plays, saves, plays on, loads the save, plays on, reloads its scripts, and plays on. */
static bool play_through(match *self, game *play, rewinder *past)
{
    const void *bytes;
    size_t length;
    if (!play_ticks(self, play, TICKS / 2))
        return false;
    if (!rewinder_note(past, play))
        return give_up(self, "the save failed");
    if (!play_ticks(self, play, TICKS / 8))
        return false;
    if (!rewinder_go_back(past, play, 0))
        return give_up(self, play->fault);
    if (!play_ticks(self, play, TICKS / 8))
        return false;
    if (wits_reload(play->ai) != WITS_OK)
        return give_up(self, wits_last_error(play->ai));
    if (!play_ticks(self, play, TICKS / 4))
        return false;
    if (wits_save(play->ai, &bytes, &length) != WITS_OK)
        return give_up(self, wits_last_error(play->ai));
    add_bytes(self, bytes, length);
    if (wits_recorder_bytes(play->recorder, &bytes, &length) != WITS_OK)
        return give_up(self, wits_last_error(play->ai));
    add_bytes(self, bytes, length);
    return replay(self, bytes, length);
}

static void *play_match(void *argument)
{
    match *self = argument;
    wits_error error = {.message = "out of memory"};
    wits_recorder_config record = wits_default_recorder_config();
    game *play = game_create(
        &(game_options){.scenario = self->scenario, .seed = self->seed, .watch = true, .record = &record}, &error);
    rewinder *past = rewinder_create(60);
    if (play && past)
        play_through(self, play, past);
    else
        give_up(self, error.message);
    rewinder_destroy(past);
    game_destroy(play);
    return NULL;
}

TEST(eight_runtimes_on_eight_threads_give_the_traces_that_each_gives_alone)
{
    match together[THREADS], alone[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        together[i] = alone[i] = (match){.scenario = trace_scenarios[i % SCENARIOS], .seed = i, .hash = TRACE_START};

    /* The threads go first, so that anything which is set up on first use is raced for. */
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play_match, &together[i]), 0);
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);

    for (size_t i = 0; i < THREADS; i++) {
        play_match(&alone[i]);
        assert_string_equal(alone[i].fault, "");
        assert_string_equal(together[i].fault, "");
        assert_true(together[i].events > 20);
        assert_int_equal(together[i].reloads, 1);
        assert_true(together[i].replayed_steps > TICKS);
        assert_int_equal(together[i].replayed_steps, alone[i].replayed_steps);
        assert_int_equal(together[i].hash, alone[i].hash);
        if (i >= SCENARIOS)
            assert_int_not_equal(together[i].hash, together[i - SCENARIOS].hash);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_runtimes_on_eight_threads_give_the_traces_that_each_gives_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
