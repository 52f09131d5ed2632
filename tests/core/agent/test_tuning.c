/* Tuning values: where an agent's value comes from, and what can name one. */
#include "helpers/game.h"

#include <math.h>
#include <stdio.h>

/* Each think copies `patience` into vars.seen. */
#define READER                                                                                                         \
    "wits.facts { done = wits.outcome }\n"                                                                             \
    "wits.action 'idle' { effects = { done = true }, run = function(agent) agent:wait(math.huge) end,\n"               \
    "  update = function(agent) agent.vars.seen = agent.tuning.patience end }\n"                                       \
    "wits.goal 'job' { wants = { done = true } }\n"                                                                    \
    "wits.character 'plain' { goals = { 'job' }, actions = { 'idle' } }\n"

#define FAMILY                                                                                                         \
    "wits.tuning { patience = 8, reach = 1.5 }\n"                                                                      \
    "wits.character 'calm' { extends = 'plain', tuning = { patience = 20 } }\n"                                        \
    "wits.character 'heir' { extends = 'calm', tuning = { reach = 3 } }\n"                                             \
    "wits.difficulty 'hard' { tuning = { patience = 0.25 } }\n" READER

static double seen_by(test_game *game, wits_id agent)
{
    game_run(game, 0.3);
    return wits_to_number(game_var(game, agent, "seen"), NAN);
}

static void assert_refused(const char *script, const char *words)
{
    const char *errors = game_load_errors(script);
    if (!strstr(errors, words))
        fail_msg("expected \"%s\" in \"%s\"", words, errors);
}

static void a_value_is_the_nearest_characters_times_the_difficultys_factor(void **state)
{
    (void)state;
    test_game *game = game_start(FAMILY, NULL);
    wits_id plain = game_agent(game, "a", "plain");
    wits_id heir = game_agent(game, "b", "heir");
    assert_true(seen_by(game, plain) == 8 && seen_by(game, heir) == 20);
    assert_int_equal(game_var(game, plain, "seen").type, WITS_INTEGER);
    assert_int_equal(wits_set_difficulty(game->ai, "hard"), WITS_OK);
    assert_true(seen_by(game, plain) == 2 && seen_by(game, heir) == 5);

    wits_table *described = wits_describe(game->ai, heir);
    assert_true(number_at(described, "tuning.patience.value") == 5 &&
                number_at(described, "tuning.patience.base") == 20);
    assert_string_equal(text_at(described, "tuning.patience.source"), "character");
    assert_string_equal(text_at(described, "tuning.patience.character"), "calm");
    assert_string_equal(text_at(described, "tuning.patience.difficulty"), "hard");
    assert_true(number_at(described, "tuning.patience.line") == 3);
    wits_table_release(described);

    assert_int_equal(wits_set_difficulty(game->ai, "easy"), WITS_OK);
    assert_true(seen_by(game, heir) == 20);
    game_end(game);
}

static void mistakes_are_load_errors_with_their_line(void **state)
{
    (void)state;
    assert_refused("wits.tuning { patience = 8 }\nwits.character 'c' { tuning = { patiense = 1 } }",
                   "main.lua:3: character \"c\" sets unknown tuning value \"patiense\" (did you mean \"patience\"?)");
    assert_refused("wits.tuning { patience = 8 }\nwits.difficulty 'hard' { tuning = { patiense = 1 } }",
                   "main.lua:3: difficulty \"hard\" scales unknown tuning value \"patiense\" (did you mean");
    assert_refused("wits.tuning { price = 8 }\nwits.action 'a' { cost = 'prize' }",
                   "main.lua:3: action \"a\" names unknown tuning value \"prize\" (did you mean \"price\"?)");
    assert_refused("wits.tuning { patience = '8' }", "needs a number for `patience`, not \"8\"");
    assert_refused("wits.tuning { patience = 0 / 0 }", "not NaN");
    assert_refused("wits.tuning { 8 }", "an entry without a key");
    assert_refused("wits.tuning { a = 1 }\nwits.tuning { a = 2 }",
                   "main.lua:3: wits.tuning declares \"a\" differently");
    assert_refused("wits.tuning { odds = 0.5 } wits.action 'a' { chance = 'odds' }\n"
                   "wits.character 'c' { tuning = { odds = 50 } }",
                   "main.lua:3: character \"c\" needs a number from 0 to 1 for `tuning.odds`, not 50");
    assert_refused("local all = {} for i = 1, 4097 do all['v' .. i] = i end wits.tuning(all)",
                   "limit of 4096 tuning values");
    assert_string_equal(game_load_errors("wits.tuning { a = 1 } wits.tuning { a = 1, b = math.huge }"), "");
}

