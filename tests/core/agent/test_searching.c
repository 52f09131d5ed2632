/* Planning through the real path: scripts, the tick's budgets, path costs and problems. */
#include "helpers/game.h"

#include <stdio.h>

/* A binary counter: the only plan for its top bit has 2^(bits - 1) steps, so a search for it is long. */
#define COUNTER(bits)                                                                                                  \
    "local bits, facts, actions = " #bits ", { dodged = wits.outcome, grenade = false }, { 'dodge' }\n"                \
    "for i = 1, bits do\n"                                                                                             \
    "  facts['b' .. i], actions[i + 1] = false, 'set' .. i\n"                                                          \
    "  local requires, effects = { ['b' .. i] = false }, { ['b' .. i] = true }\n"                                      \
    "  for j = 1, i - 1 do requires['b' .. j], effects['b' .. j] = true, false end\n"                                  \
    "  wits.action('set' .. i) { requires = requires, effects = effects, run = function(a) a:animate('x') end }\n"     \
    "end\n"                                                                                                            \
    "wits.facts(facts)\n"                                                                                              \
    "wits.action 'dodge' { effects = { dodged = true }, run = function(a) a:animate('dodge') end }\n"                  \
    "wits.goal 'count' { wants = { ['b' .. bits] = true } }\n"                                                         \
    "wits.goal 'survive' { wants = { dodged = true }, priority = function(a) return a.facts.grenade and 5 end }\n"     \
    "wits.character 'man' { goals = { 'count', 'survive' }, actions = actions }\n"

/* "cost: step step", or the status. */
static const char *solve(test_game *game, wits_id agent, const char *goal)
{
    static char answer[256];
    wits_problem *problem = wits_problem_create(game->ai, agent);
    assert_int_equal(wits_problem_want_goal(problem, goal), WITS_OK);
    const wits_solution *solution = wits_problem_solve(problem, 0);
    assert_non_null(solution);
    int used = snprintf(answer, sizeof answer, "%g:", solution->cost);
    for (size_t i = 0; wits_problem_step(problem, i); i++)
        used += snprintf(answer + used, sizeof answer - (size_t)used, " %s", wits_problem_step(problem, i));
    if (solution->status != WITS_PLAN_FOUND)
        snprintf(answer, sizeof answer, "%s", solution->status == WITS_PLAN_GAVE_UP ? "gave_up" : "impossible");
    wits_problem_destroy(problem);
    return answer;
}

TEST(a_long_search_is_sliced_under_the_shared_budget_and_a_grenade_still_gets_through)
{
    wits_config config = wits_default_config();
    config.expansions_per_tick = 100;
    test_game *game = game_start(COUNTER(11), &config);
    game_agent(game, "first", "man");
    game_agent(game, "second", "man");
    wits_id startled = game_agent(game, "startled", "man");
    double spent = 0;
    for (int tick = 0; tick < 120; tick++) {
        if (tick == 5)
            game_set(game, startled, "grenade", wits_boolean(true));
        game_ticks(game, 1);
        assert_true(game_statistic(game, "expansions") - spent <= 100);
        spent = game_statistic(game, "expansions");
        if (tick == 6) {
            assert_logged(game, "startled animate dodge", 1);
            assert_logged(game, "goal count", 0);
        }
    }
    assert_log(game, "first action_start set1", "second action_start set1");
    game_end(game);
}

TEST(giving_up_is_not_called_impossible)
{
    wits_config config = wits_default_config();
    config.expansions_per_plan = 50;
    test_game *game = game_start(COUNTER(11), &config);
    wits_id man = game_agent(game, "a", "man");
    game_run(game, 3);
    assert_logged(game, "goal_stop count no_plan: the search gave up after 50 expansions", 1);
    assert_string_equal(solve(game, man, "count"), "gave_up");
    assert_in_range(game_statistic(game, "searches"), 1, 3);
    game_end(game);
}

