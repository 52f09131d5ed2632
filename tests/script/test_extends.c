/* `extends`: what a definition inherits, patches in place, and what a designer is told about a wrong one. */
#include "helpers/game.h"

#include "support/array.h"
#include "support/hash.h"
#include "support/text.h"

#include <stdio.h>

/* One line each, so that the first line after them is line 6. */
#define WORKER                                                                                                         \
    "wits.facts { done = wits.outcome, ready = true, rested = false, tired = false }\n"                                \
    "wits.action 'work' { requires = { ready = true }, effects = { done = true }, cost = 2,"                           \
    " check = function(agent) return not agent.vars.ill, 'ill' end, run = function(a) a:animate('work') end }\n"       \
    "wits.goal 'job' { wants = { done = true }, cooldown = 100 }\n"                                                    \
    "wits.character 'worker' { goals = { 'job' }, actions = { 'work' } }\n"

static test_game *run_worker(const char *script)
{
    test_game *game = game_start(script, NULL);
    game->obliging = true;
    game_agent(game, "ann", "worker");
    game_run(game, 1);
    return game;
}

static void assert_not_used_because(test_game *game, wits_id agent, const char *action, const char *reason)
{
    wits_table *answer = wits_why_not(game->ai, agent, action);
    assert_contains(text_at(answer, "text"), reason);
    wits_table_release(answer);
}

TEST(an_inherited_check_has_to_pass_first_and_gives_its_own_reason)
{
    test_game *game = game_start(
        WORKER "wits.action 'work' { extends = 'work', check = function(a) return not a.vars.late, 'late' end }\n"
               "wits.action 'work' { extends = 'work', check = function(a) return not a.vars.mute end }\n"
               "wits.action 'work' { extends = 'work', check = function(a) return true end }\n",
        NULL);
    wits_id ann = game_agent(game, "ann", "worker");
    static const char *const reasons[][2] = {{"mute", "main.lua:7)"}, {"mute", "says no"}, {"late", "late"},
                                             {"late", "main.lua:6)"}, {"ill", "ill"},      {"ill", "main.lua:3)"}};
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        assert_int_equal(wits_set_var(game->ai, ann, reasons[i][0], wits_boolean(true)), WITS_OK);
        game_run(game, 1);
        assert_not_used_because(game, ann, "work", reasons[i][1]);
    }
    assert_logged(game, "animate", 0);
    game_agent(game, "bob", "worker");
    game_run(game, 1);
    assert_logged(game, "bob animate work", 1);
    game_end(game);
}

TEST(conditions_merge_by_key_and_remove_deletes_an_entry_or_a_key)
{
    test_game *game = run_worker(WORKER "wits.action 'work' { extends = 'work', requires = { rested = true } }");
    assert_logged(game, "animate", 0);
    game_end(game);

    game = game_start(WORKER "wits.action 'work' { extends = 'work', requires = { ready = wits.remove },"
                             " effects = { tired = true }, check = wits.remove }",
                      NULL);
    game->obliging = true;
    wits_id ann = game_agent(game, "ann", "worker");
    game_set(game, ann, "ready", wits_boolean(false));
    wits_set_var(game->ai, ann, "ill", wits_boolean(true));
    game_run(game, 1);
    assert_logged(game, "ann animate work", 1);
    assert_true(game_fact(game, ann, "tired").as.boolean);
    game_end(game);
}

TEST(a_patch_may_come_before_its_definition_and_is_seen_by_whatever_extends_the_name)
{
    test_game *game =
        run_worker("wits.character 'worker' { extends = 'worker', actions = 'toil', without = 'work' }\n"
                   "wits.action 'toil' { extends = 'work' }\n"
                   "wits.action 'work' { extends = 'work', run = function(a) a:animate('one') end }\n" WORKER
                   "wits.action 'work' { extends = 'work', run = function(a) a:animate('two') end }");
    assert_log(game, "ann plan job: toil", "ann animate two");
    game_end(game);
}