static void scripts_list_the_values_but_cannot_misspell_or_set_one(void **state)
{
    (void)state;
    test_game *game = game_start(
        FAMILY "wits.character 'probe' { extends = 'heir', on = { ask = function(agent)\n"
               "  local vars, tuning = agent.vars, agent.tuning\n"
               "  vars.all = ''\n"
               "  for name, value in pairs(tuning) do vars.all = vars.all .. name .. '=' .. value .. ' ' end\n"
               "  vars.typo = select(2, pcall(function() return tuning.patiense end))\n"
               "  vars.set = select(2, pcall(function() tuning.patience = tuning.patience + 1 end))\n"
               "end } }",
        NULL);
    wits_id probe = game_agent(game, "a", "probe");
    wits_signal(game->ai, probe, "ask", NULL);
    assert_true(seen_by(game, probe) == 20);
    assert_string_equal(wits_to_string(game_var(game, probe, "all"), ""), "patience=20 reach=3 ");
    assert_non_null(strstr(wits_to_string(game_var(game, probe, "typo"), ""),
                           "main.lua:15: unknown tuning value \"patiense\" (did you mean \"patience\"?)"));
    assert_non_null(strstr(wits_to_string(game_var(game, probe, "set"), ""), "cannot be set"));
    game_end(game);
}

#define CHOICES                                                                                                        \
    "wits.tuning { walk_cost = 1, worry = 10, rest = 1 }\n"                                                            \
    "wits.facts { there = wits.outcome, hid = wits.outcome, fear = wits.int(0, 99, 5) }\n"                             \
    "local function act(agent) agent:wait(0.1) end\n"                                                                  \
    "wits.action 'walk' { cost = 'walk_cost', effects = { there = true }, run = act }\n"                               \
    "wits.action 'ride' { cost = 2, effects = { there = true }, run = act }\n"                                         \
    "wits.action 'duck' { effects = { hid = true }, run = act }\n"                                                     \
    "wits.goal 'go' { wants = { there = true }, priority = 0.1, cooldown = 'rest' }\n"                                 \
    "wits.goal 'hide' { wants = { hid = true },\n"                                                                     \
    "  priority = { { input = 'facts.fear', from = { 'worry', plus = -1 }, to = 'worry' } } }\n"                       \
    "wits.character 'plain' { goals = { 'go', 'hide' }, actions = { 'walk', 'ride', 'duck' } }\n"

static void costs_considerations_and_cooldowns_can_name_a_value(void **state)
{
    (void)state;
    test_game *game =
        game_start(CHOICES "wits.character 'lazy' { extends = 'plain', tuning = { walk_cost = 3, rest = 100 } }\n"
                           "wits.character 'timid' { extends = 'plain', tuning = { worry = 5 } }",
                   NULL);
    game_agent(game, "plain", "plain");
    game_agent(game, "lazy", "lazy");
    game_agent(game, "timid", "timid");
    game_run(game, 3);
    assert_logged(game, "plain plan go: walk", 3);
    assert_logged(game, "plain plan hide", 0);
    assert_logged(game, "lazy plan go: ride", 1);
    assert_logged(game, "lazy plan go: walk", 0);
    assert_log(game, "timid plan hide: duck");
    game_end(game);
}

static void a_tactic_takes_its_leaders_values_and_can_read_its_members(void **state)
{
    (void)state;
    test_game *game = game_start(
        FAMILY "wits.tactic 'drill' { priority = 'reach', cooldown = 100, roles = { { name = 'all', min = 2 } },\n"
               "  stages = { { name = 'only', lasts = 'reach', start = function(leader)\n"
               "    leader.vars.sum = 0\n"
               "    for _, member in ipairs(leader.squad.members) do\n"
               "      leader.vars.sum = leader.vars.sum + member.tuning.patience\n"
               "    end\n"
               "  end } } }\n"
               "wits.character 'chief' { extends = 'heir', tactics = { 'drill' } }\n"
               "wits.character 'mate' { extends = 'plain', tactics = { 'drill' } }",
        NULL);
    wits_id chief = game_agent(game, "chief", "chief");
    game_agent(game, "mate", "mate");
    game_run(game, 2.9);
    assert_true(wits_to_number(game_var(game, chief, "sum"), 0) == 28);
    assert_logged(game, "tactic_stop", 0);
    game_run(game, 1.5);
    assert_logged(game, "tactic_stop", 1);
    game_end(game);
}

static double tuning_of(test_game *game, wits_id agent, const char *name)
{
    wits_value value;
    assert_int_equal(wits_get_tuning(game->ai, agent, name, &value), WITS_OK);
    return wits_to_number(value, NAN);
}

