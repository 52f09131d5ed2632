/* What the inspector shows of a game, and that looking changes nothing. */
#include "client.h"
#include "common/picture.h"
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "inspector/packet.h"
#include "inspector/past.h"
#include "rewind/snapshot.h"

#include <stdlib.h>

typedef unsigned long long whole;

static game *start(const char *folder)
{
    wits_error error;
    game *play = game_create(&(game_options){.scenario = folder, .seed = 1}, &error);
    if (!play)
        fail_msg("%s", error.message);
    return play;
}

static void step_once(game *play, wits_inspector *inspector)
{
    assert_true(game_step(play));
    for (int i = 0; i < play->events.count; i++)
        wits_inspector_note(inspector, play->events.items[i]);
    wits_inspector_poll(inspector, 0);
}

static void play_until(game *play, wits_inspector *inspector, double time)
{
    while (play->time < time - 1e-6)
        step_once(play, inspector);
}

static double moment_number(wits_inspector *inspector, const char *name)
{
    return json_number_value(json_object_get(reply_moment(client_get(inspector, "/frame?layers=0")), name));
}

static void ask_everything(wits_inspector *inspector, const game *play, int round)
{
    static const char *const senses[] = {"see", "hear", "shoot"};
    static const char *const actions[] = {"take_cover", "shoot", "reload", "go_to", "strike", "claw", "go_and_look"};
    whole id = play->bodies[round % play->body_count].id;
    assert_int_equal(client_get(inspector, "/frame?selected=%llu&cells=%s", id, senses[round % 3]).status, 200);
    client_get(inspector, "/agent?id=%llu&history=1", id);
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        client_get(inspector, "/why-not?id=%llu&action=%s", id, actions[i]);
    reply_json(client_get(inspector, "/world"));
    reply_json(client_post(inspector, "/costs"));
    if (round % 16 < 15)
        return;
    assert_int_equal(client_post(inspector, "/seek?time=%d", (int)play->time / 2).status, 200);
    assert_int_equal(client_get(inspector, "/frame?selected=%llu&cells=see", id).status, 200);
    client_post(inspector, "/present");
}

static void assert_same_events(const game *watched, const game *alone)
{
    assert_int_equal(watched->events.count, alone->events.count);
    for (int i = 0; i < alone->events.count; i++) {
        const wits_event *a = watched->events.items[i], *b = alone->events.items[i];
        assert_true(a->type == b->type && a->agent == b->agent && a->command == b->command);
        assert_string_equal(a->name ? a->name : "", b->name ? b->name : "");
        assert_string_equal(a->text ? a->text : "", b->text ? b->text : "");
        assert_memory_equal(&a->position, &b->position, sizeof a->position);
    }
}

/* A save holds all that bears on the future, so equal saves mean that no later decision could differ either. */
TEST(inspecting_changes_no_event_and_no_state_in_any_example)
{
    static const char *const examples[] = {"examples/warehouse", "examples/stealth", "examples/horde",
                                           "examples/dungeon"};
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        game *watched = start(examples[i]), *alone = start(examples[i]);
        wits_inspector *inspector = wits_inspector_open(watched->ai, watched->grid, NULL, NULL);
        for (int round = 0; round < 48; round++) {
            while (watched->time < round + 0.1 * (round % 7)) {
                step_once(watched, inspector);
                assert_true(game_step(alone));
                assert_same_events(watched, alone);
            }
            ask_everything(inspector, watched, round);
        }
        const void *saves[2];
        size_t lengths[2];
        assert_int_equal(wits_save(watched->ai, &saves[0], &lengths[0]), WITS_OK);
        assert_int_equal(wits_save(alone->ai, &saves[1], &lengths[1]), WITS_OK);
        assert_int_equal(lengths[0], lengths[1]);
        assert_true(memcmp(saves[0], saves[1], lengths[0]) == 0);
        wits_inspector_close(inspector);
        game_destroy(watched);
        game_destroy(alone);
    }
}

TEST(the_poll_gives_the_time_that_the_page_lets_pass)
{
    game *play = start("examples/dungeon");
    wits_inspector_config config = wits_default_inspector_config();
    config.time_scale = 4;
    wits_inspector *inspector = wits_inspector_open(play->ai, NULL, &config, NULL);
    assert_near(wits_inspector_poll(inspector, 0.125), 0.5, 0);
    client_post(inspector, "/pace?speed=0.25");
    assert_near(wits_inspector_poll(inspector, 0.125), 0.125, 0);
    assert_near(wits_inspector_poll(inspector, NAN), 0, 0);
    client_post(inspector, "/step");
    assert_near(wits_inspector_poll(inspector, 0.125), 0, 0);
    wits_inspector_close(inspector);
    game_destroy(play);
}

