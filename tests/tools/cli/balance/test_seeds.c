/* `wits run --seeds`. */
#include "cli/balance/fingerprint.h"
#include "cli/balance/progress.h"
#include "cli/balance/results_file.h"
#include "tools/cli/balance/fixture.h"

#define MONSTERS "local wits = require 'wits'\nrequire 'wits.monster'\nwits.character 'ogre' { extends = 'monster' }\n"
#define GOBLIN(fields) MONSTERS "wits.character 'goblin' { extends = 'monster', " fields " }\n"

static json_t *parse_lines(const char *text)
{
    json_t *lines = keep_json(json_array());
    for (const char *end; (end = strchr(text, '\n')) != NULL; text = end + 1)
        assert_int_equal(json_array_append_new(lines, json_loadb(text, (size_t)(end - text), 0, NULL)), 0);
    assert_string_equal(text, "");
    return lines;
}

static json_t *part_of(const json_t *record, size_t side, const char *key)
{
    return json_object_get(record_fight(record, side), key);
}

/* From `start` to the end of its line. */
static const char *line_at(const char *text, const char *start)
{
    assert_contains(text, start);
    const char *at = strstr(text, start);
    return TEXT("%.*s", (int)strcspn(at + 1, "\n") + 1, at);
}

static void assert_counts_match_trace(json_t *counts, const json_t *trace, const char *type)
{
    json_t *expected = keep_json(json_object());
    for (size_t i = 0; i < json_array_size(trace); i++) {
        const json_t *event = json_array_get(trace, i);
        const char *name = json_string_value(json_object_get(event, "name"));
        if (strcmp(json_string_value(json_object_get(event, "type")), type) == 0)
            json_object_set_new(expected, name, json_integer(json_integer_value(json_object_get(expected, name)) + 1));
    }
    const char *name;
    json_t *count;
    json_object_foreach (expected, name, count)
        assert_true(json_equal(count, json_object_get(counts, name)));
    json_object_foreach (counts, name, count)
        assert_int_equal(json_integer_value(count), json_integer_value(json_object_get(expected, name)));
}

static json_int_t sum_of(json_t *counts)
{
    json_int_t sum = 0;
    for (void *each = json_object_iter(counts); each; each = json_object_iter_next(counts, each))
        sum += json_integer_value(json_object_iter_value(each));
    return sum;
}

TEST(a_seed_counts_what_its_own_trace_holds_in_every_example)
{
    static const char *const runs[][3] = {{"examples/warehouse", "--", "guards won"},
                                          {"examples/stealth", "--", "intruders got away"},
                                          {"examples/horde", "--seconds=30", "undecided"},
                                          {DUNGEON, "--seconds=20", "undecided"},
                                          {"examples/warehouse", "--map=examples/stealth/depot.txt", NULL}};
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        const char *lines = output_of(WITS("run", runs[i][0], "--seeds=1..2", "--jobs=2", "--json", runs[i][1]));
        const json_t *record = json_array_get(parse_lines(lines), 1);
        output_of(WITS("run", runs[i][0], "--seed=2", "--trace", path_of("trace"), runs[i][1]));
        const json_t *trace = parse_lines(content_of(path_of("trace")));
        assert_null(record_flaw(record));
        assert_true(sum_of(part_of(record, 0, "actions")) > 0);
        assert_counts_match_trace(part_of(record, 0, "goals"), trace, "goal");
        assert_counts_match_trace(part_of(record, 0, "actions"), trace, "action_start");
        assert_counts_match_trace(part_of(record, 0, "tactics"), trace, "tactic");
        assert_counts_match_trace(part_of(record, 0, "barks"), trace, "bark");
        assert_int_equal(sum_of(part_of(record, 0, "lines")), sum_of(part_of(record, 0, "barks")));
        if (runs[i][2])
            assert_string_equal(json_string_value(part_of(record, 0, "outcome")), runs[i][2]);
    }
}