TEST(when_a_thousand_hear_one_shot_the_budget_holds_and_nobody_starves)
{
    wits_config config = wits_default_config();
    config.thinks_per_tick = 250;
    test_game *game = game_start(
        "wits.facts { looked = wits.outcome }\n"
        "wits.action 'look' { effects = { looked = true }, run = function(a) a:animate('look') end }\n"
        "wits.goal 'investigate' { wants = { looked = true }, subject = function(a) return a:recall('noise') end }\n"
        "wits.character 'man' { goals = { 'investigate' }, actions = { 'look' }, senses = { sight = false } }\n",
        &config);
    for (int i = 0; i < 1000; i++)
        game_move(game, game_agent(game, "a", "man"), i % 32, floor(i / 32.0));
    game_run(game, 0.5);
    wits_noise_def shot = wits_default_noise_def();
    shot.radius = 200;
    assert_int_equal(wits_noise(game->ai, &shot), WITS_OK);
    for (int tick = 0; tick < 12; tick++) {
        double before = game_statistic(game, "thinks");
        game_ticks(game, 1);
        assert_true(game_statistic(game, "thinks") - before <= 250);
    }
    assert_int_equal(game->command_count, 1000);
    assert_true(game_statistic(game, "worst_think_delay") <= 0.1);
    game_end(game);
}

TEST(a_cost_that_is_no_cost_rules_its_action_out_and_is_reported_once)
{
    static const char *const cases[][2] = {
        {"0/0", "NaN"}, {"-1", "-1"}, {"'cheap'", "\"cheap\""}, {"nil", "nil"}, {"{}", "a table"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[512];
        char message[128];
        snprintf(script, sizeof script,
                 "wits.facts { done = wits.outcome }\n"
                 "wits.action 'odd' { effects = { done = true }, cost = function() return %s end }\n"
                 "wits.action 'plain' { effects = { done = true }, cost = 9 }\n"
                 "wits.goal 'g' { wants = { done = true } }\n"
                 "wits.character 'man' { goals = { 'g' }, actions = { 'odd', 'plain' } }\n",
                 cases[i][0]);
        snprintf(message, sizeof message, "error: main.lua:3: the cost of action \"odd\" is %s,", cases[i][1]);
        test_game *game = game_start(script, NULL);
        game->expects_errors = true;
        game_agent(game, "a", "man");
        game_run(game, 1);
        assert_logged(game, message, 1);
        assert_logged(game, "action_start odd", 0);
        wits_table *errors = wits_errors(game->ai);
        assert_near(number_at(errors, "1.count"), game_count(game, "action_start plain"), 0);
        assert_true(number_at(errors, "1.count") >= 10);
        wits_table_release(errors);
        game_end(game);
    }
}

static bool tally(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)agent;
    (void)count;
    ((int *)user)[args[0].as.integer]++;
    *result = wits_integer(1);
    return true;
}

TEST(each_callback_is_asked_at_most_once_a_plan_and_argument_and_only_if_it_matters)
{
    int asked[8] = {0};
    test_game *game = game_start(
        "local function ask(what) return wits.game.tally(math.tointeger(what)) end\n"
        "wits.facts { at = wits.location, a = false, b = false, other = false,\n"
        "  fine = function() return ask(0) end, unrelated = function() return ask(7) end }\n"
        "wits.action 'go' { effects = { at = wits.arg }, cost = function(_, place) return ask(place.x) end }\n"
        "local function spots() ask(3) return { wits.vector(1, 5), wits.vector(2, 5), wits.vector(1, 5) } end\n"
        "wits.action 'get_a' { choose = spots, requires = { at = wits.arg, fine = true }, effects = { a = true } }\n"
        "wits.action 'get_b' { requires = { a = true, fine = true }, effects = { b = true }, check = function() return "
        "ask(4) end }\n"
        "wits.action 'idle' { requires = { unrelated = true }, effects = { other = true }, cost = function() return "
        "ask(7) end,\n"
        "  check = function() return ask(7) end, choose = function() ask(7) end }\n"
        "wits.goal 'g' { wants = { b = true } }\n"
        "wits.character 'man' { goals = { 'g' }, actions = { 'go', 'get_a', 'get_b', 'idle' } }\n",
        NULL);
    wits_register(game->ai, "tally", tally, asked);
    assert_string_equal(solve(game, game_agent(game, "a", "man"), "g"), "3: go get_a get_b");
    for (int callback = 0; callback <= 4; callback++)
        assert_in_range(asked[callback], callback == 1 || callback == 2 ? 0 : 1, 1);
    assert_int_equal(asked[7], 0);
    game_end(game);
}