/* A copy of what is said of an agent, and of the level, at the moment shown. */
typedef struct glimpse {
    json_t *agent;
    double level;
} glimpse;

static glimpse take_glimpse(wits_inspector *inspector, wits_id agent)
{
    json_t *described = json_incref(reply_json(client_get(inspector, "/agent?id=%llu", (whole)agent)));
    return (glimpse){described, moment_number(inspector, "level")};
}

static void assert_shows(wits_inspector *inspector, wits_id agent, int time, glimpse then)
{
    assert_int_equal(client_post(inspector, "/seek?time=%d", time).status, 200);
    glimpse now = take_glimpse(inspector, agent);
    assert_near(moment_number(inspector, "time"), time, 1e-6);
    assert_string_equal(json_string_value(json_object_get(now.agent, "text")),
                        json_string_value(json_object_get(then.agent, "text")));
    assert_true(json_equal(now.agent, then.agent));
    assert_near(now.level, then.level, 0);
    json_decref(now.agent);
}

TEST(the_past_and_a_recording_show_what_the_live_game_showed)
{
    scratch_folder folder;
    folder_create(&folder);
    game *play = start("examples/warehouse");
    wits_id baker = play->bodies[game_body_named(play, "Baker")].id;
    wits_inspector *inspector = wits_inspector_open(play->ai, play->grid, NULL, NULL);
    wits_recorder_config def = wits_default_recorder_config();
    def.path = folder_path(&folder, "fight.wits");
    wits_recorder *recorder = wits_record(play->ai, &def);
    play_until(play, inspector, 5);
    glimpse early = take_glimpse(inspector, baker);
    play_until(play, inspector, 17);
    glimpse late = take_glimpse(inspector, baker);
    play_until(play, inspector, 20);
    assert_true(early.level != late.level); /* doors have been opened */
    int entries = reply_records(client_get(inspector, "/frame"), RECORD_ENTRY, NULL, 0);
    assert_true(entries > 50);

    assert_shows(inspector, baker, 17, late);
    assert_shows(inspector, baker, 5, early);
    assert_contains(client_post(inspector, "/input?type=press").body, "no input");
    client_post(inspector, "/pace?paused=0&speed=16");
    int polls = 0;
    while (wits_inspector_poll(inspector, 0.01) == 0 && polls++ < 5000)
        client_post(inspector, "/pace");
    assert_in_range(polls, 90, 4999); /* it plays up to the present, and only then lets the game go on */
    assert_int_equal(wits_recorder_stop(recorder), WITS_OK);
    wits_inspector_close(inspector);
    game_destroy(play);

    inspector = wits_inspector_open_recording(def.path, NULL, NULL);
    assert_shows(inspector, baker, 17, late);
    assert_shows(inspector, baker, 5, early);
    while (json_is_true(json_object_get(reply_moment(client_get(inspector, "/frame")), "behind")))
        ;
    assert_int_equal(reply_records(client_get(inspector, "/frame"), RECORD_ENTRY, NULL, 0), entries);
    assert_true(reply_records(client_get(inspector, "/frame?selected=%llu&cells=shoot", (whole)baker), RECORD_CELL,
                              NULL, 0) > 100);
    wits_inspector_close(inspector);
    json_decref(early.agent);
    json_decref(late.agent);
    folder_delete(&folder);
}

/* With a deadline that has passed, each call does the least that it can. Gives the number of calls. */
static int finish_seek(past *shown, double step_seconds)
{
    int calls = 0;
    for (; shown->is_seeking; calls++) {
        double before = wits_replay_time(shown->replay);
        past_seek_on(shown, 0);
        assert_true(wits_replay_time(shown->replay) - before < step_seconds + MOMENT);
    }
    return calls;
}

