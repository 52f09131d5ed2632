/* A scenario's Lua functions: effects, on_hurt, wits.game functions and the counts of things. */
#include "helpers/folder.h"
#include "helpers/rehearsal.h"
#include "helpers/testing.h"
#include "rewind/snapshot.h"

#include <stdio.h>

static scratch_folder folder;
static rehearsal run;

/* Every part is on a line of its own: the effect on line 2, on_hurt on 3 and the question on 4. */
static const char scenario_text[] =
    "local game = require 'game.common'; local uses = 0\n"
    "game.animation 'act' { seconds = 0.1, reach = 3, effects = function(world, cause) %s end }\n"
    "game.body 'knight' { extends = 'human', on_hurt = function(world, hit) %s end }\n"
    "game.scenario { level = 'level.txt', functions = { ask = function(world, asker, given) %s end },\n"
    "  markers = { a = 'actor', k = 'knight', t = 'tree' } }\n"
    "game.item 'logs' { most = 3 }\n"
    "game.animation 'sweep' { seconds = 1, at = 0, effects = { { 'hurt', to = 'around', radius = 3, amount = 1 } } }\n"
    "game.thing 'tree' { items = { logs = 2 }, uses = { 'act' } }\n"
    "game.cast 'actor' { body = 'human', team = 'red', character = 'actor', names = { 'Actor' }, weapon = 'rifle' }\n"
    "game.cast 'knight' { body = 'knight', team = 'blue', names = { 'Knight' }, facing = 'west' }\n"
    "game.cast 'imp' { body = 'human', team = 'red', character = 'actor' }\n";

static const char script[] = "local wits = require 'wits'\n"
                             "wits.facts { logs = wits.int(0, 9), angry = false, bell = wits.shared(false),\n"
                             "  clips = wits.shared(wits.int(0, 9, 7)) }\n"
                             "wits.character 'actor' { on = { ask = function(agent)\n"
                             "  agent.vars.answer = wits.game.ask({ tree = agent:places('tree')[1], n = 2 })\n"
                             "end } }\n";

static void write_scenario(const char *on_act, const char *on_hurt, const char *on_ask)
{
    char source[4096];
    snprintf(source, sizeof source, scenario_text, on_act, on_hurt, on_ask);
    folder_write(&folder, "scenario.lua", source);
}

static void start(const char *on_act, const char *on_hurt, const char *on_ask)
{
    folder_create(&folder);
    folder_write(&folder, "level.txt", "ta.k..#\n.......\n");
    folder_write(&folder, "ai/actor.lua", script);
    write_scenario(on_act, on_hurt, on_ask);
    run = rehearsal_start((game_options){.scenario = folder.path, .seed = 1, .watch = true});
}

static int finish(void **state)
{
    (void)state;
    rehearsal_end(&run);
    run = (rehearsal){0};
    folder_delete(&folder);
    return 0;
}

static body *the(const char *name)
{
    return rehearsal_body(&run, name);
}

/* The actor plays the animation on the tree. Returns whether it succeeded. */
static bool use_tree(void)
{
    act_order order = game_act_order(scenario_find(run.play->rules, RULE_ANIMATION, "act"));
    order.thing = 0;
    assert_null(game_act(run.play, game_body_named(run.play, "Actor"), &order));
    while (the("Actor")->act.active)
        rehearsal_step(&run);
    return !the("Actor")->last_order_failed;
}

static const char *first_error(void)
{
    rehearsal_step(&run);
    return run.log[rehearsal_expect(&run, 0, NULL, "error", NULL)].detail;
}

static wits_value ask(void)
{
    wits_value answer = wits_nil();
    assert_int_equal(wits_signal(run.play->ai, the("Actor")->id, "ask", NULL), WITS_OK);
    rehearsal_play(&run, 0.2);
    wits_get_var(run.play->ai, the("Actor")->id, "answer", &answer);
    return answer;
}

TEST(counts_move_from_a_thing_to_a_body_until_it_is_empty)
{
    start("if not cause.thing:take 'logs' then return false, 'bare' end cause.actor:give 'logs'", "", "");
    assert_true(use_tree());
    assert_true(use_tree());
    assert_false(use_tree());
    wits_value logs;
    assert_int_equal(wits_get_fact(run.play->ai, the("Actor")->id, "logs", &logs), WITS_OK);
    assert_near(wits_to_number(logs, -1), 2, 0);
    wits_table *tree = wits_describe(run.play->ai, run.play->things[0].id);
    assert_near(wits_to_number(wits_table_get(wits_to_table(wits_table_get(tree, "props")), "logs"), -1), 0, 0);
    wits_table_release(tree);
}

