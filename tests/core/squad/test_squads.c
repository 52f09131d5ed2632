/* Squads, through the public API: clustering, tactics, orders, tokens and reloads. */
#include "helpers/game.h"

#include "support/hash.h"

#include <math.h>
#include <stdio.h>

#define CAST                                                                                                           \
    "wits.facts { go = false, danger = false, able = true, done = wits.outcome, safe = wits.outcome }\n"               \
    "wits.action 'work' { effects = { done = true }, run = function(a) a:animate('work') end,\n"                       \
    "  check = function(a) return a.facts.able, 'he has no tools' end }\n"                                             \
    "wits.action 'dodge' { effects = { safe = true, danger = false }, run = function(a) a:wait(0.5) end }\n"           \
    "wits.goal 'task' { ordered = true, priority = 0.5, wants = { done = true } }\n"                                   \
    "wits.goal 'survive' { wants = { safe = true }, priority = function(a) return a.facts.danger end }\n"              \
    "wits.character 'civilian' { goals = { 'task', 'survive' }, actions = { 'work', 'dodge' } }\n"                     \
    "wits.character 'trooper' { extends = 'civilian', tactics = { 'drill' } }\n"

/* Two stages for two or three hands. `order` and `tactic` are more fields for each. */
#define DRILL(order, tactic)                                                                                           \
    CAST "wits.tactic 'drill' { priority = function(a) return a.facts.go, 'nobody said go' end, cooldown = 99,\n"      \
         "  roles = { { name = 'hand', min = 2, max = 3 } }, " tactic "\n"                                             \
         "  stages = { { name = 'one', timeout = 4, orders = { { role = 'hand', goal = 'task', " order " } } },\n"     \
         "             { name = 'two', lasts = 1 } } }\n"

#define PLAIN DRILL("", "")

typedef struct trio {
    test_game *game;
    wits_id a, b, c;
} trio;

static wits_id trooper_at(test_game *game, const char *name, double x)
{
    wits_id id = game_agent(game, name, "trooper");
    game_move(game, id, x, 0);
    return id;
}

static trio start_trio(const char *script)
{
    trio made = {game_start(script, NULL), 0, 0, 0};
    made.a = trooper_at(made.game, "a", 0);
    made.b = trooper_at(made.game, "b", 5);
    made.c = trooper_at(made.game, "c", 10);
    game_run(made.game, 0.1);
    return made;
}

static trio start_drill(const char *script)
{
    trio made = start_trio(script);
    game_set(made.game, made.a, "go", wits_boolean(true));
    game_run(made.game, 0.3);
    return made;
}

TEST(nearby_allies_with_tactics_form_a_squad_and_nobody_else_does)
{
    trio t = start_trio(PLAIN "wits.character 'loner' { extends = 'trooper', without = { 'drill' } }");
    wits_id distant = trooper_at(t.game, "distant", 100);
    wits_id enemy = trooper_at(t.game, "enemy", 1);
    wits_id loner = game_agent(t.game, "loner", "loner");
    wits_set_team(t.game->ai, enemy, "blue");
    game_run(t.game, 2);
    wits_id squad = wits_squad_of(t.game->ai, t.a);
    assert_true(squad != WITS_NONE);
    assert_int_equal(wits_squad_of(t.game->ai, t.b), squad);
    assert_int_equal(wits_squad_of(t.game->ai, t.c), squad);
    assert_int_not_equal(wits_squad_of(t.game->ai, distant), squad);
    assert_int_not_equal(wits_squad_of(t.game->ai, enemy), squad);
    assert_int_equal(wits_squad_of(t.game->ai, loner), WITS_NONE);
    assert_int_equal(game_statistic(t.game, "squads"), 3);
    game_end(t.game);
}

TEST(a_squad_keeps_its_id_as_members_stray_return_and_die)
{
    trio t = start_trio(PLAIN);
    wits_id squad = wits_squad_of(t.game->ai, t.a);
    const struct {
        double x;
        bool belongs;
    } walk[] = {{-20, true}, {-40, false}, {-20, false}, {-5, true}};
    for (size_t i = 0; i < sizeof walk / sizeof *walk; i++) {
        game_move(t.game, t.a, walk[i].x, 0);
        game_run(t.game, 3);
        assert_int_equal(wits_squad_of(t.game->ai, t.a) == squad, walk[i].belongs);
        assert_int_equal(wits_squad_of(t.game->ai, t.b), squad);
    }
    wits_remove(t.game->ai, t.b);
    wits_set_aspect(t.game->ai, t.c, WITS_ASPECT_BODY);
    game_run(t.game, 2);
    assert_int_equal(wits_squad_of(t.game->ai, t.a), squad);
    assert_int_equal(wits_squad_of(t.game->ai, t.c), WITS_NONE);
    wits_remove(t.game->ai, t.a);
    assert_null(wits_describe_squad(t.game->ai, squad));
    assert_int_equal(game_statistic(t.game, "squads"), 0);
    game_end(t.game);
}

