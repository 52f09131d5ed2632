/* Spatial queries: their sources, tests and uses, what they ask of the game, and how they explain themselves. */
#include "field.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static field world;

static void start(double pillar, double moat, int delay, const char *script)
{
    memset(&world, 0, sizeof world);
    world.pillar = pillar;
    world.moat = moat;
    world.delay = delay;
    field_start(&world, script);
}

static wits_id spot(const char *name, double x, double y)
{
    return field_place(&world, name, "spot", wits_vec(x, y, 0));
}

static const char *ask(const char *query)
{
    return field_ask(&world, query, wits_nil());
}

static wits_value point(double x, double y)
{
    return wits_vector(wits_vec(x, y, 0));
}

static wits_id remember(const char *type, wits_id about, double x, double y)
{
    wits_memory_def def = wits_default_memory_def();
    def.type = type;
    def.about = about;
    def.position = wits_vec(x, y, 0);
    wits_id id;
    assert_int_equal(wits_remember(world.game->ai, world.ada, &def, &id), WITS_OK);
    return id;
}

#define GOER(query, action)                                                                                            \
    "wits.facts { there = wits.outcome }\n"                                                                            \
    "wits.query 'q' {" query "}\n"                                                                                     \
    "wits.action 'go' { effects = { there = true }, run = function(agent, to) agent:move_to(to) end, " action " }\n"   \
    "wits.goal 'arrive' { wants = { there = true } }\n"                                                                \
    "wits.character 'main' { goals = { 'arrive' }, actions = { 'go' }, senses = { sight = false } }\n"

/* ---- Sources and tests ---- */

TEST(a_query_knows_only_what_the_agent_believes)
{
    start(0, 0, 0,
          "wits.place_kind 'spot' { must_be_seen = true }\n"
          "wits.query 'spots' { from = { places = 'spot' } }\n"
          "wits.query 'near' { from = { places = 'post' }, score = { { input = 'target_distance', from = 99, to = 0 } "
          "} }\n"
          "wits.query 'enemies' { from = { memories = 'contact', within = 12 } }");
    spot("unseen", 5, 0);
    field_place(&world, "east", "post", wits_vec(9, 0, 0));
    field_place(&world, "west", "post", wits_vec(-9, 0, 0));
    wits_id enemy = game_entity(world.game, "enemy", "blue", -30, 0);
    wits_set_relation(world.game->ai, "red", "blue", WITS_HOSTILE);
    assert_string_equal(ask("spots"), "none: there are no candidates");
    assert_string_equal(ask("enemies"), "none: there are no candidates");
    assert_contains(ask("near"), "2 scored 0 for target_distance (such as: the agent has no target)");
    remember("contact", enemy, 10, 0);
    field_ticks(&world, 1);
    assert_string_equal(ask("near"), "east");
    assert_string_equal(ask("enemies"), "enemy");
    game_end(world.game);
}