TEST(a_count_that_would_not_fit_is_left_alone)
{
    start("world:tell(tostring(cause.thing:give('logs', 2)) .. cause.thing:count 'logs')", "", "");
    use_tree();
    rehearsal_expect(&run, 0, NULL, "told", "false2");
}

TEST(a_shield_blocks_from_the_front_only)
{
    start("cause.target:hurt(10, cause.actor, 'blow')", "if hit.victim:bearing(hit.by) < 60 then return 0 end", "");
    use_tree();
    assert_near(the("Knight")->health, 100, 0);
    assert_int_equal(rehearsal_count(&run, 0, NULL, "hit", NULL), 0);
    the("Knight")->facing = (point){0, 1};
    use_tree();
    assert_near(the("Knight")->health, 90, 0);
    rehearsal_expect(&run, 0, "Knight", "hit", "blow");
}

/* The count is what the agent gets as `agent.result`. */
TEST(a_blow_or_a_shot_that_is_blocked_does_not_count_as_a_hit)
{
    static const char *const attacks[] = {"melee", "sweep", "fire"};
    for (size_t i = 0; i < 2 * COUNT_OF(attacks); i++) {
        bool blocks = i % 2;
        start("", blocks ? "return 0" : "", "");
        the("Knight")->position.x = 2.5;
        act_order order = game_act_order(scenario_find(run.play->rules, RULE_ANIMATION, attacks[i / 2]));
        order.target = game_body_named(run.play, "Knight");
        assert_null(game_act(run.play, game_body_named(run.play, "Actor"), &order));
        rehearsal_play(&run, 0.8);
        assert_true(the("Actor")->act.has_landed);
        assert_int_equal(the("Actor")->act.affected == 0, blocks);
        finish(NULL);
    }
}

TEST(a_summoned_body_is_an_agent_and_none_appears_in_a_wall)
{
    start("assert(not world:spawn('imp', { x = 6.5, y = 0.5 }))"
          "world:spawn('imp', { x = 4.5, y = 1.5 }):set_fact('angry', true) world:tell(#world:bodies 'imp')",
          "", "");
    assert_true(use_tree());
    rehearsal_expect(&run, 0, NULL, "told", "1");
    wits_value angry;
    assert_int_equal(wits_get_fact(run.play->ai, the("imp_1")->id, "angry", &angry), WITS_OK);
    assert_true(wits_to_boolean(angry, false));
}

TEST(what_a_body_carries_does_not_overwrite_a_shared_fact_of_the_same_name)
{
    start("cause.actor:give('clips', 2) world:tell('stock ' .. world:shared_fact('red', 'clips'))", "", "");
    assert_true(use_tree());
    assert_true(use_tree());
    assert_int_equal(rehearsal_count(&run, 0, NULL, "told", "stock 7"), 2);
}

TEST(a_thing_that_is_marked_as_changed_keeps_its_counts)
{
    start("cause.thing:take 'logs' cause.thing:mark_change('theft', cause.actor) world:tell(cause.thing:count 'logs')",
          "", "");
    assert_true(use_tree());
    rehearsal_expect(&run, 0, NULL, "told", "1");
    wits_table *tree = wits_describe(run.play->ai, run.play->things[0].id);
    assert_int_not_equal(wits_table_get(tree, "change").type, WITS_NIL);
    wits_table_release(tree);
}

TEST(an_effect_sets_a_shared_fact)
{
    start("world:set_shared_fact('red', 'bell', true)", "", "");
    assert_true(use_tree());
    wits_value bell;
    assert_int_equal(wits_get_fact(run.play->ai, the("Actor")->id, "bell", &bell), WITS_OK);
    assert_true(wits_to_boolean(bell, false));
}

TEST(a_script_asks_the_scenario_about_its_things)
{
    start("", "", "return asker.name .. given.tree:count 'logs' * given.n");
    assert_string_equal(wits_to_string(ask(), ""), "Actor4");
}