TEST(a_squad_that_the_game_fixes_holds_at_any_distance_up_to_its_limit)
{
    trio t = start_trio(PLAIN);
    assert_int_equal(wits_set_squad(t.game->ai, t.a, 7), WITS_OK);
    wits_id squad = wits_squad_of(t.game->ai, t.a);
    wits_id last = WITS_NONE;
    for (int i = 1; i < WITS_MAX_SQUAD; i++) {
        last = game_agent(t.game, "extra", "civilian");
        game_move(t.game, last, 100.0 * i, 0);
        assert_int_equal(wits_set_squad(t.game->ai, last, 7), WITS_OK);
    }
    assert_int_equal(wits_set_squad(t.game->ai, t.b, 7), WITS_LIMIT);
    wits_suspend(t.game->ai, last, true);
    game_run(t.game, 2);
    assert_int_equal(wits_squad_of(t.game->ai, last), WITS_NONE);
    wits_suspend(t.game->ai, last, false);
    game_run(t.game, 2);
    assert_int_equal(wits_squad_of(t.game->ai, last), squad);
    assert_int_not_equal(wits_squad_of(t.game->ai, t.b), squad);
    wits_set_squad(t.game->ai, t.a, 0);
    assert_int_equal(wits_squad_of(t.game->ai, t.a), wits_squad_of(t.game->ai, t.b));
    game_end(t.game);
}

TEST(members_share_what_one_of_them_sees)
{
    trio t = start_trio(DRILL("", "") "wits.character 'blind' { extends = 'trooper', senses = { sight = false },\n"
                                      "  on = { told = function(a) a.vars.told = true end } }");
    wits_set_character(t.game->ai, t.a, "blind");
    game_entity(t.game, "player", "blue", 14, 0);
    game_run(t.game, 3);
    assert_true(game_var(t.game, t.a, "told").type == WITS_BOOLEAN);
    game_end(t.game);
}

TEST(a_tactic_runs_its_stages_as_orders_are_reported_done)
{
    trio t = start_drill(DRILL("subject = function(a) return wits.vector(a.rank, 0) end",
                               "stop = function(a, reason) a.vars.ended = reason end,"));
    assert_log(t.game, "a tactic drill", "a order task(1,0)", "c order task(3,0)", "c goal task(3,0)");
    game_answer(t.game, true);
    game_answer(t.game, true);
    game_run(t.game, 2);
    assert_logged(t.game, "tactic_stop", 0);
    game_answer(t.game, true);
    game_run(t.game, 0.9);
    assert_logged(t.game, "order_stop task", 3);
    assert_logged(t.game, "tactic_stop", 0);
    game_run(t.game, 5);
    assert_logged(t.game, "a tactic_stop drill done", 1);
    assert_logged(t.game, "tactic drill", 1);
    assert_logged(t.game, "goal task", 3);
    assert_string_equal(wits_to_string(game_var(t.game, t.a, "ended"), ""), "done");
    game_end(t.game);
}

TEST(a_member_dodges_and_then_goes_back_to_his_order)
{
    trio t = start_drill(PLAIN);
    game_set(t.game, t.b, "danger", wits_boolean(true));
    game_run(t.game, 1);
    t.game->obliging = true;
    game_run(t.game, 1);
    assert_log(t.game, "b goal task", "b goal survive", "b goal task", "b order_stop task done");
    assert_logged(t.game, "b order task", 1);
    game_end(t.game);
}

TEST(an_order_that_waits_too_long_is_refused_for_the_goal_in_its_way)
{
    trio t = start_drill(DRILL("patience = 0.1, required = true", ""));
    game_set(t.game, t.b, "danger", wits_boolean(true));
    game_run(t.game, 1);
    assert_log(t.game, "b order_stop task refused: it ranks below survive", "a order_stop task cancelled",
               "a tactic_stop drill failed: b refused task: it ranks below survive", "a action_stop work interrupted");
    game_end(t.game);
}