/* `hide` costs the x of its point, and `fire` 1 more. */
#define LAZY_HIDER                                                                                                     \
    "wits.facts { hidden = false, hit = false, armed = true }\n"                                                       \
    "wits.action 'hide' { lazy = true, min_cost = 1, effects = { hidden = true },\n"                                   \
    "  cost = function(_, point) return point.x end, run = function(a, point) a:move_to(point) end,\n"                 \
    "  choose = function(a)\n"                                                                                         \
    "    wits.game.tally(0)\n"                                                                                         \
    "    if a.vars.in_the_open then return nil, 'it is all open' end\n"                                                \
    "    return { wits.vector(3, 0), wits.vector(a.vars.nearest or 2, 0) }\n"                                          \
    "  end }\n"                                                                                                        \
    "wits.action 'fire' { requires = { hidden = true }, effects = { hit = true } }\n"                                  \
    "wits.action 'shoot' { cost = 1.5, requires = { armed = true }, effects = { hit = true } }\n"                      \
    "wits.goal 'g' { wants = { hit = true } }\n"                                                                       \
    "wits.character 'man' { goals = { 'g' }, actions = { 'hide', 'fire', 'shoot' } }\n"                                \
    "wits.character 'coward' { extends = 'man', costs = { hide = function() return 0.25 end } }\n"

TEST(a_lazy_action_chooses_only_when_it_could_win)
{
    int asked[1] = {0};
    test_game *game = game_start(LAZY_HIDER, NULL);
    wits_register(game->ai, "tally", tally, asked);
    wits_id man = game_agent(game, "a", "man");
    assert_string_equal(solve(game, man, "g"), "1.5: shoot");
    assert_int_equal(asked[0], 0);
    game_set(game, man, "armed", wits_boolean(false));
    assert_string_equal(solve(game, man, "g"), "3: hide fire");
    assert_int_equal(asked[0], 1);
    wits_set_var(game->ai, man, "nearest", wits_number(0.5));
    assert_string_equal(solve(game, man, "g"), "2: hide fire");
    assert_string_equal(solve(game, game_agent(game, "b", "coward"), "g"), "1.25: hide fire");
    game_end(game);
}

TEST(a_lazy_action_tries_its_next_choice_after_a_failure_and_says_why_it_has_none)
{
    int asked[1] = {0};
    test_game *game = game_start(LAZY_HIDER, NULL);
    wits_register(game->ai, "tally", tally, asked);
    wits_id man = game_agent(game, "a", "man");
    game_set(game, man, "armed", wits_boolean(false));
    for (int tries = 0; tries < 2; tries++) {
        game_ticks(game, 2);
        game_answer(game, false);
    }
    game_ticks(game, 2);
    assert_logged(game, "action_start hide", 2);
    assert_log(game, "hide((3.0, 0.0, 0.0)) would provide that, but it failed a moment ago");
    wits_id other = game_agent(game, "b", "man");
    game_set(game, other, "armed", wits_boolean(false));
    wits_set_var(game->ai, other, "in_the_open", wits_boolean(true));
    game_ticks(game, 2);
    assert_log(game, "hide would provide that, but its `choose` offers nothing that fits: it is all open");
    game_end(game);
}

TEST(an_action_with_a_chance_is_rolled_once_a_plan)
{
    test_game *game =
        game_start("wits.facts { done = wits.outcome }\n"
                   "wits.action 'flourish' { effects = { done = true }, chance = 0.25,\n"
                   "  choose = function() return { wits.vector(1, 0), wits.vector(2, 0), wits.vector(3, 0) } end }\n"
                   "wits.action 'plain' { effects = { done = true }, cost = 2 }\n"
                   "wits.goal 'g' { wants = { done = true } }\n"
                   "wits.character 'man' { goals = { 'g' }, actions = { 'flourish', 'plain' } }\n",
                   NULL);
    game_agent(game, "a", "man");
    game_run(game, 100);
    assert_logged_between(game, "action_start", 995, 1005);
    assert_logged_between(game, "action_start flourish", 210, 290);
    game_end(game);
}