TEST(the_number_of_jobs_changes_neither_the_report_nor_the_lines)
{
    const char *report = output_of(WITS("run", DUNGEON, "--seeds=0..11", "--jobs=1", "--results", path_of("one")));
    const char *lines = content_of(path_of("one"));
    assert_int_equal(json_array_size(parse_lines(lines)), 12);
    assert_string_equal(output_of(WITS("run", DUNGEON, "--seeds=0..11", "--jobs=7", "--results", path_of("a"))),
                        report);
    assert_string_equal(content_of(path_of("a")), lines);
    assert_string_equal(output_of(WITS("run", DUNGEON, "--seeds=0..11", "--jobs=50", "--json")), lines);
    assert_string_equal(output_of(WITS("run", DUNGEON, "--seeds=11", "--json")), strchr(lines, '\n') + 1);
}

TEST(what_the_cast_could_use_and_never_did_is_named)
{
    const char *scripts = written(
        "idle.lua", "local wits = require 'wits'\nwits.facts { waved = wits.outcome, rich = false }\n"
                    "wits.goal 'greet' { wants = { waved = true }, priority = 1 }\n"
                    "wits.goal 'march' { wants = { rich = true }, priority = 1, ordered = true }\n"
                    "wits.goal 'uncast' { wants = { waved = true }, priority = 1 }\n"
                    "wits.action 'wave' { effects = { waved = true }, run = function(a) a:say('hi'); a:wait(1) end }\n"
                    "wits.action 'bow' { cost = 9, effects = { waved = true } }\n"
                    "wits.tactic 'parade' { priority = function() return 0 end, roles = { { name = 'all' } },\n"
                    "  stages = { { name = 'go', orders = { { role = 'all', goal = 'march' } } } } }\n"
                    "wits.barks 'talk' { { on = 'hi', say = 'Hello.' }, { on = 'bye', say = 'Bye.' },\n"
                    "  { on = 'hi', when = { rich = true }, say = 'Good\\27day.' } }\n"
                    "wits.character 'guard' { goals = { 'greet', 'march' }, actions = { 'wave', 'bow' },\n"
                    "  barks = { 'talk' }, tactics = { 'parade' } }\n"
                    "wits.character 'stranger' { goals = { 'uncast' }, actions = { 'wave' } }\n");
    written("yard/yard.txt", "######\n#g..g#\n######\n");
    written("yard/scenario.lua", "local game = require 'game'\nrequire 'game.common'\n"
                                 "game.scenario { level = 'yard.txt', markers = { g = 'guard' } }\n"
                                 "game.cast 'guard' { character = 'guard', body = 'human', team = 'red' }\n");
    const char *report = output_of(WITS("run", path_of("yard"), "--seeds=1..2", "--seconds=3", "--scripts", scripts));
    assert_contains(report, "\nNever used\n  Goals    march\n  Actions  bow\n  Tactics  parade\n  Barks    bye\n"
                            "  Lines    hi: Good day.\n\nWarnings:\n");
    assert_contains(line_at(report, "\n  wave "), "100.0%");
}

TEST(a_comparison_tells_a_real_change_from_none)
{
    const char *before = written("before/monsters.lua", GOBLIN(""));
    const char *after = written("after/monsters.lua", GOBLIN("without = { 'roam' }"));
    const char *report = output_of(WITS("run", DUNGEON, "--seeds=1..20", "--seconds=40", "--scripts", path_of("before"),
                                        "--against", path_of("after")));
    assert_contains(line_at(report, "\n  roam "), "CLEAR");
    assert_contains(line_at(report, "\n  turns "), "same");
    report = output_of(WITS("run", DUNGEON, "--seeds=1..3", "--seconds=40", "--scripts", before, "--against", before));
    assert_null(strstr(strstr(report, "Outcomes"), " to "));

    const json_t *both = parse_lines(output_of(WITS("run", DUNGEON, "--seeds=5..5", "--against", after, "--json")));
    const json_t *alone = parse_lines(output_of(WITS("run", DUNGEON, "--seeds=5..5", "--scripts", after, "--json")));
    assert_true(json_equal(record_fight(json_array_get(both, 0), 1), record_fight(json_array_get(alone, 0), 0)));
}