TEST(a_refusal_gives_its_reason_and_the_rest_carry_on)
{
    trio t = start_trio(PLAIN);
    t.game->obliging = true;
    game_set(t.game, t.b, "able", wits_boolean(false));
    game_set(t.game, t.a, "go", wits_boolean(true));
    game_run(t.game, 2);
    assert_log(t.game, "b order_stop task refused: it has no plan", "he has no tools", "tactic_stop drill done");
    game_end(t.game);
}

TEST(a_member_who_is_stuck_does_not_hang_the_squad)
{
    trio t = start_drill(PLAIN);
    game_answer(t.game, true);
    game_run(t.game, 6);
    assert_log(t.game, "c order_stop task failed: the stage timed out", "tactic_stop drill done");
    assert_int_equal(t.game->command_count, 0);
    game_end(t.game);
}

TEST(a_tactic_outlives_its_leader_but_not_the_loss_of_a_role)
{
    trio t = start_drill(PLAIN);
    wits_remove(t.game->ai, t.a);
    game_run(t.game, 0.5);
    assert_logged(t.game, "order_stop task failed: the agent was removed", 1);
    assert_logged(t.game, "tactic_stop", 0);
    wits_set_aspect(t.game->ai, t.c, WITS_ASPECT_BODY);
    game_run(t.game, 0.5);
    assert_log(t.game, "c order_stop task failed", "b tactic_stop drill failed: too few are left in the role hand");
    game_end(t.game);
}

TEST(an_order_repeats_until_it_has_no_subject)
{
    trio t = start_drill(DRILL("again = true, subject = function(a) local vars = a.squad.vars\n"
                               "  vars.jobs = (vars.jobs or 0) + 1\n"
                               "  return vars.jobs <= 7 and wits.vector(vars.jobs, 0) end",
                               ""));
    t.game->obliging = true;
    game_run(t.game, 3);
    assert_logged(t.game, "action_stop work done", 7);
    assert_logged(t.game, "tactic_stop drill done", 1);
    game_end(t.game);
}

/* Greed alone would make b the gunner, and find no thrower. */
TEST(roles_are_filled_whenever_they_can_be)
{
    trio t =
        start_trio(CAST "wits.tactic 'drill' { roles = {\n"
                        "  { name = 'gunner', suits = function(a) return ({ a = 1, b = 9, c = 2 })[a.name] end },\n"
                        "  { name = 'thrower', suits = function(a) return a.name == 'b' end } },\n"
                        "  stages = { { name = 'hold', lasts = 9 } } }");
    assert_contains(wits_why(t.game->ai, t.a), "member a\n  member b as thrower\n  member c as gunner");
    game_end(t.game);
}

#define RIVAL(name, fields) "wits.tactic '" name "' { stages = { { name = 'hold', lasts = 9 } }, " fields " }\n"

TEST(a_squad_says_why_it_follows_no_other_tactic)
{
    trio t = start_trio(
        PLAIN RIVAL("crowd", "roles = { { name = 'all', min = 4 } }") RIVAL(
            "flush", "priority = 9, roles = { { name = 'thrower', suits = function() return 0, 'no grenade' end } }")
            RIVAL("idle", "priority = 0.2, roles = { { name = 'any' } }") RIVAL(
                "nap",
                "priority = 0.1, roles = { { name = 'any' } }") "wits.character 'elite' { extends = 'trooper', tactics "
                                                                "= { 'crowd', 'flush', 'idle', 'nap' } }");
    wits_set_character(t.game->ai, t.a, "elite");
    game_run(t.game, 0.6);
    const char *why = wits_why(t.game->ai, t.b);
    assert_contains(why, "The squad of 3 has followed idle");
    assert_contains(why, "too few members know it");
    assert_contains(why, "it is irrelevant: nobody said go");
    assert_contains(why, "too few suit the role thrower: no grenade");
    assert_contains(why, "priority 0.1: it does not outrank the running tactic");
    game_set(t.game, t.a, "go", wits_boolean(true));
    game_run(t.game, 0.3);
    assert_log(t.game, "tactic_stop idle interrupted: drill took over", "tactic drill");
    wits_table *described = wits_describe(t.game->ai, t.b);
    assert_string_equal(text_at(described, "squad.stage"), "one");
    assert_string_equal(text_at(described, "squad.members.2.order.status"), "under_way");
    assert_string_equal(text_at(described, "squad.last.name"), "idle");
    wits_table_release(described);
    game_end(t.game);
}

