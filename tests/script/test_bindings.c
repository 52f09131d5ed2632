/* The script API: what a callback can read and do, and what it is told when it may not. */
#include "helpers/game.h"

#include <stdio.h>

static bool echo(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)user;
    (void)agent;
    *result = count > 0 ? args[0] : wits_string("nothing to echo");
    return count > 0;
}

/* Runs `code` as the callback `key` of an action, and returns the log. */
static const char *outcome_of(const char *key, const char *code)
{
    static char log[4096];
    char script[2048];
    snprintf(script, sizeof script,
             "wits.facts { done = false, clips = wits.int(0, 5), held = wits.ref, at = wits.location, odd = "
             "function(a) return a.vars.n end }\n"
             "wits.action 'act' { effects = { done = true }, %s = function(agent) local vars = agent.vars\n%s\nreturn "
             "true end }\n"
             "wits.goal 'g' { wants = { done = true } }\n"
             "wits.character 'man' { goals = { 'g' }, actions = { 'act' } }\n",
             key, code);
    test_game *game = game_start(script, NULL);
    game->expects_errors = true;
    wits_register(game->ai, "echo", echo, NULL);
    game_agent(game, "a", "man");
    game_place(game, "far", "box", 30, 40);
    game_place(game, "near", "box", 0.5, 0);
    game_ticks(game, 1);
    snprintf(log, sizeof log, "%s", game->log);
    game_end(game);
    return log;
}

TEST(what_a_designer_would_try_works)
{
    static const char *const snippets[] = {
        "vars.list = {} for i = 1, 3 do table.insert(vars.list, i * 10) end table.remove(vars.list, 1)\n"
        "assert(table.concat(vars.list, ' ') == '20 30' and #vars.list == 2 and type(vars.list) == 'table')",
        "vars.t = { b = 2, a = { 1 } } vars.t.a[2] = 5 vars.t = vars.t or {} local seen = ''\n"
        "for k in pairs(vars.t) do seen = seen .. k end assert(seen == 'ab' and vars.t.a[2] == 5 and next(vars.t) == "
        "'a')",
        "vars.t = { 3, 1, 2 } table.sort(vars.t) for i, n in ipairs(vars.t) do assert(i == n) end\n"
        "for k in pairs(vars.t) do vars.t[k] = nil end assert(next(vars.t) == nil)",
        "local boxes = agent:places('box') vars.seen = { [boxes[2]] = true }\n"
        "assert(vars.seen[agent:places()[2]] and not vars.seen[boxes[1]] and boxes[1] == agent:places('box')[1])",
        "local far = agent:places('box', { around = wits.vector(30, 30), limit = 1 })[1]\n"
        "assert(far.name == 'far' and far.kind == 'box' and agent:distance(far) == 50 and agent:path_cost(far) == 50)\n"
        "assert(#agent:places('box', { within = 5 }) == 1 and #agent:places('nothing') == 0 and not agent:is_at(far))",
        "assert(agent.facts.held == wits.none and agent.facts.at.name == 'near')\n"
        "agent.facts.held = agent.facts.at agent.facts.clips = 9 assert(agent.facts.held.name == 'near' and "
        "agent.facts.clips == 5)",
        "assert(not agent.facts.odd) vars.n = 1 assert(agent.facts.odd)",
        "local v = wits.vector(3, 4) assert(v:length() == 5 and (v * 2 - v) == v and (-v / 2).x == -1.5 and "
        "v:dot(wits.up) == 0)\n"
        "assert(v:turned(90):distance(wits.vector(-4, 3)) < 1e-9 and math.abs(v:unit().y - 0.8) < 1e-9)",
        "assert(agent.name == 'a' and agent.team == 'red' and agent.character == 'man' and agent.goal == 'g')\n"
        "assert(agent.action == 'act' and agent.facing.x == 1 and agent.position == wits.vector(0, 0))",
        "assert(wits.game.echo(agent) == agent and wits.game.echo({ a = { 7 } }).a[1] == 7)",
        "vars.t = { 1 } agent:emit('e', vars.t) vars.t[1] = 2 agent:move_to { 1, 2, 3 } agent:move_to { x = 4, y = 5, "
        "z = 6 }",
    };
    for (size_t i = 0; i < sizeof snippets / sizeof *snippets; i++) {
        const char *log = outcome_of("run", snippets[i]);
        assert_contains(log, "action_start act");
        if (strstr(log, "error"))
            fail_msg("%s\n%s", snippets[i], log);
    }
}