TEST(a_wrapper_is_given_the_inherited_function_and_stages_go_round_the_inherited_ones)
{
    test_game *game = run_worker(
        WORKER
        "wits.action 'work' { extends = 'work',\n"
        "  run = { wits.inherited, function(a) a:animate('after') end } }\n"
        "wits.action 'work' { extends = 'work',\n"
        "  run = wits.wrap(function(inherited, a) a:emit('wrapped') inherited(a) end),\n"
        "  cost = wits.wrap(function(inherited, a) return inherited(a) * 10 end),\n"
        "  check = wits.wrap(function(inherited, a) return inherited(a) end) }\n"
        "wits.action 'work' { extends = 'work', run = { function(a) a:animate('before') end, wits.inherited } }\n"
        "wits.action 'dearer' { effects = { done = true }, cost = 21 }\n"
        "wits.character 'worker' { extends = 'worker', actions = 'dearer' }");
    assert_log(game, "animate before", "custom wrapped", "animate work", "animate after");
    assert_int_equal(game_reload(game, WORKER "wits.action 'work' { extends = 'work',"
                                              " cost = wits.wrap(function(inherited) return inherited() * 10 end) }\n"
                                              "wits.action 'cheaper' { effects = { done = true }, cost = 19 }\n"
                                              "wits.character 'worker' { extends = 'worker', actions = 'cheaper' }"),
                     WITS_OK);
    game_agent(game, "bob", "worker");
    game_run(game, 1);
    assert_log(game, "bob plan job: cheaper");
    game_end(game);
}

TEST(a_goal_joins_a_patched_intent_and_an_action_a_patched_set)
{
    test_game *game = run_worker(
        "wits.facts { done = wits.outcome, fed = wits.outcome }\n"
        "wits.action 'work' { effects = { done = true } } wits.action 'eat' { effects = { fed = true } }\n"
        "wits.goal 'job' { wants = { done = true }, cooldown = 9 } wits.goal 'meal' { extends = 'job',"
        " wants = { done = wits.remove, fed = true } }\n"
        "wits.intent 'day' { priority = 1, goals = 'job' } wits.action_set 'skills' { 'work' }\n"
        "wits.character 'worker' { intents = 'day', actions = 'skills' }\n"
        "wits.intent 'day' { extends = 'day', goals = 'meal' } wits.action_set 'skills' { extends = 'skills', 'eat' }");
    assert_log(game, "ann plan job: work", "ann plan meal: eat");
    game_end(game);
}

/* The definition's text on one line, without its comments. */
static void assert_shown(const char *script, const char *name, const char *expected)
{
    test_game *game = game_start(script, NULL);
    wits_table *shown = wits_describe_definition(game->ai, name);
    char plain[1024];
    size_t length = 0;
    for (const char *at = text_at(shown, "text"); *at && length + 1 < sizeof plain; at++) {
        if (strncmp(at, "-- ", 3) == 0)
            at += strcspn(at, "\n");
        if (*at != ' ' && *at != '\n')
            plain[length++] = (char)(*at == '"' ? '\'' : *at);
    }
    plain[length] = '\0';
    assert_contains(plain, expected);
    wits_table_release(shown);
    game_end(game);
}

TEST(a_table_is_replaced_whole_unless_it_is_a_merge)
{
#define QUERY                                                                                                          \
    "wits.query 'q' { from = { places = 'cover', within = 5 }, require = { 'usable', { 'distance', max = 3 } },"       \
    " score = { { input = 'height', to = 6 }, { input = 'age' } } } wits.query 'q' { extends = 'q', "
    assert_shown(QUERY "score = { { input = 'distance' } } }", "q", "score={{input='distance'}},");
    assert_shown(QUERY "from = { ring = 2 } }", "q", "from={ring=2},");
    assert_shown(QUERY "from = wits.merge { within = 9 } }", "q", "from={places='cover',within=9},");
    assert_shown(QUERY "score = wits.merge { height = { to = 2 }, age = wits.remove } }", "q",
                 "score={{input='height',to=2}},");
    assert_shown(QUERY "score = wits.merge { { input = 'visible', before = 'age' } } }", "q",
                 "to=6},{input='visible'},{input='age'}},");
    assert_shown(QUERY "require = { 'usable', 'reachable', distance = { min = 1 } } }", "q",
                 "require={'usable',{'distance',max=3,min=1},'reachable'},");
    assert_shown(QUERY "require = { usable = wits.remove } }", "q", "require={{'distance',max=3}},");
    assert_shown("wits.goal 'g' { wants = {}, priority = 0.5 }"
                 "wits.goal 'g' { extends = 'g', priority = wits.merge { { input = 'alarm' } } }",
                 "g", "priority={{input='alarm'},weight=0.5},");
    assert_shown("wits.goal 'g' { wants = {}, priority = { { input = 'awareness_rank' } } }"
                 "wits.goal 'g' { extends = 'g', priority = wits.merge { alarm = { to = 2 } } }",
                 "g", "priority={{input='awareness_rank',to=2}},");
    assert_shown("wits.action 'a' {} wits.action 'b' {} wits.character 'p' { actions = { 'a', 'b' }, without = 'b' }"
                 "wits.character 'c' { extends = 'p', actions = 'b', without = 'a' }",
                 "c", "{actions={'b'},without={'a'},}");
}