TEST(a_tactic_asks_members_and_a_goal_cannot)
{
    trio t = start_drill(DRILL(
        "",
        "keep = function(a) for _, member in ipairs(a.squad:in_role('hand')) do\n"
        "  if a.squad:ask(member, function(m) return m.facts.danger end) then\n"
        "    return false, member.name .. ' is in danger' end end return true end,") "wits.character 'spy' { extends = "
                                                                                     "'trooper', on = { pry = "
                                                                                     "function(a) a.squad:ask(a, "
                                                                                     "print) end } }");
    game_set(t.game, t.c, "danger", wits_boolean(true));
    game_run(t.game, 0.3);
    assert_logged(t.game, "tactic_stop drill interrupted: c is in danger", 1);
    t.game->expects_errors = true;
    wits_set_character(t.game->ai, t.b, "spy");
    wits_signal(t.game->ai, t.b, "pry", NULL);
    game_ticks(t.game, 2);
    assert_logged(t.game, "squad:ask can only be used in a tactic", 1);
    game_end(t.game);
}

TEST(an_endless_loop_in_a_tactic_ends_it_and_stalls_no_other_squad)
{
    trio t = start_trio(DRILL("", "keep = function(a) return a.squad:ask(a, function(m)\n"
                                  "  while m.name == 'a' do end return true end) end,"));
    wits_id other = trooper_at(t.game, "x", 200);
    trooper_at(t.game, "y", 201);
    t.game->expects_errors = t.game->obliging = true;
    game_set(t.game, t.a, "go", wits_boolean(true));
    game_set(t.game, other, "go", wits_boolean(true));
    game_run(t.game, 3);
    assert_logged(t.game, "a tactic_stop drill error: main.lua:", 1);
    assert_logged(t.game, "x tactic_stop drill done", 1);
    game_end(t.game);
}

TEST(a_tactic_carries_on_through_a_reload_with_its_new_code)
{
    trio t = start_drill(PLAIN);
    assert_int_equal(game_reload(t.game, RIVAL("aaa", "roles = { { name = 'any' } }")
                                             DRILL("", "stop = function(a) a.vars.fresh = true end,")),
                     WITS_OK);
    t.game->obliging = true;
    game_run(t.game, 2);
    assert_logged(t.game, "action_start work", 3);
    assert_logged(t.game, "tactic_stop drill done", 1);
    assert_true(game_var(t.game, t.a, "fresh").type == WITS_BOOLEAN);
    game_end(t.game);
}

TEST(a_tactic_whose_shape_changes_stops_with_its_old_code_and_starts_again)
{
    trio t = start_drill(DRILL("", "stop = function(a, reason) a.vars.ended = reason end,"));
    assert_int_equal(game_reload(t.game, CAST RIVAL("drill", "roles = { { name = 'any' } }")), WITS_OK);
    game_run(t.game, 0.5);
    assert_log(t.game, "order_stop task cancelled", "tactic_stop drill reload", "a tactic drill");
    assert_string_equal(wits_to_string(game_var(t.game, t.a, "ended"), ""), "reload");
    assert_int_equal(t.game->command_count, 0);
    assert_int_equal(game_reload(t.game, "wits.character 'trooper' {}"), WITS_OK);
    game_run(t.game, 0.5);
    assert_int_equal(game_statistic(t.game, "squads"), 0);
    game_end(t.game);
}

#define BRAWL(token)                                                                                                   \
    "wits.facts { hit = wits.outcome }\n"                                                                              \
    "wits.token 'attack' { " token " }\n"                                                                              \
    "wits.action 'swing' { token = 'attack', effects = { hit = true }, run = function(a) a:animate('swing') end }\n"   \
    "wits.goal 'fight' { wants = { hit = true } }\n"                                                                   \
    "wits.character 'trooper' { goals = { 'fight' }, actions = { 'swing' }, tactics = { 'idle' } }\n"                  \
    "wits.character 'pacifist' { extends = 'trooper', without = { 'swing' } }\n" RIVAL(                                \
        "idle", "priority = 0, roles = { { name = 'any' } }")