#define FETCHER                                                                                                        \
    "wits.facts { at = wits.location, carrying = wits.ref, delivered = false }\n"                                      \
    "wits.action 'go_to' { effects = { at = wits.arg }, cost = function(a, place) return a:path_cost(place) end,\n"    \
    "  run = function(a, place) a:move_to(place) end }\n"                                                              \
    "wits.action 'take' { choose = function(a) return a:places('box') end, requires = { at = wits.arg, carrying = "    \
    "wits.none },\n"                                                                                                   \
    "  effects = { carrying = wits.arg } }\n"                                                                          \
    "wits.action 'drop' { effects = { carrying = wits.none } }\n"                                                      \
    "wits.action 'hand_in' { choose = function(a) return a:places('box') end, requires = { carrying = wits.arg },\n"   \
    "  effects = { delivered = true } }\n"                                                                             \
    "wits.goal 'deliver' { wants = { delivered = true } }\n"                                                           \
    "wits.character 'man' { goals = { 'deliver' }, actions = { 'go_to', 'take', 'drop', 'hand_in' } }\n"

typedef struct walled_world {
    bool answers_late;
    wits_path_query asked[8];
    size_t count;
} walled_world;

/* There is no way to the east. */
static double walk_length(const wits_path_query *query)
{
    return query->to.x > 0 ? INFINITY : fabs(query->to.x - query->from.x);
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    walled_world *world = user;
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        assert_true(world->count < 8);
        world->asked[world->count++] = *query;
        if (!world->answers_late)
            query->cost = walk_length(query);
    }
}

TEST(path_costs_answered_at_once_prevent_a_false_start_and_late_ones_correct_it)
{
    for (int late = 0; late < 2; late++) {
        walled_world walls = {.answers_late = late};
        wits_world world = wits_default_world();
        world.user = &walls;
        world.find_path_costs = find_path_costs;
        wits_config config = wits_default_config();
        config.world = &world;
        test_game *game = game_start(FETCHER, &config);
        game_agent(game, "a", "man");
        game_place(game, "east", "box", 3, 0);
        game_place(game, "west", "box", -9, 0);
        game_run(game, 0.5);
        assert_logged(game, "move(east)", late);
        for (size_t answered = 0; late && answered < walls.count; answered++) {
            assert_int_equal(
                wits_answer_path(game->ai, walls.asked[answered].ticket, walk_length(&walls.asked[answered])), WITS_OK);
            assert_int_equal(wits_answer_path(game->ai, walls.asked[answered].ticket, 1), WITS_STALE_ID);
            game_ticks(game, 1);
        }
        assert_logged(game, "move(west)", 1);
        assert_int_equal(walls.count, 2);
        /* A change anywhere may open a way where there was none, but only one nearby bears on a short walk. */
        wits_invalidate(game->ai, wits_vec(500, 500, 0), wits_vec(501, 501, 1));
        game_run(game, 0.5);
        assert_int_equal(walls.count, 3);
        assert_true(walls.asked[2].to.x > 0);
        wits_invalidate(game->ai, wits_vec(-5, -1, 0), wits_vec(-4, 1, 1));
        game_run(game, 0.5);
        assert_int_equal(walls.count, 5);
        game_end(game);
    }
}

TEST(a_reference_is_bound_through_a_chain_of_steps_and_is_none_once_its_object_is_removed)
{
    test_game *game = game_start(FETCHER, NULL);
    wits_id man = game_agent(game, "a", "man");
    wits_id box = game_place(game, "box", "box", 4, 0);
    game_set(game, man, "carrying", wits_reference(game_place(game, "junk", "junk", 0, 0)));
    game->obliging = true;
    game_run(game, 0.5);
    assert_log(game, "action_start drop", "action_start take(box)", "action_start hand_in(box)",
               "goal_stop deliver done");
    assert_int_equal(game_fact(game, man, "carrying").as.id, box);
    assert_int_equal(game_fact(game, man, "at").as.id, box);
    wits_remove(game->ai, box);
    game_run(game, 0.2);
    assert_int_equal(game_fact(game, man, "carrying").type, WITS_NIL);
    game_end(game);
}