TEST(what_is_not_allowed_says_what_to_do_instead)
{
    static const char *const cases[][3] = {
        {"check", "vars.x = 1", "main.lua:4: agent.vars cannot be written here"},
        {"check", "agent.facts.clips = 1", "main.lua:4: agent.facts cannot be written here"},
        {"check", "agent:animate('x')", "agent:animate can only be used in an action's `run` or `update`"},
        {"check", "agent:emit('x')", "agent:emit cannot be used here"},
        {"stop", "agent:wait(1)", "agent:wait can only be used in an action's `run` or `update`"},
        {"run", "counter = 1", "agent.vars"},
        {"run", "agent.health = 1", "keep your own data in agent.vars"},
        {"run", "local _ = agent.facts.clip", "unknown fact \"clip\" (did you mean \"clips\"?)"},
        {"run", "agent.facts.odd = true", "fact \"odd\" is a function, so it is worked out and cannot be set"},
        {"run", "agent.facts.clips = 'x'", "fact \"clips\" takes a whole number, not a string"},
        {"run", "agent.position.x = 1", "a vector cannot be changed"},
        {"run", "vars.f = print", "a function cannot be kept or passed on"},
        {"run", "local t = {} t.t = t vars.t = t", "cannot contain themselves"},
        {"run", "for i = 1, 5000 do vars[i] = i end", "holds at most 4096 values"},
        {"run", "vars.t = { 1 } for _ = 1, 7 do local t = vars.t vars.t = { t, t, t, t, t, t } end",
         "holds at most 4096 values"},
        {"run", "vars.s = ('x'):rep(5000)", "at most 4096 bytes"},
        {"run", "agent:mark(('x'):rep(256))", "a name has at most 255 bytes"},
        {"run", "agent:wait_for(('x'):rep(256))", "a name has at most 255 bytes"},
        {"run", "agent:noise(('x'):rep(256))", "a name has at most 255 bytes"},
        {"run", "agent:remember('noise', { kind = ('x'):rep(256) })", "a name has at most 255 bytes"},
        {"run", "agent:move_to(nil)", "expected a place, an entity, a memory or a point, not nil"},
        {"run", "agent:move_to(wits.vector(0/0, 0))", "a point has to be finite"},
        {"run", "agent:wait(-1)", "0 seconds or more"},
        {"run", "for _ = 1, 17 do agent:animate('x') end", "at most 16 commands at once"},
        {"run", "local _ = agent:places()[1].vars", "agent.vars is only for the agent whose callback is running"},
        {"run", "agent:places()[1].props.open = true", "this table is read-only"},
        {"run", "agent:places('box', { limt = 1 })", "has no option `limt` (did you mean \"limit\"?)"},
        {"run", "wits.game.ehco()", "the game has registered no function \"ehco\" (did you mean \"echo\"?)"},
        {"run", "wits.game.echo()", "wits.game.echo failed: nothing to echo"},
        {"run", "wits.action 'late' {}", "wits.action can only be used while the scripts load"},
        {"choose", "do return { 1, 2, 3 } end",
         "main.lua:3: this function has to return places, entities, memories or vectors, not a number"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(outcome_of(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(views_of_nested_vars_are_collected_like_any_garbage)
{
    test_game *game = game_start("wits.character 'c' { on = { go = function(agent)\n"
                                 "  agent.vars.home = { size = 1 }\n"
                                 "  for _ = 1, 2000 do local _ = agent.vars.home.size end end } }",
                                 NULL);
    wits_id agent = game_agent(game, "reader", "c");
    double loaded = game_statistic(game, "memory");
    for (int tick = 0; tick < 200; tick++) {
        wits_signal(game->ai, agent, "go", NULL);
        game_ticks(game, 1);
        assert_true(game_statistic(game, "memory") < 3 * loaded);
    }
    game_end(game);
}

static bool set_patience(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)result;
    return wits_set_tuning(user, agent, "patience", count > 0 ? args[0] : wits_nil()) == WITS_OK;
}

TEST(cached_fields_follow_the_agent_the_clock_and_the_game)
{
    test_game *game = game_start(
        "wits.tuning { patience = 8 } wits.difficulty 'slow' { tuning = { patience = 2 } }\n"
        "local function note(agent) agent.vars.patience, agent.vars.time = agent.tuning.patience, agent.time end\n"
        "local function change(agent)\n"
        "  local before = agent.tuning.patience\n"
        "  wits.game.set_patience(50) assert(agent.tuning.patience == 50)\n"
        "  wits.game.set_patience() assert(agent.tuning.patience == before) agent.vars.changed = true\n"
        "end\n"
        "wits.character 'calm' { on = { note = note, change = change } }\n"
        "wits.character 'hasty' { extends = 'calm', tuning = { patience = 1 } }",
        NULL);
    wits_register(game->ai, "set_patience", set_patience, game->ai);
    const wits_id agents[] = {game_agent(game, "a", "calm"), game_agent(game, "b", "hasty"),
                              game_agent(game, "c", "calm")};
    for (int round = 0; round < 6; round++) {
        assert_int_equal(wits_set_difficulty(game->ai, round % 2 ? "slow" : "normal"), WITS_OK);
        wits_set_tuning(game->ai, agents[2], "patience", round % 3 == 2 ? wits_number(30) : wits_nil());
        for (size_t i = 0; i < 3; i++)
            wits_signal(game->ai, agents[i], "note", NULL);
        game_ticks(game, 1);
        for (size_t i = 0; i < 3; i++) {
            double wanted = i == 2 && round % 3 == 2 ? 30 : (i == 1 ? 1 : 8) * (1 + round % 2);
            assert_true(wits_to_number(game_var(game, agents[i], "patience"), 0) == wanted);
            assert_true(wits_to_number(game_var(game, agents[i], "time"), -1) == wits_time(game->ai));
        }
    }
    wits_signal(game->ai, agents[0], "change", NULL);
    game_ticks(game, 1);
    assert_true(game_var(game, agents[0], "changed").type == WITS_BOOLEAN);
    game_end(game);
}

TEST(an_agent_that_ran_before_is_only_a_belief_to_the_next)
{
    test_game *game = game_start("local last\n"
                                 "local function refuses(other, key)\n"
                                 "  local ok, why = pcall(function() return other[key] end)\n"
                                 "  return not ok and why:find('only for the agent whose callback is running')\n"
                                 "end\n"
                                 "wits.character 'c' { on = { go = function(agent)\n"
                                 "  for _, key in ipairs { 'facts', 'vars', 'tuning', 'time' } do\n"
                                 "    assert(agent[key] and (not last or refuses(last, key)))\n"
                                 "  end\n"
                                 "  agent.vars.after, last = last and last.name, agent\n"
                                 "end } }",
                                 NULL);
    const wits_id agents[] = {game_agent(game, "a", "c"), game_agent(game, "b", "c")};
    for (int round = 0; round < 6; round++) {
        wits_signal(game->ai, agents[round % 2], "go", NULL);
        game_ticks(game, 1);
    }
    assert_string_equal(wits_to_string(game_var(game, agents[1], "after"), ""), "a");
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_of_nested_vars_are_collected_like_any_garbage),
        cmocka_unit_test(cached_fields_follow_the_agent_the_clock_and_the_game),
        cmocka_unit_test(an_agent_that_ran_before_is_only_a_belief_to_the_next),
        cmocka_unit_test(what_a_designer_would_try_works),
        cmocka_unit_test(what_is_not_allowed_says_what_to_do_instead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