TEST(a_seek_takes_a_step_at_a_time_and_arrives_where_a_replay_of_the_whole_does)
{
    game *play = start("examples/warehouse");
    wits_id baker = play->bodies[game_body_named(play, "Baker")].id;
    wits_recorder_config def = wits_default_recorder_config();
    def.snapshot_every = 2;
    wits_recorder *ring = wits_record(play->ai, &def);
    size_t size;
    play_until(play, NULL, 3);
    void *fork = snapshot_take(play, &size);
    play_until(play, NULL, 7);
    assert_true(snapshot_restore(play, fork, size));
    game_hurt(play, game_body_named(play, "Baker"), 5, "test", NO_INDEX);
    play_until(play, NULL, 8);
    wits_replay_config config = wits_default_replay_config();
    assert_int_equal(wits_recorder_bytes(ring, &config.bytes, &config.length), WITS_OK);
    wits_replay *all = wits_replay_open(&config, NULL);
    past shown = {0};
    wits_error error;
    random_stream draws = {1};
    int most_calls = 0;
    for (int i = 0; i < 16; i++) {
        double time = i == 0 ? 2.99 : i == 1 ? 3 : random_fraction(&draws) * 9;
        assert_true(past_open_ring(&shown, ring, time, &error));
        assert_true(shown.to - shown.from < 2.1 && shown.from <= time && time < shown.until);
        assert_int_equal(past_seek(&shown, shown.from + random_fraction(&draws) * 2), WITS_OK);
        for (int steps = 0; steps < i; steps++)
            past_seek_on(&shown, 0);
        assert_int_equal(past_seek(&shown, time), WITS_OK); /* in place of that one */
        most_calls = (int)fmax(most_calls, finish_seek(&shown, play->step_seconds));
        assert_int_equal(wits_replay_seek(all, time), WITS_OK);
        assert_near(wits_replay_time(shown.replay), wits_replay_time(all), 0);
        assert_string_equal(wits_why(wits_replay_runtime(shown.replay), baker),
                            wits_why(wits_replay_runtime(all), baker));
    }
    assert_true(most_calls > 30);
    past_close(&shown);
    wits_replay_close(all);
    free(fork);
    game_destroy(play);
}

TEST(nobody_sees_a_seek_half_done_and_a_newer_one_replaces_it)
{
    game *play = start("examples/warehouse");
    wits_id baker = play->bodies[game_body_named(play, "Baker")].id;
    wits_inspector *inspector = wits_inspector_open(play->ai, play->grid, NULL, NULL);
    play_until(play, inspector, 3.9);
    double time = play->time;
    glimpse then = take_glimpse(inspector, baker);
    play_until(play, inspector, 8);
    assert_int_equal(client_post(inspector, "/seek?time=7.9&wait=0").status, 200);
    assert_int_equal(client_post(inspector, "/seek?time=%f&wait=0", time).status, 200);
    assert_true(json_equal(reply_json(client_get(inspector, "/agent?id=%llu", (whole)baker)), then.agent));
    assert_near(moment_number(inspector, "time"), time, 1e-6);
    json_decref(then.agent);
    wits_inspector_close(inspector);
    game_destroy(play);
}

static void draw_far_and_near(void *user, const wits_drawer *drawer)
{
    wits_pen pen = wits_default_pen();
    (void)user;
    drawer->line(drawer->user, &pen, wits_vec(-50, 5, 0), wits_vec(50, 5, 0));
    drawer->line(drawer->user, &pen, wits_vec(-50, 15, 0), wits_vec(50, 15, 0));
    drawer->circle(drawer->user, &pen, wits_vec(20, 5, 0), 11);
    drawer->circle(drawer->user, &pen, wits_vec(20, 5, 0), 9);
    drawer->marker(drawer->user, &pen, wits_vec(20, 5, 0), wits_vec(1, 0, 0), 1);
}

TEST(a_frame_leaves_out_what_cannot_reach_into_its_window_but_no_marker)
{
    game *play = start("examples/warehouse");
    wits_inspector_config config = wits_default_inspector_config();
    config.draw = draw_far_and_near;
    wits_inspector *inspector = wits_inspector_open(play->ai, play->grid, &config, NULL);
    double last[7];
    reply frame = client_get(inspector, "/frame?layers=0&left=0&top=0&right=10&bottom=10");
    assert_true(reply_records(frame, RECORD_LINE, last, 7) == 1 && last[5] == 5);
    assert_true(reply_records(frame, RECORD_CIRCLE, last, 7) == 1 && last[6] == 11);
    assert_int_equal(reply_records(frame, RECORD_MARKER, NULL, 0), 1);
    assert_int_equal(reply_records(client_get(inspector, "/frame?layers=0"), RECORD_CIRCLE, NULL, 0), 2);
    wits_inspector_close(inspector);
    game_destroy(play);
}