TEST(a_token_goes_round_and_says_who_has_to_wait)
{
    trio t = start_trio(BRAWL(""));
    assert_contains(wits_why(t.game->ai, t.c), "the squad has no \"attack\" token free (1 in use");
    for (int i = 0; i < 5; i++) {
        assert_int_equal(t.game->command_count, 1);
        game_answer(t.game, true);
        game_run(t.game, 0.2);
    }
    assert_logged(t.game, "a action_start swing", 2);
    assert_logged(t.game, "b action_start swing", 2);
    assert_logged(t.game, "c action_start swing", 2);
    game_end(t.game);
}

TEST(a_token_stays_out_of_use_for_its_cooldown)
{
    trio t = start_trio(BRAWL("cooldown = 3"));
    t.game->obliging = true;
    game_run(t.game, 2.8);
    assert_logged(t.game, "action_start swing", 1);
    game_run(t.game, 2);
    assert_logged(t.game, "action_start swing", 2);
    game_end(t.game);
}

TEST(a_borrowed_token_is_out_of_use_for_that_long)
{
    trio t = start_trio(
        "wits.facts { hit = wits.outcome } wits.token 'attack' { count = 2 }\n"
        "wits.action 'run' { effects = { hit = true }, run = function(a) a:wait(100) end,\n"
        "  update = function(a) if a.squad and a:borrow_token('attack', 3) then a:emit('fired') end end }\n"
        "wits.goal 'fight' { wants = { hit = true } }\n"
        "wits.character 'trooper' { goals = { 'fight' }, actions = { 'run' }, tactics = { 'idle' } }\n" RIVAL(
            "idle", "priority = 0, roles = { { name = 'any' } }"));
    game_run(t.game, 2);
    assert_logged(t.game, "custom fired", 2);
    game_run(t.game, 2);
    assert_logged(t.game, "custom fired", 4);
    game_end(t.game);
}

TEST(no_way_of_ending_an_action_leaks_its_token)
{
    for (int way = 0; way < 6; way++) {
        trio t = start_trio(BRAWL("count = 2"));
        wits_id holder = t.game->commands[0].agent;
        assert_int_equal(t.game->command_count, 2);
        if (way == 0)
            wits_remove(t.game->ai, holder);
        else if (way == 1)
            wits_suspend(t.game->ai, holder, true);
        else if (way == 2)
            wits_set_character(t.game->ai, holder, "pacifist");
        else if (way == 3)
            game_answer(t.game, false);
        else if (way == 4)
            game_reload(t.game, BRAWL("count = 3"));
        else
            game_move(t.game, holder, 500, 0);
        game_run(t.game, 2);
        assert_int_equal(t.game->command_count, way < 4 ? 2 : 3);
        game_end(t.game);
    }
}

TEST(a_crowd_of_squads_takes_its_turns_evenly_and_all_get_them)
{
    test_game *game = game_start(CAST RIVAL("drill", "roles = { { name = 'any', min = 2 } }"), NULL);
    for (int i = 0; i < 1200; i++)
        trooper_at(game, "t", 100 * floor(i / 2.0));
    game_run(game, 0.5);
    assert_logged(game, "tactic drill", 600);
    for (int tick = 0; tick < 30; tick++) {
        double before = game_statistic(game, "squad_turns");
        game_ticks(game, 1);
        assert_in_range(game_statistic(game, "squad_turns") - before, 30, 50);
    }
    game_end(game);
}

#define BUSY DRILL("again = true", "priority = 1, cooldown = 0,")

static void upset(test_game *game, wits_id *agent, random_stream *random)
{
    uint64_t roll = random_bits(random);
    bool heads = (roll >> 8) % 2;
    switch (roll % 8) {
    case 0:
        wits_remove(game->ai, *agent);
        *agent = game_agent(game, "t", "trooper");
        break;
    case 1:
        wits_suspend(game->ai, *agent, heads && (roll >> 9) % 2);
        break;
    case 2:
        wits_set_character(game->ai, *agent, heads ? "trooper" : "civilian");
        break;
    case 3:
        wits_set_squad(game->ai, *agent, (roll >> 8) % 3);
        break;
    case 4:
        game_set(game, *agent, heads ? "danger" : "able", wits_boolean((roll >> 9) % 2));
        break;
    case 5:
        game_reload(game, heads ? BUSY : CAST RIVAL("drill", "roles = { { name = 'any' } }"));
        break;
    default:
        game_move(game, *agent, (double)((roll >> 8) % 60), 0);
    }
}