TEST(a_problem_lends_its_facts_to_callbacks_changes_nothing_and_survives_a_reload)
{
    const char *script = "wits.facts { clips = wits.int(0, 9), stance = wits.enum { 'stand', 'crouch' }, sees = "
                         "function() return false end }\n"
                         "wits.action 'loot' { requires = { sees = true }, effects = { clips = wits.add(%d) },\n"
                         "  cost = function(a) return a.facts.stance == 'crouch' and 2 or 5 end }\n"
                         "wits.character 'man' { actions = { 'loot' } }\n%s";
    char text[512];
    snprintf(text, sizeof text, script, 2, "");
    test_game *game = game_start(text, NULL);
    wits_id man = game_agent(game, "a", "man");
    wits_problem *problem = wits_problem_create(game->ai, man);
    assert_int_equal(wits_problem_want(problem, "clips", WITS_AT_LEAST, wits_integer(5)), WITS_OK);
    assert_int_equal(wits_problem_solve(problem, 0)->status, WITS_PLAN_IMPOSSIBLE);
    assert_int_equal(wits_problem_assume(problem, "sees", wits_boolean(true)), WITS_OK);
    assert_int_equal(wits_problem_assume(problem, "stance", wits_string("crouch")), WITS_OK);
    assert_int_equal(wits_problem_assume(problem, "stance", wits_string("crouhc")), WITS_INVALID);
    assert_contains(wits_last_error(game->ai), "did you mean \"crouch\"");
    assert_near(wits_problem_solve(problem, 0)->cost, 6, 0);
    assert_string_equal(game_fact(game, man, "stance").as.string, "stand");
    assert_false(game_fact(game, man, "sees").as.boolean);
    snprintf(text, sizeof text, script, 3, "wits.facts { added_first = true }");
    assert_int_equal(game_reload(game, text), WITS_OK);
    assert_near(wits_problem_solve(problem, 0)->cost, 4, 0);
    wits_problem_destroy(problem);
    game_end(game);
}

TEST(the_limits_on_facts_and_actions_are_exact)
{
    static const int counts[] = {63, 64, 65, 4096, 4097};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        for (int of_actions = 0; of_actions < 2; of_actions++) {
            char script[768];
            snprintf(script, sizeof script,
                     "local fact_count, action_count, facts, actions = %d, %d, {}, {}\n"
                     "for i = 1, fact_count do facts['f' .. i] = false end\n"
                     "for i = 1, action_count do\n"
                     "  actions[i] = 'a' .. i\n"
                     "  wits.action(actions[i]) { cost = i == action_count and 1 or 2, effects = { ['f' .. fact_count] "
                     "= true } }\n"
                     "end\n"
                     "wits.facts(facts)\n"
                     "wits.goal 'g' { wants = { ['f' .. fact_count] = true } }\n"
                     "wits.character 'man' { goals = { 'g' }, actions = actions }\n",
                     of_actions ? 2 : counts[i], of_actions ? counts[i] : 2);
            if (counts[i] > 4096) {
                assert_contains(game_load_errors(script), "limit of 4096");
                continue;
            }
            char expected[32];
            snprintf(expected, sizeof expected, "1: a%d", of_actions ? counts[i] : 2);
            test_game *game = game_start(script, NULL);
            assert_string_equal(solve(game, game_agent(game, "a", "man"), "g"), expected);
            game_end(game);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_search_is_sliced_under_the_shared_budget_and_a_grenade_still_gets_through),
        cmocka_unit_test(giving_up_is_not_called_impossible),
        cmocka_unit_test(when_a_thousand_hear_one_shot_the_budget_holds_and_nobody_starves),
        cmocka_unit_test(a_cost_that_is_no_cost_rules_its_action_out_and_is_reported_once),
        cmocka_unit_test(each_callback_is_asked_at_most_once_a_plan_and_argument_and_only_if_it_matters),
        cmocka_unit_test(a_lazy_action_chooses_only_when_it_could_win),
        cmocka_unit_test(a_lazy_action_tries_its_next_choice_after_a_failure_and_says_why_it_has_none),
        cmocka_unit_test(an_action_with_a_chance_is_rolled_once_a_plan),
        cmocka_unit_test(path_costs_answered_at_once_prevent_a_false_start_and_late_ones_correct_it),
        cmocka_unit_test(a_reference_is_bound_through_a_chain_of_steps_and_is_none_once_its_object_is_removed),
        cmocka_unit_test(a_problem_lends_its_facts_to_callbacks_changes_nothing_and_survives_a_reload),
        cmocka_unit_test(the_limits_on_facts_and_actions_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