static double seconds_to_see(const char *script, const char *difficulty)
{
    test_game *game = game_start(script, NULL);
    assert_int_equal(wits_set_difficulty(game->ai, difficulty), WITS_OK);
    game_agent(game, "ann", "eye");
    game_entity(game, "foe", "blue", 15, 0);
    int ticks = 0;
    for (; ticks < 600 && game_count(game, "custom seen") == 0; ticks++)
        game_ticks(game, 1);
    game_end(game);
    return ticks / 60.0;
}

TEST(a_built_in_definition_and_senses_can_be_extended_and_patched)
{
#define EYE                                                                                                            \
    "wits.senses 'eyes' { sight = { zones = { { range = 30, seconds = 2 } } } }"                                       \
    "wits.character 'eye' { senses = 'eyes', on = { saw_enemy = function(agent) agent:emit('seen') end } }"
    double hard = seconds_to_see(EYE, "hard");
    assert_true(hard < seconds_to_see(EYE, "normal"));
    assert_near(seconds_to_see(EYE "wits.difficulty 'mine' { extends = 'hard' }", "mine"), hard, 0);
    assert_true(seconds_to_see(EYE "wits.difficulty 'mine' { extends = 'hard' }"
                                   "wits.difficulty 'hard' { extends = 'hard', detection = 9 }",
                               "mine") < hard);
    assert_near(seconds_to_see(EYE "wits.senses 'eyes' { extends = 'eyes', sight = false }", "hard"), 10, 0);
}

TEST(a_character_does_without_one_role_and_the_squad_says_so)
{
    test_game *game =
        game_start("wits.tactic 'raid' { roles = { { name = 'point' }, { name = 'rear', min = 0, max = 3 } },"
                   " stages = { { name = 'go', lasts = 50 } } }\n"
                   "wits.character 'trooper' { tactics = 'raid' }\n"
                   "wits.character 'shy' { extends = 'trooper', without = 'raid.point' } wits.character 'medic' { "
                   "extends = 'shy' }\n"
                   "wits.character 'brave' { extends = 'medic', tactics = 'raid' }",
                   NULL);
    wits_id ann = game_agent(game, "ann", "medic");
    game_run(game, 2);
    wits_table *squad = wits_describe_squad(game->ai, wits_squad_of(game->ai, ann));
    assert_contains(text_at(squad, "text"), "too few suit the role point; ann has it in `without`");
    wits_table_release(squad);
    game_agent(game, "bob", "brave");
    game_run(game, 3);
    squad = wits_describe_squad(game->ai, wits_squad_of(game->ai, ann));
    assert_contains(text_at(squad, "text"), "ann as rear, never as point");
    assert_contains(text_at(squad, "text"), "bob as point");
    wits_table_release(squad);
    game_end(game);
}

TEST(an_inherited_line_keeps_its_id_and_an_inherited_rule_its_own_history)
{
    test_game *game = game_start("wits.barks 'a' { { on = 'x', id = 'rule', say = 'Hello' } }\n"
                                 "wits.barks 'b' { extends = 'a', { on = 'y', say = 'Bye' } }",
                                 NULL);
    wits_table *lines = wits_list_barks(game->ai);
    assert_int_equal(wits_table_count(lines), 2);
    assert_contains(text_at(lines, "1.id"), "a.x.");
    assert_contains(text_at(lines, "2.id"), "b.y.");
    wits_table_release(lines);
    game_end(game);
}

TEST(a_reload_reports_a_change_that_came_through_a_parent)
{
#define FAMILY "wits.action 'b' { extends = 'a' } wits.action 'c' { extends = 'b' } wits.action 'd' {}"
    test_game *game = game_start("wits.action 'a' { cost = 1 } wits.action 'a' { extends = 'a' }" FAMILY, NULL);
    game_write(game, "wits.action 'a' { cost = 2 } wits.action 'a' { extends = 'a' }" FAMILY);
    assert_int_equal(wits_reload(game->ai), WITS_OK);
    const wits_event *event = wits_next_event(game->ai);
    assert_int_equal(wits_table_count(wits_to_table(table_at(event->values, "changed"))), 3);
    assert_string_equal(text_at(event->values, "changed.3.name"), "c");
    game_end(game);
}