TEST(whatever_the_game_does_every_tactic_and_order_that_starts_stops_once)
{
    test_game *game = game_start(BUSY, NULL);
    random_stream random = random_start(1, 1);
    wits_id troopers[10];
    for (size_t i = 0; i < 10; i++)
        troopers[i] = trooper_at(game, "t", (double)i);
    for (int round = 0; round < 1000; round++) {
        upset(game, &troopers[random_bits(&random) % 10], &random);
        game->obliging = round % 5 == 0;
        game_ticks(game, 6);
    }
    for (size_t i = 0; i < 10; i++)
        wits_remove(game->ai, troopers[i]);
    game_read_events(game);
    assert_logged_between(game, "tactic drill", 50, 9999);
    assert_logged(game, "tactic_stop drill", game_count(game, "tactic drill"));
    assert_logged(game, "order_stop task", game_count(game, "order task"));
    assert_int_equal(game_statistic(game, "squads"), 0);
    game_end(game);
}

TEST(a_faulty_tactic_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {DRILL("goal = 'tusk'", ""), "\"tusk\" (did you mean \"task\"?)"},
        {DRILL("goal = 'survive'", ""), "orders goal \"survive\", which needs `ordered = true`"},
        {DRILL("role = 'hands'", ""), "gives an order to unknown role \"hands\" (did you mean \"hand\"?)"},
        {DRILL("}, { role = 'hand', goal = 'task'", ""), "gives role \"hand\" two orders in one stage"},
        {DRILL("", "timeuot = 1,"), "main.lua:11: tactic \"drill\""},
        {RIVAL("t", "roles = {}"), "has an empty list of `roles`"},
        {RIVAL("t", "roles = { { name = 'x' }, { name = 'x' } }"), "has two roles named \"x\""},
        {RIVAL("t", "roles = { { name = 'x', min = 3, max = 2 } }"), "max"},
        {RIVAL("t", "roles = { 1, 2, 3, 4, 5, 6, 7, 8, 9 }"), "limit of 8 roles"},
        {"wits.action 'x' { token = 'nothing' }", "unknown token"},
        {"wits.character 'x' { squad = { join = 40 } }", "would leave a squad at 30 m"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(game_load_errors(cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearby_allies_with_tactics_form_a_squad_and_nobody_else_does),
        cmocka_unit_test(a_squad_keeps_its_id_as_members_stray_return_and_die),
        cmocka_unit_test(a_squad_that_the_game_fixes_holds_at_any_distance_up_to_its_limit),
        cmocka_unit_test(members_share_what_one_of_them_sees),
        cmocka_unit_test(a_tactic_runs_its_stages_as_orders_are_reported_done),
        cmocka_unit_test(a_member_dodges_and_then_goes_back_to_his_order),
        cmocka_unit_test(an_order_that_waits_too_long_is_refused_for_the_goal_in_its_way),
        cmocka_unit_test(a_refusal_gives_its_reason_and_the_rest_carry_on),
        cmocka_unit_test(a_member_who_is_stuck_does_not_hang_the_squad),
        cmocka_unit_test(a_tactic_outlives_its_leader_but_not_the_loss_of_a_role),
        cmocka_unit_test(an_order_repeats_until_it_has_no_subject),
        cmocka_unit_test(roles_are_filled_whenever_they_can_be),
        cmocka_unit_test(a_squad_says_why_it_follows_no_other_tactic),
        cmocka_unit_test(a_tactic_asks_members_and_a_goal_cannot),
        cmocka_unit_test(an_endless_loop_in_a_tactic_ends_it_and_stalls_no_other_squad),
        cmocka_unit_test(a_tactic_carries_on_through_a_reload_with_its_new_code),
        cmocka_unit_test(a_tactic_whose_shape_changes_stops_with_its_old_code_and_starts_again),
        cmocka_unit_test(a_token_goes_round_and_says_who_has_to_wait),
        cmocka_unit_test(a_token_stays_out_of_use_for_its_cooldown),
        cmocka_unit_test(a_borrowed_token_is_out_of_use_for_that_long),
        cmocka_unit_test(no_way_of_ending_an_action_leaks_its_token),
        cmocka_unit_test(a_crowd_of_squads_takes_its_turns_evenly_and_all_get_them),
        cmocka_unit_test(whatever_the_game_does_every_tactic_and_order_that_starts_stops_once),
        cmocka_unit_test(a_faulty_tactic_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
