/* The sample scripts and host loop that the design fixes, end to end. */
#include "helpers/game.h"

static const char *const soldier =
    "wits.facts {\n"
    "  armed = false, loaded = false, clips = wits.int(0, 5), stance = wits.enum { 'stand', 'crouch' },\n"
    "  at = wits.location, carrying = wits.ref, target_hit = wits.outcome,\n"
    "  sees_target = function(agent) return agent.target ~= nil and agent.target.visible end,\n"
    "}\n"
    "wits.action 'reload' {\n"
    "  cost = 2, requires = { armed = true, loaded = false, clips = wits.at_least(1) },\n"
    "  effects = { loaded = true, clips = wits.add(-1) },\n"
    "  check = function(agent) return not agent.vars.burning, 'on fire' end,\n"
    "  run = function(agent) agent:animate('reload') end, stop = function() end, interruptible = false,\n"
    "}\n"
    "wits.action 'go_to' {\n"
    "  effects = { at = wits.arg }, cost = function(agent, place) return 1 + agent:path_cost(place) / 10 end,\n"
    "  run = function(agent, place) agent:move_to(place, { pace = 'run' }) end,\n"
    "}\n"
    "wits.action 'pick_up_weapon' {\n"
    "  choose = function(agent) return agent:places('weapon') end, claim = true,\n"
    "  requires = { at = wits.arg }, effects = { armed = true },\n"
    "  run = { function(agent, weapon) agent:use(weapon) end, function(agent) agent:commit(); agent:wait(0.3) end },\n"
    "}\n"
    "wits.action 'shoot' {\n"
    "  requires = { armed = true, loaded = true, sees_target = true }, effects = { target_hit = true },\n"
    "  run = function(agent) agent:animate('fire', { aim = agent.target.position }) end,\n"
    "}\n"
    "wits.goal 'kill_enemy' {\n"
    "  wants = { target_hit = true }, priority = function(agent) return agent.target and 0.6 or 0 end,\n"
    "}\n"
    "wits.action_set 'rifle' { 'shoot', 'reload', 'pick_up_weapon' }\n"
    "wits.barks 'grunt' {\n"
    "  { on = 'saw_enemy', say = { 'Contact!', 'There he is!' }, cooldown = 8 },\n"
    "  { on = 'saw_enemy', when = { stance = 'crouch' }, say = { 'Got eyes on him.' }, reply = 'copy' },\n"
    "  { on = 'copy', say = { 'Copy.' } },\n"
    "}\n"
    "wits.character 'soldier' { goals = { 'kill_enemy' }, actions = { 'rifle', 'go_to' }, barks = { 'grunt' } }\n"
    "wits.character 'veteran' { extends = 'soldier', costs = { reload = 1 }, without = { 'pick_up_weapon' } }\n";

TEST(an_unarmed_soldier_fetches_the_nearest_weapon_loads_it_and_fires)
{
    test_game *game = game_start(soldier, NULL);
    wits_id guard = game_agent(game, "ada", "soldier");
    game_entity(game, "player", "blue", 8, 0);
    game_place(game, "far_rack", "weapon", 2, 9);
    game_place(game, "rack", "weapon", 2, 2);
    game_set(game, guard, "clips", wits_integer(2));
    game->obliging = true;
    game_run(game, 3);
    assert_log(game, "ada goal kill_enemy", "ada plan kill_enemy: go_to(rack) pick_up_weapon(rack) reload shoot",
               "ada move(rack)", "ada use(rack)", "ada action_stop pick_up_weapon(rack) done", "ada animate reload",
               "ada animate fire", "ada goal_stop kill_enemy done", "ada goal kill_enemy", "ada animate fire");
    assert_logged(game, "ada bark saw_enemy", 1);
    assert_logged(game, "interrupted", 0);
    assert_int_equal(game_fact(game, guard, "clips").as.integer, 1);
    game_end(game);
}

TEST(a_veteran_inherits_all_but_what_he_does_without)
{
    test_game *game = game_start(soldier, NULL);
    wits_id guard = game_agent(game, "ada", "veteran");
    game_entity(game, "player", "blue", 8, 0);
    game_place(game, "rack", "weapon", 2, 2);
    game_set(game, guard, "clips", wits_integer(2));
    game_run(game, 2);
    assert_logged(game, "action_start", 0);
    assert_contains(wits_why(game->ai, guard), "requires armed = true, which does not hold now and which no action of "
                                               "\"veteran\" provides");
    game_set(game, guard, "armed", wits_boolean(true));
    game_ticks(game, 1);
    assert_contains(wits_why(game->ai, guard), "plan: reload [1], shoot [1]; cost 2 in all");
    game_end(game);
}

TEST(two_soldiers_do_not_go_for_the_same_weapon)
{
    test_game *game = game_start(soldier, NULL);
    wits_id first = game_agent(game, "ada", "soldier");
    wits_id second = game_agent(game, "bo", "soldier");
    wits_id third = game_agent(game, "cy", "soldier");
    game_entity(game, "player", "blue", 8, 0);
    game_place(game, "rack", "weapon", 2, 2);
    game_place(game, "crate", "weapon", 2, -3);
    game_set(game, first, "clips", wits_integer(1));
    game_set(game, second, "clips", wits_integer(1));
    game_set(game, third, "clips", wits_integer(1));
    game_run(game, 2);
    assert_logged(game, "move(rack)", 1);
    assert_logged(game, "move(crate)", 1);
    assert_logged(game, "pick_up_weapon(rack) would provide that, but that is claimed by", 1);
    game_end(game);
}

TEST(the_whole_stock_cast_loads_together)
{
    assert_string_equal(game_load_errors("for _, name in ipairs { 'soldier', 'assassin', 'rat', 'guard', 'director',\n"
                                         "  'infected', 'companion', 'monster' } do require('wits.' .. name) end"),
                        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unarmed_soldier_fetches_the_nearest_weapon_loads_it_and_fires),
        cmocka_unit_test(a_veteran_inherits_all_but_what_he_does_without),
        cmocka_unit_test(two_soldiers_do_not_go_for_the_same_weapon),
        cmocka_unit_test(the_whole_stock_cast_loads_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