typedef struct ration {
    long calls, refused;
    size_t held;
} ration;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    ration *given = user;
    if (new_size > 0 && ++given->calls == given->refused)
        return NULL;
    given->held += new_size - (block ? old_size : 0);
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static bool read_script(void *user, const char *root, wits_add_script_fn add, void *list)
{
    static const char script[] =
        "local wits = require 'wits'\n" WORKER "wits.action 'work' { extends = 'work', check = print,"
        " cost = wits.wrap(print), run = { print, wits.inherited }, effects = { tired = true } }"
        "wits.character 'worker' { extends = 'worker', without = 'job' }"
        "wits.barks 'talk' { sheet = 'lines.csv' } wits.language 'fr' { sheet = 'lines.csv' }"
        "wits.tuning { rows = #wits.data('lines.csv', { text = 'string', cooldown = 'number' }) }";
    static const char sheet[] = "concept;when;text;cooldown;fr\nhi;ready;Hi.;1,5;Salut.\nhi;ready;\"Ho;\"\n";
    (void)user;
    (void)root;
    add(list, "main.lua", script, strlen(script));
    add(list, "lines.csv", sheet, strlen(sheet));
    return true;
}

TEST(any_allocation_may_fail_while_merging_reading_sheets_and_showing)
{
    for (ration given = {.refused = 1, .calls = 1}; given.calls >= given.refused - 1;) {
        wits_config config = wits_default_config();
        wits_error error;
        config.scripts = "ai";
        config.read_scripts = read_script;
        config.allocate = allocate;
        config.user = &given;
        given.calls = 0;
        wits_runtime *ai = wits_create(&config, &error);
        wits_table *shown = ai ? wits_describe_definition(ai, "work") : NULL;
        if (shown)
            assert_contains(text_at(shown, "text"), "tired = true");
        else
            assert_int_equal(ai ? wits_last_status(ai) : error.status, WITS_OUT_OF_MEMORY);
        wits_table_release(shown);
        wits_destroy(ai);
        assert_int_equal(given.held, 0);
        given.refused++;
    }
}

TEST(any_value_under_any_key_of_a_patch_loads_or_is_an_error_with_a_line)
{
    static const char *const targets[][2] = {
        {"action", "work"}, {"goal", "job"}, {"character", "worker"}, {"barks", "b"}};
    static const char *const keys[] = {"check", "run", "cost", "requires", "wants", "priority",
                                       "goals", "on",  "x",    "without",  "senses"};
    static const char *const values[] = {"wits.remove",
                                         "wits.inherited",
                                         "wits.wrap(print)",
                                         "wits.wrap(1)",
                                         "wits.merge(1)",
                                         "wits.merge {}",
                                         "print",
                                         "1",
                                         "'job'",
                                         "false",
                                         "{}",
                                         "{ wits.inherited, wits.inherited }",
                                         "{ print, wits.remove }",
                                         "{ x = wits.remove }",
                                         "wits.merge { x = { y = wits.wrap(print) } }",
                                         "wits.merge { { input = 'alarm', before = 1 } }",
                                         "{ x = wits.wrap(print) }",
                                         "{ x = print }",
                                         "wits.merge { alarm = wits.merge { to = 2 } }"};
    int loaded = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        text script = {0};
        const char *const *target = targets[seed % COUNT_OF(targets)];
        const char *key = keys[hash_mix(seed) % COUNT_OF(keys)];
        wits_text_add(&script, "%s", WORKER "wits.barks 'b' { { on = 'x', say = 'Hi' } }");
        for (uint64_t patch = 0; patch <= seed % 3; patch++)
            wits_text_add(&script, "\nwits.%s '%s' { extends = '%s', %s = %s }", target[0], target[1], target[1], key,
                          values[hash_combine(seed, patch) % COUNT_OF(values)]);
        const char *errors = game_load_errors(text_string(&script));
        loaded += !*errors;
        if (*errors)
            assert_contains(errors, "main.lua:");
        wits_text_dispose(&script);
    }
    assert_in_range(loaded, 20, 580);
}