TEST(each_test_passes_the_places_that_it_should)
{
    static const struct {
        const char *test, *answer;
    } cases[] = {
        {"'props.low'", "a"},
        {"{ 'props.low', is = false }", "b c"},
        {"{ 'props.side', is = 'left' }", "b"},
        {"{ 'props.rank', min = 2 }", "c"},
        {"{ 'props.rank', is = 1 }", "b"},
        {"{ 'bearing', max = 100 }", "a b"},
        {"{ 'facing', to = 'subject', max = 10 }", "a c"},
        {"{ 'retreat', to = 'subject', min = 3 }", "c"},
        {"{ 'distance', to = function(agent) return agent.position + wits.vector(0, 5, 0) end, max = 1 }", "b"},
        {"{ 'distance', max = 'reach' }", "a b"},
        {"{ 'nearest.note', min = 2 }", "a b"},
        {"{ 'usable', to = 'subject' }", "b c"},
        {"{ 'usable', to = false }", "a b c"},
        {"function(_, place, subject) return place.position:distance(subject) > 20 end", "b c"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[512];
        snprintf(script, sizeof script,
                 "wits.tuning { reach = 5.5 } wits.memory 'note' {} wits.place_kind 'spot' { min_range = 18 }\n"
                 "wits.query 'q' { from = { places = true }, limit = 9, require = { %s } }",
                 cases[i].test);
        start(0, 0, 0, script);
        wits_set_prop(world.game->ai, spot("a", 4, 0), "low", wits_boolean(true));
        wits_id b = spot("b", 0, 5);
        wits_set_prop(world.game->ai, b, "side", wits_string("left"));
        wits_set_prop(world.game->ai, b, "rank", wits_integer(1));
        wits_set_prop(world.game->ai, spot("c", -6, 0), "rank", wits_integer(2));
        remember("note", WITS_NONE, -6, 1);
        assert_string_equal(field_ask(&world, "q", point(20, 0)), cases[i].answer);
        game_end(world.game);
    }
}

TEST(claims_and_marks_keep_two_agents_apart)
{
    start(0, 0, 0,
          GOER("from = { places = 'spot' }, require = { { 'claimed', spacing = 2, is = false }, { 'marks.fire', is = "
               "false } }",
               "choose = 'q', claim = true, run = function(agent, to) agent:move_to(to) "
               "agent:mark('fire', wits.vector(6, 0, 0)) end"));
    spot("first", 3, 0);
    spot("crowded", 4, 0);
    spot("burning", 6, 0);
    spot("free", 9, 0);
    field_ticks(&world, 2);
    game_agent(world.game, "bob", "main");
    field_ticks(&world, 2);
    assert_log(world.game, "ada plan arrive: go(first)", "bob plan arrive: go(free)");
    game_end(world.game);
}

TEST(a_grid_finds_the_nearest_point_behind_the_pillar)
{
    start(2, 0, 1,
          "wits.query 'q' { from = { grid = 8 }, require = { { 'hidden', to = 'subject' }, function(_, at) return "
          "at:length() > 2 end } }");
    game_move(world.game, world.ada, -5, 6);
    assert_string_equal(field_settle(&world, "q", point(20, 0)), "(-5.5, 1.5, 0.0)");
    game_end(world.game);
}

TEST(a_ring_round_a_moving_subject_has_confirmed_points_though_answers_are_late)
{
    start(3, 0, 6,
          "wits.query 'q' { from = { ring = 8, around = 'subject' }, wait = true, require = { 'reachable',\n"
          "  { 'line_of_fire', to = 'center' } }, score = { { input = 'angle', relative_to = 'center', ideal = 90,\n"
          "  from = 90, to = 0 } } }");
    game_move(world.game, world.ada, 30, -30);
    wits_id runner = game_entity(world.game, "runner", "blue", 0, 0);
    int found = 0;
    for (int tick = 0; tick < 240; tick++) {
        double x = 5 + tick * 1.5 / 60;
        double at[2];
        char *comma;
        remember("neutral", runner, x, 0);
        const char *answer = field_ask(&world, "q", wits_reference(runner));
        if (answer[0] != '(')
            continue;
        at[0] = strtod(answer + 1, &comma);
        at[1] = strtod(comma + 1, NULL);
        found++;
        assert_true(fabs(hypot(at[0] - x, at[1]) - 8) < 0.75);
    }
    assert_in_range(found, 210, 240);
    game_end(world.game);
}

/* ---- What is asked of the game ---- */

TEST(the_game_is_asked_only_about_candidates_that_could_still_win)
{
    start(0, 0, 0,
          "wits.query 'q' { from = { places = 'spot' }, require = { { 'line_of_sight', to = 'subject' } },\n"
          "  score = { { input = 'path_cost', from = 200, to = 0 } } }");
    for (int i = 1; i <= 100; i++)
        spot(i == 1 ? "best" : "other", i, 1);
    assert_string_equal(field_settle(&world, "q", point(0, 9)), "best");
    assert_in_range(world.rays, 1, 5);
    assert_in_range(world.paths, 1, 5);
    game_end(world.game);
}

TEST(forty_places_with_no_route_do_not_hide_one_that_has)
{
    for (int delay = 0; delay <= 10; delay += 10) {
        start(0, 2, delay, GOER("from = { places = 'spot' }, require = { 'reachable' }", "choose = 'q'"));
        for (int i = 0; i < 40; i++)
            spot("cut_off", i, 3);
        spot("far", 70, 0);
        field_ticks(&world, 90);
        assert_log(world.game, "go(far)");
        assert_int_equal(world.game->command_count, 1);
        assert_true(world.game->commands[0].position.x == 70);
        if (delay == 0)
            assert_logged(world.game, "go(cut_off)", 0);
        game_end(world.game);
    }
}

TEST(a_query_that_waits_never_acts_on_a_guess)
{
    for (int delay = 0; delay <= 10; delay += 10) {
        start(0, 2, delay, GOER("from = { places = 'spot' }, require = { 'reachable' }, wait = true", "choose = 'q'"));
        spot("cut_off", 0, 3);
        spot("far", 70, 0);
        field_ticks(&world, 3 + 3 * delay);
        assert_log(world.game, "go(far)");
        assert_logged(world.game, "go(cut_off)", 0);
        if (delay == 0)
            assert_logged(world.game, "no_plan", 0);
        game_end(world.game);
    }
}

TEST(an_action_gets_the_answers_that_the_game_gives_at_once)
{
    start(0, 2, 0,
          "wits.facts { there = wits.outcome }\n"
          "wits.query 'q' { from = { places = 'spot' }, require = { 'reachable' } }\n"
          "wits.action 'go' { effects = { there = true }, run = function(agent)\n"
          "  agent.vars.spot = agent:query('q')[1].name agent:wait(9) end }\n"
          "wits.goal 'arrive' { wants = { there = true } }\n"
          "wits.character 'main' { goals = { 'arrive' }, actions = { 'go' }, senses = { sight = false } }");
    spot("cut_off", 0, 3);
    spot("far", 70, 0);
    field_ticks(&world, 10);
    assert_string_equal(wits_to_string(game_var(world.game, world.ada, "spot"), ""), "far");
    game_end(world.game);
}

/* ---- Slots ---- */

#define DEGREE (3.14159265358979323846 / 180)

/* The bearing of the slot that one of several allies on a circle round the origin picks. */
static double slot_of(const double *bearings, int count, int asker, const char *options)
{
    char script[256];
    snprintf(script, sizeof script,
             "wits.query 'q' { from = { ring = 50, count = 180, step = 0, around = 'subject' }, score = {\n"
             "  { input = 'slot_angle', relative_to = 'subject', from = 180, to = 0, %s } } }",
             options);
    start(0, 0, 0, script);
    game_move(world.game, world.ada, 5 * cos(bearings[asker] * DEGREE), 5 * sin(bearings[asker] * DEGREE));
    for (int i = 0; i < count; i++)
        if (i != asker)
            remember("ally", game_entity(world.game, "ally", "red", 0, 0), 5 * cos(bearings[i] * DEGREE),
                     5 * sin(bearings[i] * DEGREE));
    field_ticks(&world, 30);
    char *comma;
    double x = strtod(field_ask(&world, "q", point(0, 0)) + 1, &comma);
    double y = strtod(comma + 1, NULL);
    game_end(world.game);
    return atan2(y, x) / DEGREE;
}

TEST(allies_take_even_slots_in_their_order_with_the_least_turning)
{
    static const struct {
        int count;
        double bearings[5], slots[5];
    } cases[] = {
        {1, {40}, {40}},
        {2, {10, 30}, {-70, 110}},
        {3, {170, 180, -170}, {60, 180, -60}},
        {4, {0, 90, 180, -90}, {0, 90, 180, -90}},
        {5, {20, -20, 0, 40, -40}, {72, -72, 0, 144, -144}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (int asker = 0; asker < cases[i].count; asker++)
            assert_near(remainder(slot_of(cases[i].bearings, cases[i].count, asker, "") - cases[i].slots[asker], 360),
                        0, 0.5);
}

TEST(an_ally_of_another_kind_or_too_far_or_seen_too_long_ago_takes_no_slot)
{
    static const char *const options[] = {"kind = 'wolf'", "within = 4", "max_age = 0.1"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        assert_near(slot_of((const double[]){10, 30}, 2, 0, options[i]), 10, 0.5);
}

TEST(two_allies_on_one_line_part_in_opposite_directions)
{
    start(0, 0, 0,
          "wits.query 'q' { from = { ring = 2, count = 4, step = 0, around = 'subject' }, score = {\n"
          "  { input = 'slot_angle', relative_to = 'subject', from = 180, to = 0 } } }");
    wits_id pair[] = {world.ada, game_agent(world.game, "bo", "asker")};
    double sides[2];
    for (int i = 0; i < 2; i++) {
        world.ada = pair[i];
        game_move(world.game, pair[i], 4 + i, 0);
        remember("ally", pair[1 - i], 5 - i, 0);
        sides[i] = strtod(strchr(field_ask(&world, "q", point(0, 0)), ',') + 1, NULL);
    }
    assert_near(sides[0] * sides[1], -4, 0.01);
    game_end(world.game);
}

/* ---- Uses ---- */

TEST(a_random_pick_is_one_of_the_best_few)
{
    start(0, 0, 0, "wits.query 'q' { from = { places = 'spot' }, among = 3 }");
    int picks[5] = {0};
    for (int i = 0; i < 5; i++)
        spot((char[]){(char)('a' + i), 0}, 2 + i, 0);
    for (int i = 0; i < 90; i++)
        picks[ask("q")[0] - 'a']++;
    assert_true(picks[0] > 15 && picks[1] > 15 && picks[2] > 15);
    assert_int_equal(picks[3] + picks[4], 0);
    game_end(world.game);
}

TEST(a_goal_keeps_its_random_subject_and_a_choose_searches_round_it)
{
    start(
        0, 0, 0,
        "wits.facts { there = wits.outcome }\n"
        "wits.query 'area' { from = { places = 'area' }, among = 2 }\n"
        "wits.query 'corner' { from = { places = 'spot', around = 'subject', within = 3 } }\n"
        "wits.action 'go' { choose = 'corner', effects = { there = true }, run = function(a, to) a:move_to(to) end }\n"
        "wits.goal 'visit' { subject = 'area', wants = { there = true } }\n"
        "wits.character 'main' { goals = { 'visit' }, actions = { 'go' } }");
    field_ticks(&world, 2);
    assert_contains(wits_why(world.game->ai, world.ada), "it has no subject: there are no candidates");
    field_place(&world, "north", "area", wits_vec(0, 20, 0));
    field_place(&world, "south", "area", wits_vec(0, -20, 0));
    spot("in_north", 1, 20);
    spot("in_south", 1, -20);
    spot("near", 1, 0);
    field_ticks(&world, 300);
    assert_logged(world.game, "ada goal visit", 1);
    assert_logged(world.game, game_count(world.game, "visit(north)") ? "visit: go(in_north)" : "visit: go(in_south)",
                  1);
    game_end(world.game);
}

TEST(an_order_takes_its_subject_from_a_query_or_is_refused_with_its_reason)
{
    for (int x = 5; x <= 50; x += 45) {
        start(
            0, 0, 0,
            "wits.facts { there = wits.outcome }\n"
            "wits.query 'q' { from = { places = 'spot' }, require = { { 'distance', max = 9 } } }\n"
            "wits.action 'go' { effects = { there = true }, run = function(agent) agent:move_to(agent.subject) end }\n"
            "wits.goal 'post' { ordered = true, wants = { there = true } }\n"
            "wits.tactic 'deploy' { roles = { { name = 'one' } },\n"
            "  stages = { { name = 'move', orders = { { role = 'one', goal = 'post', subject = 'q' } } } } }\n"
            "wits.character 'main' { goals = { 'post' }, actions = { 'go' }, tactics = { 'deploy' } }");
        game_agent(world.game, "bob", "main");
        spot("door", x, 0);
        field_ticks(&world, 120);
        assert_log(world.game,
                   x == 5 ? "goal post(door)" : "refused: of 1 candidate of query \"q\", 1 failed distance");
        game_end(world.game);
    }
}

TEST(a_query_that_the_core_runs_is_paid_for)
{
    start(0, 0, 0, GOER("from = { grid = 30 }", "choose = 'q'"));
    field_ticks(&world, 1);
    assert_true(game_statistic(world.game, "script_instructions") > 2800 * 10);
    game_end(world.game);
}

/* ---- Explanations ---- */

TEST(why_not_gives_each_candidates_score_or_the_test_that_rejected_it)
{
    start(0, 8, 0,
          GOER("from = { places = 'spot' }, require = { 'reachable', { 'distance', max = 20 },"
               "{ function(_, place) return place.position.x >= 0, 'it is in the west' end, name = 'east' } },"
               "score = { { input = 'distance', to = 10 } }",
               "choose = 'q'"));
    spot("good", 8, 0);
    spot("fair", 4, 0);
    spot("far", 25, 0);
    spot("west", -5, 0);
    spot("cut_off", 0, 9);
    spot("here", 0, 0);
    field_ticks(&world, 5);
    size_t asked = world.paths;
    for (int by_query = 0; by_query < 2; by_query++) {
        wits_table *why = wits_why_not(world.game->ai, world.ada, by_query ? "q" : "go");
        assert_contains(text_at(why, "text"),
                        "main.lua:3): 2 of 6 candidates passed; 1 failed distance, 1 scored 0 for distance, 1 "
                        "failed east (it is in the west), 1 failed reachable (there is no route)\n"
                        "    good at (8.0, 0.0, 0.0): chosen, score 0.8 [distance 0.8 from 8]\n"
                        "    fair at (4.0, 0.0, 0.0): score 0.4 [distance 0.4 from 4]\n"
                        "    cut_off at (0.0, 9.0, 0.0): failed reachable: there is no route\n"
                        "    west at (-5.0, 0.0, 0.0): failed east: it is in the west\n"
                        "    here at (0.0, 0.0, 0.0): scored 0 for distance, at 0\n"
                        "    far at (25.0, 0.0, 0.0): failed distance, at 25 against a `max` of 20");
        assert_string_equal(text_at(why, "queries.1.candidates.1.status"), "chosen");
        assert_true(number_at(why, "queries.1.candidates.2.score") == 0.4);
        assert_true(number_at(why, "queries.1.candidates.2.factors.1.input") == 4);
        assert_string_equal(text_at(why, "queries.1.candidates.3.test"), "reachable");
        assert_string_equal(text_at(why, "queries.1.candidates.4.reason"), "it is in the west");
        wits_table_release(why);
    }
    field_ticks(&world, 1);
    assert_int_equal(world.paths, asked);
    game_end(world.game);
}

TEST(the_reason_that_stands_for_many_is_the_nearest_candidates_whatever_order_they_were_added_in)
{
    for (int near_first = 0; near_first < 2; near_first++) {
        start(0, 0, 0,
              "wits.place_kind 'spot' { min_range = 9, max_range = 10 }\n"
              "wits.query 'q' { from = { places = 'spot' }, require = { { 'usable', to = 'subject' } },\n"
              "  score = { { input = 'distance' } } }");
        spot("one", near_first ? 2 : 20, 0);
        spot("other", near_first ? 20 : 2, 0);
        assert_contains(field_ask(&world, "q", point(0, 0)), "2 failed usable (such as: too_near)");
        game_end(world.game);
    }
}

TEST(a_choose_that_offers_nothing_says_why)
{
    static const struct {
        const char *script, *reason;
    } cases[] = {
        {GOER("from = { places = 'spot' }, require = { 'props.low' }", "choose = 'q'"),
         "fits: of 1 candidate of query \"q\", 1 failed props.low ("},
        {GOER("from = { ring = 3, around = 'target' }", "choose = function(agent) return agent:query('q') end"),
         "fits: the agent has no target to search round ("},
        {GOER("from = { ring = 3 }", "choose = function() return nil, 'it is raining' end"), "fits: it is raining"},
        {GOER("from = { ring = 3 }", "choose = function(agent) return agent:places('spot', "
                                     "{ score = function() return nil, 'too muddy' end }) end"),
         "fits: too muddy"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        start(0, 0, 0, cases[i].script);
        spot("a", 3, 0);
        field_ticks(&world, 2);
        assert_contains(wits_why(world.game->ai, world.ada), cases[i].reason);
        wits_table *why = wits_why_not(world.game->ai, world.ada, "go");
        assert_string_equal(text_at(why, "goals.1.obstacle.kind"), "no_choice");
        assert_int_equal(wits_table_count(wits_to_table(table_at(why, "queries"))), i < 2);
        wits_table_release(why);
        game_end(world.game);
    }
}

/* ---- Faults ---- */

TEST(a_function_that_fails_or_recurses_fails_its_query_with_a_message)
{
    static const struct {
        const char *script, *message;
    } cases[] = {
        {GOER("from = { ring = 3 }, require = { function() error('oops') end }", "choose = 'q'"), "main.lua:3: oops"},
        {GOER("from = { ring = 3 }, score = { { name = 'mood', input = function() return 'x' end } }", "choose = 'q'"),
         "main.lua:3: \"mood\" in query \"q\" needs a number, not a string"},
        {GOER("from = function(agent) return agent:query('q') end", "choose = 'q'"), "inside 4 other queries"},
        {GOER("from = { ring = 3 }", "choose = function(agent) return agent:query('qq') end"), "unknown query \"qq\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        start(0, 0, 0, cases[i].script);
        world.game->expects_errors = true;
        field_ticks(&world, 2);
        assert_log(world.game, cases[i].message);
        assert_logged(world.game, " plan ", 0);
        game_end(world.game);
    }
}

TEST(a_faulty_query_is_refused_with_its_cause)
{
    static const struct {
        const char *body, *message;
    } cases[] = {
        {"", "`from`"},
        {"from = { place = 'cover' }", "one of `places`, `memories`, `ring` and `grid`"},
        {"from = { ring = 3, within = 2 }", "within"},
        {"from = { grid = 40 }", "limit of 32 times its `step`"},
        {"from = { memories = 'noize' }", "unknown memory type \"noize\" (did you mean \"noise\"?)"},
        {"from = { ring = 3, around = 'targt' }", "did you mean \"target\""},
        {"from = { ring = 'radios' }", "radios"},
        {"from = { ring = 3 }, require = { 'reachble' }", "unknown test \"reachble\" (did you mean \"reachable\"?)"},
        {"from = { ring = 3 }, require = { 'distance' }", "with no `min` or `max`"},
        {"from = { ring = 3 }, require = { 'distance', max = 3 }", "put braces round each of the tests"},
        {"from = { ring = 3 }, require = { { 'usable', 'reachable' } }", "one name or function in each test"},
        {"from = { ring = 3 }, require = { { 'visible', min = 1 } }", "true or false"},
        {"from = { ring = 3 }, require = { { 'age', min = 2, max = 1 } }", "nothing passes it"},
        {"from = { ring = 3 }, require = { { 'hidden', like = 'crate' } }", "crate"},
        {"from = { ring = 3 }, score = { { input = 'usable' } }", "only a test"},
        {"from = { ring = 3 }, score = { { input = 'heigth' } }", "did you mean \"height\""},
        {"from = { ring = 3 }, limit = 65", "limit"},
        {"from = { ring = 3 } } wits.action 'a' { choose = 'p'", "unknown query \"p\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[256];
        snprintf(script, sizeof script, "wits.query 'q' { %s }", cases[i].body);
        const char *errors = game_load_errors(script);
        assert_contains(errors, "main.lua:2: ");
        assert_contains(errors, cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_knows_only_what_the_agent_believes),
        cmocka_unit_test(each_test_passes_the_places_that_it_should),
        cmocka_unit_test(claims_and_marks_keep_two_agents_apart),
        cmocka_unit_test(a_grid_finds_the_nearest_point_behind_the_pillar),
        cmocka_unit_test(a_ring_round_a_moving_subject_has_confirmed_points_though_answers_are_late),
        cmocka_unit_test(the_game_is_asked_only_about_candidates_that_could_still_win),
        cmocka_unit_test(forty_places_with_no_route_do_not_hide_one_that_has),
        cmocka_unit_test(a_query_that_waits_never_acts_on_a_guess),
        cmocka_unit_test(an_action_gets_the_answers_that_the_game_gives_at_once),
        cmocka_unit_test(allies_take_even_slots_in_their_order_with_the_least_turning),
        cmocka_unit_test(an_ally_of_another_kind_or_too_far_or_seen_too_long_ago_takes_no_slot),
        cmocka_unit_test(two_allies_on_one_line_part_in_opposite_directions),
        cmocka_unit_test(a_random_pick_is_one_of_the_best_few),
        cmocka_unit_test(a_goal_keeps_its_random_subject_and_a_choose_searches_round_it),
        cmocka_unit_test(an_order_takes_its_subject_from_a_query_or_is_refused_with_its_reason),
        cmocka_unit_test(a_query_that_the_core_runs_is_paid_for),
        cmocka_unit_test(why_not_gives_each_candidates_score_or_the_test_that_rejected_it),
        cmocka_unit_test(the_reason_that_stands_for_many_is_the_nearest_candidates_whatever_order_they_were_added_in),
        cmocka_unit_test(a_choose_that_offers_nothing_says_why),
        cmocka_unit_test(a_function_that_fails_or_recurses_fails_its_query_with_a_message),
        cmocka_unit_test(a_faulty_query_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
