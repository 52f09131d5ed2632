/* The `wits` command: its options, `wits level` and `wits run`. */
#include "cli/play/desktop.h"
#include "cli/running/view.h"
#include "common/json.h"
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "support/clock.h"
#include "tools/cli/console.h"

#include <signal.h>
#include <stdlib.h>

#define WAREHOUSE "examples/warehouse"

static scratch_folder folder;

static int make_folder(void **state)
{
    (void)state;
    folder_create(&folder);
    return 0;
}

static int delete_folder(void **state)
{
    (void)state;
    folder_delete(&folder);
    return 0;
}

static void assert_ends(printed result, int status, const char *message)
{
    assert_contains(status ? result.err : result.out, message);
    assert_int_equal(result.status, status);
}

static int count_of(const char *whole, const char *part)
{
    int count = 0;
    for (const char *at = strstr(whole, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

/* ---- Usage ---- */

TEST(help_and_the_version_are_printed)
{
    assert_ends(WITS("--help"), 0, "run     SCENARIO");
    assert_ends(WITS("run", "--bad", "--help"), 0, "--trace FILE");
    assert_ends(WITS("help", "level"), 0, "Usage: wits level FILE");
    assert_ends(WITS("--version"), 0, wits_version());
    assert_ends(WITS(NULL), 2, "Usage: wits COMMAND");
}

TEST(wrong_usage_is_named_with_the_nearest_spelling)
{
    assert_ends(WITS("rnu"), 2, "unknown command \"rnu\" (did you mean \"run\"?)");
    assert_ends(WITS("run", WAREHOUSE, "--sed=1"), 2, "unknown option \"--sed\" (did you mean \"--seed\"?)");
    assert_ends(WITS("run", WAREHOUSE, "-seed", "1"), 2, "(did you mean \"--seed\"?)");
    assert_ends(WITS("run"), 2, "SCENARIO is missing");
    assert_ends(WITS("run", "a", "b"), 2, "takes one SCENARIO");
    assert_ends(WITS("run", WAREHOUSE, "--map", "--seed", "1"), 2, "--map needs a value");
    assert_ends(WITS("run", WAREHOUSE, "--seed=1", "--seed=2"), 2, "--seed is given twice");
    assert_ends(WITS("run", WAREHOUSE, "--live=1"), 2, "--live takes no value");
    assert_ends(WITS("run", WAREHOUSE, "--json"), 2, "--json goes with --why");
    assert_ends(WITS("run", WAREHOUSE, "--why", "Col"), 2, "(did you mean \"Cole\"?)");
    assert_ends(WITS("run", WAREHOUSE, "--why", "Intruder"), 2, "has no reasons");
    assert_ends(WITS("run", WAREHOUSE, "--why-not", "Cole"), 2, "NAME:ACTION");
    assert_ends(WITS("run", WAREHOUSE, "--why-not", "Cole:shot"), 2, "(did you mean \"shoot\"?)");
    assert_ends(WITS("run", WAREHOUSE, "--why", "Cole", "--at", "5..2"), 2, "--at takes");
}

TEST(numbers_are_read_strictly)
{
    static const char *const seeds[] = {"-1", "1.5", "1x", " 1", "0x10", "18446744073709551616"};
    static const char *const times[] = {"-1", "nan", "inf", "1e999", "1,5", "1e", "."};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        assert_ends(WITS("run", WAREHOUSE, "--seed", seeds[i]), 2, "--seed needs a whole number");
    for (size_t i = 0; i < sizeof times / sizeof *times; i++)
        assert_ends(WITS("run", WAREHOUSE, "--seconds", times[i]), 2, "--seconds needs a number");
    assert_ends(WITS("run", "--seed=18446744073709551615", "--seconds=0.5", "--", WAREHOUSE), 0, "after 0.5 s");
}

TEST(a_missing_or_unusable_file_is_a_fault_that_names_it)
{
    assert_ends(WITS("run", "nowhere"), 1, "nowhere/scenario.lua: no such file");
    assert_ends(WITS("level", "nowhere.txt"), 1, "nowhere.txt");
    assert_ends(WITS("run", WAREHOUSE, "--map", "nowhere.map"), 1, "nowhere.map");
    assert_ends(WITS("run", WAREHOUSE, "--trace", folder_path(&folder, "no/trace")), 1,
                "no/trace: the trace cannot be written");
    folder_write(&folder, "tiny.txt", "#..#..#");
    assert_ends(WITS("run", WAREHOUSE, "--map", folder_path(&folder, "tiny.txt")), 1,
                "tiny.txt: its largest connected floor has 2 cells");
    folder_write(&folder, "broken.lua", "\nlocal x = = 1");
    assert_ends(WITS("run", WAREHOUSE, "--scripts", folder_path(&folder, "broken.lua")), 1, "broken.lua:2:");
}

/* ---- JSON ---- */

TEST(text_stays_text_and_what_json_lacks_is_spelled_out)
{
    json_t *list = json_pack("[oooo]", json_from_text("12"), json_from_text("a\xFF\xC3\xA9\xED\xA0\x80\xE2\x82"),
                             json_from_number(-INFINITY), json_from_value(wits_number(NAN)));
    char *text = json_dumps(list, JSON_COMPACT | JSON_ENSURE_ASCII);
    assert_string_equal(text, "[\"12\",\"a\\uFFFD\\u00E9\\uFFFD\\uFFFD\\uFFFD\\uFFFD\\uFFFD\",\"-inf\",\"nan\"]");
    free(text);
    json_decref(list);
}

TEST(level_lists_every_object)
{
    folder_write(&folder, "level.txt", "#####\n#g+1g\n");
    json_t *described = json_loads(WITS("level", folder_path(&folder, "level.txt"), "--json").out, 0, NULL);
    json_t *objects = json_object_get(described, "objects");
    assert_int_equal(json_array_size(objects), 3);
    assert_string_equal(json_string_value(json_object_get(json_array_get(objects, 1), "kind")), "1");
    assert_string_equal(json_string_value(json_object_get(json_array_get(objects, 2), "name")), "g2");
    json_decref(described);
    assert_ends(WITS("level", folder_path(&folder, "level.txt")), 0, "5 by 2 cells");
}

/* ---- Runs ---- */

static char *trace_of(const char *map, const char *seed, const char *asked)
{
    const char *path = folder_path(&folder, "trace.jsonl");
    assert_int_equal(WITS("run", WAREHOUSE, "--map", map, "--seed", seed, "--trace", path, asked).status, 0);
    return console_read_file(path);
}

static void assert_traces_follow_the_seed(const char *map)
{
    char *traces[] = {trace_of(map, "7", NULL), trace_of(map, "7", "--why-not=Cole:melee"), trace_of(map, "8", NULL)};
    assert_true(strcmp(traces[0], traces[1]) == 0);
    assert_true(strcmp(traces[0], traces[2]) != 0);
    assert_contains(traces[0], "\"type\":\"bark\"");
    double before = 0;
    for (const char *line = traces[0]; *line; line = strchr(line, '\n') + 1) {
        json_t *event = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
        double time = -1;
        const char *type = NULL;
        assert_int_equal(json_unpack(event, "{ss sF}", "type", &type, "time", &time), 0);
        assert_true(time >= before);
        before = time;
        json_decref(event);
    }
    for (size_t i = 0; i < 3; i++)
        free(traces[i]);
}

TEST(one_seed_gives_one_trace_whatever_is_asked_and_another_gives_another)
{
    assert_traces_follow_the_seed(WAREHOUSE "/warehouse.txt");
}

TEST(the_same_holds_on_a_game_map)
{
    assert_traces_follow_the_seed(data_path("grids/den312d.map"));
}

TEST(the_story_tells_plans_lines_and_deaths_and_folds_repeats)
{
    printed told = WITS("run", WAREHOUSE, "--trace", folder_path(&folder, "trace.jsonl"));
    assert_ends(told, 0, "go_to(rifle_1) > pick_up_weapon(rifle_1) > ");
    assert_contains(told.out, "Intruder   is killed by");
    assert_contains(told.out, "more like this since");
    assert_contains(told.out, "only team \"guards\" is left");
    char *trace = console_read_file(folder_path(&folder, "trace.jsonl"));
    assert_true(count_of(told.out, "kill_enemy: ") * 2 < count_of(trace, "\"type\":\"plan\""));
    free(trace);
}

static const char *write_scripts(const char *action)
{
    char text[1024];
    snprintf(text, sizeof text,
             "local wits = require 'wits'\nlocal calls = 0\nwits.facts { done = wits.outcome, ready = false }\n"
             "wits.action 'act' { effects = { done = true }, %s }\nwits.goal 'work' { wants = { done = true } }\n"
             "wits.character 'guard' { goals = { 'work' }, actions = { 'act' } }\n"
             "wits.character 'recruit' { extends = 'guard' }",
             action);
    folder_write(&folder, "ai.lua", text);
    return folder_path(&folder, "ai.lua");
}

TEST(the_story_says_why_someone_has_no_plan)
{
    printed told = WITS("run", WAREHOUSE, "--seconds=3", "--scripts", write_scripts("requires = { ready = true }"));
    assert_ends(told, 0, "Adams      has no plan for work: ");
    assert_contains(strstr(told.out, "has no plan"), "ready");
}

TEST(the_story_is_brief_about_a_wait_for_a_cooldown_or_a_token)
{
    printed told = WITS("run", WAREHOUSE, "--seconds=1", "--scripts", write_scripts("cooldown = 5"));
    assert_ends(told, 0, "Adams      puts off work: act is cooling down\n");
    told = WITS("run", WAREHOUSE, "--seconds=1", "--scripts", write_scripts("cooldown = math.huge"));
    assert_ends(told, 0, "its cooldown never ends");
    const char *scripts = write_scripts("token = 'turn', run = function(agent) agent:wait(5) end }\n"
                                        "wits.token 'turn' { per = 'team'");
    told = WITS("run", WAREHOUSE, "--seconds=1", "--scripts", scripts);
    assert_ends(told, 0, "puts off work: act needs a token\n");
}

TEST(the_summary_counts_script_errors_and_names_changed_locals)
{
    const char *scripts = write_scripts("retry_after = 0, run = function() calls = calls + 1; error('oops') end");
    printed told = WITS("run", WAREHOUSE, "--seconds=3", "--scripts", scripts);
    assert_int_equal(told.status, 1);
    assert_int_equal(count_of(told.out, "error: "), 1);
    assert_contains(strstr(told.out, "Script errors:"), " times)");
    assert_contains(strstr(told.out, "Warnings:"), "calls");
}

TEST(why_answers_at_a_time_or_through_an_interval)
{
    printed answer = WITS("run", WAREHOUSE, "--why", "Adams", "--at", "2", "--seconds", "5");
    assert_ends(answer, 0, "   2.0  Adams      why?\n");
    assert_int_equal(count_of(answer.out, "why?"), 1);
    answer = WITS("run", WAREHOUSE, "--why-not=Cole:shoot", "--at=1..3", "--every=1", "--seconds=5", "--json");
    assert_int_equal(count_of(answer.out, "\n"), 3);
    json_t *first = json_loads(answer.out, JSON_DISABLE_EOF_CHECK, NULL);
    assert_contains(json_string_value(json_object_get(first, "text")), "shoot");
    assert_near(json_number_value(json_object_get(first, "time")), 1, 0);
    json_decref(first);
    assert_ends(WITS("run", WAREHOUSE, "--why=Cole", "--at=9", "--seconds=1"), 1, "before --at 9");
}

TEST(the_story_tells_the_directors_decisions_and_leaves_the_crowd_out)
{
    printed told = WITS("run", "examples/horde", "--seconds=60", "--why=director");
    assert_ends(told, 0, "director   == build_up == the director has started");
    assert_contains(told.out, "director   mob: ");
    assert_contains(told.out, "| Director \"horde\" has been in build_up");
    assert_int_equal(count_of(told.out, "director   why?"), count_of(told.out, "director   == "));
    assert_int_equal(count_of(told.out, "  infected_"), 0);
    assert_contains(strstr(told.out, "Intensity:"), "phase |bbbb");
}

TEST(live_without_a_terminal_tells_the_story_no_faster_than_the_clock)
{
    double start = clock_seconds();
    assert_ends(WITS("run", WAREHOUSE, "--live", "--speed=4", "--seconds=1"), 0, "Adams      patrol: ");
    assert_true(clock_seconds() - start >= 0.24);
}

/* ---- The live view ---- */

static bool shows(const canvas *page, const char *text)
{
    bool found = false;
    for (int y = 0; y < page->rows; y++) {
        char row[CANVAS_COLUMNS + 1] = "";
        for (int x = 0; x < page->columns; x++)
            row[x] = page->drawn[y][x].bytes[0];
        found |= strstr(row, text) != NULL;
    }
    return found;
}

TEST(the_view_keeps_the_selected_agent_in_sight_and_shows_a_failed_reload_at_any_size)
{
    wits_error error;
    game *play = game_create(&(game_options){.scenario = WAREHOUSE, .scripts = write_scripts("")}, &error);
    canvas *page = calloc(1, sizeof *page);
    view seen = {.selected = game_body_named(play, "Baker"), .speed = 1};
    story teller;
    assert_true(story_init(&teller, play));
    folder_write(&folder, "ai.lua", "local x = = 1");
    assert_int_not_equal(wits_reload(play->ai), WITS_OK);
    assert_true(game_step(play));
    story_follow(&teller);
    for (int size = 0; size < 400; size += 7) {
        canvas_clear(page, size, size / 3);
        view_draw(&seen, &teller, page);
        assert_true(size < 80 || (shows(page, ". B<") && shows(page, "reload failed") && shows(page, "q quit")));
    }
    story_dispose(&teller);
    free(page);
    game_destroy(play);
}

TEST(a_hangup_ends_play_unless_nohup_has_it_ignored)
{
#if defined(WITS_WITH_PLAY) && defined(SIGHUP)
    for (int is_ignored = 0; is_ignored < 2; is_ignored++) {
        signal(SIGHUP, is_ignored ? SIG_IGN : SIG_DFL);
        desktop_catch_end();
        raise(SIGHUP);
        assert_int_equal(desktop_wants_end(), !is_ignored);
    }
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_the_version_are_printed),
        cmocka_unit_test(wrong_usage_is_named_with_the_nearest_spelling),
        cmocka_unit_test(numbers_are_read_strictly),
        cmocka_unit_test(a_missing_or_unusable_file_is_a_fault_that_names_it),
        cmocka_unit_test(text_stays_text_and_what_json_lacks_is_spelled_out),
        cmocka_unit_test(level_lists_every_object),
        cmocka_unit_test(one_seed_gives_one_trace_whatever_is_asked_and_another_gives_another),
        cmocka_unit_test(the_same_holds_on_a_game_map),
        cmocka_unit_test(the_story_tells_plans_lines_and_deaths_and_folds_repeats),
        cmocka_unit_test(the_story_says_why_someone_has_no_plan),
        cmocka_unit_test(the_story_is_brief_about_a_wait_for_a_cooldown_or_a_token),
        cmocka_unit_test(the_summary_counts_script_errors_and_names_changed_locals),
        cmocka_unit_test(why_answers_at_a_time_or_through_an_interval),
        cmocka_unit_test(the_story_tells_the_directors_decisions_and_leaves_the_crowd_out),
        cmocka_unit_test(live_without_a_terminal_tells_the_story_no_faster_than_the_clock),
        cmocka_unit_test(the_view_keeps_the_selected_agent_in_sight_and_shows_a_failed_reload_at_any_size),
        cmocka_unit_test(a_hangup_ends_play_unless_nohup_has_it_ignored),
    };
    return cmocka_run_group_tests(tests, make_folder, delete_folder);
}