TEST(each_fault_is_told_once_at_the_line_of_its_key)
{
    static const char *const cases[][2] = {
        {WORKER "wits.action 'a' {\n extends = 'wrok', check = wits.remove }",
         "main.lua:7: action \"a\" names unknown action \"wrok\" (did you mean \"work\"?)"},
        {"wits.goal 'g' { extends = 'g' }", "main.lua:2: goal \"g\" extends itself, but there is no other goal"},
        {"wits.goal 'a' { extends = 'b' }\nwits.goal 'b' { extends = 'a' }\nwits.goal 'b' { extends = 'b' }",
         "main.lua:3: goal \"b\" extends itself, by way of \"a\""},
        {"wits.token 't' { extends = 5 }", "needs a string for `extends`, not 5"},
        {"wits.token 't' { extend = 'u' }", "unknown key `extend` (did you mean \"extends\"?)"},
        {"wits.token 'a' {\n count = -1 }\nwits.token 'b' { extends = 'a' } wits.token 'c' { extends = 'b' }",
         "main.lua:3: token \"a\" needs a whole number"},
        {"wits.action 'a' { choose = print,\n claim = true }\nwits.action 'b' { extends = 'a', choose = wits.remove }",
         "main.lua:3: action \"b\" has `claim`, but no argument to claim; the definition at main.lua:4 inherits this"},
        {WORKER "wits.action 'work' { extends = 'work', requires = {\n raedy = wits.remove } }",
         "main.lua:7: action \"work\" removes \"raedy\", which it does not inherit (did you mean \"ready\"?)"},
        {WORKER "wits.action 'work' { extends = 'work', stop = wits.wrap(print) }",
         "wraps \"stop\", which it does not"},
        {WORKER "wits.action 'work' { extends = 'work', run = wits.wrap(1) }", "needs a function for wits.wrap"},
        {WORKER "wits.action 'work' { extends = 'work', effects = wits.wrap(print) }", "is no function or number"},
        {"wits.goal_set 's' { wits.remove 'job' }", "main.lua:2: this wits.remove is a value, and cannot be called"},
        {"wits.action 'a' { check = wits.remove }", "not wits.remove, which needs an `extends`"},
        {"wits.goal 'g' { wants = {}, priority = { { input = 'alarm' } } }\n"
         "wits.goal 'g' { extends = 'g', priority = wits.merge {\n alram = { to = 2 } } }",
         "main.lua:4: goal \"g\" changes \"alram\", which it does not inherit (did you mean \"alarm\"?)"},
        {"wits.goal 'g' { wants = {}, priority = { { input = 'alarm' } } }\n"
         "wits.goal 'g' { extends = 'g', priority = wits.merge { alarm = {\n floor = 2 } } }",
         "main.lua:4: goal \"g\" needs a number from 0 to 1 for `priority[1].floor`"},
        {"wits.tactic 't' { roles = { { name = 'point' } }, stages = { { name = 's' } } }\n"
         "wits.character 'c' { without = 't.piont' }",
         "does without the role \"piont\", which tactic \"t\" does not have (did you mean \"point\"?)"},
        {"wits.action_set 's' {} wits.action 's' { extends = 's' }", "can only patch one of its own kind"},
        {"wits.difficulty 'd' { extends = 'hadr' }", "names unknown difficulty \"hadr\" (did you mean \"hard\"?)"},
        {"wits.token 't' {} for i = 1, 256 do wits.token 't' { extends = 't' } end", "more than 255 ancestors"},
        {"wits.action 'a' { check = print } for i = 1, 16 do wits.action 'a' { extends = 'a', check = print } end",
         "more than the limit of 16 functions"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *errors = game_load_errors(cases[i][0]);
        assert_contains(errors, cases[i][1]);
        const char *end = strchr(errors, '\n');
        assert_string_equal(end ? end + 1 : "", "");
    }
    assert_contains(game_load_errors(WORKER "wits.character 'c' { extends = 'worker', goals = { job = wits.remove } }"),
                    "cannot take wits.remove in `goals`; write without = { \"job\" }");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_inherited_check_has_to_pass_first_and_gives_its_own_reason),
        cmocka_unit_test(conditions_merge_by_key_and_remove_deletes_an_entry_or_a_key),
        cmocka_unit_test(a_patch_may_come_before_its_definition_and_is_seen_by_whatever_extends_the_name),
        cmocka_unit_test(a_wrapper_is_given_the_inherited_function_and_stages_go_round_the_inherited_ones),
        cmocka_unit_test(a_goal_joins_a_patched_intent_and_an_action_a_patched_set),
        cmocka_unit_test(a_table_is_replaced_whole_unless_it_is_a_merge),
        cmocka_unit_test(a_built_in_definition_and_senses_can_be_extended_and_patched),
        cmocka_unit_test(a_character_does_without_one_role_and_the_squad_says_so),
        cmocka_unit_test(an_inherited_line_keeps_its_id_and_an_inherited_rule_its_own_history),
        cmocka_unit_test(a_reload_reports_a_change_that_came_through_a_parent),
        cmocka_unit_test(any_allocation_may_fail_while_merging_reading_sheets_and_showing),
        cmocka_unit_test(any_value_under_any_key_of_a_patch_loads_or_is_an_error_with_a_line),
        cmocka_unit_test(each_fault_is_told_once_at_the_line_of_its_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