TEST(a_load_takes_the_timeline_back_with_the_game)
{
    game *play = start("examples/warehouse");
    wits_inspector *inspector = wits_inspector_open(play->ai, play->grid, NULL, NULL);
    const void *saved;
    size_t length;
    play_until(play, inspector, 4);
    int entries = reply_records(client_get(inspector, "/frame"), RECORD_ENTRY, NULL, 0);
    scratch_folder folder;
    folder_create(&folder);
    assert_int_equal(wits_save(play->ai, &saved, &length), WITS_OK);
    folder_write_bytes(&folder, "save", saved, length);
    play_until(play, inspector, 12);
    double edition = moment_number(inspector, "edition"), next = moment_number(inspector, "next");
    assert_int_equal(
        reply_records(client_get(inspector, "/frame?edition=%.0f&next=%.0f", edition, next), RECORD_ENTRY, NULL, 0), 0);
    assert_int_equal(wits_load_file(play->ai, folder_path(&folder, "save")), WITS_OK);
    assert_int_equal(
        reply_records(client_get(inspector, "/frame?edition=%.0f&next=%.0f", edition, next), RECORD_ENTRY, NULL, 0),
        entries);
    assert_near(moment_number(inspector, "to"), 4, 1e-6);
    folder_delete(&folder);
    wits_inspector_close(inspector);
    game_destroy(play);
}

TEST(an_abandoned_take_uses_up_the_time_that_is_kept)
{
    game *play = start("examples/dungeon");
    wits_inspector_config config = wits_default_inspector_config();
    config.keep_seconds = 20;
    wits_inspector *inspector = wits_inspector_open(play->ai, NULL, &config, NULL);
    const void *saved;
    size_t length;
    play_until(play, inspector, 25);
    assert_int_equal(wits_save(play->ai, &saved, &length), WITS_OK);
    void *copy = memcpy(malloc(length), saved, length);
    play_until(play, inspector, 30);
    assert_int_equal(wits_load(play->ai, copy, length), WITS_OK);
    assert_near(moment_number(inspector, "from"), 10, 0);
    assert_contains(client_post(inspector, "/seek?time=3&exact=1").body, "no longer recorded");
    assert_near(moment_number(inspector, "time"), 25, 0);
    assert_int_equal(client_post(inspector, "/seek?time=10&exact=1").status, 200);
    assert_near(moment_number(inspector, "time"), 10, 0);
    free(copy);
    wits_inspector_close(inspector);
    game_destroy(play);
}

TEST(a_game_can_start_paused_and_change_its_step)
{
    game *play = start("examples/dungeon");
    wits_inspector_config config = wits_default_inspector_config();
    config.paused = true;
    config.page_timeout = INFINITY;
    wits_inspector *inspector = wits_inspector_open(play->ai, NULL, &config, NULL);
    client_post(inspector, "/pace");
    for (int i = 0; i < 100; i++)
        assert_near(wits_inspector_poll(inspector, 0.25), 0, 0);
    config.step_seconds = 0.5;
    assert_int_equal(wits_inspector_configure(inspector, &config), WITS_OK);
    config.step_seconds = 0;
    assert_int_equal(wits_inspector_configure(inspector, &config), WITS_INVALID);
    assert_near(moment_number(inspector, "step"), 0.5, 0);
    wits_inspector_close(inspector);
    game_destroy(play);
}

static wits_vec3 dragged_to;

static const char *note_drag(void *user, const wits_input *input)
{
    (void)user;
    dragged_to = input->pointer;
    return "too heavy";
}

TEST(a_game_with_y_up_is_seen_from_above_and_text_that_is_no_utf8_is_mended)
{
    wits_config config = wits_default_config();
    config.scripts = "examples/warehouse/ai";
    config.up = WITS_UP_Y;
    wits_runtime *ai = wits_create(&config, NULL);
    wits_object_def def = wits_default_object_def();
    def.character = "guard";
    def.name = "Zo\xC3\xAB \xFF\xC3";
    def.position = wits_vec(3, 100, 7);
    whole id = wits_add_agent(ai, &def);
    wits_inspector_config options = wits_default_inspector_config();
    options.input = note_drag;
    options.keep_seconds = 0;
    wits_inspector *inspector = wits_inspector_open(ai, NULL, &options, NULL);
    double marker[6];
    assert_int_equal(reply_records(client_get(inspector, "/frame"), RECORD_MARKER, marker, 6), 1);
    assert_true(marker[3] == (double)id && marker[4] == 3 && marker[5] == 7);
    assert_string_equal(client_post(inspector, "/input?type=drag&x=1&y=2").body, "too heavy");
    assert_true(dragged_to.x == 1 && dragged_to.y == 0 && dragged_to.z == 2);
    json_t *described = reply_json(client_get(inspector, "/agent?id=%llu", id));
    assert_string_equal(json_string_value(json_object_get(described, "name")), "Zo\xC3\xAB \xEF\xBF\xBD\xEF\xBF\xBD");
    assert_contains(client_post(inspector, "/seek?time=0").body, "not being recorded");
    wits_inspector_close(inspector);
    wits_destroy(ai);
}