TEST(a_script_error_is_reported_with_a_seed_that_reproduces_it)
{
    const char *scripts = written("it's here.lua", GOBLIN("on = { hurt = function(agent)\n"
                                                          "if math.random() < 0.03 then error('boom') end end }"));
    int first = 0;
    int failures = 0;
    for (int seed = 8; seed >= 1; seed--) {
        if (WITS("run", DUNGEON, "--scripts", scripts, "--seed", TEXT("%d", seed)).status != 0) {
            first = seed;
            failures++;
        }
    }
    assert_in_range(failures, 1, 7);
    const char *message = TEXT("in %d of 8 fights: wits run " DUNGEON " --scripts '%s/it'\\''s here.lua' --seed %d\n",
                               failures, folder.path, first);
    printed result = WITS("run", DUNGEON, "--seeds=1..8", "--against", scripts, "--results", path_of("faulty"));
    assert_fails(result, 1, message);
    assert_contains(result.err, "here.lua:5: boom");
    assert_contains(result.out, "Outcomes");
    assert_fails(WITS("merge", path_of("faulty"), "--json"), 1, message);
}

TEST(mistakes_are_named_and_leave_earlier_results_alone)
{
    static const char *const ranges[] = {"0", "5..2", "1..", "..4", "1-4", "1...4", "1..4x", "1..9007199254740992"};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        assert_fails(WITS("run", DUNGEON, "--seeds", ranges[i]), 2, "--seeds takes A..B");
    assert_fails(WITS("run", DUNGEON, "--seeds=0..1000000"), 2, "at most 1000000 seeds");
    assert_fails(WITS("run", DUNGEON, "--seeds=1..2", "--jobs=0"), 2, "--jobs needs");
    assert_fails(WITS("run", DUNGEON, "--seeds=1..2", "--trace=x"), 2, "--trace is for one fight");
    assert_fails(WITS("run", DUNGEON, "--against=x"), 2, "--against goes with --seeds");
    assert_fails(WITS("run", DUNGEON, "--seeds=1", "--results", folder.path), 2, "needs a plain file");
    assert_fails(WITS("run", DUNGEON, "--seeds=1", "--results", path_of("no/such")), 1, "cannot be written");
    const char *results = written("earlier", "precious");
    assert_fails(WITS("run", DUNGEON, "--seeds=1", "--results", results, "--against", written("bad.lua", "\nx =")), 1,
                 "bad.lua:2:");
    assert_string_equal(content_of(results), "precious");
    assert_contains(
        output_of(WITS("run", DUNGEON, "--seeds=9007199254740991..9007199254740991", "--seconds=0", "--json")),
        "\"seed\":9007199254740991,");
}

static uint64_t hash_of(const char *root)
{
    copies scripts = {0};
    wits_config config = wits_default_config();
    config.scripts = root;
    wits_runtime *loaded = wits_create(&config, NULL);
    assert_non_null(loaded);
    copies_take_scripts(&scripts, root, loaded);
    wits_destroy(loaded);
    uint64_t hash = fingerprint_scripts(&scripts);
    copies_dispose(&scripts);
    return hash;
}

TEST(scripts_are_hashed_by_name_and_text_and_by_nothing_else)
{
    written("here/a.lua", "local a\nlocal b\n");
    written("here/deep/b.LUA", "local c\n");
    written("there/deep/b.LUA", "\xEF\xBB\xBFlocal c\r");
    written("there/a.lua", "local a\r\nlocal b\r\n");
    written("there/.hidden/a.lua", "x");
    written("there/#a.lua", "x");
    written("there/a.lua~", "x");
    uint64_t hash = hash_of(path_of("here"));
    assert_true(hash_of(path_of("there/")) == hash);
    written("there/deep/b.LUA", "local d\n");
    assert_true(hash_of(path_of("there")) != hash);
    assert_int_equal(rename(path_of("here/deep"), path_of("here/moved")), 0);
    assert_true(hash_of(path_of("here")) != hash);
}