TEST(each_mistake_names_its_line_and_the_game_goes_on)
{
    static const struct {
        const char *on_act, *on_hurt, *on_ask, *message;
    } mistakes[] = {
        {"cause.actor:afflict 'burnin'", "", "", "scenario.lua:2: unknown condition \"burnin\" (did you mean"},
        {"return cause.actor.helth", "", "", "scenario.lua:2: a body has no member \"helth\" (did you mean"},
        {"cause.actor.health = 5", "", "", "scenario.lua:2: \"health\" cannot be assigned"},
        {"world:spawn('imp', { x = 0 / 0, y = 1 })", "", "", "scenario.lua:2: bad argument"},
        {"while true do end", "", "", "scenario.lua:2: "},
        {"game.item 'late' {}", "", "", "scenario.lua:2: a definition can only be made while"},
        {"require 'late'", "", "", "scenario.lua:2: "},
        {"cause.target:hurt(1)", "return -1", "", "scenario.lua:3: this function must return"},
        {"cause.target:hurt(1)", "hit.victim:hurt(1)", "", "scenario.lua:3: "},
        {"", "", "asker:heal(1)", "scenario.lua:4: a wits.game function can only read"},
        {"", "", "return print", "scenario.lua:4: this function must return"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        start(mistakes[i].on_act, mistakes[i].on_hurt, mistakes[i].on_ask);
        use_tree();
        ask();
        assert_contains(first_error(), mistakes[i].message);
        finish(NULL);
    }
}

TEST(a_rewound_game_draws_the_same_numbers_whatever_was_asked)
{
    start("cause.target:hurt(math.random() * 9) cause.thing:take 'logs'", "", "return math.random()");
    size_t size;
    void *snapshot = snapshot_take(run.play, &size);
    use_tree();
    double health = the("Knight")->health;
    assert_true(health < 100);
    assert_true(snapshot_restore(run.play, snapshot, size));
    free(snapshot);
    assert_int_equal(run.play->things[0].items[scenario_find(run.play->rules, RULE_ITEM, "logs")], 2);
    ask();
    use_tree();
    assert_near(the("Knight")->health, health, 0);
}

TEST(saved_functions_replace_the_old_ones_in_play)
{
    start("cause.target:hurt(1)", "", "return 1");
    use_tree();
    write_scenario("print 'new' cause.target:hurt(5)", "return hit.amount * 2", "return 22");
    rehearsal_play(&run, 1);
    assert_int_equal(run.play->news.kind, NEWS_CHANGED);
    use_tree();
    assert_near(the("Knight")->health, 89, 0);
    assert_near(wits_to_number(ask(), 0), 22, 0);
    assert_contains(run.log[rehearsal_expect(&run, 0, NULL, "told", NULL)].name, "new");
}

TEST(state_kept_in_a_variable_is_warned_of)
{
    start("uses = uses + 1", "", "");
    use_tree();
    wits_table *warnings = game_warnings(run.play);
    assert_contains(wits_to_string(wits_table_value(warnings, wits_table_count(warnings) - 1), ""),
                    "scenario.lua:1: a callback changed the file local \"uses\", which a rewind");
    wits_table_release(warnings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(counts_move_from_a_thing_to_a_body_until_it_is_empty, finish),
        cmocka_unit_test_teardown(a_count_that_would_not_fit_is_left_alone, finish),
        cmocka_unit_test_teardown(a_shield_blocks_from_the_front_only, finish),
        cmocka_unit_test(a_blow_or_a_shot_that_is_blocked_does_not_count_as_a_hit),
        cmocka_unit_test_teardown(a_summoned_body_is_an_agent_and_none_appears_in_a_wall, finish),
        cmocka_unit_test_teardown(what_a_body_carries_does_not_overwrite_a_shared_fact_of_the_same_name, finish),
        cmocka_unit_test_teardown(a_thing_that_is_marked_as_changed_keeps_its_counts, finish),
        cmocka_unit_test_teardown(an_effect_sets_a_shared_fact, finish),
        cmocka_unit_test_teardown(a_script_asks_the_scenario_about_its_things, finish),
        cmocka_unit_test(each_mistake_names_its_line_and_the_game_goes_on),
        cmocka_unit_test_teardown(a_rewound_game_draws_the_same_numbers_whatever_was_asked, finish),
        cmocka_unit_test_teardown(saved_functions_replace_the_old_ones_in_play, finish),
        cmocka_unit_test_teardown(state_kept_in_a_variable_is_warned_of, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