TEST(a_game_that_records_with_no_inspector_can_attach_its_level)
{
    scratch_folder folder;
    folder_create(&folder);
    game *play = start("examples/stealth");
    wits_recorder_config def = wits_default_recorder_config();
    def.path = folder_path(&folder, "night.wits");
    assert_int_equal(wits_inspector_attach_level(play->ai, NULL), WITS_INVALID);
    assert_int_equal(wits_inspector_attach_level(play->ai, play->grid), WITS_OK);
    assert_true(wits_record(play->ai, &def) && game_step(play));
    game_destroy(play);
    wits_inspector *inspector = wits_inspector_open_recording(def.path, NULL, NULL);
    assert_contains(client_get(inspector, "/level").body, "wits level ");
    wits_inspector_close(inspector);
    folder_delete(&folder);
}

TEST(a_picture_gives_its_grid_back_and_a_damaged_one_gives_none)
{
    game *play = start("examples/stealth");
    survey taken = {0};
    unsigned char *light;
    survey_begin(&taken, play->grid);
    wits_grid *copy = picture_rebuild(taken.picture.characters, taken.picture.length, &light);
    for (int32_t y = 0; y < wits_grid_height(play->grid); y++)
        for (int32_t x = 0; x < wits_grid_width(play->grid); x++)
            assert_int_equal(wits_grid_terrain(copy, wits_cell_of(x, y)),
                             wits_grid_terrain(play->grid, wits_cell_of(x, y)));
    assert_memory_equal(light, taken.light, taken.count);
    wits_grid_destroy(copy);
    free(light);
    for (size_t length = 0; length < taken.picture.length; length += 7)
        assert_null(picture_rebuild(taken.picture.characters, length, &light));
    static const char *const damaged[] = {"wits level 1 1 1000000\n\2\1\1", "wits level 1 1 1000000\n\1\77\1",
                                          "wits level 1 1 0\n\1\1\1", "wits level -1 99999999999 1000000\n\1\1\1",
                                          "wits level 4096 4096 1000000\n"};
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++)
        assert_null(picture_rebuild(damaged[i], strlen(damaged[i]), &light));
    survey_dispose(&taken);
    game_destroy(play);
}

TEST(a_picture_keeps_the_origin_and_the_up_axis)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = config.height = 2;
    config.up = WITS_UP_Y;
    config.origin = wits_vec(-12.5, 3, 40);
    wits_grid *grid = wits_grid_create(&config, NULL);
    survey taken = {0};
    unsigned char *light;
    survey_begin(&taken, grid);
    assert_contains(taken.picture.characters, "wits level 2 2 1000000 -12500000 40000000 3000000 1\n");
    wits_grid *copy = picture_rebuild(taken.picture.characters, taken.picture.length, &light);
    wits_vec3 middle = wits_grid_center(copy, wits_cell_of(0, 1));
    assert_true(middle.x == -12 && middle.y == 3 && middle.z == 41.5 && light[3] == 255);
    free(light);
    survey_dispose(&taken);
    wits_grid_destroy(copy);
    wits_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inspecting_changes_no_event_and_no_state_in_any_example),
        cmocka_unit_test(a_picture_keeps_the_origin_and_the_up_axis),
        cmocka_unit_test(the_poll_gives_the_time_that_the_page_lets_pass),
        cmocka_unit_test(the_past_and_a_recording_show_what_the_live_game_showed),
        cmocka_unit_test(a_seek_takes_a_step_at_a_time_and_arrives_where_a_replay_of_the_whole_does),
        cmocka_unit_test(nobody_sees_a_seek_half_done_and_a_newer_one_replaces_it),
        cmocka_unit_test(a_frame_leaves_out_what_cannot_reach_into_its_window_but_no_marker),
        cmocka_unit_test(a_load_takes_the_timeline_back_with_the_game),
        cmocka_unit_test(an_abandoned_take_uses_up_the_time_that_is_kept),
        cmocka_unit_test(a_game_can_start_paused_and_change_its_step),
        cmocka_unit_test(a_game_with_y_up_is_seen_from_above_and_text_that_is_no_utf8_is_mended),
        cmocka_unit_test(a_game_that_records_with_no_inspector_can_attach_its_level),
        cmocka_unit_test(a_picture_gives_its_grid_back_and_a_damaged_one_gives_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