TEST(a_sheet_is_copied_and_hashed_only_if_it_is_read)
{
    written("read/a.lua", "require 'wits'.data('deep/a.csv', { n = 'number' })\n");
    written("read/deep/a.csv", "n\n1\n");
    uint64_t hash = hash_of(path_of("read"));
    written("read/stray.csv", "\xE9");
    assert_true(hash_of(path_of("read")) == hash);
    written("read/deep/a.csv", "n\n2\n");
    assert_true(hash_of(path_of("read")) != hash);
    const char *script = written("read/a.lua", GOBLIN("") "wits.data('deep/a.csv', { n = 'number' })");
    assert_contains(output_of(WITS("run", DUNGEON, "--seeds=1", "--seconds=0", "--json", "--scripts", script)),
                    "\"seed\":1,");
}

TEST(naming_the_scenarios_own_level_as_the_map_keeps_the_scenarios_hash)
{
    const char *level = written("own/level.txt", "#####\n#.g.#\n#####\n");
    written("own/ai/main.lua", "require 'wits'.character 'guard' {}\n");
    written("own/cast.lua", "require 'game'.cast 'guard' { character = 'guard', body = 'human' }\n");
    written("own/scenario.lua", "local game = require 'game' require 'game.common' require 'cast'\n"
                                "game.scenario { level = 'level.txt', seconds = 1, markers = { g = 'guard' } }\n");
    json_t *plain = parse_lines(output_of(WITS("run", path_of("own"), "--seeds=1", "--json")));
    json_t *mapped = parse_lines(output_of(WITS("run", path_of("own"), "--seeds=1", "--json", "--map", level)));
    assert_true(json_equal(json_object_get(json_array_get(plain, 0), "scenario"),
                           json_object_get(json_array_get(mapped, 0), "scenario")));
}

TEST(a_seed_is_in_the_file_while_an_earlier_one_is_still_being_played)
{
    ledger book;
    assert_true(ledger_open(&book, path_of("ledger")));
    assert_true(ledger_add(&book, keep_json(json_pack("{si}", "seed", 2)), (record_origin){0}));
    assert_string_equal(content_of(path_of("ledger")), "{\"seed\":2}\n");
    assert_true(ledger_add(&book, keep_json(json_pack("{si}", "seed", 1)), (record_origin){0}));
    ledger_sort(&book, 0);
    assert_true(ledger_close(&book));
    assert_string_equal(content_of(path_of("ledger")), "{\"seed\":1}\n{\"seed\":2}\n");
}

/* A seed is done each second. */
static const char *progress_of(bool in_place, size_t total)
{
    progress bar = {.out = fopen(path_of("progress"), "wb"), .in_place = in_place, .total = total};
    for (size_t done = 0; done < total; done++)
        progress_show(&bar, done, (double)done);
    progress_clear(&bar);
    fclose(bar.out);
    return content_of(path_of("progress"));
}

TEST(progress_is_a_bar_on_a_terminal_and_a_few_lines_in_a_log)
{
    assert_string_equal(progress_of(true, 2), "[############............] 1 of 2 seeds (50%), 1 s left\r"
                                              "                                                       \r");
    assert_string_equal(progress_of(false, 4), "");
    assert_string_equal(progress_of(false, 40), "wits run: 5 of 40 seeds (12%), 35 s left\n"
                                                "wits run: 10 of 40 seeds (25%), 30 s left\n"
                                                "wits run: 20 of 40 seeds (50%), 20 s left\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_counts_what_its_own_trace_holds_in_every_example),
        cmocka_unit_test(the_number_of_jobs_changes_neither_the_report_nor_the_lines),
        cmocka_unit_test(what_the_cast_could_use_and_never_did_is_named),
        cmocka_unit_test(a_comparison_tells_a_real_change_from_none),
        cmocka_unit_test(a_script_error_is_reported_with_a_seed_that_reproduces_it),
        cmocka_unit_test(mistakes_are_named_and_leave_earlier_results_alone),
        cmocka_unit_test(scripts_are_hashed_by_name_and_text_and_by_nothing_else),
        cmocka_unit_test(a_sheet_is_copied_and_hashed_only_if_it_is_read),
        cmocka_unit_test(naming_the_scenarios_own_level_as_the_map_keeps_the_scenarios_hash),
        cmocka_unit_test(a_seed_is_in_the_file_while_an_earlier_one_is_still_being_played),
        cmocka_unit_test(progress_is_a_bar_on_a_terminal_and_a_few_lines_in_a_log),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