static void an_override_replaces_the_result_for_one_agent_until_it_is_removed(void **state)
{
    (void)state;
    test_game *game = game_start(FAMILY, NULL);
    wits_id boss = game_agent(game, "a", "heir");
    wits_id other = game_agent(game, "b", "heir");
    wits_set_difficulty(game->ai, "hard");
    assert_true(seen_by(game, boss) == 5);
    assert_int_equal(wits_set_tuning(game->ai, boss, "patience", wits_number(0.5)), WITS_OK);
    assert_true(seen_by(game, boss) == 0.5 && seen_by(game, other) == 5 && tuning_of(game, boss, "reach") == 3);
    assert_int_equal(wits_set_character(game->ai, boss, "plain"), WITS_OK);
    assert_true(seen_by(game, boss) == 0.5 && tuning_of(game, boss, "reach") == 1.5);

    assert_int_equal(wits_set_tuning(game->ai, boss, "patiense", wits_number(1)), WITS_UNKNOWN_NAME);
    assert_contains(wits_last_error(game->ai), "unknown tuning value \"patiense\" (did you mean \"patience\"?)");
    assert_int_equal(wits_set_tuning(game->ai, boss, NULL, wits_nil()), WITS_UNKNOWN_NAME);
    assert_int_equal(wits_set_tuning(game->ai, boss, "patience", wits_number(NAN)), WITS_INVALID);
    assert_int_equal(wits_set_tuning(game->ai, boss, "patience", wits_string("1")), WITS_INVALID);
    assert_true(tuning_of(game, boss, "patience") == 0.5);
    assert_int_equal(wits_set_tuning(game->ai, boss, "patience", wits_nil()), WITS_OK);
    assert_true(seen_by(game, boss) == 2);
    game_end(game);
}

static void assert_source(test_game *game, wits_id agent, const char *source)
{
    wits_table *described = wits_describe(game->ai, agent);
    assert_string_equal(text_at(described, "tuning.reach.source"), source);
    assert_true(number_at(described, "tuning.reach.value") == 9);
    wits_table_release(described);
}

static void an_override_is_parked_while_its_name_is_missing_even_in_a_save(void **state)
{
    (void)state;
    test_game *game = game_start(FAMILY, NULL);
    wits_id agent = game_agent(game, "a", "plain");
    wits_set_tuning(game->ai, agent, "reach", wits_integer(9));
    assert_source(game, agent, "game");
    assert_int_equal(game_reload(game, "wits.tuning { aim = 1, patience = 3 }\n" READER), WITS_OK);
    assert_source(game, agent, "parked");
    assert_true(seen_by(game, agent) == 3);

    const void *saved;
    size_t size;
    assert_int_equal(wits_save(game->ai, &saved, &size), WITS_OK);
    test_game *later = game_start(FAMILY, NULL);
    assert_int_equal(wits_load(later->ai, saved, size), WITS_OK);
    assert_source(later, agent, "game");
    assert_int_equal(game_reload(game, FAMILY), WITS_OK);
    assert_source(game, agent, "game");
    game_end(later);
    game_end(game);
}

static void a_value_out_of_a_keys_range_is_clamped_and_an_infinite_cost_rules_out(void **state)
{
    (void)state;
    test_game *game = game_start(CHOICES, NULL);
    wits_set_tuning(game->ai, game_agent(game, "lame", "plain"), "walk_cost", wits_number(INFINITY));
    wits_set_tuning(game->ai, game_agent(game, "eager", "plain"), "walk_cost", wits_number(-5));
    game_run(game, 0.5);
    assert_logged(game, "lame plan go: ride", 1);
    assert_logged(game, "eager plan go: walk", 1);
    game_end(game);
}

static void a_difficulty_that_changes_the_values_has_agents_plan_again(void **state)
{
    (void)state;
    test_game *game = game_start(
        "wits.tuning { walk_cost = 1 } wits.facts { there = wits.outcome } local function move(a) a:wait(100) end\n"
        "wits.action 'walk' { cost = 'walk_cost', effects = { there = true }, run = move }\n"
        "wits.action 'ride' { cost = 2, effects = { there = true }, run = move }\n"
        "wits.goal 'go' { wants = { there = true } } wits.difficulty 'hard' { tuning = { walk_cost = 5 } }\n"
        "wits.character 'plain' { goals = { 'go' }, actions = { 'walk', 'ride' } }\n",
        NULL);
    game_agent(game, "a", "plain");
    game_run(game, 1);
    assert_int_equal(wits_set_difficulty(game->ai, "easy"), WITS_OK);
    game_run(game, 1);
    assert_logged(game, "a plan go", 1);
    assert_int_equal(wits_set_difficulty(game->ai, "hard"), WITS_OK);
    game_run(game, 0.1);
    assert_logged(game, "a plan go: ride", 1);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_the_nearest_characters_times_the_difficultys_factor),
        cmocka_unit_test(mistakes_are_load_errors_with_their_line),
        cmocka_unit_test(scripts_list_the_values_but_cannot_misspell_or_set_one),
        cmocka_unit_test(costs_considerations_and_cooldowns_can_name_a_value),
        cmocka_unit_test(a_tactic_takes_its_leaders_values_and_can_read_its_members),
        cmocka_unit_test(an_override_replaces_the_result_for_one_agent_until_it_is_removed),
        cmocka_unit_test(an_override_is_parked_while_its_name_is_missing_even_in_a_save),
        cmocka_unit_test(a_value_out_of_a_keys_range_is_clamped_and_an_infinite_cost_rules_out),
        cmocka_unit_test(a_difficulty_that_changes_the_values_has_agents_plan_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
